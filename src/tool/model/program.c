// Opens the files given, decides what each is to the others, has the loader make processes of them,
// and reads each file that those load, once.
#include "tool/model/program.h"

#include "tool/container/bundle.h"
#include "tool/model/mix.h"
#include "tool/object/macho/macho.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

struct reader {
    struct program *program;
    struct program_options options;
    struct loader loader;
    struct stub_shelf stubs;
    struct request request;
    source_vector executables;
    struct table images; // By the address of the view.
};

static void remark(struct reader *reader, enum remark_kind kind, const char *subject,
                   const char *detail) {
    APPEND(reader->program->remarks, (struct remark){kind, subject, detail, {0}, 0});
}

static struct image *image_of(struct reader *reader, struct view *view) {
    struct image *image = table_get_number(&reader->images, (uintptr_t)view);
    if (!image) {
        progress("reading %s", view->name);
        image = read_image(view, reader->options.detail);
        *table_place_number(&reader->images, (uintptr_t)view) = image;
    }
    return image;
}

static struct binary open_path(struct reader *reader, const char *path, struct request request) {
    return open_binary(path, file_read(&reader->loader.files, path), request);
}

// The first file decides for the rest.
static void settle_architecture(struct reader *reader, const char *path,
                                const struct binary *binary) {
    struct program *program = reader->program;
    program->architecture = binary->architecture;
    program->format = binary->views.items[0]->format;
    if (reader->options.architecture)
        return;
    reader->request.architecture = binary->architecture;
    reader->request.or_kindred = true;
    if (binary->architectures.count > 1)
        APPEND(program->remarks, (struct remark){REMARK_CHOSE_ARCHITECTURE, path,
                                                 binary->architecture, binary->architectures, 0});
}

static void take_binary(struct reader *reader, struct found_binary file, struct binary binary) {
    struct program *program = reader->program;
    if (!binary.architecture && binary.architectures.count)
        fail_for_architecture(file.path, reader->request.architecture, &binary);
    if (!program->architecture && binary.views.count)
        settle_architecture(reader, file.path, &binary);
    FOR_EACH (unread, binary.unread)
        APPEND(program->unread, unread);
    FOR_EACH (view, binary.views) {
        if (view->format != program->format)
            fail("%s: Mach-O and ELF files cannot be read together", view->path);
        if (view->kind == IMAGE_OBJECT) {
            APPEND(program->objects, image_of(reader, view));
            continue;
        }
        struct source *source = give_to_loader(&reader->loader, view, file.is_named);
        if (view->kind == IMAGE_EXECUTABLE)
            APPEND(reader->executables, source);
    }
}

static bool is_stub_file(const char *path, struct bytes bytes) {
    return is_named_as_stub(path) && !is_macho(bytes);
}

// Whether some of the libraries and objects are for Apple's other systems, and none is for the Mac.
static bool are_not_for_the_mac(struct reader *reader, const struct survey *survey) {
    bool has_other = false;
    FOR_EACH (file, survey->binaries) {
        struct bytes bytes = file_read(&reader->loader.files, file.path);
        if (is_stub_file(file.path, bytes) || holds_elf(file.path, bytes))
            continue;
        struct binary binary = open_binary(file.path, bytes, (struct request){0});
        FOR_EACH (view, binary.views) {
            if (view->kind != IMAGE_EXECUTABLE && view->platform == PLATFORM_MACOS)
                return false;
            has_other |= view->kind != IMAGE_EXECUTABLE && view->platform;
        }
    }
    return has_other;
}

static bool is_mac_executable(const char *path, struct bytes file) {
    return is_macho_executable(path, file) &&
           open_binary(path, file, (struct request){0}).views.items[0]->platform == PLATFORM_MACOS;
}

static void take_binaries(struct reader *reader, const struct survey *survey) {
    // An SDK for iOS may come with a tool for the Mac, or with its libraries for Android.
    bool has_met_stranger = false, drops_strangers = false;
    struct table seen = {0};
    FOR_EACH (file, survey->binaries) {
        void **place = table_place(&seen, file_key(&reader->loader.files, file.path));
        if (*place)
            continue;
        *place = reader;
        struct bytes bytes = file_read(&reader->loader.files, file.path);
        bool is_stranger =
            file.is_loose && (holds_elf(file.path, bytes) || is_mac_executable(file.path, bytes));
        if (is_stranger && !has_met_stranger)
            drops_strangers = are_not_for_the_mac(reader, survey);
        has_met_stranger |= is_stranger;
        if (is_stranger && drops_strangers)
            remark(reader, REMARK_OTHER_PLATFORM, file.path, NULL);
        else if (is_stub_file(file.path, bytes))
            shelve_stubs(&reader->stubs, &reader->loader, file.path);
        else
            take_binary(reader, file, open_binary(file.path, bytes, reader->request));
    }
}

static void require_something(const struct reader *reader, const struct survey *survey) {
    const struct program *program = reader->program;
    if (program->architecture)
        return;
    if (program->unread.count)
        fail("%s: cannot be read: %s", program->unread.items[0].path,
             program->unread.items[0].reason);
    string_vector paths = {0};
    FOR_EACH (file, survey->binaries)
        APPEND(paths, file.path);
    fail("%s: %s", join(paths, ", "),
         reader->stubs.given.count ? "a .tbd stub holds no code; give an app or a library with it"
                                   : "the archive is empty");
}

static struct process *add_process(struct reader *reader, struct source *root) {
    struct process *process = load_process(&reader->loader, root);
    FOR_EACH (other, reader->program->processes)
        if (same(other->name, root->view->name))
            process->name = root->view->path;
    APPEND(reader->program->processes, process);
    return process;
}

// Libraries that were given but that no executable needs join the first process. Those that no
// other library needs go first, so that the rest come in as their dependencies.
static void add_remaining_libraries(struct reader *reader) {
    struct program *program = reader->program;
    struct table needed = {0};
    FOR_EACH (source, reader->loader.libraries)
        FOR_EACH (dependency, source->view->dependencies)
            *table_place(&needed, path_name(dependency.name)) = source;
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH (source, reader->loader.libraries) {
            const char *name = source->view->install_name;
            if (source->is_loaded ||
                (!pass && table_get(&needed, name ? path_name(name) : source->view->name)))
                continue;
            if (!program->processes.count) {
                add_process(reader, source);
                continue;
            }
            remark(reader, REMARK_OPENED_LATER, source->view->path,
                   program->processes.items[0]->name);
            open_in_process(program->processes.items[0], source);
        }
    }
}

// An extension may be for another device, as a watch app is.
static void add_extension(struct reader *reader, const char *path) {
    struct binary binary = open_path(reader, path, reader->request);
    if (!binary.architecture) {
        binary = open_path(reader, path, (struct request){0});
        remark(reader, REMARK_OTHER_ARCHITECTURE, path, binary.architecture);
    }
    if (binary.views.count != 1 || binary.views.items[0]->kind == IMAGE_OBJECT)
        fail("%s: not an executable", path);
    add_process(reader, give_to_loader(&reader->loader, binary.views.items[0], false));
}

struct embedded_file {
    struct reader *reader;
    const char *path;
};

static void read_embedded(void *context) {
    const struct embedded_file *file = context;
    struct reader *reader = file->reader;
    struct binary binary = open_path(reader, file->path, reader->request);
    if (!binary.architecture && binary.architectures.count)
        fail_for_architecture(file->path, reader->request.architecture, &binary);
    FOR_EACH (view, binary.views)
        if (view->kind != IMAGE_OBJECT)
            APPEND(reader->program->embedded, image_of(reader, view));
}

// It does not run, so a fault in it is no reason to refuse the app.
static void add_embedded(struct reader *reader, const char *path) {
    if (after(path_name(path), "libswift")) // For systems too old to have Swift's libraries.
        return;
    const char *fault = NULL;
    if (reader->options.detail == DETAIL_FULL)
        fault = attempt(read_embedded, &(struct embedded_file){reader, path});
    remark(reader, REMARK_EMBEDDED, path, fault);
}

static bool is_link_to_predict(struct reader *reader) {
    if (reader->executables.count || !reader->program->objects.count)
        return false;
    if (reader->options.wants_prediction)
        return true;
    // A folder of libraries of both kinds is a collection of SDKs, whatever they have in common.
    bool has_loose_objects = false;
    FOR_EACH (object, reader->program->objects)
        has_loose_objects |= !object->archive;
    image_vector libraries = {0};
    FOR_EACH (source, reader->loader.libraries)
        if (source->is_named || has_loose_objects)
            APPEND(libraries, image_of(reader, source->view));
    const struct image *library = library_made_from(reader->program->objects, libraries);
    if (library)
        remark(reader, REMARK_TAKEN_AS_LINKED, library->path, NULL);
    return !library;
}

static void plan_link(struct reader *reader) {
    struct program *program = reader->program;
    program->planned = load_planned(&reader->loader,
                                    (struct planned_image){.path = PREDICTED_NAME,
                                                           .format = program->format,
                                                           .architecture = program->architecture,
                                                           .libraries = reader->loader.libraries});
}

bool came_with_the_system(const char *path) {
    return (after(path, "/lib") || after(path, "/usr/")) && !after(path, "/usr/local/");
}

static void read_modules(struct reader *reader, struct process *process) {
    const char *sysroot = reader->loader.sysroot;
    string_vector system_names = {0};
    FOR_EACH (module, process->modules) {
        if (process != reader->program->planned || module->index)
            module->image = image_of(reader, module->view);
        const char *inner = sysroot ? after(module->path, sysroot) : NULL;
        if (module->view->format == FORMAT_ELF && module->loader && !module->image->has_objc)
            module->is_system |= came_with_the_system(inner ? inner : module->path);
        FOR_EACH (need, module->needs)
            if (need.is_system)
                APPEND(system_names, need.dependency.name);
    }
    if (process == reader->program->planned && reader->program->format == FORMAT_MACHO) {
        APPEND(system_names, "/usr/lib/libobjc.A.dylib");
        APPEND(system_names, "/System/Library/Frameworks/Foundation.framework/Foundation");
        FOR_EACH (object, reader->program->objects)
            FOR_EACH (name, object->view->frameworks_asked_for)
                APPEND(system_names,
                       format("/System/Library/Frameworks/%s.framework/%s", name, name));
    }
    process->system =
        gather_system_libraries(&reader->stubs, &reader->loader,
                                process->modules.items[0]->view->architecture, system_names);
}

// An answer of "nothing" about some other kind of program would only hide a wrong path.
static void require_subject(const struct program *program) {
    FOR_EACH (process, program->processes)
        FOR_EACH (module, process->modules)
            if (module->image->has_objc ||
                (!module->is_system && module->image->initializers.count))
                return;
    fail(
        "%s: neither it nor a library that it needs was linked by quince cc, or has an initializer",
        program->processes.items[0]->modules.items[0]->path);
}

static const char *checked_sysroot(const struct files *files, const char *path) {
    if (!path)
        return NULL;
    if (file_kind(files, path) != FILE_FOLDER)
        fail("%s: --sysroot takes a folder, and this is none", path);
    string_vector entries = folder_list(files, path);
    FOR_EACH (entry, entries)
        if (is_one_of(path_name(entry), "usr lib System") || is_named_as_stub(entry))
            return path;
    fail("%s: not a sysroot: it has no folder usr, lib or System, and no .tbd stub", path);
}

struct program *read_inputs(string_vector paths, struct program_options options) {
    struct program *program = NEW(struct program);
    struct reader *reader = NEW(struct reader);
    struct loader *loader = &reader->loader;
    *reader = (struct reader){.program = program,
                              .options = options,
                              .request = {options.architecture, false, &loader->files}};
    loader->sysroot = checked_sysroot(&loader->files, options.sysroot);
    struct survey survey = {.files = &loader->files, .architecture = options.architecture};
    FOR_EACH (path, paths)
        survey_path(&survey, path);
    program->remarks = survey.remarks;
    take_binaries(reader, &survey);
    require_something(reader, &survey);

    if (is_link_to_predict(reader)) {
        plan_link(reader);
        read_modules(reader, program->planned);
    } else {
        FOR_EACH (source, reader->executables)
            add_process(reader, source);
        add_remaining_libraries(reader);
    }
    FOR_EACH (path, survey.extensions)
        if (!loader_has_loaded(loader, path))
            add_extension(reader, path);
    FOR_EACH (process, program->processes)
        read_modules(reader, process);
    FOR_EACH (path, survey.embedded)
        if (!loader_has_loaded(loader, path))
            add_embedded(reader, path);
    if (program->format == FORMAT_ELF && !program->planned)
        require_subject(program);
    return program;
}
