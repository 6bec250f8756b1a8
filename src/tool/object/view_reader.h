// What the reader of a format supplies to a view, and what it builds one with.
#pragma once

#include "tool/object/contents.h"

// The lists may come in any order, and with repeats. contents.c sorts and keeps them.
struct view_reader {
    void (*read_fixups)(struct view *view);
    // Gives the meaning of a stored word that has no fixup, or says what is wrong with it. It is
    // called only if read_fixups() has set `has_encoded_pointers`.
    const char *(*decode)(const struct view *view, const struct region *region, uint64_t word,
                          struct pointer *pointer);
    struct fixup_counts (*count_fixups)(struct view *view);

    size_t (*symbol_count)(struct view *view);
    struct view_symbol (*symbol)(struct view *view, size_t index);
    uint64_t (*symbol_address)(struct view *view, size_t index);
    view_symbols (*imports)(struct view *view);
    view_symbols (*exports)(struct view *view);
    struct pointer (*stub_target)(struct view *view, uint64_t address); // May be null.

    code_relocations (*relocations)(struct view *view);
    view_initializers (*initializers)(struct view *view); // These in their order.
    address_vector (*function_starts)(struct view *view);
    span_vector (*data_in_code)(struct view *view);
};

void view_begin(struct view *view, const char *path, struct bytes file);

// Each table that is read late gets the whole budget, whatever was spent before.
void view_renew_budget(struct view *view);

const char *view_table_string(struct view *view, struct bytes table, uint64_t offset);

void view_add_region(struct view *view, struct region region, const char *what);
void view_map(struct view *view); // Call once the regions are all added.

// Says that the word at a file offset points at a target. A 32-bit relative field takes the address
// that it leads to. Targets are numbered from 0, as they are added.
uint32_t view_add_target(struct view *view, struct pointer target);
void view_add_fixup(struct view *view, uint64_t offset, uint32_t target);

// Adds the address of each symbol that is in code.
void add_symbols_in_code(struct view *view, address_vector *starts);

// Reads a table from its start, and fails at its end.
struct cursor {
    struct view *view;
    struct bytes table;
    uint64_t at;
    const char *what;
};

static inline uint64_t cursor_number(struct cursor *cursor, unsigned size) {
    if (cursor->at > cursor->table.size || size > cursor->table.size - cursor->at)
        view_fail(cursor->view, "malformed: %s ends too soon", cursor->what);
    cursor->at += size;
    return little_endian(cursor->table.data + cursor->at - size, size);
}

uint64_t cursor_uleb(struct cursor *cursor);
int64_t cursor_sleb(struct cursor *cursor);
const char *cursor_string(struct cursor *cursor);
