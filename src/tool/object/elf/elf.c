// The header, and the tables of sections and segments.
#include "tool/object/elf/elf_reader.h"

#include "tool/support/message.h"
#include "tool/support/text.h"

#include <gelf.h>

const char *elf_architecture(const char *path, struct bytes file) {
    if (file.size < sizeof(Elf64_Ehdr))
        fail("%s: truncated: the file ends in its ELF header", path);
    uint64_t machine = little_endian(file.data + offsetof(Elf64_Ehdr, e_machine), 2);
    if (file.data[EI_CLASS] != ELFCLASS64 || file.data[EI_DATA] != ELFDATA2LSB)
        return "other";
    if (machine == EM_X86_64)
        return "x86_64";
    return machine == EM_AARCH64 ? "aarch64" : "other";
}

enum relocation_meaning meaning_of(const struct elf_file *elf, uint64_t info) {
    static const struct {
        uint32_t x86_64, aarch64;
        enum relocation_meaning meaning;
    } types[] = {
        {R_X86_64_RELATIVE, R_AARCH64_RELATIVE, MEANS_REBASE},
        {R_X86_64_64, R_AARCH64_ABS64, MEANS_POINTER},
        {R_X86_64_PC32, R_AARCH64_PREL32, MEANS_OFFSET},
        {R_X86_64_GLOB_DAT, R_AARCH64_GLOB_DAT, MEANS_SLOT},
        {R_X86_64_JUMP_SLOT, R_AARCH64_JUMP_SLOT, MEANS_SLOT},
    };
    bool is_x86_64 = elf->header.e_machine == EM_X86_64;
    for (size_t index = 0; index < COUNT_OF(types); index++)
        if (ELF64_R_TYPE(info) == (is_x86_64 ? types[index].x86_64 : types[index].aarch64))
            return types[index].meaning;
    return MEANS_OTHER;
}

struct bytes elf_section_bytes(const struct elf_file *elf, size_t index) {
    if (index >= elf->section_count)
        view_fail(&elf->view, "malformed: there is no section %zu", index);
    const Elf64_Shdr *section = &elf->sections[index];
    if (section->sh_type == SHT_NOBITS || section->sh_type == SHT_NULL || !section->sh_size)
        return (struct bytes){0};
    return view_slice(&elf->view, section->sh_offset, section->sh_size, "a section");
}

static void check(const struct elf_file *elf, bool succeeded) {
    if (!succeeded)
        view_fail(&elf->view, "a truncated or malformed ELF file (%s)", elf_errmsg(-1));
}

static void end_elf(void *file) {
    elf_end(file);
}

static void read_headers(struct elf_file *elf) {
    struct view *view = &elf->view;
    elf_version(EV_CURRENT);
    Elf *file = elf_memory((char *)view->file.data, view->file.size);
    struct resource *resource = arena_adopt(file, end_elf);
    check(elf, file && gelf_getehdr(file, &elf->header));
    if (elf->header.e_shoff) { // libelf would take a file that ends early for one without sections.
        view_slice(view, elf->header.e_shoff, elf->header.e_shnum * sizeof(Elf64_Shdr),
                   "the section headers");
        check(elf, elf_getshdrnum(file, &elf->section_count) == 0 &&
                       elf_getshdrstrndx(file, &elf->section_names) == 0);
    }
    elf->sections = NEW_ARRAY(Elf64_Shdr, elf->section_count);
    for (size_t index = 0; index < elf->section_count; index++)
        check(elf, gelf_getshdr(elf_getscn(file, index), &elf->sections[index]));
    for (int index = 0; elf->header.e_type != ET_REL && index < elf->header.e_phnum; index++) {
        Elf64_Phdr segment;
        check(elf, gelf_getphdr(file, index, &segment));
        APPEND(elf->segments, segment);
    }
    arena_release(resource);
}

static struct view_section describe_section(struct elf_file *elf, const Elf64_Shdr *header,
                                            struct bytes names) {
    const char *name = view_table_string(&elf->view, names, header->sh_name);
    bool is_zero_filled = header->sh_type == SHT_NOBITS;
    bool is_code = header->sh_flags & SHF_EXECINSTR;
    return (struct view_section){
        .name = name,
        .address = header->sh_addr,
        .size = header->sh_size,
        .offset = header->sh_offset,
        // A thread's zeroes have no addresses of their own in the image.
        .is_loaded =
            header->sh_flags & SHF_ALLOC && !(is_zero_filled && header->sh_flags & SHF_TLS),
        .is_zero_filled = is_zero_filled,
        .is_code = is_code,
        .is_stubs = is_code && (after(name, ".plt") || same(name, ".iplt")),
        .is_writable =
            header->sh_flags & SHF_WRITE && !after(name, ".data.rel.ro") && !after(name, ".got"),
    };
}

static void read_sections(struct elf_file *elf) {
    if (!elf->section_count)
        return;
    struct bytes names = elf_section_bytes(elf, elf->section_names);
    RESERVE(elf->view.sections, elf->section_count);
    for (size_t index = 0; index < elf->section_count; index++) {
        const Elf64_Shdr *header = &elf->sections[index];
        APPEND(elf->view.sections, describe_section(elf, header, names));
        if (header->sh_type == SHT_SYMTAB_SHNDX)
            elf->symbols.large_indexes = elf_section_bytes(elf, index);
        if (header->sh_type != SHT_SYMTAB)
            continue;
        elf->symbols.section = index;
        elf->symbols.entries = elf_section_bytes(elf, index);
        elf->symbols.strings = elf_section_bytes(elf, header->sh_link);
        elf->symbols.count = elf->symbols.entries.size / sizeof(Elf64_Sym);
    }
}

struct view *open_elf(const char *path, struct bytes file) {
    struct elf_file *elf = NEW(struct elf_file);
    struct view *view = &elf->view;
    view_begin(view, path, file);
    view->format = FORMAT_ELF;
    view->pointer_size = sizeof(Elf64_Addr);
    view->architecture = elf_architecture(path, file);
    if (same(view->architecture, "other"))
        view_fail(view, "an ELF file for neither x86-64 nor aarch64");
    read_headers(elf);
    view->processor = elf->header.e_machine == EM_X86_64 ? PROCESSOR_X86_64 : PROCESSOR_ARM64;
    uint16_t type = elf->header.e_type;
    if (type != ET_REL && type != ET_EXEC && type != ET_DYN)
        view_fail(view, "an ELF file that is no executable, library or object");
    read_sections(elf);
    if (type == ET_REL)
        open_elf_object(elf);
    else
        open_linked_elf(elf);
    return view;
}
