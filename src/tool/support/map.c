// Open addressing with linear probing, at most half full.
#include "tool/support/map.h"

#include "tool/support/arena.h"
#include "tool/support/bytes.h"

#include <string.h>

struct table_entry {
    uint64_t hash; // Of a number, a one-to-one scramble, so equal hashes mean equal numbers.
    const char *key;
    void *value;
};

static const char number_key[] = "";

static uint64_t scramble(uint64_t value) {
    value = (value ^ value >> 32) * 0x9e3779b97f4a7c15u;
    return value ^ value >> 29;
}

// The last word overlaps the one before it, which spares a loop over single bytes.
uint64_t table_hash(const char *text, size_t length) {
    const uint8_t *bytes = (const uint8_t *)text;
    uint64_t hash = length, last = 0;
    for (size_t at = 0; at + 8 < length; at += 8)
        hash = scramble(hash ^ little_endian(bytes + at, 8));
    if (length >= 8)
        last = little_endian(bytes + length - 8, 8);
    else if (length >= 4)
        last = little_endian(bytes, 4) << 32 | little_endian(bytes + length - 4, 4);
    else if (length)
        last = bytes[0] << 16 | bytes[length / 2] << 8 | bytes[length - 1];
    return scramble(scramble(hash) ^ last);
}

static uint64_t hash_text(const char *text) {
    return table_hash(text, strlen(text));
}

static struct table_entry *probe(const struct table *table, uint64_t hash, const char *key) {
    for (size_t index = hash;; index++) {
        struct table_entry *entry = &table->entries[index & (table->capacity - 1)];
        if (!entry->key ||
            (entry->hash == hash && (entry->key == key || strcmp(entry->key, key) == 0)))
            return entry;
    }
}

void table_reset(struct table *table, size_t expected) {
    size_t capacity = 8;
    while (capacity < 2 * expected)
        capacity *= 2;
    if (capacity <= table->allocated) {
        memset(table->entries, 0, capacity * sizeof *table->entries);
    } else {
        table->entries = NEW_ARRAY(struct table_entry, capacity);
        table->allocated = capacity;
    }
    table->capacity = capacity;
    table->count = 0;
}

static void grow(struct table *table) {
    struct table larger = {0};
    table_reset(&larger, 2 * table->count);
    for (size_t index = 0; index < table->capacity; index++) {
        const struct table_entry *entry = &table->entries[index];
        if (entry->key)
            *probe(&larger, entry->hash, entry->key) = *entry;
    }
    larger.count = table->count;
    *table = larger;
}

static void **place(struct table *table, uint64_t hash, const char *key) {
    if (2 * table->count >= table->capacity)
        grow(table);
    struct table_entry *entry = probe(table, hash, key);
    if (!entry->key) {
        *entry = (struct table_entry){hash, key, NULL};
        table->count++;
    }
    return &entry->value;
}

void *table_get(const struct table *table, const char *key) {
    return table->count ? probe(table, hash_text(key), key)->value : NULL;
}

void *table_get_number(const struct table *table, uint64_t key) {
    return table->count ? probe(table, scramble(key), number_key)->value : NULL;
}

void **table_place(struct table *table, const char *key) {
    return place(table, hash_text(key), key);
}

void **table_place_number(struct table *table, uint64_t key) {
    return place(table, scramble(key), number_key);
}
