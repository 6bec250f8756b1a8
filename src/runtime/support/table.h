// The runtime's one hash table: from a word to a pointer that is not null, with linear probing.
// All zeroes is an empty table. The owner's lock guards it; a change moves its entries.
#pragma once

#include "runtime/support/base.h"

struct entry {
    const void *key;
    void *value; // Null in an unused entry.
};

struct table {
    struct entry *entries;
    uint32_t mask, count;
};

// Stripes are picked by the top byte of this, and entries by the bits below. One multiplication
// would not do: it keeps evenly spaced addresses evenly spaced, and for some strides that spacing
// is almost nothing, so that all the keys crowd into a few long runs.
INLINE uint64_t hash_pointer(const void *pointer) {
    uint64_t hash = (uintptr_t)pointer * 0x9e3779b97f4a7c15u;
    return (hash ^ hash >> 32) * (uint64_t)(int32_t)0x9e3779b9; // Short, so it needs no register.
}

INLINE uint32_t table_home(const struct table *table, const void *key) {
    return (uint32_t)(hash_pointer(key) >> 24) & table->mask;
}

INLINE struct entry *table_find(const struct table *table, const void *key) {
    if (!table->entries)
        return NULL;
    for (uint32_t i = table_home(table, key); table->entries[i].value; i = (i + 1) & table->mask)
        if (LIKELY(table->entries[i].key == key))
            return &table->entries[i];
    return NULL;
}

// The first probe alone, for a fast path. `key` is not null.
INLINE struct entry *table_find_at_home(const struct table *table, const void *key) {
    if (UNLIKELY(!table->entries))
        return NULL;
    struct entry *entry = &table->entries[table_home(table, key)];
    return LIKELY(entry->key == key) ? entry : NULL;
}

INLINE void *table_get(const struct table *table, const void *key) {
    struct entry *entry = table_find(table, key);
    return entry ? entry->value : NULL;
}

// Does not look for an entry with the same key.
struct entry *table_add(struct table *table, const void *key, void *value);
void table_set(struct table *table, const void *key, void *value);
void table_remove(struct table *table, struct entry *entry);
// Removes the key, and returns its value or null.
void *table_take(struct table *table, const void *key);
// `should_remove` may change the value of an entry that it keeps, and may see such an entry twice.
void table_remove_if(struct table *table,
                     bool (*should_remove)(struct entry *, const void *context),
                     const void *context);
// Makes room for `count` more entries at once.
void table_reserve(struct table *table, size_t count);
void table_clear(struct table *table);

#define FOR_EACH_ENTRY(variable, table)                                              \
    for (struct entry * (variable) = (table)->entries;                               \
         (variable) && (variable) <= (table)->entries + (table)->mask; (variable)++) \
        if ((variable)->value)

// A table of named things has the hash of each name as its key.
const void *hash_name(const char *name, size_t length);

INLINE struct entry *table_find_name(const struct table *table, const char *name, const void *hash,
                                     const char *(*name_of)(const void *value)) {
    if (!table->entries)
        return NULL;
    for (uint32_t i = table_home(table, hash); table->entries[i].value; i = (i + 1) & table->mask)
        if (table->entries[i].key == hash && strcmp(name_of(table->entries[i].value), name) == 0)
            return &table->entries[i];
    return NULL;
}
