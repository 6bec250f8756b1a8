// Compact records (abi/compact.h) are expanded on the heap, to what the compiler would have
// emitted, part by part as they are needed: a class that is only realized needs none. The image
// owns the copies. All under the runtime lock. class.h has the ways to a class's parts.
#pragma once

#include "runtime/class/class.h"

// All but the methods.
struct class_ro *record_expand_ro(const struct compact_ro *record);

// These two read the record's methods where they lie.
bool record_may_have_method(const struct compact_ro *record, const char *name);
unsigned record_overridden_shortcuts(const struct compact_ro *record);

void category_expand(struct category *category);

INLINE bool category_is_compact(const struct category *category) {
    return (uintptr_t)category->instance_methods & COMPACT_TAG;
}

// The category, with lists that can be read. Its name and class always can.
INLINE struct category *category_expanded(struct category *category) {
    if (category_is_compact(category))
        category_expand(category);
    return category;
}
