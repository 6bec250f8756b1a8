#include "tool/loader/search.h"

#include "tool/loader/frameworks.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

// Limits. docs/inputs.md states them.
enum { MAX_MODULES = 4096, MAX_CANDIDATES = 1000000 };

static const char *source_key(struct loader *loader, const char *architecture, const char *path) {
    return format("%s %s", architecture, file_key(&loader->files, path));
}

static struct source *add_source(struct loader *loader, struct view *view) {
    void **place =
        table_place(&loader->sources, source_key(loader, view->architecture, view->path));
    if (!*place) {
        struct source *source = *place = NEW(struct source);
        source->view = view;
    }
    return *place;
}

struct source *give_to_loader(struct loader *loader, struct view *view, bool is_named) {
    struct source *source = add_source(loader, view);
    if (!source->is_given && view->kind != IMAGE_EXECUTABLE)
        APPEND(loader->libraries, source);
    source->is_given = true;
    source->is_named |= is_named;
    return source;
}

bool loader_has_loaded(struct loader *loader, const char *path) {
    return table_get(&loader->loaded, file_key(&loader->files, path));
}

struct source *open_library(struct loader *loader, const char *path, enum image_format wanted,
                            const char *architecture) {
    const char *key = source_key(loader, architecture, path);
    struct source *source = table_get(&loader->sources, key);
    if (source)
        return source;
    if (wanted == FORMAT_MACHO) // dyld goes by the real path, and glibc by the one that it tried.
        path = file_identity(&loader->files, path);
    struct binary binary = open_binary(path, file_read(&loader->files, path),
                                       (struct request){architecture, .or_kindred = true});
    if (!binary.architecture && binary.architectures.count && wanted == FORMAT_MACHO)
        fail_for_architecture(path, architecture, &binary);
    struct view *view = binary.views.count == 1 ? binary.views.items[0] : NULL;
    if (!view || view->kind == IMAGE_OBJECT || view->format != wanted)
        return NULL;
    source = add_source(loader, view);
    *table_place(&loader->sources, key) = source;
    return source;
}

static bool is_in_sysroot(const struct loader *loader, const char *path) {
    const char *rest = loader->sysroot ? after(path, loader->sysroot) : NULL;
    return rest && (after(rest, "/usr/lib/") || after(rest, "/System/"));
}

static struct module *add_module(struct builder *builder, struct source *source, const char *path,
                                 const struct module *user) {
    void **place = table_place_number(&builder->by_source, (uintptr_t)source);
    if (*place)
        return *place;
    module_vector *modules = &builder->process.modules;
    if (modules->count == MAX_MODULES)
        fail("%s: loads more than %d images", modules->items[0]->path, MAX_MODULES);
    const struct view *view = source->view;
    struct module *module = *place = NEW(struct module);
    *module = (struct module){.view = source->view,
                              .path = path,
                              .loader = user,
                              .index = modules->count,
                              .root = user ? user->root : modules->count};
    if (user && view->format == FORMAT_ELF)
        module->is_system = is_quince_library(view->install_name ? view->install_name : view->name);
    else if (user)
        module->is_system = is_in_sysroot(builder->loader, path);
    APPEND(*modules, module);
    if (!source->is_loaded)
        *table_place(&builder->loader->loaded, file_key(&builder->loader->files, path)) = source;
    source->is_loaded = true;
    if (view->install_name && !table_get(&builder->by_name, view->install_name))
        *table_place(&builder->by_name, view->install_name) = module;
    return module;
}

const struct module *executable_of_process(const struct builder *builder) {
    const struct module *first = builder->process.modules.items[0];
    return first->view->kind == IMAGE_EXECUTABLE ? first : NULL;
}

// The name that a linker records for a library.
static const char *linked_name(const struct view *view) {
    return view->install_name ? view->install_name : view->name;
}

// A library that was given under the name asked for. One that was named comes before the others.
static struct source *given_as(const struct loader *loader, const char *name) {
    struct source *found = NULL;
    FOR_EACH (source, loader->libraries)
        if (same(linked_name(source->view), name) && (!found || source->is_named > found->is_named))
            found = source;
    return found;
}

// A Mach-O library's install name is often changed when it is embedded, so its file's name will do.
static struct source *given_with_file_name(const struct loader *loader, const struct view *user,
                                           const char *name) {
    FOR_EACH (source, loader->libraries)
        if (source->view != user && same(source->view->name, path_name(name)))
            return source;
    return NULL;
}

struct module *load_dependency(struct builder *builder, const struct module *user, size_t index,
                               string_vector candidates) {
    struct loader *loader = builder->loader;
    const struct view *view = user->view;
    const char *name = view->dependencies.items[index].name;
    bool is_on_link_line = !user->index && index < builder->link_line.count;
    struct source *given =
        is_on_link_line ? builder->link_line.items[index] : given_as(loader, name);
    FOR_EACH (path, candidates) {
        if (++loader->candidates_tried > MAX_CANDIDATES)
            fail("%s: its libraries take more than %d tries to find", view->path, MAX_CANDIDATES);
        if (view->format == FORMAT_MACHO)
            path = apple_spelling(&loader->files, path);
        if (file_kind(&loader->files, path) != FILE_REGULAR)
            continue;
        // A library that was named takes the place of one that was not given at all.
        struct source *source =
            table_get(&loader->sources, source_key(loader, view->architecture, path));
        if (given && given->is_named && !(source && source->is_given))
            break;
        source = open_library(loader, path, view->format, view->architecture);
        if (source && source->view->is_from_shared_cache && is_in_sysroot(loader, path))
            return NULL; // It serves as a stub.
        if (source)
            return add_module(builder, source, path, user);
    }
    if (!given && view->format == FORMAT_MACHO && !is_apple_system_path(name))
        given = given_with_file_name(loader, view, name);
    return given ? add_module(builder, given, given->view->path, user) : NULL;
}

void open_in_process(struct process *process, struct source *root) {
    struct builder *builder = (struct builder *)process;
    struct module *module = add_module(builder, root, root->view->path, NULL);
    if (root->view->format == FORMAT_ELF)
        load_as_glibc(builder, module);
    else
        load_as_dyld(builder, module);
}

static struct process *start_process(struct loader *loader, struct source *root,
                                     source_vector link_line) {
    struct builder *builder = NEW(struct builder);
    *builder = (struct builder){
        .process.name = root->view->name, .loader = loader, .link_line = link_line};
    open_in_process(&builder->process, root);
    return &builder->process;
}

struct process *load_process(struct loader *loader, struct source *root) {
    return start_process(loader, root, (source_vector){0});
}

struct process *load_planned(struct loader *loader, struct planned_image planned) {
    struct source *root = NEW(struct source);
    struct view *view = root->view = NEW(struct view);
    *view = (struct view){.path = planned.path,
                          .name = path_name(planned.path),
                          .format = planned.format,
                          .kind = planned.is_library ? IMAGE_LIBRARY : IMAGE_EXECUTABLE,
                          .architecture = planned.architecture};
    view->has_runpath =
        planned.format == FORMAT_ELF && planned.run_paths.count && !planned.has_old_run_paths;
    *(view->has_runpath ? &view->runpaths : &view->rpaths) = planned.run_paths;
    FOR_EACH (library, planned.libraries)
        APPEND(view->dependencies, (struct dependency){.name = linked_name(library->view)});
    return start_process(loader, root, planned.libraries);
}
