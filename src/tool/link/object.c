#include "tool/link/object.h"

#include "tool/support/text.h"

#include <libelf.h>
#include <stdlib.h>
#include <string.h>

// Hints for the linker that name symbols by index. They are optional, so they are dropped.
enum { SHT_LLVM_ADDRSIG = 0x6fff4c03, SHT_LLVM_CALL_GRAPH_PROFILE = 0x6fff4c09 };
enum { SHT_CREL = 0x40000014 };

enum { ADDED_ROOM = 8 }; // For the sections and symbols that the link step usually adds.

static bool read_sections(struct object *object, Elf *elf) {
    size_t names, count;
    if (elf_getshdrstrndx(elf, &names) != 0 || elf_getshdrnum(elf, &count) != 0)
        return false;
    RESERVE(object->sections, count + ADDED_ROOM);
    object->section_names = names;
    APPEND(object->sections, (struct section){.name = ""});
    for (Elf_Scn *scn = NULL; (scn = elf_nextscn(elf, scn));) {
        const Elf64_Shdr *header = elf64_getshdr(scn);
        if (!header)
            return false;
        struct section section = {*header, .name = elf_strptr(elf, names, header->sh_name)};
        if (header->sh_type != SHT_NOBITS && header->sh_size) {
            const Elf_Data *data = elf_getdata(scn, NULL);
            if (!data)
                return false;
            section.data = (buffer){data->d_buf, data->d_size, 0};
        }
        if (!section.name || header->sh_type == SHT_CREL)
            return false;
        if (header->sh_type == SHT_SYMTAB)
            object->symbol_table = object->sections.count;
        section.dropped = header->sh_type == SHT_LLVM_ADDRSIG ||
                          header->sh_type == SHT_LLVM_CALL_GRAPH_PROFILE ||
                          header->sh_type == SHT_SYMTAB_SHNDX;
        APPEND(object->sections, section);
    }
    return object->symbol_table;
}

static bool read_symbols(struct object *object, Elf *elf) {
    buffer large_indexes = {0};
    FOR_EACH_ITEM (section, object->sections)
        if (section->header.sh_type == SHT_SYMTAB_SHNDX)
            large_indexes = section->data;
    const struct section *table = &object->sections.items[object->symbol_table];
    size_t count = table->data.count / sizeof(Elf64_Sym);
    RESERVE(object->symbols, count + ADDED_ROOM);
    for (size_t i = 0; i < count; i++) {
        struct symbol symbol = {.entry = ((const Elf64_Sym *)table->data.items)[i]};
        symbol.name = elf_strptr(elf, table->header.sh_link, symbol.entry.st_name);
        if (symbol.entry.st_shndx < SHN_LORESERVE)
            symbol.section = symbol.entry.st_shndx;
        else if (symbol.entry.st_shndx == SHN_XINDEX && i < large_indexes.count / sizeof(uint32_t))
            symbol.section = ((const uint32_t *)large_indexes.items)[i];
        if (!symbol.name || symbol.section >= object->sections.count)
            return false;
        if (ELF64_ST_TYPE(symbol.entry.st_info) == STT_SECTION)
            object->sections.items[symbol.section].symbol = i;
        APPEND(object->symbols, symbol);
    }
    return object->symbols.count;
}

static int compare_relocations(const void *a, const void *b) {
    const Elf64_Rela *x = a, *y = b;
    return (x->r_offset > y->r_offset) - (x->r_offset < y->r_offset);
}

static bool attach_relocations(struct object *object, uint32_t index) {
    const struct section *table = &object->sections.items[index];
    struct section *section = &object->sections.items[table->header.sh_info];
    if (section->relocation_section)
        return false;
    size_t count = table->data.count / sizeof(Elf64_Rela);
    Elf64_Rela *relocations = RESERVE(section->relocations, count);
    section->relocations.count = count;
    section->relocation_section = index;
    bool sorted = true;
    for (size_t i = 0; i < count; i++) {
        relocations[i] = ((const Elf64_Rela *)table->data.items)[i];
        if (ELF64_R_SYM(relocations[i].r_info) >= object->symbols.count)
            return false;
        sorted &= i == 0 || relocations[i - 1].r_offset <= relocations[i].r_offset;
    }
    // In code their order can matter, and nothing is looked up there.
    if (section->header.sh_flags & SHF_EXECINSTR)
        return true;
    if (!sorted)
        qsort(relocations, count, sizeof *relocations, compare_relocations);
    section->sorted_count = count;
    return true;
}

static bool is_sound_group(const struct object *object, const struct section *group) {
    for (size_t i = 1; i < group->data.count / sizeof(uint32_t); i++)
        if (((const uint32_t *)group->data.items)[i] >= object->sections.count)
            return false;
    return group->header.sh_info < object->symbols.count;
}

static bool connect_sections(struct object *object) {
    for (uint32_t i = 0; i < object->sections.count; i++) {
        struct section *section = &object->sections.items[i];
        const Elf64_Shdr *header = &section->header;
        bool relocates = header->sh_type == SHT_RELA || header->sh_type == SHT_REL;
        if (header->sh_link >= object->sections.count ||
            ((relocates || header->sh_flags & SHF_INFO_LINK) &&
             header->sh_info >= object->sections.count))
            return false;
        if (relocates && object->sections.items[header->sh_info].dropped)
            section->dropped = true;
        else if (relocates && (header->sh_type == SHT_REL || !attach_relocations(object, i)))
            return false;
        if (header->sh_type == SHT_GROUP && !is_sound_group(object, section))
            return false;
    }
    return true;
}

struct object *read_object(struct bytes file, size_t number) {
    Elf *elf = elf_memory((char *)file.data, file.size);
    const Elf64_Ehdr *header = elf ? elf64_getehdr(elf) : NULL;
    if (!header || header->e_type != ET_REL || header->e_ident[EI_DATA] != ELFDATA2LSB ||
        (header->e_machine != EM_X86_64 && header->e_machine != EM_AARCH64))
        return NULL;
    struct object *object = NEW(struct object);
    object->header = *header;
    object->number = number;
    if (read_sections(object, elf) && read_symbols(object, elf) && connect_sections(object))
        return object;
    return NULL;
}

struct section *section_at(struct place place) {
    return &place.object->sections.items[place.section];
}

struct place advanced(struct place place, uint64_t distance) {
    place.offset += distance;
    return place;
}

int compare_places(const struct place *a, const struct place *b) {
    if (a->object != b->object)
        return !a->object || (b->object && a->object->number < b->object->number) ? -1 : 1;
    if (a->section != b->section)
        return a->section < b->section ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

uint8_t *bytes_at(struct place place, uint64_t size) {
    if (!place.object)
        return NULL;
    const buffer *data = &section_at(place)->data;
    if (!data->items || place.offset > data->count || size > data->count - place.offset)
        return NULL;
    return data->items + place.offset;
}

Elf64_Rela *relocation_at(struct place place) {
    const struct section *section = section_at(place);
    if (!section->sorted_count)
        return NULL;
    return bsearch(&(Elf64_Rela){.r_offset = place.offset}, section->relocations.items,
                   section->sorted_count, sizeof(Elf64_Rela), compare_relocations);
}

uint32_t relocation_type(const struct object *object, enum relocation_kind kind) {
    if (object->header.e_machine == EM_X86_64)
        return kind == POINTER_RELOCATION ? R_X86_64_64 : R_X86_64_PC32;
    return kind == POINTER_RELOCATION ? R_AARCH64_ABS64 : R_AARCH64_PREL32;
}

struct symbol *symbol_of(const struct object *object, const Elf64_Rela *relocation) {
    return &object->symbols.items[ELF64_R_SYM(relocation->r_info)];
}

struct place target_of(struct object *object, const Elf64_Rela *relocation) {
    const struct symbol *symbol = symbol_of(object, relocation);
    if (!symbol->section)
        return (struct place){0};
    return (struct place){object, symbol->section, symbol->entry.st_value + relocation->r_addend};
}

struct place follow_pointer(struct place field) {
    const Elf64_Rela *relocation = bytes_at(field, sizeof(void *)) ? relocation_at(field) : NULL;
    if (!relocation ||
        ELF64_R_TYPE(relocation->r_info) != relocation_type(field.object, POINTER_RELOCATION))
        return (struct place){0};
    return target_of(field.object, relocation);
}

bool is_local(const struct symbol *symbol) {
    return ELF64_ST_BIND(symbol->entry.st_info) == STB_LOCAL;
}

static uint32_t add_name(struct object *object, uint32_t table, const char *name) {
    return append_bytes(&object->sections.items[table].data, name, strlen(name) + 1);
}

uint32_t add_section(struct object *object, const char *name, Elf64_Shdr header) {
    header.sh_name = add_name(object, object->section_names, name);
    APPEND(object->sections, (struct section){header, .name = name});
    object->changed = true;
    return object->sections.count - 1;
}

uint32_t add_symbol(struct object *object, const char *name, Elf64_Sym entry, uint32_t section) {
    if (*name)
        entry.st_name =
            add_name(object, object->sections.items[object->symbol_table].header.sh_link, name);
    APPEND(object->symbols, (struct symbol){entry, name, section});
    object->changed = true;
    return object->symbols.count - 1;
}

uint32_t section_symbol(struct object *object, uint32_t section) {
    if (!object->sections.items[section].symbol) {
        Elf64_Sym entry = {.st_info = ELF64_ST_INFO(STB_LOCAL, STT_SECTION)};
        object->sections.items[section].symbol = add_symbol(object, "", entry, section);
    }
    return object->sections.items[section].symbol;
}

void add_relocation(struct place at, enum relocation_kind kind, uint32_t symbol, int64_t addend) {
    uint64_t info = ELF64_R_INFO(symbol, relocation_type(at.object, kind));
    APPEND(section_at(at)->relocations, (Elf64_Rela){at.offset, info, addend});
    at.object->changed = true;
}

uint32_t find_section(const struct object *object, const char *name) {
    for (uint32_t i = 1; i < object->sections.count; i++)
        if (same(object->sections.items[i].name, name))
            return i;
    return 0;
}
