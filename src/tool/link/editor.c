#include "tool/link/editor.h"

#include "tool/support/text.h"

#include <stdlib.h>
#include <string.h>

// Hints for the linker that name symbols by index. They are optional, so they are dropped.
enum { SHT_LLVM_ADDRSIG = 0x6fff4c03, SHT_LLVM_CALL_GRAPH_PROFILE = 0x6fff4c09 };

enum { ADDED_ROOM = 8 }; // For the sections and symbols that the link step usually adds.

static uint32_t add_name(struct object *object, uint32_t table, const char *name) {
    return append_bytes(&object->sections.items[table].data, name, strlen(name) + 1);
}

static void copy_sections(struct object *object, struct elf_file *elf) {
    RESERVE(object->sections, elf->section_count + ADDED_ROOM);
    APPEND(object->sections, (struct section){.name = ""});
    for (size_t i = 1; i < elf->section_count; i++) {
        struct bytes data = elf_section_bytes(elf, i);
        uint32_t type = elf->sections[i].sh_type;
        APPEND(object->sections,
               (struct section){elf->sections[i],
                                elf->view.sections.items[i].name,
                                {(uint8_t *)data.data, data.size, 0},
                                .dropped = type == SHT_LLVM_ADDRSIG || type == SHT_SYMTAB_SHNDX ||
                                           type == SHT_LLVM_CALL_GRAPH_PROFILE});
    }
}

static void copy_symbols(struct object *object, struct elf_file *elf) {
    if (!elf->symbols.count)
        view_fail(&elf->view, "malformed: it has no symbols");
    RESERVE(object->symbols, elf->symbols.count + ADDED_ROOM);
    for (size_t i = 0; i < elf->symbols.count; i++) {
        struct elf_symbol symbol = elf_symbol_at(elf, &elf->symbols, i);
        if (ELF64_ST_TYPE(symbol.entry.st_info) == STT_SECTION)
            object->sections.items[symbol.section].symbol = i;
        APPEND(object->symbols, symbol);
    }
}

static int compare_relocations(const void *a, const void *b) {
    const Elf64_Rela *x = a, *y = b;
    return (x->r_offset > y->r_offset) - (x->r_offset < y->r_offset);
}

static bool attach_relocations(struct object *object, struct elf_file *elf, uint32_t index) {
    struct section *table = &object->sections.items[index];
    struct section *section = &object->sections.items[table->header.sh_info];
    if (section->relocation_section)
        return false;
    section->relocation_section = index;
    section->relocations = elf_relocations_in(elf, index);
    if (table->header.sh_type == SECTION_TYPE_CREL) { // They are written back in the plain form.
        table->header.sh_name =
            add_name(object, object->section_names, format(".rela%s", section->name));
        table->header.sh_type = SHT_RELA;
        table->header.sh_entsize = sizeof(Elf64_Rela);
        table->header.sh_addralign = 8;
    }
    object->relocations_read += section->relocations.count;
    Elf64_Rela *relocations = section->relocations.items;
    bool sorted = true;
    for (size_t i = 0; i < section->relocations.count; i++) {
        if (ELF64_R_SYM(relocations[i].r_info) >= object->symbols.count)
            return false;
        sorted &= i == 0 || relocations[i - 1].r_offset <= relocations[i].r_offset;
    }
    // In code their order can matter, and nothing is looked up there.
    if (section->header.sh_flags & SHF_EXECINSTR)
        return true;
    if (!sorted)
        qsort(relocations, section->relocations.count, sizeof *relocations, compare_relocations);
    section->sorted_count = section->relocations.count;
    return true;
}

static bool is_sound_group(const struct object *object, const struct section *group) {
    for (size_t at = sizeof(uint32_t); at + sizeof(uint32_t) <= group->data.count;
         at += sizeof(uint32_t))
        if (little_endian(group->data.items + at, sizeof(uint32_t)) >= object->sections.count)
            return false;
    return group->header.sh_info < object->symbols.count;
}

static bool connect_sections(struct object *object, struct elf_file *elf) {
    for (uint32_t i = 0; i < object->sections.count; i++) {
        struct section *section = &object->sections.items[i];
        const Elf64_Shdr *header = &section->header;
        bool relocates = holds_relocations(header);
        if (header->sh_link >= object->sections.count ||
            ((relocates || header->sh_flags & SHF_INFO_LINK) &&
             header->sh_info >= object->sections.count))
            return false;
        if (relocates && object->sections.items[header->sh_info].dropped)
            section->dropped = true;
        else if (relocates && !attach_relocations(object, elf, i))
            return false;
        if (header->sh_type == SHT_GROUP && !is_sound_group(object, section))
            return false;
    }
    return true;
}

struct object *edit_object(struct view *view) {
    struct elf_file *elf = elf_of(view);
    struct object *object = NEW(struct object);
    *object = (struct object){elf->header, .symbol_table = elf->symbols.section,
                              .section_names = elf->section_names, .tag = "0"};
    copy_sections(object, elf);
    copy_symbols(object, elf);
    if (!connect_sections(object, elf))
        view_fail(view, "malformed: its sections and symbols do not fit together");
    return object;
}

struct object *new_object(uint16_t machine) {
    struct object *object = NEW(struct object);
    object->header = (Elf64_Ehdr){
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_REL,
        .e_machine = machine,
        .e_version = EV_CURRENT,
        .e_ehsize = sizeof(Elf64_Ehdr),
        .e_shentsize = sizeof(Elf64_Shdr)};
    APPEND(object->sections, (struct section){.name = ""});
    APPEND(object->symbols, (struct elf_symbol){.name = ""});
    // One table holds the names of both sections and symbols, its own first.
    APPEND(object->sections,
           (struct section){{.sh_name = 1, .sh_type = SHT_STRTAB}, .name = ".strtab"});
    object->section_names = 1;
    add_name(object, object->section_names, "");
    add_name(object, object->section_names, ".strtab");
    object->symbol_table = add_section(object, ".symtab",
                                       (Elf64_Shdr){.sh_type = SHT_SYMTAB,
                                                    .sh_link = object->section_names,
                                                    .sh_addralign = 8,
                                                    .sh_entsize = sizeof(Elf64_Sym)});
    return object;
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

const char *text_at(struct place place) {
    const uint8_t *text = bytes_at(place, 1);
    return text && memchr(text, 0, section_at(place)->data.count - place.offset)
               ? (const char *)text
               : NULL;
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

struct place target_of(struct object *object, const Elf64_Rela *relocation) {
    const struct elf_symbol *symbol = symbol_of(object, relocation);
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

bool is_local(const struct elf_symbol *symbol) {
    return ELF64_ST_BIND(symbol->entry.st_info) == STB_LOCAL;
}

uint32_t add_section(struct object *object, const char *name, Elf64_Shdr header) {
    header.sh_name = add_name(object, object->section_names, name);
    APPEND(object->sections, (struct section){header, .name = name});
    object->changed = true;
    return object->sections.count - 1;
}

void rename_section(struct object *object, uint32_t index, const char *name) {
    object->sections.items[index].header.sh_name = add_name(object, object->section_names, name);
    object->sections.items[index].name = name;
    object->changed = true;
}

uint32_t add_symbol(struct object *object, const char *name, Elf64_Sym entry, uint32_t section) {
    if (*name)
        entry.st_name =
            add_name(object, object->sections.items[object->symbol_table].header.sh_link, name);
    APPEND(object->symbols, (struct elf_symbol){entry, name, section});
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

uint32_t symbol_for(struct object *user, struct shared_place *shared) {
    struct object *owner = shared->place.object;
    Elf64_Sym entry = {.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE), .st_other = STV_HIDDEN};
    if (!shared->symbol) {
        const char *name = format("quince_place.%s.%zu", owner->tag, owner->symbols.count);
        shared->symbol = add_symbol(owner, name, entry, shared->place.section);
        owner->symbols.items[shared->symbol].entry.st_value = shared->place.offset;
    }
    if (user == owner)
        return shared->symbol;
    if (shared->last_user != user) {
        shared->last_user = user;
        shared->last_symbol = add_symbol(user, owner->symbols.items[shared->symbol].name, entry, 0);
    }
    return shared->last_symbol;
}

void add_relocation(struct place at, enum relocation_kind kind, uint32_t symbol, int64_t addend) {
    uint64_t info = ELF64_R_INFO(symbol, relocation_type(at.object, kind));
    // Most of an object's relocations end up among its records. Room that is not used costs
    // nothing.
    if (at.section == at.object->compact_section && !section_at(at)->relocations.capacity)
        RESERVE(section_at(at)->relocations, at.object->relocations_read + 1);
    APPEND(section_at(at)->relocations, (Elf64_Rela){at.offset, info, addend});
    at.object->changed = true;
}

uint32_t find_section(const struct object *object, const char *name) {
    for (uint32_t i = 1; i < object->sections.count; i++)
        if (same(object->sections.items[i].name, name))
            return i;
    return 0;
}
