// What the link step works out for the runtime, in the section objc_prepared: an index of the
// image's classes by name. It is only a hint, which the runtime checks as it uses it and can do
// without. docs/formats.md describes it.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t name_hash_step(uint64_t hash, uint64_t word) {
    unsigned __int128 product = (unsigned __int128)(hash ^ word) * 0xd6e8feb86659fd93u;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

// Reads whole words; the last one overlaps those before it. Images keep its results.
static inline uint64_t name_hash(const char *name, size_t length) {
    uint64_t hash = length * 0x9e3779b97f4a7c15u, word = 0;
    if (length >= 8) {
        for (size_t i = 0; i + 8 < length; i += 8) {
            memcpy(&word, name + i, 8);
            hash = name_hash_step(hash, word);
        }
        memcpy(&word, name + length - 8, 8);
    } else if (length >= 4) {
        uint32_t first, last;
        memcpy(&first, name, 4);
        memcpy(&last, name + length - 4, 4);
        word = (uint64_t)first << 32 | last;
    } else if (length > 0) {
        word = (uint8_t)name[0] << 16 | (uint8_t)name[length / 2] << 8 | (uint8_t)name[length - 1];
    }
    return name_hash_step(hash, word);
}

#define NAME_INDEX_VERSION 1

// A hash table with linear probing. No two of its classes have one name.
struct name_index {
    uint32_t version;
    uint32_t class_count; // The length of the class list that it was made for.
    uint32_t mask;
    struct name_slot {
        uint32_t hash;   // The high half of the name's.
        uint32_t number; // The class's place in the list, from 1. Zero in an unused slot.
    } slots[];
};

static inline struct name_index name_index_header(uint32_t class_count) {
    uint32_t capacity = 4;
    while (capacity < class_count + class_count / 2)
        capacity *= 2;
    return (struct name_index){NAME_INDEX_VERSION, class_count, capacity - 1};
}

static inline size_t name_index_size(const struct name_index *index) {
    return sizeof *index + (index->mask + (size_t)1) * sizeof *index->slots;
}

static inline uint32_t name_index_key(uint64_t hash) {
    return hash >> 32;
}

static inline void name_index_add(struct name_index *index, const char *name, uint32_t position) {
    uint32_t key = name_index_key(name_hash(name, strlen(name))), at = key & index->mask;
    while (index->slots[at].number)
        at = (at + 1) & index->mask;
    index->slots[at] = (struct name_slot){key, position + 1};
}
