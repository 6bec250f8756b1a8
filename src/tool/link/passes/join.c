// -fdata-sections gives each class, metaclass and ivar offset a section of its own, and a linker's
// time goes with the number of sections. They can only be kept or dropped together, since the list
// of classes leads to them all, so this pass joins them.
#include "tool/link/link.h"
#include "tool/support/text.h"

// Where a section's contents went.
struct move {
    uint32_t section;
    uint64_t offset;
};

static bool can_join(const struct section *section) {
    const char *rest = after(section->name, ".data.OBJC_");
    if (!rest)
        rest = after(section->name, ".rodata.OBJC_");
    return rest &&
           (after(rest, "CLASS_$_") || after(rest, "METACLASS_$_") || after(rest, "IVAR_$_")) &&
           !section->dropped && section->header.sh_type == SHT_PROGBITS &&
           (section->header.sh_flags & ~(uint64_t)SHF_WRITE) == SHF_ALLOC &&
           section->header.sh_addralign == sizeof(void *);
}

static struct move append_section(struct object *object, uint32_t host, struct section *guest) {
    struct section *section = &object->sections.items[host];
    uint64_t offset = align_buffer(&section->data, sizeof(void *));
    append_bytes(&section->data, guest->data.items, guest->data.count);
    FOR_EACH (relocation, guest->relocations) {
        relocation.r_offset += offset;
        if (relocation.r_info)
            APPEND(section->relocations, relocation);
    }
    guest->dropped = true;
    return (struct move){host, offset};
}

// A section's own symbol goes with it, and its users count from the host's instead.
static void follow_moves(struct object *object, const struct move *moves) {
    FOR_EACH_ITEM (section, object->sections) {
        for (size_t i = 0; !section->dropped && i < section->relocations.count; i++) {
            Elf64_Rela *relocation = &section->relocations.items[i];
            const struct elf_symbol *symbol = symbol_of(object, relocation);
            struct move move = moves[symbol->section];
            if (!move.section || ELF64_ST_TYPE(symbol->entry.st_info) != STT_SECTION)
                continue;
            relocation->r_addend += (int64_t)move.offset;
            relocation->r_info = ELF64_R_INFO(section_symbol(object, move.section),
                                              ELF64_R_TYPE(relocation->r_info));
        }
    }
    FOR_EACH_ITEM (symbol, object->symbols) {
        struct move move = moves[symbol->section];
        if (move.section && ELF64_ST_TYPE(symbol->entry.st_info) != STT_SECTION) {
            symbol->entry.st_value += move.offset;
            symbol->section = move.section;
        }
    }
}

static void join_in(struct object *object) {
    uint32_t count = object->sections.count, hosts[2] = {0};
    // A sanitizer's table can be tied to the section that it describes.
    FOR_EACH_ITEM (section, object->sections)
        if (section->header.sh_flags & SHF_LINK_ORDER &&
            can_join(&object->sections.items[section->header.sh_link]))
            return;
    struct move *moves = NEW_ARRAY(struct move, count + COUNT_OF(hosts));
    for (uint32_t i = 1; i < count; i++) {
        if (!can_join(&object->sections.items[i]))
            continue;
        uint64_t flags = object->sections.items[i].header.sh_flags;
        bool is_writable = flags & SHF_WRITE;
        if (!hosts[is_writable])
            hosts[is_writable] = add_section(object, is_writable ? ".data.objc" : ".rodata.objc",
                                             (Elf64_Shdr){.sh_type = SHT_PROGBITS,
                                                          .sh_flags = flags,
                                                          .sh_addralign = sizeof(void *)});
        moves[i] = append_section(object, hosts[is_writable], &object->sections.items[i]);
    }
    follow_moves(object, moves);
}

void join_sections(struct link *link) {
    FOR_EACH (object, link->objects)
        if (object->changed)
            join_in(object);
}
