// Keeps link order when some objects are bitcode.
#include "tool/link/error.h"
#include "tool/link/link.h"
#include "tool/link/process.h"

#include <stdio.h>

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

static void compile_bitcode(struct link *link, struct unit *unit) {
    const char *source = stand_in_for(&link->stand_ins, unit->name),
               *object = format("%s.o", source);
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
static void compile_arc_bitcode(struct link *link) {
    FOR_EACH_ITEM (input, link->line.inputs)
        FOR_EACH_ITEM (unit, input->units)
            if (unit->is_loaded && unit->summary.needs_arc_pass)
                compile_bitcode(link, unit);
}

// A linker puts what it makes of each kind of bitcode in one place, which would move those classes
// and categories past the others and change who wins. And ld64's folding must see them all.
void settle_bitcode(struct link *link) {
    compile_arc_bitcode(link);
    if (link->line.is_partial || link->line.has_lazy_objects)
        return;
    unsigned forms = forms_of_objc(&link->line);
    if (!(forms & (FULL_LTO | THIN_LTO)))
        return;
    if (link->settings.merge != MERGE_LD64 && (forms == FULL_LTO || forms == THIN_LTO)) {
        decline_merging(link, "with -flto the metadata is still bitcode");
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
