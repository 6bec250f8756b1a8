#include "tool/link/line.h"

#include "tool/link/archive.h"
#include "tool/link/script.h"
#include "tool/loader/frameworks.h"
#include "tool/object/ar.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_SCRIPT_DEPTH = 16 };

// What --push-state saves.
struct state {
    bool whole, only_static, raw;
};

struct parser {
    struct link_line line;
    struct state state;
    VECTOR(struct state) saved;
    const char *sysroot;
    size_t script_depth;
    bool loads_all, follows_a_file, is_in_group, is_lazy;
};

static void take_option(struct parser *parser, struct linker_option option);

static bool is_toolchain_file(const char *path) {
    static const char *const patterns[] = {
        "crt[1in].o", "[Srg]crt1.o", "crtbegin*.o", "crtend*.o",   "clang_rt.*",  "libclang_rt.*",
        "libgcc*",    "libstdc++.*", "libc++.*",    "libc++abi.*", "libunwind.*", "libc.so"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], path_name(path), 0) == 0)
            return true;
    return false;
}

// Linkers pass over a library for another processor, and go on looking. An archive is judged by
// its first member.
static bool is_usable(const struct parser *parser, const char *path) {
    if (access(path, R_OK) != 0)
        return false;
    struct bytes file = is_toolchain_file(path) ? (struct bytes){0} : map_file(path);
    ar_members members = {0};
    if (is_archive(file.data, file.size) && !list_archive(path, file.data, file.size, &members) &&
        members.count) {
        struct ar_member first = members.items[0];
        file = first.file ? map_file(first.file)
                          : (struct bytes){file.data + first.offset, first.size};
    }
    return !is_elf(file) || file.size < sizeof(Elf64_Ehdr) ||
           same(elf_architecture(path, file), parser->line.is_for_aarch64 ? "aarch64" : "x86_64");
}

static const char *find_library(const struct parser *parser, const char *name) {
    FOR_EACH (folder, parser->line.folders) {
        const char *path;
        if (name[0] == ':') {
            if (is_usable(parser, path = format("%s/%s", folder, name + 1)))
                return path;
        } else if ((!parser->state.only_static &&
                    is_usable(parser, path = format("%s/lib%s.so", folder, name))) ||
                   is_usable(parser, path = format("%s/lib%s.a", folder, name))) {
            return path;
        }
    }
    return NULL;
}

// Where a linker looks for a file that a script names.
static const char *find_for_script(const struct parser *parser, const char *script,
                                   const char *name) {
    if (name[0] == '=' || (name[0] == '/' && *parser->sysroot && after(script, parser->sysroot)))
        return format("%s%s", parser->sysroot, name + (name[0] == '='));
    if (name[0] == '/')
        return name;
    const char *path = format("%s/%s", path_folder(script), name);
    if (access(path, R_OK) == 0)
        return path;
    path = access(name, R_OK) == 0 ? name : find_library(parser, format(":%s", name));
    return path ? path : name;
}

struct input words_input(arguments words) {
    return (struct input){.option = {.name = "", .value = "", .words = words}};
}

struct input open_input(const char *path) {
    struct input input = {
        .option.value = path, .path = path, .is_toolchain = is_toolchain_file(path)};
    APPEND(input.option.words, path);
    if (input.is_toolchain)
        return input;
    struct bytes bytes = map_file(path);
    input.summary = summarize(path, bytes);
    if (input.summary.kind == INPUT_OBJECT || input.summary.kind == INPUT_BITCODE)
        APPEND(input.units, (struct unit){path, bytes, input.summary, .is_loaded = true});
    return input;
}

void insert_input(struct link_line *line, size_t index, struct input input) {
    APPEND(line->inputs, input);
    struct input *slot = &line->inputs.items[index];
    memmove(slot + 1, slot, (line->inputs.count - 1 - index) * sizeof *slot);
    *slot = input;
}

static bool matters(const struct input *input) {
    FOR_EACH_ITEM (unit, input->units)
        if (needs_link_step(unit) || unit->summary.kind == INPUT_BITCODE)
            return true;
    return input->summary.acts_by_itself;
}

// A script that only names files gives way to them, if the link step has work to do on any. Of
// another script, only the shared libraries are noted.
static void follow_script(struct parser *parser, const char *path, struct bytes text) {
    if (!text.data || memchr(text.data, 0, text.size))
        return;
    if (++parser->script_depth > MAX_SCRIPT_DEPTH)
        fail("%s: linker scripts name each other more than %d deep", path, MAX_SCRIPT_DEPTH);
    struct script script = read_script(text);
    struct link_line *line = &parser->line;
    size_t first = line->inputs.count;
    bool was_in_group = parser->is_in_group;
    linker_options options = split_options(&script.words);
    FOR_EACH (option, options) {
        if (!option.name)
            option.words.items[0] = option.value = find_for_script(parser, path, option.value);
        if (!was_in_group || !is_option(&option, "start-group end-group")) // They cannot nest.
            take_option(parser, option);
    }
    parser->script_depth--;

    bool names_work = false;
    for (size_t i = first; i < line->inputs.count; i++)
        names_work |= matters(&line->inputs.items[i]);
    if (names_work && script.has_only_inputs) {
        line->inputs.items[first - 1].path = path;
        line->inputs.items[first - 1].is_expanded = true;
        return;
    }
    line->inputs.count = first;
    if (memmem(text.data, text.size, "objc_", strlen("objc_")))
        line->doubt = format("the linker script %s places Objective-C sections", path);
}

// An archive's members are loaded where it is first named, however often it is. Returns whether
// this mention is still of use.
static bool open_archive(struct parser *parser, struct input *archive) {
    archive->real_path = realpath(archive->path, NULL);
    FOR_EACH_ITEM (first, parser->line.inputs) {
        if (!first->real_path || !same(first->real_path, archive->real_path))
            continue;
        bool is_whole = archive->is_forced || archive->is_inside_whole;
        first->is_forced |= is_whole;
        return !is_whole;
    }
    archive->units = read_archive(archive->path, map_file(archive->path));
    return true;
}

static void add_file(struct parser *parser, const char *path, struct linker_option option) {
    struct link_line *line = &parser->line;
    struct input input = path && !parser->state.raw ? open_input(path) : (struct input){0};
    input.option = option;
    input.is_inside_whole = parser->state.whole;
    input.is_forced = is_option(&option, "force_load");
    input.is_lazy = parser->is_lazy;
    if (input.is_forced && input.summary.kind != INPUT_ARCHIVE)
        fail("-force_load %s: %s", path, map_file(path).data ? "not an archive" : "cannot read it");
    if (!path)
        line->doubt = format("cannot find -l%s", option.value);
    else if (input.summary.damage)
        line->doubt = input.summary.damage;
    if (input.summary.kind == INPUT_SHARED)
        APPEND(line->libraries, path);
    if (input.is_lazy && !input.is_inside_whole && input.units.count)
        input.units.items[0].is_loaded = false;
    if (input.summary.kind == INPUT_ARCHIVE && !open_archive(parser, &input))
        return;
    // pkg-config's flags name a start object, and the link step adds the right one itself.
    if (input.summary.is_start_object && !input.summary.has_lists)
        return;
    APPEND(line->inputs, input);
    if (input.path && !input.is_toolchain && input.summary.kind == INPUT_OTHER)
        follow_script(parser, path, map_file(path));
}

static void add_library(struct parser *parser, struct linker_option option) {
    const struct framework *framework = framework_for_library(option.value);
    if (framework)
        APPEND(parser->line.frameworks, framework->library);
    // The runtime is always linked, and holds the blocks runtime too.
    else if (!is_one_of(option.value, "objc " RUNTIME_LIBRARY " quince-start BlocksRuntime"))
        add_file(parser, find_library(parser, option.value), option);
}

// Returns whether the option is ours, and so is kept from the linker.
static bool take_apple_option(struct parser *parser, struct linker_option option) {
    if (same(option.name, "ObjC")) {
        parser->line.loads_objc = true;
    } else if (same(option.name, "all_load")) {
        parser->loads_all = true;
    } else if (same(option.name, "force_load")) {
        add_file(parser, option.value, option);
    } else if (same(option.name, "bundle")) {
        parser->line.is_bundle = true;
    } else if (is_option(&option, "framework weak_framework")) {
        const struct framework *framework = framework_named(option.value);
        if (framework)
            APPEND(parser->line.frameworks, framework->library);
        else if (same(option.name, "framework"))
            fail("%s", no_such_framework(option.value));
    } else {
        return same(option.name, "bundle_loader"); // Undefined symbols are allowed anyway.
    }
    return true;
}

// Follows the options that apply to the files after them.
static void observe_state(struct parser *parser, const struct linker_option *option) {
    const char *name = option->name;
    if (is_one_of(name, "whole-archive no-whole-archive"))
        parser->state.whole = same(name, "whole-archive");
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
    else if (is_one_of(name, "start-group ( end-group )"))
        parser->is_in_group = is_one_of(name, "start-group (");
    else if (is_one_of(name, "start-lib end-lib"))
        parser->is_lazy = same(name, "start-lib");
}

static void observe_setting(struct link_line *line, const struct linker_option *option) {
    const char *name = option->name;
    if (is_one_of(name, "rpath R"))
        APPEND(line->run_paths, option->value);
    else if (same(name, "rpath-link"))
        APPEND(line->link_paths, option->value);
    else if (is_one_of(name, "disable-new-dtags enable-new-dtags"))
        line->has_old_run_paths = same(name, "disable-new-dtags");
    else if (same(name, "Map"))
        line->map = option->value;
    else if (same(name, "dependency-file"))
        line->dependency_file = option->value;
    else if (is_one_of(name, "fat-lto-objects no-fat-lto-objects"))
        line->asks_for_fat_lto = same(name, "fat-lto-objects");
    else if (is_one_of(name, "shuffle-sections reverse-sections"))
        line->doubt = format("--%s changes the order of the categories", name);
    line->is_shared |= is_one_of(name, "shared Bshareable");
    line->is_partial |= is_one_of(name, "r i Ur relocatable");
    line->has_plugin |= same(name, "plugin");
    line->chooses_binding |= after(name, "Bsymbolic") || after(name, "dynamic-list");
}

static void take_option(struct parser *parser, struct linker_option option) {
    if (!option.name) {
        parser->follows_a_file = true;
        add_file(parser, option.value, option);
    } else if (is_option(&option, "l library")) {
        add_library(parser, option);
    } else if (is_option(&option, "o output")) {
        parser->line.output = option.value;
    } else if (!take_apple_option(parser, option)) {
        // clang's own choice. glibc never reads the older table, and every class is in it.
        if (same(option.words.items[0], "--hash-style=both") && !parser->follows_a_file)
            option.words.items[0] = "--hash-style=gnu";
        observe_state(parser, &option);
        observe_setting(&parser->line, &option);
        APPEND(parser->line.inputs, (struct input){.option = option});
        if (is_option(&option, "T script dT default-script"))
            follow_script(parser, option.value,
                          map_file(find_for_script(parser, ".", option.value)));
    }
}

// These apply to every file, whatever their order.
static void read_search_options(struct parser *parser, linker_options options,
                                const arguments *default_folders) {
    arguments *folders = &parser->line.folders;
    FOR_EACH_ITEM (option, options) {
        if (is_option(option, "L library-path"))
            APPEND(*folders, option->value);
        else if (is_option(option, "sysroot"))
            parser->sysroot = option->value;
        else if (is_option(option, "m"))
            parser->line.is_for_aarch64 = after(option->value, "aarch64");
    }
    append_arguments(folders, default_folders);
    FOR_EACH_ITEM (folder, *folders)
        if (**folder == '=')
            *folder = format("%s%s", parser->sysroot, *folder + 1);
}

struct link_line parse_link_line(linker_options options, const arguments *default_folders) {
    struct parser parser = {.line.output = "a.out", .sysroot = ""};
    read_search_options(&parser, options, default_folders);
    FOR_EACH (option, options)
        take_option(&parser, option);
    parser.line.is_static = parser.state.only_static;
    size_t position = 0;
    FOR_EACH_ITEM (input, parser.line.inputs) {
        input->is_forced |= parser.loads_all && input->real_path && input->units.count;
        FOR_EACH_ITEM (unit, input->units)
            unit->position = position++;
    }
    return parser.line;
}
