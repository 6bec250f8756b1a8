// The table behind a dictionary or a set with callbacks. It is Foundation's hash table, whose own
// callbacks get no context; so each entry points at the ones that it is to be compared with.
#pragma once

#include "callbacks.h"

struct pair {
    const Callbacks *callbacks;
    id key, value;
};

struct pairs {
    NSHashTable *table;
    Callbacks keys, values;
    unsigned long changes;
};

void pairs_init(struct pairs *pairs, Callbacks keys, Callbacks values);
void pairs_init_copy(struct pairs *pairs, const struct pairs *original);
void pairs_destroy(struct pairs *pairs);

NSUInteger pairs_count(const struct pairs *pairs);
const struct pair *pairs_find(const struct pairs *pairs, const void *key);

// Either array may be NULL.
void pairs_get(const struct pairs *pairs, id *keys, id *values);

// An equal key is replaced too.
void pairs_set(struct pairs *pairs, const void *key, const void *value);
void pairs_remove(struct pairs *pairs, const void *key);
void pairs_remove_all(struct pairs *pairs);

// The keys as they are now, not retained, for as long as the current pool lasts.
NSEnumerator *pairs_enumerator(const struct pairs *pairs);
NSUInteger pairs_enumerate(struct pairs *pairs, NSFastEnumerationState *state);
