// Bytes that belong to something else, such as a mapped file, and the numbers in them.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct bytes {
    const uint8_t *data;
    size_t size;
};

// `size` is from 1 to 8.
static inline uint64_t little_endian(const uint8_t *data, unsigned size) {
    uint64_t value = 0;
    __builtin_memcpy(&value, data, size);
    return value;
}
static inline uint64_t big_endian(const uint8_t *data, unsigned size) {
    return __builtin_bswap64(little_endian(data, size)) >> (64 - 8 * size);
}
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the readers need a little-endian host");

static inline uint64_t bits(uint64_t word, unsigned first, unsigned count) {
    return word >> first & ((1ull << count) - 1);
}
