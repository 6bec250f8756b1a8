#include "tool/object/view_reader.h"

#include <string.h>

static uint64_t leb(struct cursor *cursor, bool is_signed) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint64_t byte = cursor_number(cursor, 1);
        value |= (byte & 0x7f) << shift;
        if (byte & 0x80)
            continue;
        bool is_negative = is_signed && byte & 0x40 && shift + 7 < 64;
        return is_negative ? value | ~0ull << (shift + 7) : value;
    }
    view_fail(cursor->view, "malformed: a number in %s is too long", cursor->what);
}

uint64_t cursor_uleb(struct cursor *cursor) {
    return leb(cursor, false);
}

int64_t cursor_sleb(struct cursor *cursor) {
    return (int64_t)leb(cursor, true);
}

const char *cursor_string(struct cursor *cursor) {
    const char *text = view_table_string(cursor->view, cursor->table, cursor->at);
    cursor->at += strlen(text) + 1;
    return text;
}
