#include "tool/link/line.h"

#include "tool/link/archive.h"
#include "tool/link/error.h"
#include "tool/loader/frameworks.h"
#include "tool/support/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Options whose next argument could be taken for an input. Linkers accept one dash or two.
#define OPTIONS_WITH_VALUE                                                                        \
    "o output L library-path l library T script dT R just-symbols Map dependency-file plugin "    \
    "plugin-opt dynamic-linker I soname h rpath rpath-link version-script dynamic-list b format " \
    "m z e entry u undefined y trace-symbol wrap defsym exclude-libs F filter f auxiliary "       \
    "retain-symbols-file out-implib sysroot mllvm framework force_load bundle_loader"

// What --push-state saves.
struct state {
    bool whole, only_static, raw;
};

struct parser {
    struct link_line line;
    struct state state;
    VECTOR(struct state) saved;
    bool loads_all;
};

struct option {
    const char *name, *value; // The name has no dashes. It is null for a file.
    arguments words;
};
typedef VECTOR(struct option) option_list;

static struct option next_option(const arguments *given, size_t *index) {
    const char *word = given->items[(*index)++];
    struct option option = {.value = word};
    APPEND(option.words, word);
    if (word[0] != '-' || !word[1])
        return option;
    option.name = word + 1 + (word[1] == '-');
    option.value = "";
    const char *equals = strchr(word, '=');
    if (is_one_of(option.name, OPTIONS_WITH_VALUE)) {
        if (*index == given->count)
            die("argument to '%s' is missing", word);
        option.value = given->items[(*index)++];
        APPEND(option.words, option.value);
    } else if (word[1] == 'l' || word[1] == 'L') {
        option.name = word[1] == 'l' ? "l" : "L";
        option.value = word + 2;
    } else if (equals) {
        option.name = format("%.*s", (int)(equals - option.name), option.name);
        option.value = equals + 1;
    }
    return option;
}

static const char *find_library(const struct parser *parser, const char *name) {
    FOR_EACH (folder, parser->line.folders) {
        const char *path;
        if (name[0] == ':') {
            if (access(path = format("%s/%s", folder, name + 1), R_OK) == 0)
                return path;
        } else if ((!parser->state.only_static &&
                    access(path = format("%s/lib%s.so", folder, name), R_OK) == 0) ||
                   access(path = format("%s/lib%s.a", folder, name), R_OK) == 0) {
            return path;
        }
    }
    return NULL;
}

static bool is_toolchain_file(const char *path) {
    static const char *const patterns[] = {
        "crt[1in].o", "[Srg]crt1.o", "crtbegin*.o", "crtend*.o",   "clang_rt.*", "libclang_rt.*",
        "libgcc*",    "libstdc++.*", "libc++.*",    "libc++abi.*", "libunwind.*"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], path_name(path), 0) == 0)
            return true;
    return false;
}

struct input open_input(const char *path) {
    struct input input = {.path = path, .is_toolchain = is_toolchain_file(path)};
    APPEND(input.words, path);
    if (input.is_toolchain)
        return input;
    input.bytes = map_file(path);
    input.summary = summarize(input.bytes);
    if (input.summary.kind == FILE_OBJECT || input.summary.kind == FILE_BITCODE)
        APPEND(input.units, (struct unit){path, input.bytes, input.summary, .is_loaded = true});
    return input;
}

static struct input *first_mention(struct parser *parser, const struct input *archive) {
    FOR_EACH_ITEM (input, parser->line.inputs)
        if (input->real_path && same(input->real_path, archive->real_path))
            return input;
    return NULL;
}

static void add_file(struct parser *parser, const char *path, arguments words, bool is_forced) {
    struct input input = path && !parser->state.raw ? open_input(path) : (struct input){0};
    input.words = words;
    input.is_inside_whole = parser->state.whole;
    input.is_forced = is_forced;
    if (is_forced && input.summary.kind != FILE_ARCHIVE)
        die("-force_load %s: %s", path, input.bytes.data ? "not an archive" : "cannot read it");
    // An archive's members are loaded where it is first named, however often it is.
    if (input.summary.kind == FILE_ARCHIVE && (input.real_path = realpath(path, NULL))) {
        struct input *first = first_mention(parser, &input);
        if (!first) {
            input.units = read_archive(path, input.bytes);
        } else if (is_forced || input.is_inside_whole) {
            first->is_forced = true;
            return;
        }
    }
    // pkg-config's flags name a start object, and the link step adds the right one itself.
    if (!input.summary.is_start_object || input.summary.has_objc)
        APPEND(parser->line.inputs, input);
}

// Returns whether the option is ours, and so is kept from the linker.
static bool take_apple_option(struct parser *parser, const struct option *option) {
    if (same(option->name, "ObjC")) {
        parser->line.loads_objc = true;
    } else if (same(option->name, "all_load")) {
        parser->loads_all = true;
    } else if (same(option->name, "force_load")) {
        arguments words = {0};
        APPEND(words, option->value);
        add_file(parser, option->value, words, true);
    } else if (same(option->name, "bundle")) {
        parser->line.is_bundle = true;
    } else if (same(option->name, "framework")) {
        const struct framework *framework = framework_named(option->value);
        if (!framework)
            die("%s", no_such_framework(option->value));
        APPEND(parser->line.frameworks, framework->library);
    } else {
        return same(option->name, "bundle_loader"); // Undefined symbols are allowed anyway.
    }
    return true;
}

static void observe_option(struct parser *parser, const struct option *option) {
    struct link_line *line = &parser->line;
    const char *name = option->name;
    if (is_one_of(name, "whole-archive no-whole-archive"))
        parser->state.whole = name[0] == 'w';
    else if (is_one_of(name, "Bstatic static dn non_shared"))
        parser->state.only_static = true;
    else if (is_one_of(name, "Bdynamic dy call_shared"))
        parser->state.only_static = false;
    else if (is_one_of(name, "b format"))
        parser->state.raw = same(option->value, "binary");
    else if (same(name, "push-state"))
        APPEND(parser->saved, parser->state);
    else if (same(name, "pop-state") && parser->saved.count)
        parser->state = parser->saved.items[--parser->saved.count];
    else if (is_one_of(name, "rpath rpath-link R"))
        APPEND(line->run_paths, option->value);
    else if (same(name, "Map"))
        line->map = option->value;
    else if (same(name, "dependency-file"))
        line->dependency_file = option->value;
    line->is_shared |= is_one_of(name, "shared Bshareable");
    line->is_partial |= is_one_of(name, "r i Ur relocatable");
    line->has_lazy_objects |= same(name, "start-lib");
    line->chooses_binding |= after(name, "Bsymbolic") || after(name, "dynamic-list");
}

// Each -L applies to every -l, whatever their order.
static arguments library_folders(const option_list *options, const arguments *default_folders) {
    arguments folders = {0};
    const char *sysroot = "";
    FOR_EACH_ITEM (option, *options) {
        if (option->name && is_one_of(option->name, "L library-path"))
            APPEND(folders, option->value);
        else if (same(option->name, "sysroot"))
            sysroot = option->value;
    }
    append_arguments(&folders, default_folders);
    FOR_EACH_ITEM (folder, folders)
        if (**folder == '=')
            *folder = format("%s%s", sysroot, *folder + 1);
    return folders;
}

struct link_line parse_link_line(const arguments *given, const arguments *default_folders) {
    option_list options = {0};
    for (size_t i = 0; i < given->count;)
        APPEND(options, next_option(given, &i));
    struct parser parser = {.line.output = "a.out",
                            .line.folders = library_folders(&options, default_folders)};
    bool follows_a_file = false;
    FOR_EACH_ITEM (option, options) {
        if (!option->name) {
            follows_a_file = true;
            add_file(&parser, option->value, option->words, false);
        } else if (is_one_of(option->name, "l library")) {
            // The runtime is always linked, and holds the blocks runtime too.
            const struct framework *framework = framework_for_library(option->value);
            if (framework)
                APPEND(parser.line.frameworks, framework->library);
            else if (!is_one_of(option->value, "objc objc-quince quince-start BlocksRuntime"))
                add_file(&parser, find_library(&parser, option->value), option->words, false);
        } else if (is_one_of(option->name, "o output")) {
            parser.line.output = option->value;
        } else if (same(option->name, "hash-style") && same(option->value, "both") &&
                   !follows_a_file) {
            // clang's own choice. glibc never reads the older table, and every class is in it.
            option->words.items[0] = "--hash-style=gnu";
            APPEND(parser.line.inputs, (struct input){.words = option->words});
        } else if (!take_apple_option(&parser, option)) {
            observe_option(&parser, option);
            APPEND(parser.line.inputs, (struct input){.words = option->words});
        }
    }
    parser.line.is_static = parser.state.only_static;
    FOR_EACH_ITEM (input, parser.line.inputs)
        input->is_forced |=
            parser.loads_all && input->summary.kind == FILE_ARCHIVE && input->units.count;
    return parser.line;
}
