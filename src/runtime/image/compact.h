// Compact records (abi/compact.h) are expanded on the heap, to what the compiler would have
// emitted, when they are first needed. The image owns the copies. All under the runtime lock.
#pragma once

#include "abi/compact.h"
#include "abi/metadata.h"
#include "runtime/support/heap.h"

struct image;

struct expansions {
    VECTOR(char *) blocks;
    char *next;
    size_t room;
};

// Fills in the isa that the link step left out of metaclasses. It must precede any use of them.
void compact_complete_metaclasses(struct image *image);

void compact_free_expansions(struct image *image);

INLINE void *compact_target(const compact_offset *offset) {
    return *offset ? (char *)offset + *offset : NULL;
}

// For an unrealized class whose data word has COMPACT_TAG. The word then leads to the result.
struct class_ro *compact_expand_class(struct objc_class *cls);

void compact_expand_category(struct category *category);

INLINE bool category_is_compact(const struct category *category) {
    return (uintptr_t)category->instance_methods & COMPACT_TAG;
}

// The category, with lists that can be read. Its name and class always can.
INLINE struct category *category_expanded(struct category *category) {
    if (category_is_compact(category))
        compact_expand_category(category);
    return category;
}
