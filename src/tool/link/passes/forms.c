// Brings each object into one form that both the link step and the linker take in the same way. An
// object can hold both machine code and bitcode, and which of them a linker uses depends on its
// options. And a linker that does not know compact relocations ignores them without a word.
#include "tool/link/link.h"
#include "tool/support/text.h"

// What -fembed-bitcode adds is not meant for linking, but LLVM's plug-in took it until version 17.
#define EMBEDDED_BITCODE_SECTION ".llvmbc"

static bool takes_fat_bitcode(const struct link *link) {
    if (link->linker.kind == LINKER_LLD)
        return link->line.asks_for_fat_lto;
    return link->line.has_plugin && link->linker.kind != LINKER_MOLD;
}

static bool would_be_misread(const struct link *link, const struct view *view) {
    bool knows_crel = link->linker.kind == LINKER_LLD && link->linker.major >= 19;
    for (size_t i = 0; i < view->sections.count; i++)
        if ((!knows_crel && elf_of(view)->sections[i].sh_type == SECTION_TYPE_CREL) ||
            (link->line.has_plugin && same(view->sections.items[i].name, EMBEDDED_BITCODE_SECTION)))
            return true;
    return false;
}

static void rewrite_plainly(struct unit *unit) {
    struct object *object = edit_object(unit->summary.view);
    uint32_t embedded = find_section(object, EMBEDDED_BITCODE_SECTION);
    if (embedded)
        object->sections.items[embedded].dropped = true;
    replace_unit(unit, write_object(object));
    unit->original_is_misread = true;
}

void settle_forms(struct link *link) {
    FOR_EACH_UNIT(unit, link->line) {
        if (unit->summary.fat_bitcode.size && takes_fat_bitcode(link))
            replace_unit(unit, unit->summary.fat_bitcode);
        else if (unit->summary.kind == INPUT_OBJECT && would_be_misread(link, unit->summary.view))
            rewrite_plainly(unit);
    }
}
