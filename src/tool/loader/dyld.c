// Where dyld looks for a library, and the order in which it loads them. Read from dyld-1378.
#include "tool/loader/search.h"

#include "tool/support/text.h"

struct search {
    struct builder *builder;
    string_vector paths;
    bool
        has_reached_system; // The system has the library at the next place, so no later one counts.
};

bool is_apple_system_path(const char *path) {
    return after(path, "/usr/lib/") || after(path, "/System/");
}

// What follows the token, or null if the path does not start with it.
static const char *after_token(const char *path, const char *token) {
    const char *rest = after(path, token);
    return rest && (*rest == '/' || !*rest) ? rest : NULL;
}

static const char *real_folder(const struct search *search, const struct module *module) {
    const char *identity = file_identity(&search->builder->loader->files, module->path);
    return path_folder(identity ? identity : module->path);
}

// `owner` is the image in whose load command the path stands.
static void add_path(struct search *search, const char *path, const struct module *owner) {
    const struct module *executable = executable_of_process(search->builder);
    const char *sysroot = search->builder->loader->sysroot, *rest;
    if (search->has_reached_system)
        return;
    if ((rest = after_token(path, "@loader_path"))) {
        APPEND(search->paths, format("%s%s", real_folder(search, owner), rest));
    } else if ((rest = after_token(path, "@executable_path"))) {
        if (executable)
            APPEND(search->paths, format("%s%s", real_folder(search, executable), rest));
    } else if (*path != '@') {
        if (sysroot && *path == '/')
            APPEND(search->paths, format("%s%s", sysroot, path));
        if (!is_apple_system_path(path))
            APPEND(search->paths, path);
        search->has_reached_system = after(path, "/usr/lib/swift/libswift");
    }
}

static void add_rpaths(struct search *search, const struct module *owner, const char *rest) {
    FOR_EACH (rpath, owner->view->rpaths)
        add_path(search, format("%s%s%s", rpath, ends_with(rpath, "/") ? "" : "/", rest), owner);
}

static string_vector candidates(struct builder *builder, const struct module *user,
                                const char *name) {
    struct search search = {.builder = builder};
    const char *rest = after(name, "@rpath/");
    if (rest) { // The run paths of every image on the way back to the executable.
        for (const struct module *owner = user; owner; owner = owner->loader)
            add_rpaths(&search, owner, rest);
        if (user->root && executable_of_process(builder))
            add_rpaths(&search, executable_of_process(builder), rest);
        return search.paths;
    }
    add_path(&search, name, user);
    if (*name != '/' && *name != '@') // dyld would look in the current folder, which is unknown.
        APPEND(search.paths, format("%s/%s", real_folder(&search, user), path_name(name)));
    return search.paths;
}

static struct need find(struct builder *builder, const struct module *user, size_t index) {
    struct need need = {.dependency = user->view->dependencies.items[index]};
    const char *name = need.dependency.name;
    // A name that depends on who asks for it matches no install name.
    if (!after(name, "@loader_path"))
        need.module = table_get(&builder->by_name, name);
    if (!need.module)
        need.module = load_dependency(builder, user, index, candidates(builder, user, name));
    need.is_system = !need.module && (is_apple_system_path(name) || after(name, "@rpath/libswift"));
    return need;
}

// All of an image's own dependencies, then the same for each of those in turn. That is neither
// breadth first nor depth first, and the way down decides whose run paths an image inherits.
static void load_dependents(struct builder *builder, struct module *module) {
    for (size_t index = 0; index < module->view->dependencies.count; index++)
        APPEND(module->needs, find(builder, module, index));
    FOR_EACH (need, module->needs) {
        struct module *library = need.module;
        if (library && library->needs.count < library->view->dependencies.count) {
            library->loader = module;
            load_dependents(builder, library);
        }
    }
}

void load_as_dyld(struct builder *builder, struct module *root) {
    load_dependents(builder, root);
    mark_delayed(&builder->process, root);
}
