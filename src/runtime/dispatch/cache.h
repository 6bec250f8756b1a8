// A class's method cache: a hash table that sends read with no lock and no announcement.
//
// That is safe because no word that a reader can reach ever changes its meaning:
// - a slot keeps its selector for good, and a flush only points it at `stale_method`;
// - a slot points at the method, not at its implementation, so a swizzle changes no cache;
// - an outgrown table is flushed and kept. Tables at least double, so those total less than the
// newest. Writers hold the runtime lock.
#pragma once

#include "runtime/class/class.h"
#include "runtime/dispatch/layout.h"

struct cache_slot {
    SEL sel;
    Method method;
};

// Every cache has a slot with no selector. The empty cache has a mask of zero, and only that slot.
struct cache {
    uint32_t mask; // Eight times the last index, to apply to a selector as it stands.
    uint32_t occupied;
    Class owner;
    struct cache_slot slots[]; // Followed by a trailer, which only cache.c reads.
};

#define EMPTY_CACHE ((struct cache *)&_objc_empty_cache)

// Their implementations are assembly: one looks the method up again, and one forwards.
HIDDEN extern struct objc_method stale_method, missing_method;

INLINE bool is_no_selector(SEL sel) {
    return (uintptr_t)sel <= NO_SELECTOR;
}

// Returns null on a miss, and `&missing_method` for a selector known to have no method.
INLINE Method cache_find(Class cls, SEL sel) {
    struct cache *cache = LOAD_ACQUIRE(cls->cache);
    for (uintptr_t at = (uintptr_t)sel;; at += CACHE_PROBE_STEP) {
        struct cache_slot *slot = &cache->slots[(at & cache->mask) / 8];
        SEL found = LOAD_ACQUIRE(slot->sel);
        if (found == sel) {
            Method method = LOAD_ACQUIRE(slot->method);
            return method == &stale_method ? NULL : method;
        }
        if (is_no_selector(found))
            return NULL;
    }
}

void cache_fill(Class cls, SEL sel, Method method);

// Flushes the class and its subclasses (R21).
void cache_flush_tree(Class top);

// For a class that nothing will message again.
void cache_free(Class cls);
