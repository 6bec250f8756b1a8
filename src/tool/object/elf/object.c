// Relocatable objects. Each section is given its offset in the file as its address.
#include "tool/object/elf/reader.h"

#include "tool/support/text.h"

struct object {
    struct elf *elf;
    GElf_Shdr *sections;
    size_t section_count;
    Elf_Data *symbols, *extended_indexes;
    struct bytes strings;
};

static const GElf_Shdr *section_at(const struct object *object, size_t index) {
    if (index >= object->section_count)
        view_fail(&object->elf->view, "malformed: there is no section %zu", index);
    return &object->sections[index];
}

static struct bytes section_bytes(const struct object *object, size_t index) {
    const GElf_Shdr *section = section_at(object, index);
    return view_slice(&object->elf->view, section->sh_offset, section->sh_size, "a section");
}

static Elf_Data *section_data(const struct object *object, size_t index) {
    view_charge(&object->elf->view, section_bytes(object, index).size);
    Elf_Data *data = elf_getdata(elf_getscn(object->elf->file, index), NULL);
    if (!data)
        elf_fail(object->elf);
    return data;
}

static struct pointer symbol_target(const struct object *object, uint64_t index, int64_t addend) {
    GElf_Sym symbol;
    Elf32_Word extended = 0;
    if (!gelf_getsymshndx(object->symbols, object->extended_indexes, (int)index, &symbol,
                          &extended))
        view_fail(&object->elf->view, "malformed: a relocation names a symbol that does not exist");
    if (symbol.st_shndx == SHN_UNDEF)
        return (struct pointer){
            .symbol = view_table_string(&object->elf->view, object->strings, symbol.st_name),
            .is_weak = GELF_ST_BIND(symbol.st_info) == STB_WEAK,
        };
    if (symbol.st_shndx >= SHN_LORESERVE && symbol.st_shndx != SHN_XINDEX)
        return (struct pointer){0};
    const GElf_Shdr *section =
        section_at(object, symbol.st_shndx == SHN_XINDEX ? extended : symbol.st_shndx);
    return (struct pointer){.address = section->sh_offset + symbol.st_value + (uint64_t)addend};
}

static void read_relocations(const struct object *object, size_t index) {
    struct elf *elf = object->elf;
    const GElf_Shdr *section = section_at(object, object->sections[index].sh_info);
    if (!(section->sh_flags & SHF_ALLOC) || section->sh_flags & SHF_EXECINSTR)
        return;
    uint64_t relative = elf->header.e_machine == EM_X86_64 ? R_X86_64_PC32 : R_AARCH64_PREL32;
    Elf_Data *data = section_data(object, index);
    GElf_Rela entry;
    for (int at = 0; gelf_getrela(data, at, &entry); at++) {
        if (!is_absolute(elf, GELF_R_TYPE(entry.r_info)) && GELF_R_TYPE(entry.r_info) != relative)
            continue;
        struct pointer target = symbol_target(object, GELF_R_SYM(entry.r_info), entry.r_addend);
        view_add_fixup(&elf->view, section->sh_offset + entry.r_offset,
                       view_add_target(&elf->view, target));
    }
}

static void read_section(struct object *object, size_t index, struct bytes names) {
    struct view *view = &object->elf->view;
    const GElf_Shdr *section = &object->sections[index];
    if (section->sh_type == SHT_SYMTAB) {
        object->symbols = section_data(object, index);
        object->strings = section_bytes(object, section->sh_link);
    } else if (section->sh_type == SHT_SYMTAB_SHNDX) {
        object->extended_indexes = section_data(object, index);
    } else if (section->sh_type == SHT_PROGBITS && section->sh_flags & SHF_ALLOC) {
        uint64_t offset = section->sh_offset;
        view_add_region(view, (struct region){offset, section->sh_size, offset, 0}, "a section");
        const char *name = view_table_string(view, names, section->sh_name);
        if (view_add_section(view, name, (struct span){offset, section->sh_size}))
            view->image->has_objc = true;
        if (same(name, "__objc_classes") || same(name, "__objc_cats"))
            view_fail(view, "compiled for GNUstep's runtime, not by quince cc");
    }
}

void read_elf_object(struct elf *elf) {
    elf->view.image->kind = IMAGE_OBJECT;
    struct object object = {.elf = elf};
    size_t names_index;
    if (elf_getshdrnum(elf->file, &object.section_count) != 0 ||
        elf_getshdrstrndx(elf->file, &names_index) != 0)
        elf_fail(elf);
    object.sections = NEW_ARRAY(GElf_Shdr, object.section_count);
    for (size_t index = 0; index < object.section_count; index++)
        if (!gelf_getshdr(elf_getscn(elf->file, index), &object.sections[index]))
            elf_fail(elf);

    struct bytes names = section_bytes(&object, names_index);
    for (size_t index = 0; index < object.section_count; index++)
        read_section(&object, index, names);
    view_map(&elf->view);
    for (size_t index = 0; elf->view.image->has_objc && index < object.section_count; index++)
        if (object.sections[index].sh_type == SHT_RELA)
            read_relocations(&object, index);
}
