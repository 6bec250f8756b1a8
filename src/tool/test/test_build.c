#include "tool/test/test_build.h"

#include "tool/container/files.h"
#include "tool/link/process.h"
#include "tool/support/child.h"
#include "tool/support/message.h"
#include "tool/support/text.h"
#include "tool/test/header_map.h"
#include "tool/test/stamp.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// These change what a command means.
#define COMPILER_VARIABLES \
    "QUINCE_CLANG CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH OBJC_INCLUDE_PATH LIBRARY_PATH"

struct build {
    const struct project *project;
    const char *folder;
    const char *quince;
    const char *header_map;
    string_vector tools;  // Every output is stale once one of these changes.
    struct table objects; // From the address of a source.
};

// What was left to Quince to choose, and clang's complaints have settled.
struct guesses {
    bool without_arc, with_modules;
    string_vector module_maps; // For the project's own modules.
};

struct job {
    const struct source_file *source;
    const char *object;
    struct guesses guesses;
    struct timespec started;
    pid_t process;
    int log;
    bool follows_folder; // It starts without ARC, since ARC has refused most of its neighbours.
    const char *errors;  // Set if it failed.
};

void make_folders(const char *path) {
    if (file_kind(&(struct files){0}, path) == FILE_FOLDER)
        return;
    if (!same(path_folder(path), path))
        make_folders(path_folder(path));
    if (mkdir(path, 0777) != 0 && file_kind(&(struct files){0}, path) != FILE_FOLDER)
        fail("cannot make the folder %s: %s", path, strerror(errno));
}

static const char *absolute(const char *path) {
    char real[PATH_MAX];
    if (!realpath(path, real))
        fail("%s: %s", path, strerror(errno));
    return format("%s", real);
}

static const char *compiler_path(void) {
    const char *chosen = getenv("QUINCE_CLANG");
    const char *name = chosen && *chosen ? chosen : "clang";
    string_vector folders = split_search_path(getenv("PATH"), ":");
    FOR_EACH (folder, folders)
        if (!strchr(name, '/') && access(format("%s/%s", folder, name), X_OK) == 0)
            return format("%s/%s", folder, name);
    return name;
}

static const char *hash_of(const struct build *build, const arguments *command) {
    const char *text =
        format("%s\n%s\n%s", absolute("."), join(build->tools, "\n"), join(*command, "\n"));
    string_vector variables = split(COMPILER_VARIABLES, " ");
    FOR_EACH (name, variables)
        if (getenv(name))
            text = format("%s\n%s=%s", text, name, getenv(name));
    return format("%016llx", (unsigned long long)table_hash(text, strlen(text)));
}

static struct timespec now(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return time;
}

// ---- Compiling

static arguments compile_command(const struct build *build, const struct source_file *source,
                                 struct guesses guesses) {
    const struct project *project = build->project;
    arguments command = {0};
    ADD_ARGUMENTS(&command, build->quince, source->is_cxx ? "c++" : "cc", "-c", "-g",
                  "-Qunused-arguments");
    bool has_arc = source->arc ? same(source->arc, "-fobjc-arc") : !guesses.without_arc;
    if (source->is_objc) // As in a new Xcode project, __weak works either way.
        APPEND(command, has_arc ? "-fobjc-arc" : "-fobjc-weak");
    if (guesses.with_modules)
        APPEND(command, "-fmodules");
    FOR_EACH (map, guesses.module_maps)
        APPEND(command, format("-fmodule-map-file=%s", map));
    if (source->standard)
        APPEND(command, source->standard);
    append_arguments(&command, &project->flags);
    append_arguments(&command, &project->header_flags);
    ADD_ARGUMENTS(&command, "-idirafter", build->header_map);
    if (source->language)
        ADD_ARGUMENTS(&command, "-x", source->language);
    APPEND(command, source->path);
    return command;
}

static const char *object_for(const struct build *build, const struct source_file *source,
                              bool follows_folder) {
    arguments command =
        compile_command(build, source, (struct guesses){.without_arc = follows_folder});
    APPEND(command, source->arc ? "as given" : "may guess");
    return format("%s/objects/%.200s-%s.o", build->folder, path_name(source->path),
                  hash_of(build, &command));
}

// A file that is there if ARC refused the source of this object, so that later runs know it too.
static const char *refusal_mark(const char *object) {
    return format("%s.no-arc", object);
}

static void start_job(const struct build *build, struct job *job) {
    arguments command = compile_command(build, job->source, job->guesses);
    ADD_ARGUMENTS(&command, "-o", job->object, "-MD", "-MP", "-MF", format("%s.d", job->object));
    if (isatty(STDERR_FILENO))
        APPEND(command, "-fcolor-diagnostics");
    remove_stamp(job->object);
    if (!job->guesses.without_arc)
        unlink(refusal_mark(job->object));
    unlink(format("%.*s.gcda", (int)strlen(job->object) - 2, job->object)); // Of the old code.
    job->started = now();
    job->log = memfd_create("compiler", MFD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, job->log, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, job->log, STDERR_FILENO);
    APPEND(command, NULL); // quince itself puts a long command into a response file.
    int error = job->log < 0 ? errno
                             : posix_spawn(&job->process, build->quince, &actions, NULL,
                                           (char **)command.items, environ);
    if (error)
        fail("cannot run the compiler: %s", strerror(error));
    posix_spawn_file_actions_destroy(&actions);
}

static bool has_error_directive_about_arc(const char *diagnostics) {
    string_vector lines = split(diagnostics, "\n");
    FOR_EACH (line, lines)
        if (strstr(line, "#error") && (strstr(line, "ARC") || strstr(line, "objc-arc") ||
                                       strcasestr(line, "automatic reference counting")))
            return true;
    return false;
}

// Only what cannot be a slip in a file that was written for ARC.
static bool asks_for_manual_counting(const char *diagnostics) {
    return strstr(diagnostics, "ARC forbids explicit message send") ||
           strstr(diagnostics, "ARC forbids implementation of") ||
           strstr(diagnostics, "not available in automatic reference counting mode") ||
           has_error_directive_about_arc(diagnostics);
}

// Xcode makes a module of a framework's umbrella header, which has the framework's name. Returns a
// module map that does so for the module that clang could not find, or null.
static const char *map_missing_module(const struct build *build, const char *diagnostics) {
    static const char opening[] = "module '";
    const char *name = strstr(diagnostics, opening);
    if (!name || !strstr(name, "' not found"))
        return NULL;
    name += strlen(opening);
    name = arena_copy(name, strcspn(name, "'"));
    FOR_EACH (header, build->project->headers) {
        if (!same(path_name(header), format("%s.h", name)))
            continue;
        const char *text = format("module %s {\n  header \"%s\"\n  export *\n}\n", name, header);
        const char *path = format("%s/%s-%016llx.modulemap", build->folder, name,
                                  (unsigned long long)table_hash(text, strlen(text)));
        if (access(path, F_OK) != 0)
            write_file(path, (struct bytes){(const uint8_t *)text, strlen(text)});
        return path;
    }
    return NULL;
}

// Whether there is another way to try.
static bool guess_again(const struct build *build, struct job *job, const char *diagnostics) {
    const char *path = printable(job->source->path);
    if (!job->guesses.with_modules && !contains(build->project->flags, "-fno-modules") &&
        strstr(diagnostics, "'@import' when modules are disabled"))
        return job->guesses.with_modules = true;
    const char *map = map_missing_module(build, diagnostics);
    if (map && !contains(job->guesses.module_maps, map)) {
        APPEND(job->guesses.module_maps, map);
        return true;
    }
    if (job->follows_folder) {
        if (!job->guesses.without_arc || !has_error_directive_about_arc(diagnostics))
            return false;
        fprintf(stderr, "Compiling %s with ARC, which it asks for\n", path);
        job->guesses.without_arc = false;
        return true;
    }
    if (job->guesses.without_arc || job->source->arc || !asks_for_manual_counting(diagnostics))
        return false;
    fprintf(stderr, "Compiling %s without ARC, which refuses it\n", path);
    close(creat(refusal_mark(job->object), 0666));
    return job->guesses.without_arc = true;
}

// Returns false if the job was started again.
static bool finish_job(const struct build *build, struct job *job, int status) {
    lseek(job->log, 0, SEEK_SET);
    const char *diagnostics = (const char *)read_to_end(job->log, "the compiler's output").data;
    close(job->log);
    if (status != 0 && guess_again(build, job, diagnostics)) {
        start_job(build, job);
        return false;
    }
    job->process = 0;
    if (status != 0) {
        job->errors = diagnostics;
        return true;
    }
    fputs(diagnostics, stderr);
    string_vector inputs = {0};
    append_arguments(&inputs, &build->tools);
    APPEND(inputs, job->source->path);
    write_stamp(job->object, inputs, format("%s.d", job->object), job->started);
    return true;
}

static size_t processor_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

typedef VECTOR(struct job *) job_vector;

// Goes on after an error, so that one run shows them all.
static void run_jobs(const struct build *build, job_vector jobs) {
    size_t started = 0, running = 0, width = processor_count();
    while (started < jobs.count || running > 0) {
        for (; started < jobs.count && running < width; running++) {
            struct job *job = jobs.items[started++];
            fprintf(stderr, "Compiling %s%s\n", printable(job->source->path),
                    job->follows_folder ? " without ARC, like most of its folder" : "");
            start_job(build, job);
        }
        int status;
        pid_t process = wait(&status);
        if (process < 0)
            fail("cannot wait for the compiler: %s", strerror(errno));
        for (size_t i = started; i-- > 0;) {
            if (jobs.items[i]->process == process) {
                running -= finish_job(build, jobs.items[i], status);
                break;
            }
        }
    }
}

static bool was_refused(const struct build *build, const struct source_file *source) {
    return access(refusal_mark(object_for(build, source, false)), F_OK) == 0;
}

// A file that was written without ARC need not send retain or release, and ARC would then change
// what its variables own without a word. So it goes by the majority in its folder.
struct vote {
    size_t files, refused;
};

static struct table take_votes(const struct build *build) {
    struct table votes = {0};
    FOR_EACH (source, build->project->sources) {
        void **place = table_place(&votes, path_folder(source->path));
        struct vote *vote = *place = *place ?: NEW(struct vote);
        vote->files += source->is_objc;
        vote->refused += was_refused(build, source);
    }
    return votes;
}

// Chooses each source's object, and compiles those that are stale and not yet among `tried`.
static void compile_stale(struct build *build, struct table *tried) {
    struct table votes = take_votes(build);
    job_vector jobs = {0};
    FOR_EACH (source, build->project->sources) {
        const struct vote *vote = table_get(&votes, path_folder(source->path));
        bool follows = vote->refused > vote->files / 2 && source->is_objc && !source->arc &&
                       !was_refused(build, source);
        const char *object = object_for(build, source, follows);
        *table_place_number(&build->objects, (uintptr_t)source) = (void *)object;
        void **place = table_place(tried, object);
        if (*place)
            continue;
        struct job *job = *place = NEW(struct job);
        *job = (struct job){source, object, {.without_arc = follows}, .follows_folder = follows};
        if (!is_fresh(object))
            APPEND(jobs, job);
    }
    run_jobs(build, jobs);
}

static void compile_sources(struct build *build) {
    struct table tried = {0}; // From an object to its job.
    compile_stale(build, &tried);
    compile_stale(build, &tried); // The votes may have changed.
    string_vector failed = {0};
    FOR_EACH (source, build->project->sources) {
        const struct job *job =
            table_get(&tried, *table_place_number(&build->objects, (uintptr_t)source));
        if (job->errors) {
            fputs(job->errors, stderr);
            APPEND(failed, source->path);
        }
    }
    sort_strings(failed);
    if (failed.count > 0)
        fail("no test ran, since %s did not compile: %s", count_of(failed.count, "file", "files"),
             join(failed, ", "));
}

// ---- Linking

static arguments link_command(const struct build *build, string_vector *inputs) {
    bool has_cxx = false;
    FOR_EACH (source, build->project->sources)
        has_cxx |= source->is_cxx;
    arguments command = {0};
    // -ObjC, as nothing refers to a test class. The wrap makes XCTest's main function win over an
    // app's, should that be among the sources.
    ADD_ARGUMENTS(&command, build->quince, has_cxx ? "c++" : "cc", "-Qunused-arguments", "-ObjC",
                  "-Wl,--wrap=main");
    append_arguments(&command, &build->project->flags);
    FOR_EACH (item, build->project->link) {
        const char *object = table_get_number(&build->objects, (uintptr_t)item.source);
        APPEND(command, item.source ? object : item.word);
        if (item.source)
            APPEND(*inputs, object);
    }
    ADD_ARGUMENTS(&command, "-framework", "XCTest");
    return command;
}

static const char *link_program(const struct build *build) {
    string_vector inputs = {0};
    append_arguments(&inputs, &build->tools);
    append_arguments(&inputs, &build->project->link_files);
    arguments command = link_command(build, &inputs);
    const char *name = build->project->name;
    const char *bundle = format("%s/%s/%s.xctest", build->folder, hash_of(build, &command), name);
    const char *program = format("%s/%s", bundle, name), *rules = format("%s.d", program);
    if (is_fresh(program))
        return program;
    make_folders(bundle);
    remove_stamp(program);
    ADD_ARGUMENTS(&command, "-o", program, "-Xlinker", format("--dependency-file=%s", rules));
    struct timespec started = now();
    if (run_program(&command) != 0)
        fail("no test ran, since the test program did not link");
    write_stamp(program, inputs, rules, started);
    return program;
}

// Links that are right stay, since another run may be using them.
static void link_resources(const struct project *project, const char *folder) {
    make_folders(folder);
    struct table missing = {0};
    FOR_EACH (resource, project->resources)
        *table_place(&missing, resource->name) = resource;
    string_vector present = folder_list(&(struct files){0}, folder);
    FOR_EACH (path, present) {
        void **place = table_place(&missing, path_name(path));
        const struct resource_file *resource = *place;
        char target[PATH_MAX] = "";
        if (readlink(path, target, sizeof target - 1) < 0 && !resource)
            continue; // A test has written it.
        if (resource && same(target, resource->path))
            *place = NULL;
        else
            remove(path);
    }
    FOR_EACH (resource, project->resources) {
        const char *path = format("%s/%s", folder, resource->name);
        if (table_get(&missing, resource->name) && symlink(resource->path, path) != 0)
            fail("cannot make the link %s: %s", path, strerror(errno));
    }
}

// Several runs may share the folder, as under `ctest -j`. They build one after another.
static int lock_folder(const char *folder) {
    const char *path = format("%s/lock", folder);
    int lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0 || flock(lock, LOCK_EX) != 0)
        fail("%s: %s; --build-dir names another folder to build in", path, strerror(errno));
    return lock;
}

const char *build_test_program(const struct project *project, const char *folder) {
    if (project->program)
        return project->program;
    bool is_new = access(folder, F_OK) != 0;
    make_folders(format("%s/objects", folder));
    if (is_new)
        write_file(format("%s/.gitignore", folder), (struct bytes){(uint8_t *)"*\n", 2});
    int lock = lock_folder(folder);
    struct build build = {.project = project, .folder = absolute(folder)};
    build.quince = absolute("/proc/self/exe");
    ADD_ARGUMENTS(&build.tools, build.quince, compiler_path());
    build.header_map = format("%s/headers.hmap", build.folder);
    write_file(build.header_map, header_map(project->headers));
    compile_sources(&build);
    const char *program = link_program(&build);
    link_resources(project, format("%s/Resources", path_folder(program)));
    close(lock);
    return program;
}
