// Relocatable objects. Each section is given its offset in the file as its address, and those that
// take no room in the file come after its end.
#include "tool/object/elf/elf_reader.h"

#include "tool/support/text.h"

#include <stdlib.h>

// The section that the relocations of section `index` apply to. Null if it has none, or if that
// section is not loaded.
static const struct view_section *relocated_by(const struct elf_file *elf, size_t index) {
    const Elf64_Shdr *table = &elf->sections[index];
    if (!holds_relocations(table))
        return NULL;
    if (table->sh_info >= elf->section_count)
        view_fail(&elf->view, "malformed: there is no section %u", table->sh_info);
    const struct view_section *section = &elf->view.sections.items[table->sh_info];
    return section->is_loaded ? section : NULL;
}

static void read_fixups(struct view *view) {
    struct elf_file *elf = elf_of(view);
    for (size_t index = 0; index < elf->section_count; index++) {
        const struct view_section *section = relocated_by(elf, index);
        if (!section || section->is_code || same(section->name, ".eh_frame"))
            continue;
        elf_relocations relocations = elf_relocations_in(elf, index);
        FOR_EACH_ITEM (relocation, relocations) {
            enum relocation_meaning meaning = meaning_of(elf, relocation->r_info);
            if (meaning == MEANS_POINTER || meaning == MEANS_OFFSET)
                view_add_fixup(view, section->offset + relocation->r_offset,
                               view_add_target(view, relocation_target(elf, relocation)));
        }
    }
}

struct code_type {
    uint32_t type;
    enum code_relocation_kind kind;
    bool is_through_got;
};

// The numbers of the two processors do not overlap.
static const struct code_type code_types[] = {
    {R_X86_64_PLT32, RELOCATION_BRANCH, false},
    {R_X86_64_PC32, RELOCATION_RELATIVE, false},
    {R_X86_64_GOTPCREL, RELOCATION_RELATIVE, true},
    {R_X86_64_GOTPCRELX, RELOCATION_RELATIVE, true},
    {R_X86_64_REX_GOTPCRELX, RELOCATION_RELATIVE, true},
    {R_X86_64_64, RELOCATION_ABSOLUTE, false},
    {R_X86_64_32, RELOCATION_ABSOLUTE, false},
    {R_X86_64_32S, RELOCATION_ABSOLUTE, false},
    {R_AARCH64_CALL26, RELOCATION_BRANCH, false},
    {R_AARCH64_JUMP26, RELOCATION_BRANCH, false},
    {R_AARCH64_CONDBR19, RELOCATION_BRANCH, false},
    {R_AARCH64_TSTBR14, RELOCATION_BRANCH, false},
    {R_AARCH64_ADR_PREL_PG_HI21, RELOCATION_PAGE, false},
    {R_AARCH64_ADR_GOT_PAGE, RELOCATION_PAGE, true},
    {R_AARCH64_LD64_GOT_LO12_NC, RELOCATION_PAGE_OFFSET, true},
    {R_AARCH64_ADD_ABS_LO12_NC, RELOCATION_PAGE_OFFSET, false},
    {R_AARCH64_LDST8_ABS_LO12_NC, RELOCATION_PAGE_OFFSET, false},
    {R_AARCH64_LDST16_ABS_LO12_NC, RELOCATION_PAGE_OFFSET, false},
    {R_AARCH64_LDST32_ABS_LO12_NC, RELOCATION_PAGE_OFFSET, false},
    {R_AARCH64_LDST64_ABS_LO12_NC, RELOCATION_PAGE_OFFSET, false},
    {R_AARCH64_LDST128_ABS_LO12_NC, RELOCATION_PAGE_OFFSET, false},
    {R_AARCH64_ADR_PREL_LO21, RELOCATION_RELATIVE, false},
    {R_AARCH64_LD_PREL_LO19, RELOCATION_RELATIVE, false},
    {R_AARCH64_GOT_LD_PREL19, RELOCATION_RELATIVE, true},
};

static struct code_relocation code_relocation(struct elf_file *elf, uint64_t section_address,
                                              Elf64_Rela entry) {
    struct code_relocation relocation = {.address = section_address + entry.r_offset,
                                         .type = ELF64_R_TYPE(entry.r_info)};
    const struct code_type *known = code_types, *end = code_types + COUNT_OF(code_types);
    while (known < end && known->type != relocation.type)
        known++;
    if (known == end)
        return relocation;
    // x86-64 counts from the end of the instruction, and the addend makes up for that.
    if (elf->view.processor == PROCESSOR_X86_64 && known->kind != RELOCATION_ABSOLUTE)
        entry.r_addend = (int64_t)((uint64_t)entry.r_addend + sizeof(int32_t));
    relocation.kind = known->kind;
    relocation.is_through_got = known->is_through_got;
    relocation.target = relocation_target(elf, &entry);
    relocation.addend = entry.r_addend;
    return relocation;
}

static code_relocations read_code_relocations(struct view *view) {
    struct elf_file *elf = elf_of(view);
    code_relocations relocations = {0};
    for (size_t index = 0; index < elf->section_count; index++) {
        const struct view_section *section = relocated_by(elf, index);
        if (!section || !section->is_code)
            continue;
        elf_relocations entries = elf_relocations_in(elf, index);
        FOR_EACH (entry, entries)
            APPEND(relocations, code_relocation(elf, section->address, entry));
    }
    return relocations;
}

// The older .ctors run backwards, and the number in such a section's name counts down.
static void add_initializers(struct view *view, const struct view_section *section,
                             view_initializers *initializers) {
    const char *old_suffix = after(section->name, ".ctors");
    const char *suffix = old_suffix ? old_suffix : after(section->name, ".init_array");
    bool is_preinit = same(section->name, ".preinit_array");
    if (!is_preinit && (!suffix || (*suffix && *suffix != '.')))
        return;
    unsigned priority = PRIORITY_DEFAULT;
    if (suffix && *suffix) {
        uint16_t number = strtoul(suffix + 1, NULL, 10);
        priority = old_suffix ? UINT16_MAX - number : number;
    }
    uint64_t count = section->size / view->pointer_size;
    for (uint64_t index = 0; index < count; index++) {
        uint64_t entry = old_suffix ? count - 1 - index : index;
        uint64_t slot = section->address + entry * view->pointer_size;
        view_charge(view, sizeof(struct view_initializer));
        APPEND(*initializers,
               (struct view_initializer){.function = view_pointer(view, slot, "an initializer"),
                                         .slot = slot,
                                         .priority = priority,
                                         .is_preinit = is_preinit});
    }
}

static view_initializers read_initializers(struct view *view) {
    view_initializers initializers = {0};
    FOR_EACH_ITEM (section, view->sections)
        if (section->is_loaded)
            add_initializers(view, section, &initializers);
    return initializers;
}

static address_vector read_function_starts(struct view *view) {
    address_vector starts = {0};
    add_symbols_in_code(view, &starts);
    return starts;
}

static const struct view_reader object_reader = {
    .read_fixups = read_fixups,
    .symbol_count = elf_symbol_count,
    .symbol = elf_symbol,
    .symbol_address = elf_symbol_address,
    .imports = elf_imports,
    .exports = elf_exports,
    .relocations = read_code_relocations,
    .initializers = read_initializers,
    .function_starts = read_function_starts,
    .data_in_code = elf_data_in_code,
};

void open_elf_object(struct elf_file *elf) {
    struct view *view = &elf->view;
    view->kind = IMAGE_OBJECT;
    view->reader = &object_reader;
    uint64_t unused_address = view->file.size;
    FOR_EACH_ITEM (section, view->sections) {
        if (section->is_loaded && section->is_zero_filled) {
            section->address = (unused_address + 15) & ~15ull;
            unused_address = section->address + section->size;
        } else if (section->is_loaded) {
            section->address = section->offset;
            view_add_region(view,
                            (struct region){section->address, section->size, section->offset, 0},
                            "a section");
        }
    }
    view_map(view);
}
