// Chained fixups. Each stored pointer says by itself where it leads, so the chains are never
// walked: a pointer is decoded when it is read.
#include "tool/object/macho/reader.h"

enum import_format { IMPORT_PLAIN = 1, IMPORT_ADDEND = 2, IMPORT_ADDEND_64 = 3 };

// The highest values of the field stand for the negative, special ordinals.
static int64_t library_ordinal(uint64_t word, unsigned width) {
    int64_t ordinal = (int64_t)bits(word, 0, width), limit = 1 << width;
    return ordinal > limit - 16 ? ordinal - limit : ordinal;
}

static void read_import(struct macho *macho, struct cursor *cursor, enum import_format layout,
                        uint64_t names) {
    bool is_wide = layout == IMPORT_ADDEND_64;
    unsigned width = is_wide ? 16 : 8;
    uint64_t word = cursor_number(cursor, is_wide ? 8 : 4), addend = 0;
    if (layout != IMPORT_PLAIN)
        addend = is_wide ? cursor_number(cursor, 8) : (uint64_t)(int32_t)cursor_number(cursor, 4);
    uint64_t name = names + (is_wide ? word >> 32 : word >> 9);
    APPEND(macho->imports,
           macho_import(macho, view_table_string(&macho->view, macho->chains, name),
                        library_ordinal(word, width), bits(word, width, 1), addend));
}

static void read_pointer_formats(struct macho *macho, struct cursor starts) {
    uint64_t first = starts.at, count = cursor_number(&starts, 4);
    if (count > macho->segments.count)
        view_fail(&macho->view, "malformed: chained fixups name segments that do not exist");
    for (size_t index = 0; index < count; index++) {
        uint64_t offset = cursor_number(&starts, 4);
        if (!offset)
            continue;
        struct cursor segment = starts;
        segment.at = first + offset + 6; // Past the record's size and the page size.
        macho->segments.items[index].region.pointer_format = cursor_number(&segment, 2);
    }
}

void read_chained_fixups(struct macho *macho) {
    if (!macho->chains.size)
        return;
    struct view *view = &macho->view;
    struct cursor cursor = {view, macho->chains, 0, "the table of chained fixups"};
    enum { VERSION, STARTS, IMPORTS, NAMES, IMPORT_COUNT, IMPORT_FORMAT, NAME_FORMAT, FIELDS };
    uint32_t header[FIELDS];
    for (int index = 0; index < FIELDS; index++)
        header[index] = cursor_number(&cursor, 4);
    if (header[VERSION] || header[NAME_FORMAT] || header[IMPORT_FORMAT] < IMPORT_PLAIN ||
        header[IMPORT_FORMAT] > IMPORT_ADDEND_64)
        view_fail(view, "chained fixups of an unknown kind (version %u, imports %u, names %u)",
                  header[VERSION], header[IMPORT_FORMAT], header[NAME_FORMAT]);

    cursor.at = header[STARTS];
    read_pointer_formats(macho, cursor);
    cursor.at = header[IMPORTS];
    for (uint32_t index = 0; index < header[IMPORT_COUNT]; index++)
        read_import(macho, &cursor, header[IMPORT_FORMAT], header[NAMES]);
}

static struct pointer imported(const struct macho *macho, uint64_t ordinal, uint64_t addend) {
    if (ordinal >= macho->imports.count)
        view_fail(&macho->view, "malformed: a pointer names an import that does not exist");
    struct pointer pointer = macho->imports.items[ordinal];
    if (!pointer.symbol)
        pointer.address += addend;
    return pointer;
}

static struct pointer decode_arm64e(const struct macho *macho, enum pointer_format layout,
                                    uint64_t word) {
    bool is_signed = bits(word, 63, 1), is_bind = bits(word, 62, 1);
    if (is_bind) {
        uint64_t addend = bits(word, 32, 18) - (bits(word, 50, 1) << 18);
        return imported(macho, bits(word, 0, layout == POINTER_ARM64E_USERLAND24 ? 24 : 16),
                        is_signed ? 0 : addend);
    }
    bool is_offset = is_signed || layout != POINTER_ARM64E;
    return (struct pointer){.address =
                                (is_offset ? macho->base : 0) + bits(word, 0, is_signed ? 32 : 43)};
}

struct pointer decode_chained_pointer(struct view *view, const struct region *region,
                                      uint64_t word) {
    const struct macho *macho = (const struct macho *)view;
    uint64_t base = region->pointer_format == POINTER_64_OFFSET ? macho->base : 0;
    switch (region->pointer_format) {
    case 0:
        return (struct pointer){.address = word};
    case POINTER_64:
    case POINTER_64_OFFSET:
        if (bits(word, 63, 1))
            return imported(macho, bits(word, 0, 24), bits(word, 24, 8));
        return (struct pointer){.address = base + bits(word, 0, 36)};
    case POINTER_32:
        if (bits(word, 31, 1))
            return imported(macho, bits(word, 0, 20), bits(word, 20, 6));
        return (struct pointer){.address = bits(word, 0, 26)};
    case POINTER_ARM64E:
    case POINTER_ARM64E_USERLAND:
    case POINTER_ARM64E_USERLAND24:
        return decode_arm64e(macho, region->pointer_format, word);
    default:
        view_fail(view, "chained pointers of format %u, which apps do not use, are not read",
                  region->pointer_format);
    }
}
