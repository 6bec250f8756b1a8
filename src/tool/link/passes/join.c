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

static const struct group {
    const char *prefix, *host;
    uint64_t flags;
} groups[] = {
    {"objc_data", "objc_data", SHF_ALLOC | SHF_WRITE}, // The classes that compact.c has gathered.
    {".data.OBJC_IVAR_$_", ".data.objc_ivars", SHF_ALLOC | SHF_WRITE},
    {".rodata.OBJC_IVAR_$_", ".rodata.objc_ivars", SHF_ALLOC},
};

static const struct group *group_of(const struct section *section) {
    const Elf64_Shdr *header = &section->header;
    if (section->dropped || header->sh_type != SHT_PROGBITS ||
        header->sh_addralign != sizeof(void *))
        return NULL;
    for (const struct group *group = groups; group < groups + COUNT_OF(groups); group++)
        if (header->sh_flags == group->flags && after(section->name, group->prefix))
            return group;
    return NULL;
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
    uint32_t count = object->sections.count, hosts[COUNT_OF(groups)] = {0};
    // A sanitizer's table can be tied to the section that it describes.
    FOR_EACH_ITEM (section, object->sections)
        if (section->header.sh_flags & SHF_LINK_ORDER &&
            group_of(&object->sections.items[section->header.sh_link]))
            return;
    struct move *moves = NEW_ARRAY(struct move, count + COUNT_OF(hosts));
    for (uint32_t i = 1; i < count; i++) {
        const struct group *group = group_of(&object->sections.items[i]);
        if (!group)
            continue;
        uint32_t *host = &hosts[group - groups];
        if (!*host)
            *host = add_section(object, group->host,
                                (Elf64_Shdr){.sh_type = SHT_PROGBITS,
                                             .sh_flags = group->flags,
                                             .sh_addralign = sizeof(void *)});
        moves[i] = append_section(object, *host, &object->sections.items[i]);
    }
    follow_moves(object, moves);
}

void join_sections(struct link *link) {
    FOR_EACH (object, link->objects)
        if (object->changed)
            join_in(object);
}
