// Writes an edited object. Dropped sections take their symbols and relocations along, and local
// symbols must precede the others, so both sections and symbols get new numbers.
#include "tool/link/editor.h"

#include <stdlib.h>
#include <string.h>

struct numbering {
    uint32_t *sections, *symbols; // From the old index to the new.
    uint32_t section_count;
};

static void add_missing_tables(struct object *object) {
    for (uint32_t i = 0, count = object->sections.count; i < count; i++) {
        const struct section *section = &object->sections.items[i];
        if (section->dropped && section->relocation_section)
            object->sections.items[section->relocation_section].dropped = true;
        if (section->dropped || section->relocation_section || !section->relocations.count)
            continue;
        Elf64_Shdr header = {.sh_type = SHT_RELA,
                             .sh_flags = SHF_INFO_LINK,
                             .sh_link = object->symbol_table,
                             .sh_info = i,
                             .sh_addralign = 8,
                             .sh_entsize = sizeof(Elf64_Rela)};
        add_section(object, format(".rela%s", section->name), header);
    }
    if (object->sections.count >= SHN_LORESERVE)
        add_section(object, ".symtab_shndx",
                    (Elf64_Shdr){.sh_type = SHT_SYMTAB_SHNDX,
                                 .sh_link = object->symbol_table,
                                 .sh_addralign = 4,
                                 .sh_entsize = 4});
}

// Fills in the symbol table, and returns the section indexes that are too large for it.
static buffer write_symbols(struct object *object, struct numbering *numbering) {
    struct section *table = &object->sections.items[object->symbol_table];
    table->data = (buffer){0};
    buffer large_indexes = {0};
    uint32_t count = 0;
    for (int locals = 1; locals >= 0; locals--) {
        table->header.sh_info = count;
        FOR_EACH_ITEM (symbol, object->symbols) {
            if (is_local(symbol) != locals || object->sections.items[symbol->section].dropped)
                continue;
            Elf64_Sym entry = symbol->entry;
            uint32_t section = numbering->sections[symbol->section];
            if (section)
                entry.st_shndx = section < SHN_LORESERVE ? section : SHN_XINDEX;
            if (numbering->section_count >= SHN_LORESERVE)
                append_bytes(&large_indexes, section < SHN_LORESERVE ? NULL : &section,
                             sizeof section);
            append_bytes(&table->data, &entry, sizeof entry);
            numbering->symbols[symbol - object->symbols.items] = count++;
        }
    }
    return large_indexes;
}

static void write_relocations(buffer *file, const struct section *section,
                              const struct numbering *numbering) {
    size_t start = append_bytes(file, NULL, section->relocations.count * sizeof(Elf64_Rela));
    Elf64_Rela *next = (Elf64_Rela *)(file->items + start);
    FOR_EACH (relocation, section->relocations) {
        if (!relocation.r_info)
            continue;
        relocation.r_info = ELF64_R_INFO(numbering->symbols[ELF64_R_SYM(relocation.r_info)],
                                         ELF64_R_TYPE(relocation.r_info));
        *next++ = relocation;
    }
    file->count = (uint8_t *)next - file->items;
}

static void write_group(buffer *file, const struct section *group,
                        const struct numbering *numbering) {
    for (size_t i = 0; i < group->data.count / sizeof(uint32_t); i++) {
        uint32_t word = little_endian(group->data.items + i * sizeof word, sizeof word);
        if (i == 0) // It holds flags.
            append_bytes(file, &word, sizeof word);
        else if (numbering->sections[word])
            append_bytes(file, &numbering->sections[word], sizeof word);
    }
}

static Elf64_Shdr write_section(buffer *file, const struct object *object,
                                const struct section *section, const struct numbering *numbering) {
    Elf64_Shdr header = section->header;
    header.sh_offset = align_buffer(file, 8);
    if (header.sh_type == SHT_RELA)
        write_relocations(file, &object->sections.items[header.sh_info], numbering);
    else if (header.sh_type == SHT_GROUP)
        write_group(file, section, numbering);
    else
        append_bytes(file, section->data.items, section->data.count);
    if (header.sh_type != SHT_NOBITS)
        header.sh_size = file->count - header.sh_offset;

    header.sh_link = numbering->sections[header.sh_link];
    if (header.sh_type == SHT_GROUP)
        header.sh_info = numbering->symbols[header.sh_info];
    else if (header.sh_type == SHT_RELA || header.sh_flags & SHF_INFO_LINK)
        header.sh_info = numbering->sections[header.sh_info];
    return header;
}

struct bytes write_object(struct object *object) {
    add_missing_tables(object);
    struct numbering numbering = {NEW_ARRAY(uint32_t, object->sections.count),
                                  NEW_ARRAY(uint32_t, object->symbols.count), 0};
    for (size_t i = 0; i < object->sections.count; i++)
        if (!object->sections.items[i].dropped)
            numbering.sections[i] = numbering.section_count++;
    buffer large_indexes = write_symbols(object, &numbering), file = {0};

    Elf64_Ehdr header = object->header;
    Elf64_Shdr *headers = NEW_ARRAY(Elf64_Shdr, numbering.section_count);
    append_bytes(&file, NULL, sizeof header);
    for (size_t i = 1; i < object->sections.count; i++) {
        struct section *section = &object->sections.items[i];
        if (section->header.sh_type == SHT_SYMTAB_SHNDX)
            section->data = large_indexes;
        if (!section->dropped)
            headers[numbering.sections[i]] = write_section(&file, object, section, &numbering);
    }

    // Numbers too large for the file's header go into the first section's.
    uint32_t names = numbering.sections[object->section_names];
    header.e_shnum = numbering.section_count < SHN_LORESERVE ? numbering.section_count : 0;
    header.e_shstrndx = names < SHN_LORESERVE ? names : SHN_XINDEX;
    headers[0].sh_size = header.e_shnum ? 0 : numbering.section_count;
    headers[0].sh_link = names < SHN_LORESERVE ? 0 : names;
    header.e_shoff = align_buffer(&file, 8);
    append_bytes(&file, headers, numbering.section_count * sizeof *headers);
    memcpy(file.items, &header, sizeof header);

    free(large_indexes.items);
    free(object->sections.items[object->symbol_table].data.items);
    return (struct bytes){file.items, file.count};
}
