// Chained fixups. Each stored pointer says by itself where it leads, so the chains are walked
// only to count them: a pointer is decoded when it is read.
#include "tool/object/macho/macho_reader.h"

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
           macho_bind_target(macho, view_table_string(&macho->view, macho->chains, name),
                             library_ordinal(word, width), bits(word, width, 1), addend));
}

enum { VERSION, STARTS, IMPORTS, NAMES, IMPORT_COUNT, IMPORT_FORMAT, NAME_FORMAT, HEADER_FIELDS };

static struct cursor read_header(struct macho *macho, uint32_t header[static HEADER_FIELDS]) {
    struct view *view = &macho->view;
    struct cursor cursor = {view, macho->chains, 0, "the table of chained fixups"};
    for (int index = 0; index < HEADER_FIELDS; index++)
        header[index] = cursor_number(&cursor, 4);
    if (header[VERSION] || header[NAME_FORMAT] || header[IMPORT_FORMAT] < IMPORT_PLAIN ||
        header[IMPORT_FORMAT] > IMPORT_ADDEND_64)
        view_fail(view, "chained fixups of an unknown kind (version %u, imports %u, names %u)",
                  header[VERSION], header[IMPORT_FORMAT], header[NAME_FORMAT]);
    cursor.at = header[STARTS];
    return cursor;
}

static bool is_arm64e(enum pointer_format layout) {
    return layout == POINTER_ARM64E || layout == POINTER_ARM64E_USERLAND ||
           layout == POINTER_ARM64E_USERLAND24;
}

void count_chain(struct macho *macho, const struct segment *segment, uint64_t offset,
                 struct fixup_counts *counts) {
    struct view *view = &macho->view;
    struct cursor cursor = {
        view, view_slice(view, segment->region.offset, segment->region.size, "a segment"), 0,
        "a chain of fixups"};
    for (uint64_t step = 1; step; offset += step) {
        view_charge(view, 4);
        cursor.at = offset;
        uint64_t word = cursor_number(&cursor, view->pointer_size);
        bool is_bind;
        if (is_arm64e(segment->pointer_format)) {
            is_bind = bits(word, 62, 1);
            step = 8 * bits(word, 51, 11);
        } else if (segment->pointer_format == POINTER_32) {
            is_bind = bits(word, 31, 1);
            step = 4 * bits(word, 26, 5);
        } else {
            is_bind = bits(word, 63, 1);
            step = 4 * bits(word, 51, 12);
        }
        counts->binds += is_bind;
        counts->rebases += !is_bind;
    }
}

// `record` is at a segment's list of pages, each with the start of its chain.
static void count_pages(struct macho *macho, const struct segment *segment, struct cursor record,
                        uint64_t page_size, struct fixup_counts *counts) {
    enum { NO_CHAIN = 0xffff, MANY_CHAINS = 0x8000, LAST_CHAIN = 0x8000 };
    uint64_t pages = cursor_number(&record, 2), list = record.at;
    for (uint64_t page = 0; page < pages; page++) {
        view_charge(&macho->view, 2);
        uint64_t start = cursor_number(&record, 2);
        if (start == NO_CHAIN)
            continue;
        if (!(start & MANY_CHAINS)) {
            count_chain(macho, segment, page * page_size + start, counts);
            continue;
        }
        struct cursor more = record;
        more.at = list + 2 * (start & ~MANY_CHAINS);
        do {
            start = cursor_number(&more, 2);
            count_chain(macho, segment, page * page_size + (start & ~LAST_CHAIN), counts);
        } while (!(start & LAST_CHAIN));
    }
}

// Reads each segment's format of pointers, and with `counts` walks its chains too.
static void read_starts(struct macho *macho, struct cursor starts, struct fixup_counts *counts) {
    uint64_t first = starts.at, count = cursor_number(&starts, 4);
    if (count > macho->segments.count)
        view_fail(&macho->view, "malformed: chained fixups name segments that do not exist");
    for (size_t index = 0; index < count; index++) {
        uint64_t offset = cursor_number(&starts, 4);
        if (!offset)
            continue;
        struct segment *segment = &macho->segments.items[index];
        struct cursor record = starts;
        record.at = first + offset + 4; // Past the record's size.
        uint64_t page_size = cursor_number(&record, 2);
        unsigned layout = segment->pointer_format = cursor_number(&record, 2);
        if (!is_arm64e(layout) && layout != POINTER_64 && layout != POINTER_64_OFFSET &&
            layout != POINTER_32)
            view_fail(&macho->view,
                      "chained pointers of format %u, which apps do not use, are not read", layout);
        record.at += 8 + 4; // The segment's offset, and the highest valid pointer.
        if (counts)
            count_pages(macho, segment, record, page_size, counts);
    }
}

void read_chained_imports(struct macho *macho) {
    uint32_t header[HEADER_FIELDS];
    struct cursor cursor = read_header(macho, header);
    read_starts(macho, cursor, NULL);
    cursor.at = header[IMPORTS];
    for (uint32_t index = 0; index < header[IMPORT_COUNT]; index++)
        read_import(macho, &cursor, header[IMPORT_FORMAT], header[NAMES]);
}

struct fixup_counts count_chained_fixups(struct macho *macho) {
    uint32_t header[HEADER_FIELDS];
    struct fixup_counts counts = {0};
    read_starts(macho, read_header(macho, header), &counts);
    return counts;
}

static const char *imported(const struct macho *macho, uint64_t ordinal, uint64_t addend,
                            struct pointer *pointer) {
    if (ordinal >= macho->imports.count)
        return "malformed: a pointer names an import that does not exist";
    *pointer = macho->imports.items[ordinal];
    if (!pointer->symbol)
        pointer->address += addend;
    return NULL;
}

static const char *decode_arm64e(const struct macho *macho, enum pointer_format layout,
                                 uint64_t word, struct pointer *pointer) {
    bool is_signed = bits(word, 63, 1), is_bind = bits(word, 62, 1);
    if (is_bind) {
        uint64_t addend = bits(word, 32, 18) - (bits(word, 50, 1) << 18);
        return imported(macho, bits(word, 0, layout == POINTER_ARM64E_USERLAND24 ? 24 : 16),
                        is_signed ? 0 : addend, pointer);
    }
    pointer->address = bits(word, 0, is_signed ? 32 : 43);
    if (is_signed || layout != POINTER_ARM64E)
        pointer->address += macho->view.base;
    return NULL;
}

const char *decode_chained_pointer(const struct view *view, const struct region *region,
                                   uint64_t word, struct pointer *pointer) {
    const struct macho *macho = macho_of(view);
    enum pointer_format layout = macho->segments.items[region->segment].pointer_format;
    if (layout == POINTER_64 || layout == POINTER_64_OFFSET) {
        if (bits(word, 63, 1))
            return imported(macho, bits(word, 0, 24), bits(word, 24, 8), pointer);
        pointer->address = bits(word, 0, 36) + (layout == POINTER_64_OFFSET ? view->base : 0);
    } else if (layout == POINTER_32) {
        if (bits(word, 31, 1))
            return imported(macho, bits(word, 0, 20), bits(word, 20, 6), pointer);
        pointer->address = bits(word, 0, 26);
    } else if (is_arm64e(layout)) {
        return decode_arm64e(macho, layout, word, pointer);
    }
    return NULL;
}
