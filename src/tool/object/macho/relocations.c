// Relocations: in objects, and in images older than bind opcodes.
#include "tool/object/macho/reader.h"

enum { TYPE_POINTER = 0, ARM64_SUBTRACTOR = 1, X86_64_SUBTRACTOR = 5, ARM64_SIGNED_POINTER = 11 };
enum { ORDINAL_DYNAMIC_LOOKUP = 0xfe };

struct relocation {
    uint64_t offset;
    uint32_t symbol;
    unsigned size, type;
    bool is_external; // Otherwise the stored word already holds the target's address.
    bool is_pc_relative;
};

static struct relocation next_relocation(const struct macho *macho, struct cursor *cursor) {
    uint64_t word = cursor_number(cursor, 8);
    bool is_scattered = (macho->cpu == CPU_X86 || macho->cpu == CPU_ARM) && bits(word, 31, 1);
    if (is_scattered)
        return (struct relocation){.offset = bits(word, 0, 24),
                                   .type = bits(word, 24, 4),
                                   .size = 1u << bits(word, 28, 2),
                                   .is_pc_relative = bits(word, 30, 1)};
    return (struct relocation){.offset = bits(word, 0, 32),
                               .symbol = bits(word, 32, 24),
                               .is_pc_relative = bits(word, 56, 1),
                               .size = 1u << bits(word, 57, 2),
                               .is_external = bits(word, 59, 1),
                               .type = bits(word, 60, 4)};
}

static uint64_t stored_value(struct macho *macho, const struct region *section,
                             struct relocation relocation) {
    struct view *view = &macho->view;
    struct cursor cursor = {view, view_slice(view, section->offset, section->size, "a section"),
                            relocation.offset, "a relocated section"};
    uint64_t value = cursor_number(&cursor, relocation.size);
    bool is_signed_pointer = relocation.type == ARM64_SIGNED_POINTER;
    return is_signed_pointer ? (uint64_t)(int32_t)value : value;
}

static struct pointer pointer_target(struct macho *macho, struct relocation relocation,
                                     uint64_t stored) {
    if (!relocation.is_external)
        return (struct pointer){.address = OBJECT_BASE + stored};
    struct macho_symbol symbol = macho_symbol(macho, relocation.symbol);
    if (symbol.is_defined)
        return (struct pointer){.address = symbol.address + stored};
    return (struct pointer){.symbol = symbol.name, .is_weak = symbol.is_weak_reference};
}

// What a relocation adds to a stored difference.
static uint64_t term(struct macho *macho, struct relocation relocation) {
    if (!relocation.is_external)
        return 0;
    return macho_symbol(macho, relocation.symbol).address - OBJECT_BASE;
}

static void read_section_relocations(struct macho *macho, const struct section *section) {
    struct view *view = &macho->view;
    const struct region *region = &section->region;
    bool is_arm64 = macho->cpu == CPU_ARM64 || macho->cpu == CPU_ARM64_32;
    struct cursor cursor = {view, section->relocations, 0, "the relocations"};
    while (cursor.at < cursor.table.size) {
        view_charge(view, sizeof(struct relocation));
        struct relocation relocation = next_relocation(macho, &cursor);
        struct pointer target;
        if (is_arm64 ? relocation.type == ARM64_SUBTRACTOR
                     : macho->cpu == CPU_X86_64 && relocation.type == X86_64_SUBTRACTOR) {
            // A difference of two symbols, as in a relative method list.
            uint64_t difference = stored_value(macho, region, relocation) -
                                  term(macho, relocation) +
                                  term(macho, next_relocation(macho, &cursor));
            target = (struct pointer){.address = region->address + relocation.offset +
                                                 (uint64_t)(int32_t)difference};
        } else if (relocation.size == view->pointer_size && !relocation.is_pc_relative &&
                   (relocation.type == TYPE_POINTER ||
                    (is_arm64 && relocation.type == ARM64_SIGNED_POINTER))) {
            target = pointer_target(macho, relocation, stored_value(macho, region, relocation));
        } else {
            continue;
        }
        view_add_fixup(view, region->offset + relocation.offset, view_add_target(view, target));
    }
}

void read_object_relocations(struct macho *macho) {
    FOR_EACH (section, macho->sections)
        read_section_relocations(macho, &section);
}

void read_external_relocations(struct macho *macho) {
    struct view *view = &macho->view;
    if (!macho->external_relocations.size || !macho->segments.count)
        return;
    // Offsets count from the first segment; on x86-64, from the first writable one.
    size_t first = 0;
    while (macho->cpu == CPU_X86_64 && first + 1 < macho->segments.count &&
           !macho->segments.items[first].is_writable)
        first++;

    struct cursor cursor = {view, macho->external_relocations, 0, "the relocations"};
    while (cursor.at < cursor.table.size) {
        struct relocation relocation = next_relocation(macho, &cursor);
        if (!relocation.is_external || relocation.is_pc_relative)
            continue;
        struct macho_symbol symbol = macho_symbol(macho, relocation.symbol);
        int ordinal = symbol.library_ordinal < ORDINAL_DYNAMIC_LOOKUP ? symbol.library_ordinal : 0;
        struct pointer target = {.address = symbol.address};
        if (!symbol.is_defined)
            target = macho_import(macho, format("_%s", symbol.name), ordinal,
                                  symbol.is_weak_reference, 0);
        uint64_t address = macho->segments.items[first].region.address + relocation.offset;
        view_charge(view, macho->segments.count);
        FOR_EACH (segment, macho->segments)
            if (address - segment.region.address < segment.region.size)
                view_add_fixup(view, segment.region.offset + address - segment.region.address,
                               view_add_target(view, target));
    }
}
