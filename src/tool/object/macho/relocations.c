// Relocations: in objects, and in images older than bind opcodes.
#include "tool/object/macho/macho_reader.h"

#include "tool/support/text.h"

enum { TYPE_POINTER = 0 }; // On every processor.
enum arm64_type {
    ARM64_SUBTRACTOR = 1,
    ARM64_BRANCH,
    ARM64_PAGE,
    ARM64_PAGE_OFFSET,
    ARM64_GOT_PAGE,
    ARM64_GOT_PAGE_OFFSET,
    ARM64_ADDEND = 10,
    ARM64_SIGNED_POINTER,
};
enum x86_64_type {
    X86_64_SIGNED = 1,
    X86_64_BRANCH,
    X86_64_GOT_LOAD,
    X86_64_GOT,
    X86_64_SUBTRACTOR,
    X86_64_SIGNED_1,
    X86_64_SIGNED_2,
    X86_64_SIGNED_4,
};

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

static uint64_t stored_value(struct macho *macho, const struct view_section *section,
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
    return pointer_to_symbol(macho_symbol(&macho->view, relocation.symbol), stored);
}

// What a relocation adds to a stored difference.
static uint64_t term(struct macho *macho, struct relocation relocation) {
    if (!relocation.is_external)
        return 0;
    return macho_symbol_address(&macho->view, relocation.symbol) - OBJECT_BASE;
}

static struct cursor relocations_of(struct macho *macho, const struct view_section *section) {
    struct view *view = &macho->view;
    struct bytes table = macho->sections.items[section - view->sections.items].relocations;
    view_charge(view, table.size);
    return (struct cursor){view, table, 0, "the relocations"};
}

static void read_section_relocations(struct macho *macho, const struct view_section *section) {
    struct view *view = &macho->view;
    bool is_arm64 = macho->cpu == CPU_ARM64 || macho->cpu == CPU_ARM64_32;
    struct cursor cursor = relocations_of(macho, section);
    while (cursor.at < cursor.table.size) {
        struct relocation relocation = next_relocation(macho, &cursor);
        struct pointer target;
        if (is_arm64 ? relocation.type == ARM64_SUBTRACTOR
                     : macho->cpu == CPU_X86_64 && relocation.type == X86_64_SUBTRACTOR) {
            // A difference of two symbols, as in a relative method list.
            uint64_t difference = stored_value(macho, section, relocation) -
                                  term(macho, relocation) +
                                  term(macho, next_relocation(macho, &cursor));
            target = (struct pointer){.address = section->address + relocation.offset +
                                                 (uint64_t)(int32_t)difference};
        } else if (relocation.size == view->pointer_size && !relocation.is_pc_relative &&
                   (relocation.type == TYPE_POINTER ||
                    (is_arm64 && relocation.type == ARM64_SIGNED_POINTER))) {
            target = pointer_target(macho, relocation, stored_value(macho, section, relocation));
        } else {
            continue;
        }
        view_add_fixup(view, section->offset + relocation.offset, view_add_target(view, target));
    }
}

void read_object_relocations(struct macho *macho) {
    FOR_EACH_ITEM (section, macho->view.sections)
        if (section->is_loaded && !section->is_code && !same(section->name, "eh_frame"))
            read_section_relocations(macho, section);
}

address_vector unwound_functions(struct macho *macho) {
    const struct view_section *section = view_section_named(&macho->view, "compact_unwind");
    address_vector functions = {0};
    if (!section)
        return functions;
    // An entry has its function, a length, an encoding, a personality and a table of handlers.
    unsigned entry_size = 8 + 3 * macho->view.pointer_size;
    for (struct cursor cursor = relocations_of(macho, section); cursor.at < cursor.table.size;) {
        struct relocation relocation = next_relocation(macho, &cursor);
        if (relocation.offset % entry_size == 0)
            APPEND(functions,
                   pointer_target(macho, relocation, stored_value(macho, section, relocation))
                       .address);
    }
    return functions;
}

static enum code_relocation_kind arm64_kind(unsigned type) {
    switch (type) {
    case ARM64_BRANCH:
        return RELOCATION_BRANCH;
    case ARM64_PAGE:
    case ARM64_GOT_PAGE:
        return RELOCATION_PAGE;
    case ARM64_PAGE_OFFSET:
    case ARM64_GOT_PAGE_OFFSET:
        return RELOCATION_PAGE_OFFSET;
    default:
        return RELOCATION_OTHER;
    }
}

// The addend is not in the instruction, but in a relocation of its own that comes first.
static struct code_relocation next_arm64(struct macho *macho, const struct view_section *section,
                                         struct cursor *cursor) {
    struct relocation relocation = next_relocation(macho, cursor);
    int64_t addend = 0;
    if (relocation.type == ARM64_ADDEND) {
        addend = (int64_t)relocation.symbol - (int64_t)(bits(relocation.symbol, 23, 1) << 24);
        relocation = next_relocation(macho, cursor);
    }
    struct code_relocation result = {
        .address = section->address + relocation.offset,
        .type = relocation.type,
        .is_through_got =
            relocation.type == ARM64_GOT_PAGE || relocation.type == ARM64_GOT_PAGE_OFFSET,
        .addend = addend,
    };
    if (relocation.is_external) {
        result.kind = arm64_kind(relocation.type);
        result.target = pointer_target(macho, relocation, addend);
    }
    return result;
}

static enum code_relocation_kind x86_64_kind(unsigned type) {
    switch (type) {
    case X86_64_BRANCH:
        return RELOCATION_BRANCH;
    case X86_64_SIGNED:
    case X86_64_SIGNED_1:
    case X86_64_SIGNED_2:
    case X86_64_SIGNED_4:
    case X86_64_GOT_LOAD:
    case X86_64_GOT:
        return RELOCATION_RELATIVE;
    default:
        return RELOCATION_OTHER;
    }
}

static struct code_relocation next_x86_64(struct macho *macho, const struct view_section *section,
                                          struct cursor *cursor) {
    struct relocation relocation = next_relocation(macho, cursor);
    struct code_relocation result = {
        .address = section->address + relocation.offset,
        .kind = x86_64_kind(relocation.type),
        .type = relocation.type,
        .is_through_got = relocation.type == X86_64_GOT_LOAD || relocation.type == X86_64_GOT,
    };
    if (result.kind == RELOCATION_OTHER)
        return result;
    int64_t stored = (int32_t)stored_value(macho, section, relocation);
    if (relocation.is_external) {
        result.addend = stored;
        result.target = pointer_target(macho, relocation, stored);
    } else {
        result.target.address = result.address + relocation.size + (uint64_t)stored;
    }
    return result;
}

code_relocations macho_code_relocations(struct view *view) {
    struct macho *macho = macho_of(view);
    code_relocations relocations = {0};
    FOR_EACH_ITEM (section, view->sections) {
        if (!section->is_code || view->processor == PROCESSOR_OTHER)
            continue;
        for (struct cursor cursor = relocations_of(macho, section); cursor.at < cursor.table.size;)
            APPEND(relocations, view->processor == PROCESSOR_ARM64
                                    ? next_arm64(macho, section, &cursor)
                                    : next_x86_64(macho, section, &cursor));
    }
    return relocations;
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
        struct pointer target = pointer_target(macho, relocation, 0);
        uint64_t address = macho->segments.items[first].region.address + relocation.offset;
        view_charge(view, macho->segments.count);
        FOR_EACH (segment, macho->segments)
            if (address - segment.region.address < segment.region.size)
                view_add_fixup(view, segment.region.offset + address - segment.region.address,
                               view_add_target(view, target));
    }
}
