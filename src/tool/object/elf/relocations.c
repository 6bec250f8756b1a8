// An object's sections of relocations, plain or compact.
#include "tool/object/elf/elf_reader.h"

bool holds_relocations(const Elf64_Shdr *section) {
    return section->sh_type == SHT_RELA || section->sh_type == SHT_REL ||
           section->sh_type == SECTION_TYPE_CREL;
}

// After a header, each entry gives its differences from the one before. Its first byte has flags
// that say which fields differ, and the low bits of the difference in offset.
static elf_relocations decode_compact(struct view *view, struct bytes table) {
    enum { HAS_ADDENDS = 4, NEW_SYMBOL = 1, NEW_TYPE = 2, NEW_ADDEND = 4, CONTINUES = 0x80 };
    struct cursor cursor = {view, table, 0, "a section of compact relocations"};
    uint64_t header = cursor_uleb(&cursor), count = header >> 3, offset = 0, addend = 0;
    if (!(header & HAS_ADDENDS))
        view_fail(view, "its compact relocations have no addends, a form that is not read");
    uint32_t symbol = 0, type = 0;
    elf_relocations relocations = {0};
    RESERVE(relocations, count < table.size ? count : table.size);
    while (count--) {
        uint64_t first = cursor_number(&cursor, 1);
        offset += bits(first, 3, 4);
        if (first & CONTINUES)
            offset += cursor_uleb(&cursor) << 4;
        if (first & NEW_SYMBOL)
            symbol += cursor_sleb(&cursor);
        if (first & NEW_TYPE)
            type += cursor_sleb(&cursor);
        if (first & NEW_ADDEND)
            addend += cursor_sleb(&cursor);
        APPEND(relocations, (Elf64_Rela){offset << bits(header, 0, 2), ELF64_R_INFO(symbol, type),
                                         (int64_t)addend});
    }
    return relocations;
}

elf_relocations elf_relocations_in(struct elf_file *elf, size_t index) {
    struct bytes table = elf_section_bytes(elf, index);
    view_charge(&elf->view, table.size);
    if (elf->sections[index].sh_type == SECTION_TYPE_CREL)
        return decode_compact(&elf->view, table);
    if (elf->sections[index].sh_type != SHT_RELA)
        view_fail(&elf->view, "its relocations have no addends, a form that is not read");
    elf_relocations relocations = {0};
    RESERVE(relocations, table.size / sizeof(Elf64_Rela));
    relocations.count = relocations.capacity;
    if (relocations.count)
        memcpy(relocations.items, table.data, relocations.count * sizeof(Elf64_Rela));
    return relocations;
}
