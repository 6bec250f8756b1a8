// An object can hold both machine code and bitcode, and which of them a linker takes depends on its
// options. This pass leaves each object with one, so that what is edited is what is linked.
#include "tool/link/link.h"
#include "tool/support/text.h"

// What -fembed-bitcode adds is not meant for linking, but LLVM's plug-in took it until version 17.
static void drop_embedded_bitcode(struct unit *unit) {
    FOR_EACH_ITEM (section, unit->summary.view->sections) {
        if (!same(section->name, ".llvmbc"))
            continue;
        struct object *object = edit_object(unit->summary.view);
        object->sections.items[find_section(object, ".llvmbc")].dropped = true;
        replace_unit(unit, write_object(object));
        return;
    }
}

static bool takes_fat_bitcode(const struct link *link) {
    if (link->linker.kind == LINKER_LLD)
        return link->line.asks_for_fat_lto;
    return link->line.has_plugin && link->linker.kind != LINKER_MOLD;
}

void unwrap_fat_objects(struct link *link) {
    FOR_EACH_UNIT(unit, link->line) {
        if (unit->summary.fat_bitcode.size && takes_fat_bitcode(link))
            replace_unit(unit, unit->summary.fat_bitcode);
        else if (unit->summary.kind == INPUT_OBJECT && link->line.has_plugin)
            drop_embedded_bitcode(unit);
    }
}
