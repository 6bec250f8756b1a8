// Reads the files given, then follows their dependencies as the loader would.
#include "tool/loader/program.h"

#include "tool/container/bundle.h"
#include "tool/loader/search.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

// Limits. docs/commands.md states them.
enum { MAX_MODULES = 4096, MAX_CANDIDATES = 1000000 };

struct source {
    struct image *image;
    const char *identity;
    bool is_loaded; // By some process.
};

struct loader {
    struct program *program;
    struct files files;
    struct request request;
    struct table sources;                           // Linked images, by architecture and identity.
    struct table loaded;                            // Identities.
    VECTOR(struct source *) executables, libraries; // Those given.
    size_t candidates_tried;
};

// One process in the making.
struct builder {
    struct loader *loader;
    struct process *process;
    struct table by_identity, by_name;
};

static const char *identity_of(const struct loader *loader, const char *path) {
    const char *identity = file_identity(&loader->files, path);
    return identity ? identity : path;
}

static struct source *add_source(struct loader *loader, struct image *image, const char *identity) {
    struct source *source = NEW(struct source);
    *source = (struct source){.image = image, .identity = identity};
    *table_place(&loader->sources, format("%s %s", image->architecture, identity)) = source;
    return source;
}

static _Noreturn void fail_for_architecture(const char *path, const char *wanted,
                                            const struct binary *binary) {
    fail("%s: has no %s code; it has %s", path, wanted, join(binary->architectures, ", "));
}

// Null if the file is not a library that the loader would take for `user`.
static struct source *read_dependency(struct loader *loader, const struct image *user,
                                      const char *path) {
    if (++loader->candidates_tried > MAX_CANDIDATES)
        fail("%s: its libraries take more than %d tries to find", user->path, MAX_CANDIDATES);
    if (file_kind(&loader->files, path) != FILE_REGULAR)
        return NULL;
    const char *identity = identity_of(loader, path);
    struct source *source =
        table_get(&loader->sources, format("%s %s", user->architecture, identity));
    if (source)
        return source;
    bool is_elf = user->format == FORMAT_ELF;
    path = is_elf ? path : identity;
    struct request request = {user->architecture, true, .detail = loader->request.detail};
    struct binary binary = read_binary(path, file_read(&loader->files, path), request);
    if (!binary.architecture && binary.architectures.count && !is_elf)
        fail_for_architecture(path, user->architecture, &binary);
    if (binary.images.count != 1)
        return NULL;
    struct image *image = binary.images.items[0];
    if (image->kind == IMAGE_OBJECT || image->format != user->format)
        return NULL;
    return add_source(loader, image, identity);
}

static bool is_system_image(const struct image *image) {
    if (image->format != FORMAT_ELF || image->kind == IMAGE_EXECUTABLE)
        return false;
    if (image->has_objc)
        return after(image->name, "libobjc-quince.") || after(image->name, "libfoundation-quince.");
    return after(image->path, "/lib") || after(image->path, "/usr/");
}

static struct module *add_module(struct builder *builder, struct source *source,
                                 const struct module *user) {
    void **place = table_place(&builder->by_identity, source->identity);
    if (*place)
        return *place;
    module_vector *modules = &builder->process->modules;
    if (modules->count == MAX_MODULES)
        fail("%s: loads more than %d images", modules->items[0]->image->path, MAX_MODULES);
    struct module *module = *place = NEW(struct module);
    *module = (struct module){.image = source->image,
                              .identity = source->identity,
                              .loader = user,
                              .index = modules->count,
                              .root = user ? user->root : modules->count,
                              .is_system = user && is_system_image(source->image)};
    APPEND(*modules, module);
    source->is_loaded = true;
    *table_place(&builder->loader->loaded, source->identity) = source;
    const char *name = source->image->install_name;
    if (name && !table_get(&builder->by_name, name))
        *table_place(&builder->by_name, name) = module;
    return module;
}

static bool answers_to(const struct image *image, const char *name) {
    return same(image->install_name ? image->install_name : image->name, name);
}

static struct source *find_library(const struct builder *builder, const struct module *user,
                                   const char *name) {
    struct loader *loader = builder->loader;
    FOR_EACH (source, loader->libraries)
        if (answers_to(source->image, name))
            return source;
    bool is_elf = user->image->format == FORMAT_ELF;
    if (!is_elf && *name == '/' && is_apple_system_library(name))
        return NULL;

    const struct module *first = builder->process->modules.items[0];
    const struct module *executable = first->image->kind == IMAGE_EXECUTABLE ? first : NULL;
    string_vector paths =
        is_elf ? glibc_candidates(user, name) : dyld_candidates(user, executable, name);
    FOR_EACH (path, paths) {
        struct source *source = read_dependency(
            loader, user->image, is_elf ? path : apple_spelling(&loader->files, path));
        if (source)
            return source;
    }
    FOR_EACH (source, loader->libraries)
        if (source->image != user->image && same(source->image->name, path_name(name)))
            return source;
    return NULL;
}

// Breadth first, as glibc goes. dyld's order differs, but nothing that is predicted depends on it.
static void add_root(struct builder *builder, struct source *source) {
    module_vector *modules = &builder->process->modules;
    size_t next = modules->count;
    add_module(builder, source, NULL);
    for (; next < modules->count; next++) {
        struct module *module = modules->items[next];
        FOR_EACH (dependency, module->image->view->dependencies) {
            struct need need = {dependency, table_get(&builder->by_name, dependency.name), false};
            struct source *found =
                need.module ? NULL : find_library(builder, module, dependency.name);
            if (found)
                need.module = add_module(builder, found, module);
            need.is_system = !need.module && module->image->format == FORMAT_MACHO &&
                             is_apple_system_library(dependency.name);
            APPEND(module->needs, need);
        }
    }
}

static struct builder *add_process(struct loader *loader, struct source *root) {
    struct builder *builder = NEW(struct builder);
    *builder = (struct builder){.loader = loader, .process = NEW(struct process)};
    builder->process->name = root->image->name;
    FOR_EACH (other, loader->program->processes)
        if (same(other->name, root->image->name))
            builder->process->name = root->image->path;
    APPEND(loader->program->processes, builder->process);
    add_root(builder, root);
    return builder;
}

static void read_given(struct loader *loader, const char *path, bool is_chosen) {
    struct program *program = loader->program;
    struct binary binary = read_binary(path, file_read(&loader->files, path), loader->request);
    if (!binary.architecture && binary.architectures.count)
        fail_for_architecture(path, loader->request.architecture, &binary);
    if (!program->architecture && binary.images.count) {
        program->architecture = binary.architecture;
        program->format = binary.images.items[0]->format;
        if (!is_chosen) {
            loader->request.architecture = binary.architecture;
            loader->request.or_kindred = true;
            if (binary.architectures.count > 1)
                APPEND(program->notes,
                       format("%s has code for %s. Read %s; --arch picks another.", path_name(path),
                              join(binary.architectures, ", "), binary.architecture));
        }
    }
    FOR_EACH (unread, binary.unread)
        APPEND(program->unread, unread);
    FOR_EACH (image, binary.images) {
        if (image->format != program->format)
            fail("%s: Mach-O and ELF files cannot be read together", image->path);
        if (image->kind == IMAGE_OBJECT)
            APPEND(program->objects, image);
        else if (image->kind == IMAGE_EXECUTABLE)
            APPEND(loader->executables, add_source(loader, image, identity_of(loader, path)));
        else
            APPEND(loader->libraries, add_source(loader, image, identity_of(loader, path)));
    }
}

// An extension may be for another device, as a watch app is.
static void add_extension(struct loader *loader, const char *path) {
    struct bytes file = file_read(&loader->files, path);
    struct binary binary = read_binary(path, file, loader->request);
    if (!binary.architecture) {
        binary = read_binary(path, file, (struct request){.detail = loader->request.detail});
        if (binary.architecture)
            APPEND(loader->program->notes,
                   format("%s has no %s code. Read %s.", path_name(path),
                          loader->request.architecture, binary.architecture));
    }
    if (binary.images.count != 1 || binary.images.items[0]->kind == IMAGE_OBJECT)
        fail("%s: not an executable", path);
    add_process(loader, add_source(loader, binary.images.items[0], identity_of(loader, path)));
}

// Libraries that were given but that no executable needs join the first process. Those that no
// other library needs go first, so that the rest come in as their dependencies.
static void add_remaining_libraries(struct loader *loader, struct builder *builder) {
    struct table needed = {0};
    FOR_EACH (source, loader->libraries)
        FOR_EACH (dependency, source->image->view->dependencies)
            *table_place(&needed, path_name(dependency.name)) = source;
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH (source, loader->libraries) {
            const char *name = source->image->install_name;
            if (source->is_loaded ||
                (!pass && table_get(&needed, name ? path_name(name) : source->image->name)))
                continue;
            if (!builder) {
                builder = add_process(loader, source);
                continue;
            }
            APPEND(loader->program->notes,
                   format("Nothing links to %s. It is taken to be opened after %s.",
                          source->image->name, builder->process->name));
            add_root(builder, source);
        }
    }
}

static void require_quince_image(const struct program *program) {
    FOR_EACH (process, program->processes)
        FOR_EACH (module, process->modules)
            if (module->image->has_objc)
                return;
    fail("%s: neither it nor a library that it needs was linked by quince cc",
         program->processes.items[0]->modules.items[0]->image->path);
}

struct program *read_program(string_vector paths, const char *architecture, enum detail detail) {
    struct program *program = NEW(struct program);
    struct loader loader = {.program = program,
                            .request = {architecture, false, detail, &loader.files}};
    struct survey survey = {.files = &loader.files, .architecture = architecture};
    FOR_EACH (path, paths)
        survey_path(&survey, path);
    program->notes = survey.notes;

    struct table seen = {0};
    FOR_EACH (path, survey.binaries) {
        void **place = table_place(&seen, identity_of(&loader, path));
        if (!*place)
            read_given(&loader, path, architecture);
        *place = program;
    }
    if (!program->architecture && program->unread.count)
        fail("%s: cannot be read: %s", program->unread.items[0].path,
             program->unread.items[0].reason);
    if (!program->architecture)
        fail("%s: the archive is empty", join(survey.binaries, ", "));

    struct builder *first = NULL;
    FOR_EACH (source, loader.executables) {
        struct builder *builder = add_process(&loader, source);
        first = first ? first : builder;
    }
    add_remaining_libraries(&loader, first);
    FOR_EACH (path, survey.extensions)
        if (!table_get(&loader.loaded, identity_of(&loader, path)))
            add_extension(&loader, path);
    FOR_EACH (path, survey.embedded)
        if (!table_get(&loader.loaded, identity_of(&loader, path)))
            APPEND(program->notes, format("%s is embedded but not loaded at launch, so it was not "
                                          "read. Give its path too, to include it.",
                                          path));
    if (program->format == FORMAT_ELF && program->processes.count)
        require_quince_image(program);
    return program;
}
