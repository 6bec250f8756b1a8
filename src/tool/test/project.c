// An Xcode project tells each file where its headers and resources are. Without one, the folders
// have to say it: every folder with a header is searched, and every other file is a resource.
#include "tool/test/project.h"

#include "tool/container/files.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define OBJC_EXTENSIONS ".m .mm .M"
#define CXX_EXTENSIONS ".mm .M .cc .cpp .cxx .C"
#define SOURCE_EXTENSIONS OBJC_EXTENSIONS " " CXX_EXTENSIONS " .c .s .S"
#define HEADER_EXTENSIONS ".h .hh .hpp .hxx .pch .inc .modulemap"
// Folders that Xcode copies whole, or does not look into.
#define CLOSED_EXTENSIONS ".bundle .lproj .xcassets .xcodeproj .xcworkspace .framework .xctest .app"

#define OPTIONS_WITH_VALUE                                                                    \
    "-D -U -I -F -B -include -imacros -isystem -iquote -idirafter -isysroot -iframework "     \
    "-target -arch -Xclang -Xassembler -Xpreprocessor -mllvm --param --sysroot -include-pch " \
    "-ivfsoverlay"
#define LINK_OPTIONS_WITH_VALUE \
    "-l -L -u -z -T -rpath -Xlinker -framework -weak_framework -force_load"
#define OPTIONS_WITH_OTHER_OUTPUT "-o -c -S -E -M -MM -fsyntax-only -shared -bundle -dynamiclib"

// Beside a source that was named by itself, only this many levels of folders are looked at. Its
// folder may be any, such as the user's home.
enum { LEVELS_BESIDE_SOURCE = 2, ALL_LEVELS = 1000 };

// A flag that holds for the files after it, since Xcode lets single files have their own.
struct file_flag {
    const char *word;      // The latest, or null.
    size_t sources_before; // How many had been given by then.
};

struct reader {
    struct project *project;
    struct file_flag arc, c_standard, cxx_standard;
    const char *language;
    size_t sources_given;
    struct table sources, resources, header_folders, explored; // By real path, or by name.
    string_vector header_folder_list;
    const char *last_folder;
};

bool is_source_file(const char *path) {
    return is_one_of(path_extension(path), SOURCE_EXTENSIONS);
}

static const char *real_path(const char *path) {
    char *real = realpath(path, NULL);
    if (!real)
        fail("%s: %s", path, strerror(errno));
    const char *copy = format("%s", real);
    free(real);
    return copy;
}

// Whether the key is new to the table, which has it from now on.
static bool is_first_time(struct table *seen, const char *key) {
    void **place = table_place(seen, key);
    bool is_first = !*place;
    *place = seen;
    return is_first;
}

static void add_header(struct reader *reader, const char *path) {
    const char *folder = path_folder(path), *real_folder = real_path(folder);
    APPEND(reader->project->headers, format("%s/%s", real_folder, path_name(path)));
    if (is_first_time(&reader->header_folders, real_folder))
        APPEND(reader->header_folder_list, format("%s", folder));
}

// A file that is given twice keeps its first place, and takes the later flags.
static void add_source(struct reader *reader, const char *path) {
    void **place = table_place(&reader->sources, real_path(path));
    struct source_file *source = *place;
    if (!source) {
        const char *language = reader->language, *extension = path_extension(path);
        *place = source = NEW(struct source_file);
        source->path = format("%s", path);
        source->language = language;
        source->is_objc = language ? strstr(language, "objective") != NULL
                                   : is_one_of(extension, OBJC_EXTENSIONS);
        source->is_cxx =
            language ? ends_with(language, "++") : is_one_of(extension, CXX_EXTENSIONS);
        APPEND(reader->project->sources, source);
        APPEND(reader->project->link, (struct link_item){.source = source});
    }
    source->arc = reader->arc.word;
    source->standard = source->is_cxx ? reader->cxx_standard.word : reader->c_standard.word;
    reader->sources_given++;
}

// Of two files with one name the later is taken, as tests usually come after their library.
static void add_resource(struct reader *reader, const char *path) {
    const char *name = format("%s", path_name(path));
    void **place = table_place(&reader->resources, name);
    struct resource_file *resource = *place;
    if (!resource) {
        *place = resource = NEW(struct resource_file);
        APPEND(reader->project->resources, resource);
    }
    *resource = (struct resource_file){name, real_path(path)};
}

// A folder's files come after its subfolders, so the shallower of two resources wins.
static int compare_entries(const FTSENT **left, const FTSENT **right) {
    bool left_is_folder = (*left)->fts_info == FTS_D, right_is_folder = (*right)->fts_info == FTS_D;
    if (left_is_folder != right_is_folder)
        return left_is_folder ? -1 : 1;
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static void take_found_file(struct reader *reader, const char *path, bool takes_sources) {
    if (is_one_of(path_extension(path), HEADER_EXTENSIONS))
        add_header(reader, path);
    else if (!is_source_file(path))
        add_resource(reader, path);
    else if (takes_sources)
        add_source(reader, path);
}

static void explore(struct reader *reader, const char *folder, bool takes_sources) {
    int levels = takes_sources ? ALL_LEVELS : LEVELS_BESIDE_SOURCE;
    FTS *walk = fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL, compare_entries);
    if (!walk)
        fail("%s: %s", folder, strerror(errno));
    for (FTSENT *entry; (entry = fts_read(walk));) {
        const char *path = entry->fts_path;
        if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_F) {
            take_found_file(reader, path, takes_sources);
        } else if (entry->fts_info == FTS_D && entry->fts_level > 0) {
            add_resource(reader, path);
            if (entry->fts_level >= levels || is_one_of(path_extension(path), CLOSED_EXTENSIONS))
                fts_set(walk, entry, FTS_SKIP);
        } else if (takes_sources && (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR ||
                                     entry->fts_info == FTS_NS)) {
            fail("%s: %s", path, strerror(entry->fts_errno));
        } else if (takes_sources && entry->fts_info == FTS_SLNONE && is_source_file(path)) {
            fail("%s: is a link to a file that does not exist", path);
        }
    }
    fts_close(walk);
}

static void take_folder(struct reader *reader, const char *path) {
    char *folder = format("%s", path);
    for (char *end = strchr(folder, 0); end > folder + 1 && end[-1] == '/';)
        *--end = 0;
    size_t before = reader->sources_given;
    explore(reader, folder, true);
    if (reader->sources_given > before)
        reader->last_folder = folder;
    else
        add_resource(reader, real_path(folder));
}

static void add_link_word(struct reader *reader, const char *word) {
    APPEND(reader->project->link, (struct link_item){.word = word});
}

// The program lies in another folder than its libraries, so it needs a run path to find them.
static void add_run_path(struct reader *reader, const char *folder) {
    if (access(folder, F_OK) != 0)
        return;
    const char *words[] = {"-Xlinker", "-rpath", "-Xlinker", real_path(folder)};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        add_link_word(reader, words[i]);
}

static bool is_shared_library(const char *path) {
    return is_one_of(path_extension(path), ".so .dylib") || strstr(path_name(path), ".so.");
}

static void take_link_file(struct reader *reader, const char *path) {
    if (is_shared_library(path)) {
        add_run_path(reader, path_folder(path));
        path = format("%s/%s", real_path(path_folder(path)), path_name(path));
    }
    add_link_word(reader, path);
    APPEND(reader->project->link_files, path);
}

static void take_path(struct reader *reader, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        fail("%s: %s", path, strerror(errno));
    const char *extension = path_extension(path), *folder = path_folder(path);
    if (S_ISDIR(status.st_mode)) {
        take_folder(reader, path);
    } else if (!S_ISREG(status.st_mode)) {
        fail("%s: is neither a file nor a folder", path);
    } else if (reader->language || is_source_file(path)) {
        add_source(reader, path);
        reader->last_folder = folder;
        if (is_first_time(&reader->explored, folder))
            explore(reader, folder, false);
    } else if (is_one_of(extension, ".o .a .bc") || is_shared_library(path)) {
        take_link_file(reader, path);
    } else if (is_one_of(extension, ".swift")) {
        fail("%s: Swift cannot be compiled", path);
    } else {
        take_found_file(reader, path, false);
    }
}

static bool is_link_option(const char *word) {
    return after(word, "-l") || after(word, "-L") || after(word, "-Wl,") ||
           after(word, "--merge=") || after(word, "-fuse-ld=") || after(word, "--ld-path=") ||
           is_one_of(word, "-ObjC -all_load -rdynamic -no-pie -s");
}

static void note_coverage(struct project *project, const char *word) {
    if (after(word, "-fprofile-instr-generate") || after(word, "-fprofile-generate") ||
        is_one_of(word, "--coverage -coverage -fprofile-arcs"))
        project->has_coverage = true;
    if (after(word, "-fprofile-instr-generate="))
        project->profile_path = strchr(word, '=') + 1;
}

static void take_option(struct reader *reader, const char *word) {
    struct project *project = reader->project;
    struct file_flag flag = {word, reader->sources_given};
    if (is_one_of(word, OPTIONS_WITH_OTHER_OUTPUT)) {
        fail("test takes no %s, since it links and runs a program of its own", word);
    } else if (is_one_of(word, "-fobjc-arc -fno-objc-arc")) {
        reader->arc = flag;
    } else if (after(word, "-std=")) {
        *(strstr(word, "++") ? &reader->cxx_standard : &reader->c_standard) = flag;
    } else if (after(word, "-x")) {
        reader->language = same(word, "-xnone") ? NULL : word + 2;
    } else if (is_link_option(word)) {
        add_link_word(reader, word);
        if (after(word, "-L"))
            add_run_path(reader, word + 2);
    } else {
        note_coverage(project, word);
        APPEND(project->flags, word);
    }
}

static void take_option_with_value(struct reader *reader, const char *word, const char *value) {
    if (is_one_of(word, "-x -l -L")) {
        take_option(reader, format("%s%s", word, value));
    } else if (is_one_of(word, LINK_OPTIONS_WITH_VALUE)) {
        add_link_word(reader, word);
        add_link_word(reader, value);
    } else {
        ADD_ARGUMENTS(&reader->project->flags, word, value);
    }
}

// A header is found by its name wherever it is, and by a path from its folder's parent. For angle
// brackets those come after the system's folders, so a "time.h" hides nothing.
static void add_header_flags(struct reader *reader) {
    arguments *flags = &reader->project->header_flags;
    struct table parents = {0};
    FOR_EACH (folder, reader->header_folder_list)
        ADD_ARGUMENTS(flags, "-iquote", folder, "-idirafter", folder);
    FOR_EACH (folder, reader->header_folder_list) {
        const char *parent = path_folder(real_path(folder));
        if (!table_get(&reader->header_folders, parent) && is_first_time(&parents, parent))
            ADD_ARGUMENTS(flags, "-idirafter", parent);
    }
}

// A flag after the last file is meant for the files before it, as it is to clang.
static void take_if_last(const struct reader *reader, const char **setting, struct file_flag flag) {
    if (!*setting && flag.sources_before == reader->sources_given)
        *setting = flag.word;
}

static bool is_linked_program(const char *path) {
    return access(path, X_OK) == 0 && file_kind(&(struct files){0}, path) == FILE_REGULAR &&
           !is_one_of(path_extension(path), ".o .a") && !is_shared_library(path) &&
           file_is_binary(&(struct files){0}, path);
}

struct project *read_project(const arguments *given) {
    struct project *project = NEW(struct project);
    if (given->count == 1 && is_linked_program(given->items[0])) {
        project->program = real_path(given->items[0]);
        project->name = path_name(project->program);
        return project;
    }
    struct reader reader = {.project = project, .last_folder = "."};
    for (size_t i = 0; i < given->count; i++) {
        const char *word = given->items[i];
        if (word[0] != '-')
            take_path(&reader, word);
        else if (!is_one_of(word, "-x " OPTIONS_WITH_VALUE " " LINK_OPTIONS_WITH_VALUE))
            take_option(&reader, word);
        else if (++i < given->count)
            take_option_with_value(&reader, word, given->items[i]);
        else
            fail("%s needs a value", word);
    }
    if (project->sources.count == 0 && project->link_files.count == 0)
        fail("no source, object or library to test; see 'quince test --help'");
    FOR_EACH (source, project->sources) {
        take_if_last(&reader, &source->arc, reader.arc);
        take_if_last(&reader, &source->standard,
                     source->is_cxx ? reader.cxx_standard : reader.c_standard);
    }
    add_header_flags(&reader);
    const char *name = path_name(real_path(reader.last_folder));
    project->name = *name && !same(name, "Resources") ? name : "Tests";
    return project;
}
