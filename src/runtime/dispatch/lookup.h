// Finding the method for a selector when the cache does not have it (R42-R44).
#pragma once

#include "runtime/dispatch/cache.h"

// Returns `&missing_method` if there is none. `receiver` may be nil. No lock is held.
Method lookup_uncached(Class cls, SEL sel, id receiver, bool initializes);

INLINE Method lookup(Class cls, SEL sel, id receiver, bool initializes) {
    Method method = cache_find(cls, sel);
    return LIKELY(method) ? method : lookup_uncached(cls, sel, receiver, initializes);
}

// The class's own .cxx_construct or .cxx_destruct, or null. `cls` is realized.
IMP lookup_structor(Class cls, bool constructor);
