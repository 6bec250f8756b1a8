// A class's name with its length and hash, worked out once for all the tables that a look-up asks.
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
