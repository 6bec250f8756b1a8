// Finds which entries of an old and a new build are the same thing.
#pragma once

#include "tool/analysis/snapshot.h"

struct pairing_side {
    const char *main_process;
    entry_vector entries;
    const struct entry **partners; // For each entry. Null while it has none.
};

struct pairing {
    struct pairing_side old, new;
};

// Entries are paired only within one process, and each at most once.
struct pairing pair_up(const struct snapshot *old, entry_vector old_entries,
                       const struct snapshot *new, entry_vector new_entries,
                       const struct round *rounds);

// A paired entry that has changed places with another.
struct reordering {
    struct entry entry, other;
    bool is_now_before;
};
typedef VECTOR(struct reordering) reordering_vector;

// The fewest entries whose moving explains the new order.
reordering_vector find_reorderings(const struct pairing *pairing);

// A name as it is compared: valid UTF-8, as a baseline spells it, and with its letters composed.
const char *comparable(const char *name);
// An image's name without the version in it, or "" for the executable of the main process.
const char *image_key(const char *main_process, const char *name);
