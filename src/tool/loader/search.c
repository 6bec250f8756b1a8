#include "tool/loader/search.h"

#include "tool/support/text.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

bool is_apple_system_library(const char *name) {
    return after(name, "/usr/lib/") || after(name, "/System/") || after(name, "@rpath/libswift");
}

// Null if the path needs an executable and there is none.
static const char *dyld_expand(const char *path, const struct module *module,
                               const struct module *executable) {
    const char *rest = after(path, "@loader_path");
    if (rest)
        return format("%s%s", path_folder(module->identity), rest);
    rest = after(path, "@executable_path");
    if (rest)
        return executable ? format("%s%s", path_folder(executable->identity), rest) : NULL;
    return path;
}

static void add_rpaths(string_vector *paths, const struct module *owner,
                       const struct module *executable, const char *rest) {
    FOR_EACH (rpath, owner->image->view->rpaths) {
        const char *folder = dyld_expand(rpath, owner, executable);
        if (folder)
            APPEND(*paths, format("%s/%s", folder, rest));
    }
}

string_vector dyld_candidates(const struct module *module, const struct module *executable,
                              const char *name) {
    string_vector paths = {0};
    const char *rest = after(name, "@rpath/");
    if (rest) { // The run paths of every image on the way back to the executable.
        bool is_opened_later = executable && module->root != executable->index;
        for (const struct module *owner = module; owner; owner = owner->loader)
            add_rpaths(&paths, owner, executable, rest);
        if (is_opened_later)
            add_rpaths(&paths, executable, executable, rest);
        return paths;
    }
    const char *path = dyld_expand(name, module, executable);
    if (path)
        APPEND(paths, path);
    if (*name != '/' && *name != '@') // dyld would look in the current folder, which is unknown.
        APPEND(paths, format("%s/%s", path_folder(module->identity), path_name(name)));
    return paths;
}

static const char *glibc_expand(const char *path, const struct module *module) {
    // Only the executable's links are followed.
    const struct image *image = module->image;
    return with_origin(
        path, path_folder(image->kind == IMAGE_EXECUTABLE ? module->identity : image->path));
}

static void add_folders(string_vector *paths, string_vector folders, const struct module *owner,
                        const char *name) {
    FOR_EACH (folder, folders)
        APPEND(*paths, format("%s/%s", glibc_expand(folder, owner), name));
}

// The folders that ld.so.cache is made from, then the built-in ones, then a cross compiler's.
static string_vector system_folders(const char *architecture) {
    string_vector folders = {0};
    glob_t found = {0};
    glob("/etc/ld.so.conf{,.d/*.conf}", GLOB_BRACE, NULL, &found);
    for (size_t index = 0; index < found.gl_pathc; index++) {
        FILE *file = fopen(found.gl_pathv[index], "r");
        for (char line[1024]; file && fgets(line, sizeof line, file);)
            if (*line == '/')
                APPEND(folders, arena_copy(line, strcspn(line, " \t\r\n#")));
        if (file)
            fclose(file);
    }
    globfree(&found);
    string_vector built_in = split("/lib64:/usr/lib64:/lib:/usr/lib", ":");
    FOR_EACH (folder, built_in)
        APPEND(folders, folder);
    APPEND(folders, format("/usr/%s-linux-gnu/lib", architecture));
    return folders;
}

string_vector glibc_candidates(const struct module *module, const char *name) {
    string_vector paths = {0};
    if (strchr(name, '/')) {
        APPEND(paths, glibc_expand(name, module));
        return paths;
    }
    const struct image *image = module->image;
    for (const struct module *owner = module; owner && !image->view->runpaths.count;
         owner = owner->loader)
        if (!owner->image->view->runpaths.count)
            add_folders(&paths, owner->image->view->rpaths, owner, name);
    add_folders(&paths, split_search_path(getenv("LD_LIBRARY_PATH"), ":;"), module, name);
    add_folders(&paths, image->view->runpaths, module, name);
    add_folders(&paths, system_folders(image->architecture), module, name);
    return paths;
}
