// Executables and libraries, read as the loader reads them: through the program headers.
#include "tool/object/elf/elf_reader.h"

#include "tool/support/text.h"

enum { TAG_RELR_SIZE = 35, TAG_RELR = 36 }; // Packed rebases. Older headers lack them.

// False at the end.
static bool dynamic_entry(const struct elf_file *elf, size_t index, Elf64_Dyn *entry) {
    if (index >= elf->dynamic.size / sizeof *entry)
        return false;
    memcpy(entry, elf->dynamic.data + index * sizeof *entry, sizeof *entry);
    return entry->d_tag != DT_NULL;
}

// 0 if there is no such entry.
static uint64_t dynamic_value(const struct elf_file *elf, int64_t tag) {
    Elf64_Dyn entry;
    for (size_t index = 0; dynamic_entry(elf, index, &entry); index++)
        if (entry.d_tag == tag)
            return entry.d_un.d_val;
    return 0;
}

static struct bytes dynamic_table(struct elf_file *elf, int64_t tag, int64_t size_tag,
                                  const char *what) {
    uint64_t size = dynamic_value(elf, size_tag);
    if (!size)
        return (struct bytes){0};
    return (struct bytes){view_bytes(&elf->view, dynamic_value(elf, tag), size, what), size};
}

// The loader is not told how many there are. The table is taken to end where its section does, or
// else where the next of the loader's tables starts.
static uint64_t dynamic_symbols_size(struct elf_file *elf, uint64_t address) {
    for (size_t index = 0; index < elf->section_count; index++)
        if (elf->sections[index].sh_type == SHT_DYNSYM && elf->sections[index].sh_addr == address)
            return elf->sections[index].sh_size;
    static const int64_t neighbours[] = {DT_STRTAB,  DT_HASH,   DT_GNU_HASH, DT_VERSYM, DT_VERDEF,
                                         DT_VERNEED, DT_JMPREL, DT_RELA,     TAG_RELR};
    uint64_t size = view_probe(&elf->view, address).size;
    for (size_t index = 0; index < COUNT_OF(neighbours); index++) {
        uint64_t other = dynamic_value(elf, neighbours[index]);
        if (other > address && other - address < size)
            size = other - address;
    }
    return size;
}

const struct elf_symbol_table *dynamic_symbols(struct elf_file *elf) {
    struct elf_symbol_table *table = &elf->dynamic_symbols;
    uint64_t address = table->entries.data ? 0 : dynamic_value(elf, DT_SYMTAB);
    if (address) {
        uint64_t size = dynamic_symbols_size(elf, address);
        table->entries =
            (struct bytes){view_bytes(&elf->view, address, size, "the dynamic symbols"), size};
        table->count = size / sizeof(Elf64_Sym);
    }
    return table;
}

static void read_dynamic(struct elf_file *elf) {
    struct view *view = &elf->view;
    struct bytes strings = dynamic_table(elf, DT_STRTAB, DT_STRSZ, "the dynamic string table");
    elf->dynamic_symbols.strings = strings;
    Elf64_Dyn entry;
    for (size_t index = 0; dynamic_entry(elf, index, &entry); index++) {
        if (entry.d_tag != DT_NEEDED && entry.d_tag != DT_SONAME && entry.d_tag != DT_RPATH &&
            entry.d_tag != DT_RUNPATH)
            continue;
        const char *text = view_table_string(view, strings, entry.d_un.d_val);
        if (entry.d_tag == DT_NEEDED)
            APPEND(view->dependencies, (struct dependency){.name = text});
        else if (entry.d_tag == DT_SONAME)
            view->install_name = text;
        else if (entry.d_tag == DT_RPATH)
            view->rpaths = split_search_path(text, ":");
        else
            view->runpaths = split_search_path(text, ":");
        view->has_runpath |= entry.d_tag == DT_RUNPATH;
    }
    view->skips_default_folders = dynamic_value(elf, DT_FLAGS_1) & DF_1_NODEFLIB;
}

// Notes are padded to four bytes whatever the segment's alignment says: mold puts notes of both
// alignments in one segment, and those of eight read the same either way.
static void read_notes(struct view *view, const Elf64_Phdr *segment) {
    struct bytes notes = view_slice(view, segment->p_offset, segment->p_filesz, "a segment");
    view_charge(view, notes.size);
    Elf64_Nhdr header;
    for (uint64_t at = 0; at + sizeof header <= notes.size;) {
        memcpy(&header, notes.data + at, sizeof header);
        const char *owner = (const char *)notes.data + at + sizeof header;
        uint64_t body = at + sizeof header + ((header.n_namesz + 3ull) & ~3ull);
        at = body + ((header.n_descsz + 3ull) & ~3ull);
        if (body + header.n_descsz > notes.size || !memchr(owner, 0, header.n_namesz))
            continue;
        view_charge(view, sizeof(struct view_note));
        APPEND(view->notes, (struct view_note){
                                owner, header.n_type, {segment->p_vaddr + body, header.n_descsz}});
        if (header.n_type == NT_GNU_BUILD_ID && same(owner, ELF_NOTE_GNU))
            view->id = (struct bytes){notes.data + body, header.n_descsz};
    }
}

static void apply_relocations(struct elf_file *elf, struct bytes table) {
    struct view *view = &elf->view;
    Elf64_Rela entry;
    for (uint64_t at = 0; at + sizeof entry <= table.size; at += sizeof entry) {
        memcpy(&entry, table.data + at, sizeof entry);
        enum relocation_meaning meaning = meaning_of(elf, entry.r_info);
        struct pointer target = {.address = entry.r_addend};
        if (meaning == MEANS_POINTER || meaning == MEANS_SLOT)
            target = relocation_target(elf, &entry);
        else if (meaning != MEANS_REBASE)
            continue;
        const uint8_t *place = view_bytes(view, entry.r_offset, sizeof(Elf64_Addr), "a relocation");
        if (target.symbol || target.address != little_endian(place, sizeof(Elf64_Addr)))
            view_add_fixup(view, place - view->file.data, view_add_target(view, target));
    }
}

// Packed rebases need no reading: the stored word is already the address.
static void read_fixups(struct view *view) {
    struct elf_file *elf = elf_of(view);
    if (dynamic_value(elf, DT_REL) || dynamic_value(elf, DT_LOOS + 4)) // DT_ANDROID_RELA.
        view_fail(view, "its relocations are in a form that glibc does not load on this processor");
    apply_relocations(elf, dynamic_table(elf, DT_RELA, DT_RELASZ, "the relocations"));
    apply_relocations(elf, dynamic_table(elf, DT_JMPREL, DT_PLTRELSZ, "the relocations"));
}

static struct fixup_counts count_fixups(struct view *view) {
    struct elf_file *elf = elf_of(view);
    struct fixup_counts counts = {.binds = dynamic_value(elf, DT_PLTRELSZ) / sizeof(Elf64_Rela)};
    struct bytes table = dynamic_table(elf, DT_RELA, DT_RELASZ, "the relocations");
    for (uint64_t at = 0; at + sizeof(Elf64_Rela) <= table.size; at += sizeof(Elf64_Rela)) {
        uint64_t info = little_endian(table.data + at + offsetof(Elf64_Rela, r_info), 8);
        counts.binds += ELF64_R_SYM(info) != 0;
        counts.rebases += ELF64_R_SYM(info) == 0 && ELF64_R_TYPE(info) != 0;
    }
    // An even word is an address, and an odd one a map of the words that follow.
    table = dynamic_table(elf, TAG_RELR, TAG_RELR_SIZE, "the packed relocations");
    for (uint64_t at = 0; at + 8 <= table.size; at += 8) {
        uint64_t word = little_endian(table.data + at, 8);
        counts.rebases += word & 1 ? __builtin_popcountll(word >> 1) : 1;
    }
    return counts;
}

static void add_initializers(struct elf_file *elf, int64_t tag, int64_t size_tag,
                             view_initializers *initializers) {
    struct view *view = &elf->view;
    uint64_t start = dynamic_value(elf, tag), size = dynamic_value(elf, size_tag);
    for (uint64_t at = 0; at < size; at += sizeof(Elf64_Addr)) {
        view_charge(view, sizeof(struct view_initializer));
        APPEND(*initializers, (struct view_initializer){
                                  .function = view_pointer(view, start + at, "an initializer"),
                                  .slot = start + at,
                                  .priority = PRIORITY_DEFAULT,
                                  .is_preinit = tag == DT_PREINIT_ARRAY,
                              });
    }
}

static view_initializers read_initializers(struct view *view) {
    struct elf_file *elf = elf_of(view);
    view_initializers initializers = {0};
    if (view->kind == IMAGE_EXECUTABLE)
        add_initializers(elf, DT_PREINIT_ARRAY, DT_PREINIT_ARRAYSZ, &initializers);
    uint64_t routine = dynamic_value(elf, DT_INIT);
    if (routine)
        APPEND(initializers, (struct view_initializer){.function.address = routine,
                                                       .priority = PRIORITY_DEFAULT,
                                                       .is_routine = true});
    add_initializers(elf, DT_INIT_ARRAY, DT_INIT_ARRAYSZ, &initializers);
    return initializers;
}

// The index of the unwind tables, in the one encoding that linkers write: a count of 32 bits, then
// pairs of 32-bit offsets from the index's own start.
static void add_unwound_functions(struct view *view, uint64_t index, address_vector *starts) {
    static const uint8_t usual_encoding[] = {1, 0x1b, 0x03, 0x3b};
    enum { COUNT_AT = 8, ENTRIES_AT = 12, ENTRY_SIZE = 8 };
    const char *what = "the index of the unwind tables";
    struct bytes table = view_probe(view, index);
    if (table.size < ENTRIES_AT || memcmp(table.data, usual_encoding, sizeof usual_encoding) != 0)
        return;
    uint64_t count = view_u32(view, index + COUNT_AT, what);
    view_charge(view, count * ENTRY_SIZE);
    for (uint64_t entry = 0; entry < count; entry++) {
        int32_t offset = (int32_t)view_u32(view, index + ENTRIES_AT + entry * ENTRY_SIZE, what);
        APPEND(*starts, index + (uint64_t)offset);
    }
}

static address_vector read_function_starts(struct view *view) {
    address_vector starts = {0};
    FOR_EACH (segment, elf_of(view)->segments)
        if (segment.p_type == PT_GNU_EH_FRAME)
            add_unwound_functions(view, segment.p_vaddr, &starts);
    add_symbols_in_code(view, &starts);
    return starts;
}

static const struct view_reader linked_reader = {
    .read_fixups = read_fixups,
    .count_fixups = count_fixups,
    .symbol_count = elf_symbol_count,
    .symbol = elf_symbol,
    .symbol_address = elf_symbol_address,
    .imports = elf_imports,
    .exports = elf_exports,
    .initializers = read_initializers,
    .function_starts = read_function_starts,
    .data_in_code = elf_data_in_code,
};

static void add_segment(struct elf_file *elf, const Elf64_Phdr *segment) {
    struct view *view = &elf->view;
    struct region region = {segment->p_vaddr, segment->p_filesz, segment->p_offset, 0};
    // patchelf can leave a table lying across two segments that adjoin.
    struct region *last =
        view->regions.count ? &view->regions.items[view->regions.count - 1] : NULL;
    if (last && last->address + last->size == region.address &&
        last->offset + last->size == region.offset)
        last->size += view_slice(view, region.offset, region.size, "a segment").size;
    else
        view_add_region(view, region, "a segment");
    if (!segment->p_offset)
        view->base = segment->p_vaddr;
    if (!elf->section_count)
        APPEND(view->sections, (struct view_section){.name = "",
                                                     .address = segment->p_vaddr,
                                                     .size = segment->p_filesz,
                                                     .offset = segment->p_offset,
                                                     .is_loaded = true,
                                                     .is_code = segment->p_flags & PF_X,
                                                     .is_writable = segment->p_flags & PF_W});
}

bool elf_is_mapped_writable(const struct view *view, uint64_t address) {
    FOR_EACH (segment, elf_of(view)->segments)
        if (segment.p_type == PT_LOAD && address - segment.p_vaddr < segment.p_memsz)
            return segment.p_flags & PF_W;
    return false;
}

void open_linked_elf(struct elf_file *elf) {
    struct view *view = &elf->view;
    view->reader = &linked_reader;
    bool has_interpreter = false;
    FOR_EACH_ITEM (segment, elf->segments) {
        if (segment->p_type == PT_LOAD)
            add_segment(elf, segment);
        else if (segment->p_type == PT_NOTE && segment->p_filesz)
            read_notes(view, segment);
        else if (segment->p_type == PT_DYNAMIC && segment->p_filesz)
            elf->dynamic = view_slice(view, segment->p_offset, segment->p_filesz, "a segment");
        else if (segment->p_type == PT_DYNAMIC)
            view->is_only_debug_information = true;
        has_interpreter |= segment->p_type == PT_INTERP;
    }
    view_map(view);
    read_dynamic(elf);
    bool is_executable = elf->header.e_type == ET_EXEC ||
                         dynamic_value(elf, DT_FLAGS_1) & DF_1_PIE ||
                         (has_interpreter && !view->install_name); // glibc has an interpreter too.
    view->kind = is_executable ? IMAGE_EXECUTABLE : IMAGE_LIBRARY;
}
