// Where glibc looks for a library, as ld.so(8) gives it, and the order in which it loads them.
#include "tool/loader/search.h"

#include "tool/loader/host.h"
#include "tool/support/text.h"

#include <ctype.h>
#include <stdlib.h>

// Only the executable's links are followed.
static const char *origin_of(struct builder *builder, const struct module *module) {
    const char *identity = module->view->kind == IMAGE_EXECUTABLE
                               ? file_identity(&builder->loader->files, module->path)
                               : NULL;
    return path_folder(identity ? identity : module->path);
}

// What follows $NAME or ${NAME}, or null if the text does not start with either.
static const char *after_variable(const char *text, const char *name) {
    const char *rest = after(text, format("${%s}", name));
    if (rest)
        return rest;
    rest = after(text + 1, name);
    return rest && !isalnum((unsigned char)*rest) && *rest != '_' ? rest : NULL;
}

static const char *expand(struct builder *builder, const char *path, const struct module *owner) {
    if (!strchr(path, '$'))
        return path;
    const char *architecture = owner->view->architecture;
    string_vector pieces = {0};
    for (const char *sign, *rest; (sign = strchr(path, '$')); path = rest ? rest : sign + 1) {
        APPEND(pieces, arena_copy(path, sign - path));
        if ((rest = after_variable(sign, "ORIGIN")))
            APPEND(pieces, origin_of(builder, owner));
        else if ((rest = after_variable(sign, "LIB")))
            APPEND(pieces, host_library_folder(architecture));
        else if ((rest = after_variable(sign, "PLATFORM")))
            APPEND(pieces, host_platform(architecture));
        else
            APPEND(pieces, "$");
    }
    APPEND(pieces, path);
    return join(pieces, "");
}

// The folder's subfolders for this processor that exist, and then the folder.
static string_vector variants_of(struct loader *loader, const char *folder,
                                 const char *architecture) {
    void **place = table_place(&loader->folders, folder);
    if (*place)
        return *(string_vector *)*place;
    string_vector *variants = *place = NEW(string_vector);
    if (file_kind(&loader->files, folder) != FILE_FOLDER)
        return *variants;
    string_vector subfolders = host_subfolders(architecture);
    FOR_EACH (subfolder, subfolders)
        if (file_kind(&loader->files, format("%s/%s", folder, subfolder)) == FILE_FOLDER)
            APPEND(*variants, format("%s/%s", folder, subfolder));
    APPEND(*variants, folder);
    return *variants;
}

struct search {
    struct builder *builder;
    const char *name;
    string_vector paths;
};

static void add_folders(struct search *search, string_vector folders, const struct module *owner) {
    struct builder *builder = search->builder;
    FOR_EACH (folder, folders) {
        string_vector variants =
            variants_of(builder->loader, expand(builder, folder, owner), owner->view->architecture);
        FOR_EACH (variant, variants)
            APPEND(search->paths, format("%s/%s", variant, search->name));
    }
}

static void add_rpaths(struct search *search, const struct module *owner) {
    if (!owner->view->has_runpath)
        add_folders(search, owner->view->rpaths, owner);
}

static string_vector candidates(struct builder *builder, const struct module *user,
                                const char *name) {
    struct search search = {builder, name, {0}};
    if (strchr(name, '/')) {
        APPEND(search.paths, name);
        return search.paths;
    }
    struct loader *loader = builder->loader;
    const struct module *first = builder->process.modules.items[0];
    if (!user->view->has_runpath) {
        for (const struct module *owner = user; owner; owner = owner->loader)
            add_rpaths(&search, owner);
        if (user->root)
            add_rpaths(&search, first);
    }
    add_folders(&search, split_search_path(getenv("LD_LIBRARY_PATH"), ":;"), first);
    add_folders(&search, user->view->runpaths, user);
    if (!loader->system_folders.count)
        loader->system_folders = host_system_folders(user->view->architecture, loader->sysroot);
    if (!user->view->skips_default_folders)
        add_folders(&search, loader->system_folders, user);
    add_folders(&search, loader->fallback_folders, user);
    return search.paths;
}

// A loaded library answers to its soname, and to each name that it was ever asked for by. Failing
// that, a search may lead to the same file. Its file's base name never counts.
static struct module *find(struct builder *builder, const struct module *user, size_t index) {
    const char *name = expand(builder, user->view->dependencies.items[index].name, user);
    // Two libraries of a link line may have one file name, so the name does not decide there.
    bool is_on_link_line = !user->index && builder->link_line.count;
    struct module *module = is_on_link_line ? NULL : table_get(&builder->by_name, name);
    if (module)
        return module;
    module =
        load_dependency(builder, user, index,
                        is_on_link_line ? (string_vector){0} : candidates(builder, user, name));
    if (module && !table_get(&builder->by_name, name))
        *table_place(&builder->by_name, name) = module;
    return module;
}

// Breadth first.
void load_as_glibc(struct builder *builder, struct module *root) {
    const module_vector *modules = &builder->process.modules;
    for (size_t next = root->index; next < modules->count; next++) {
        struct module *module = modules->items[next];
        FOR_EACH (dependency, module->view->dependencies)
            APPEND(module->needs,
                   (struct need){dependency, find(builder, module, dependency_at), false});
    }
}
