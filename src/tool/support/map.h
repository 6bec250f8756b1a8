// Hash tables in the arena. All zeroes is an empty one. A table's keys are all strings, which it
// does not copy, or all numbers.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct table {
    struct table_entry *entries;
    size_t count, capacity, allocated;
};

// The value stored, or null.
void *table_get(const struct table *table, const char *key);
void *table_get_number(const struct table *table, uint64_t key);

// The place of a key's value, which holds null if the key is new. Good until the next such call.
void **table_place(struct table *table, const char *key);
void **table_place_number(struct table *table, uint64_t key);

// Empties the table and makes room for `expected` keys, in time proportional to that number.
void table_reset(struct table *table, size_t expected);

uint64_t table_hash(const char *text, size_t length);
