// Executables and libraries, read as the loader reads them: through the program headers alone.
#include "abi/compact.h"
#include "abi/note.h"
#include "tool/object/elf/reader.h"
#include "tool/support/text.h"

// The values of the dynamic section's standard tags.
struct dynamic {
    uint64_t values[DT_NUM];
    struct bytes strings;
};

static void read_note(struct elf *elf, uint64_t note, uint64_t size) {
    static const enum image_section sections[LIST_KIND_COUNT] = {
        [LIST_CLASSES] = SECTION_CLASSES,
        [LIST_NONLAZY_CLASSES] = SECTION_NONLAZY_CLASSES,
        [LIST_CATEGORIES] = SECTION_CATEGORIES,
        [LIST_STUB_CATEGORIES] = SECTION_STUB_CATEGORIES,
        [LIST_NONLAZY_CATEGORIES] = SECTION_NONLAZY_CATEGORIES,
        [LIST_PROTOCOLS] = SECTION_PROTOCOLS,
        [LIST_IMAGE_INFO] = SECTION_IMAGE_INFO,
    };
    struct view *view = &elf->view;
    const char *what = "the image note";
    uint32_t version = view_u32(view, note, what);
    if (version > IMAGE_NOTE_VERSION_COMPACT)
        view_fail(view, "linked by a newer Quince (image note version %u); update quince", version);
    if (version < IMAGE_NOTE_VERSION || size < sizeof(struct image_note) || view->image->has_objc)
        view_fail(view, "malformed: its image note is damaged, or there are two");
    view->image->has_objc = true;
    elf->metadata.may_be_compact = version == IMAGE_NOTE_VERSION_COMPACT;
    for (enum list_kind kind = 0; kind < LIST_KIND_COUNT; kind++) {
        uint64_t pair = note + offsetof(struct image_note, sections[sections[kind]]);
        uint64_t start = view_relative(view, pair, what);
        APPEND(view->lists[kind],
               (struct span){start, view_relative(view, pair + sizeof(int32_t), what) - start});
    }
}

static Elf_Data *chunk(struct elf *elf, uint64_t offset, uint64_t size, Elf_Type type) {
    view_charge(&elf->view, view_slice(&elf->view, offset, size, "a segment").size);
    Elf_Data *data = elf_getdata_rawchunk(elf->file, (int64_t)offset, size, type);
    if (!data)
        elf_fail(elf);
    return data;
}

static void read_notes(struct elf *elf, const GElf_Phdr *segment) {
    Elf_Data *data = chunk(elf, segment->p_offset, segment->p_filesz,
                           segment->p_align == 8 ? ELF_T_NHDR8 : ELF_T_NHDR);
    GElf_Nhdr note;
    for (size_t at = 0, name, body; (at = gelf_getnote(data, at, &note, &name, &body));)
        if (note.n_type == IMAGE_NOTE_TYPE && note.n_namesz == sizeof IMAGE_NOTE_OWNER &&
            memcmp((const char *)data->d_buf + name, IMAGE_NOTE_OWNER, note.n_namesz) == 0)
            read_note(elf, segment->p_vaddr + body, note.n_descsz);
}

static void read_dynamic(struct elf *elf, const GElf_Phdr *segment, struct dynamic *dynamic) {
    struct view *view = &elf->view;
    struct image *image = view->image;
    Elf_Data *data = chunk(elf, segment->p_offset, segment->p_filesz, ELF_T_DYN);
    GElf_Dyn entry;
    for (int at = 0; gelf_getdyn(data, at, &entry) && entry.d_tag != DT_NULL; at++) {
        if (entry.d_tag > 0 && entry.d_tag < DT_NUM)
            dynamic->values[entry.d_tag] = entry.d_un.d_val;
        if (entry.d_tag == DT_FLAGS_1 && entry.d_un.d_val & DF_1_PIE)
            image->kind = IMAGE_EXECUTABLE;
    }
    uint64_t size = dynamic->values[DT_STRSZ];
    dynamic->strings = (struct bytes){
        view_bytes(view, dynamic->values[DT_STRTAB], size, "the dynamic string table"), size};

    for (int at = 0; gelf_getdyn(data, at, &entry) && entry.d_tag != DT_NULL; at++) {
        if (entry.d_tag != DT_NEEDED && entry.d_tag != DT_SONAME && entry.d_tag != DT_RPATH &&
            entry.d_tag != DT_RUNPATH)
            continue;
        const char *text = view_table_string(view, dynamic->strings, entry.d_un.d_val);
        if (entry.d_tag == DT_NEEDED)
            APPEND(image->dependencies, (struct dependency){.name = text});
        else if (entry.d_tag == DT_SONAME)
            image->install_name = text;
        else if (entry.d_tag == DT_RPATH)
            image->rpaths = split_search_path(text, ":");
        else
            image->runpaths = split_search_path(text, ":");
    }
}

// An image binds its own Objective-C symbols to itself.
static struct pointer symbol_target(struct view *view, const struct dynamic *dynamic,
                                    const Elf64_Rela *entry) {
    Elf64_Sym symbol;
    uint64_t address = dynamic->values[DT_SYMTAB] + ELF64_R_SYM(entry->r_info) * sizeof symbol;
    memcpy(&symbol, view_bytes(view, address, sizeof symbol, "a dynamic symbol"), sizeof symbol);
    if (symbol.st_shndx != SHN_UNDEF)
        return (struct pointer){.address = symbol.st_value + (uint64_t)entry->r_addend};
    return (struct pointer){.symbol = view_table_string(view, dynamic->strings, symbol.st_name),
                            .is_weak = ELF64_ST_BIND(symbol.st_info) == STB_WEAK};
}

// Packed relocations (DT_RELR) need no reading: the stored word is already the address.
static void read_relocations(struct elf *elf, const struct dynamic *dynamic) {
    struct view *view = &elf->view;
    uint64_t size = dynamic->values[DT_RELASZ];
    if (!size)
        return;
    const uint8_t *table = view_bytes(view, dynamic->values[DT_RELA], size, "the relocations");
    uint64_t relative = elf->header.e_machine == EM_X86_64 ? R_X86_64_RELATIVE : R_AARCH64_RELATIVE;
    Elf64_Rela entry;
    for (uint64_t at = 0; at + sizeof entry <= size; at += sizeof entry) {
        memcpy(&entry, table + at, sizeof entry);
        struct pointer target = {.address = entry.r_addend};
        if (is_absolute(elf, ELF64_R_TYPE(entry.r_info)))
            target = symbol_target(view, dynamic, &entry);
        else if (ELF64_R_TYPE(entry.r_info) != relative)
            continue;
        const uint8_t *place = view_bytes(view, entry.r_offset, sizeof(Elf64_Addr), "a relocation");
        if (target.symbol || target.address != little_endian(place, sizeof(Elf64_Addr)))
            view_add_fixup(view, place - view->file.data, view_add_target(view, target));
    }
}

void read_elf_linked(struct elf *elf) {
    struct view *view = &elf->view;
    struct image *image = view->image;
    size_t count = elf->header.e_phnum;
    GElf_Phdr *segments = NEW_ARRAY(GElf_Phdr, count);
    bool has_interpreter = false, has_empty_dynamic = false;
    for (size_t index = 0; index < count; index++) {
        const GElf_Phdr *segment = gelf_getphdr(elf->file, (int)index, &segments[index]);
        if (!segment)
            elf_fail(elf);
        if (segment->p_type == PT_LOAD)
            view_add_region(
                view, (struct region){segment->p_vaddr, segment->p_filesz, segment->p_offset, 0},
                "a segment");
        has_interpreter |= segment->p_type == PT_INTERP;
        has_empty_dynamic |= segment->p_type == PT_DYNAMIC && !segment->p_filesz;
    }
    view_map(view);

    image->kind = elf->header.e_type == ET_EXEC ? IMAGE_EXECUTABLE : IMAGE_LIBRARY;
    struct dynamic dynamic = {0};
    for (size_t index = 0; index < count; index++) {
        if (segments[index].p_type == PT_DYNAMIC)
            read_dynamic(elf, &segments[index], &dynamic);
        else if (segments[index].p_type == PT_NOTE && segments[index].p_filesz)
            read_notes(elf, &segments[index]);
    }
    if (has_interpreter && !image->install_name) // glibc has an interpreter too.
        image->kind = IMAGE_EXECUTABLE;
    if (image->has_objc && has_empty_dynamic)
        view_fail(view, "holds only debug information; give the file that it was taken from");
    if (image->has_objc)
        read_relocations(elf, &dynamic);
}
