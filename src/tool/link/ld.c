// quince-ld, which clang runs in place of the linker. It adds the runtime, settles which objects
// take part, hands the real linker edited copies of them, and never changes the user's files.
#include "tool/link/binding.h"
#include "tool/link/error.h"
#include "tool/link/libraries.h"
#include "tool/link/members.h"
#include "tool/link/merge.h"
#include "tool/link/process.h"
#include "tool/loader/frameworks.h"
#include "tool/support/text.h"

#include <libelf.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct link {
    struct link_settings settings;
    struct link_line line;
    struct linker linker;
    struct unit *start;
    struct merge_request merge;
};

static const char *runtime_file(const struct link *link, const char *name) {
    const char *path = format("%s/%s", link->settings.runtime_folder, name);
    const char *variant = path_name(link->settings.runtime_folder);
    if (access(path, R_OK) != 0)
        die("cannot find %s; the runtime is not installed for '%s'%s", path, variant,
            same(variant, "aarch64") ? "; build Quince with CMAKE_FLAGS=-DQUINCE_AARCH64=ON" : "");
    return path;
}

static void insert_input(struct link_line *line, size_t index, struct input input) {
    APPEND(line->inputs, input);
    struct input *slot = &line->inputs.items[index];
    memmove(slot + 1, slot, (line->inputs.count - 1 - index) * sizeof *slot);
    *slot = input;
}

static struct input library_input(const char *path, bool only_if_used) {
    struct input input = {0};
    ADD_ARGUMENTS(&input.words, "--push-state", "-Bdynamic",
                  only_if_used ? "--as-needed" : "--no-as-needed", path, "--pop-state");
    return input;
}

// The start object goes ahead of the user's files. The runtime and Foundation go behind them, as a
// Mac's system libraries do, so a library with a blocks runtime of its own keeps it.
static void add_runtime(struct link *link) {
    struct link_line *line = &link->line;
    if (line->is_static)
        die("cannot link with -static: the runtime is a shared library");
    size_t first = 0;
    while (first < line->inputs.count &&
           (!line->inputs.items[first].path || line->inputs.items[first].is_toolchain))
        first++;
    struct input start = open_input(runtime_file(link, "start.o"));
    link->start = start.units.items;
    if (!link->start || !(link->start->object = read_object(start.bytes)))
        die("%s is damaged", start.path);
    insert_input(line, first, start);
    APPEND(line->inputs, library_input(runtime_file(link, "libobjc-quince.so"), false));

    for (size_t i = 0; i < framework_count; i++) {
        const char *name = format("lib%s.so", frameworks[i].library);
        bool is_named = contains(line->frameworks, frameworks[i].library);
        if (is_named || access(format("%s/%s", link->settings.runtime_folder, name), R_OK) == 0)
            APPEND(line->inputs, library_input(runtime_file(link, name), !is_named));
    }
    APPEND(line->inputs, library_input("-lm", true)); // A Mac's C library includes it.
    struct input search_path = {0};
    ADD_ARGUMENTS(&search_path.words, "-rpath", link->settings.runtime_folder);
    APPEND(line->inputs, search_path);

    struct input options = {0};
    add_linker_options(&options.words, &link->linker,
                       link->start->object->header.e_machine == EM_X86_64);
    // These two retain and release what a block captures. Another blocks runtime's would not, and
    // a host may have loaded one first.
    ADD_ARGUMENTS(&options.words, "--wrap=_Block_object_assign", "--wrap=_Block_object_dispose");
    if (line->is_shared && !line->is_bundle)
        ADD_ARGUMENTS(&options.words, "-z", "nodelete");
    insert_input(line, 0, options);
}

enum code_form { NATIVE = 1, FULL_LTO = 2, THIN_LTO = 4 };

static unsigned forms_of_objc(const struct link_line *line) {
    unsigned forms = 0;
    FOR_EACH_ITEM (input, line->inputs) {
        FOR_EACH_ITEM (unit, input->units) {
            if (!unit->is_loaded || !unit->summary.has_objc)
                continue;
            if (unit->summary.kind == FILE_OBJECT)
                forms |= NATIVE;
            else
                forms |= unit->summary.is_for_full_lto ? FULL_LTO : THIN_LTO;
        }
    }
    return forms;
}

static void compile_bitcode(const struct link *link, struct unit *unit) {
    const char *source = stand_in_for(unit->name), *object = format("%s.o", source);
    write_file(source, unit->bytes);
    arguments command = {0};
    append_arguments(&command, &link->settings.compiler);
    ADD_ARGUMENTS(&command, "-c", "-O2", "-fPIC", "-fdata-sections", "-Wno-override-module", "-x",
                  "ir", source, "-o", object);
    if (run_program(&command) != 0)
        die("%s: cannot compile its bitcode", unit->name);
    unit->bytes = map_file(object);
    unit->summary = summarize(unit->bytes);
    unit->is_replaced = true;
}

// LLVM's ELF linkers lack the last pass of ARC's optimizer, and crash on what it should remove.
static void compile_arc_bitcode(const struct link *link) {
    FOR_EACH_ITEM (input, link->line.inputs)
        FOR_EACH_ITEM (unit, input->units)
            if (unit->is_loaded && unit->summary.needs_arc_pass)
                compile_bitcode(link, unit);
}

// A linker puts what it makes of each kind of bitcode in one place, which would move those classes
// and categories past the others and change who wins. And ld64's folding must see them all.
static void settle_bitcode(struct link *link) {
    unsigned forms = forms_of_objc(&link->line);
    if (!(forms & (FULL_LTO | THIN_LTO)))
        return;
    if (link->settings.merge != MERGE_LD64 && (forms == FULL_LTO || forms == THIN_LTO)) {
        link->merge.obstacle = "with -flto the metadata is still bitcode";
        return;
    }
    if (link->settings.verbose)
        fputs("quince: compiling bitcode that has classes or categories ahead of the link, to "
              "keep their order\n",
              stderr);
    FOR_EACH_ITEM (input, link->line.inputs)
        FOR_EACH_ITEM (unit, input->units)
            if (unit->is_loaded && unit->summary.has_objc && unit->summary.kind == FILE_BITCODE)
                compile_bitcode(link, unit);
}

static void read_objects(struct link *link) {
    FOR_EACH_ITEM (input, link->line.inputs) {
        FOR_EACH_ITEM (unit, input->units) {
            if (!unit->is_loaded || !unit->summary.has_objc || unit->summary.kind != FILE_OBJECT)
                continue;
            if ((unit->object = read_object(unit->bytes)))
                APPEND(link->merge.objects, unit->object);
            else
                link->merge.obstacle = format("%s cannot be rewritten", unit->name);
        }
    }
}

static void report(const struct link *link, const struct merge_result *result) {
    const char *mode = merge_mode_name(link->settings.merge);
    if (result->obstacle && link->settings.merge == MERGE_LD64)
        die("cannot link with --merge=ld64: %s", result->obstacle);
    if (!link->settings.verbose)
        return;
    if (result->classes || !result->obstacle)
        fprintf(stderr, "quince: --merge=%s: %zu of %zu classes made compact\n", mode,
                result->compact_classes, result->classes);
    if (result->obstacle)
        fprintf(stderr, "quince: --merge=%s: linking without merging: %s\n", mode,
                result->obstacle);
    else
        fprintf(stderr,
                "quince: --merge=%s: of %zu categories, %zu folded into their class and %zu into "
                "another category\n",
                mode, result->categories, result->folded_into_classes,
                result->folded_into_categories);
}

static void prepare_image(struct link *link) {
    add_runtime(link);
    if (link->line.has_lazy_objects) {
        link->merge.obstacle = "--start-lib leaves open which objects are linked";
    } else {
        if (has_undecided_members(&link->line))
            link->merge.obstacle = load_needed_members(&link->line, &link->linker);
        settle_bitcode(link);
        read_objects(link);
    }
    struct input binding = {0};
    bind_objc_symbols(&binding.words, &link->line, &link->linker, &link->merge.objects,
                      link->start);
    APPEND(link->line.inputs, binding);

    if (link->settings.merge != MERGE_OFF) {
        link->merge.mode = link->settings.merge;
        link->merge.imported_classes = classes_extended_by_libraries(&link->line);
        link->merge.start = link->start->object;
        struct merge_result result = merge_objects(&link->merge);
        report(link, &result);
    }
    FOR_EACH_ITEM (input, link->line.inputs) {
        FOR_EACH_ITEM (unit, input->units) {
            if (unit->object && unit->object->changed) {
                unit->bytes = write_object(unit->object);
                unit->is_replaced = true;
            }
        }
    }
}

int main(int argc, char **argv) {
    elf_version(EV_CURRENT);
    struct link link = {.settings = import_link_settings()};
    arguments given = expand_response_files(argc - 1, argv + 1);
    link.linker = find_linker(&link.settings);
    link.line = parse_link_line(&given, &link.linker.folders);
    load_requested_members(&link.line);
    compile_arc_bitcode(&link);
    // A partial link is not an image yet. As with ld64, the final link does the merging.
    if (!link.line.is_partial)
        prepare_image(&link);
    return run_linker(&link.linker, &link.line);
}
