// A name with its length and hash, worked out once for all the tables that a look-up asks.
#pragma once

#include "abi/prepared.h"
#include "runtime/support/base.h"

struct hashed_name {
    const char *text;
    size_t length;
    uint64_t hash;
};

INLINE struct hashed_name hash_text(const char *text) {
    size_t length = strlen(text);
    return (struct hashed_name){text, length, name_hash(text, length)};
}

// A call of memcmp would cost as much as all the rest. These of fixed sizes are inlined.
INLINE bool have_same_bytes(const char *a, const char *b, size_t length) {
    if (length < 4)
        return !length ||
               (a[0] == b[0] && a[length / 2] == b[length / 2] && a[length - 1] == b[length - 1]);
    if (length < 8)
        return !memcmp(a, b, 4) && !memcmp(a + length - 4, b + length - 4, 4);
    for (size_t i = 0; i + 8 < length; i += 8)
        if (memcmp(a + i, b + i, 8) != 0)
            return false;
    return !memcmp(a + length - 8, b + length - 8, 8);
}
