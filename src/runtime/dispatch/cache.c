#include "runtime/dispatch/cache.h"

#include "runtime/dispatch/send.h"

enum { FIRST_CAPACITY = 4, SMALL_CAPACITY = 32, MIN_NOTING_CAPACITY = 256 };

struct objc_method stale_method = {.imp = send_after_flush}, missing_method = {.imp = send_forward};

static uint32_t capacity_of(const struct cache *cache) {
    return cache->mask / 8 + 1;
}

// What follows a cache's slots.
struct trailer {
    struct cache *outgrown;
    // A large cache notes the first few slots filled since its last flush, so that a flush costs no
    // more than a constant times the fills before it. The count stops one past the room.
    uint32_t filled_count, filled[];
};

static struct trailer *trailer_of(struct cache *cache) {
    return (struct trailer *)&cache->slots[capacity_of(cache)];
}

static uint32_t room_for_notes(uint32_t capacity) {
    return capacity < MIN_NOTING_CAPACITY ? 0 : capacity / 16;
}

static void note_fill(struct cache *cache, const struct cache_slot *slot) {
    uint32_t room = room_for_notes(capacity_of(cache));
    struct trailer *trailer = trailer_of(cache);
    if (room == 0 || trailer->filled_count > room)
        return;
    if (trailer->filled_count < room)
        trailer->filled[trailer->filled_count] = slot - cache->slots;
    trailer->filled_count++;
}

static struct cache_slot *slot_for(struct cache *cache, SEL sel) {
    for (uintptr_t at = (uintptr_t)sel;; at += CACHE_PROBE_STEP) {
        struct cache_slot *slot = &cache->slots[(at & cache->mask) / 8];
        if (is_no_selector(slot->sel) || slot->sel == sel)
            return slot;
    }
}

// A reader may see the selector before the method. It then finds `stale_method`, and asks again.
static void fill_slot(struct cache *cache, struct cache_slot *slot, SEL sel, Method method) {
    STORE_RELEASE(slot->method, method);
    note_fill(cache, slot);
    if (!slot->sel) {
        STORE_RELEASE(slot->sel, sel);
        cache->occupied++;
    }
}

static void flush(struct cache *cache) {
    uint32_t room = room_for_notes(capacity_of(cache));
    struct trailer *trailer = trailer_of(cache);
    if (room > 0 && trailer->filled_count <= room) {
        for (uint32_t i = 0; i < trailer->filled_count; i++)
            STORE_RELAXED(cache->slots[trailer->filled[i]].method, &stale_method);
    } else {
        for (uint32_t i = 0; cache->occupied > 0 && i < capacity_of(cache); i++)
            STORE_RELAXED(cache->slots[i].method, &stale_method);
    }
    if (room > 0)
        trailer->filled_count = 0;
}

static struct cache *grow(Class cls, uint32_t capacity) {
    struct cache *old = cls->cache;
    uint32_t room = room_for_notes(capacity);
    size_t trailer_size = room ? sizeof(struct trailer) + room * sizeof(uint32_t)
                               : offsetof(struct trailer, filled_count);
    struct cache *cache =
        allocate_unfilled(sizeof *cache + capacity * sizeof *cache->slots + trailer_size);
    *cache = (struct cache){.mask = (capacity - 1) * 8, .owner = cls};
    trailer_of(cache)->outgrown = old->mask ? old : NULL;
    if (room > 0)
        trailer_of(cache)->filled_count = 0;
    for (uint32_t i = 0; i < capacity; i++)
        cache->slots[i] = (struct cache_slot){NULL, &stale_method};
    for (uint32_t i = 0; i < capacity_of(old); i++) {
        struct cache_slot slot = old->slots[i];
        if (!is_no_selector(slot.sel) && slot.method != &stale_method)
            fill_slot(cache, slot_for(cache, slot.sel), slot.sel, slot.method);
    }
    STORE_RELEASE(cls->cache, cache);
    flush(old);
    return cache;
}

// The capacity that the cache should have before it takes a new selector. One that is not in its
// first slot costs each send a second probe, so a collision is a reason to grow: for a small cache
// whenever that parts the two, and for another once it is a third full.
static uint32_t capacity_for(const struct cache *cache, SEL sel) {
    uint32_t capacity = capacity_of(cache), count = cache->occupied + 1;
    if (!cache->mask)
        return FIRST_CAPACITY;
    SEL rival = cache->slots[((uintptr_t)sel & cache->mask) / 8].sel;
    if (!rival)
        return count * 4 > capacity * 3 ? capacity * 2 : capacity;
    uintptr_t difference = ((uintptr_t)sel ^ (uintptr_t)rival) / 8;
    uintptr_t parting = (difference & -difference) * 2;
    if (parting > capacity && parting <= SMALL_CAPACITY)
        return parting;
    return count * 3 > capacity ? capacity * 2 : capacity;
}

void cache_fill(Class cls, SEL sel, Method method) {
    ASSERT_RUNTIME_LOCKED();
    struct cache *cache = cls->cache;
    struct cache_slot *slot = slot_for(cache, sel);
    uint32_t capacity = slot->sel == sel ? 0 : capacity_for(cache, sel);
    if (capacity > capacity_of(cache)) {
        cache = grow(cls, capacity);
        slot = slot_for(cache, sel);
    }
    fill_slot(cache, slot, sel, method);
    for (; cls && !(cls->state & STATE_CACHED_BELOW); cls = cls->superclass)
        class_change_state(cls, STATE_CACHED_BELOW, 0);
}

// The walk skips subtrees that are still clean, so a run of flushes costs little more than one.
void cache_flush_tree(Class top) {
    ASSERT_RUNTIME_LOCKED();
    for (Class cls = top; cls;) {
        bool is_dirty = cls->state & STATE_CACHED_BELOW;
        if (is_dirty) {
            flush(cls->cache);
            class_change_state(cls, 0, STATE_CACHED_BELOW);
        }
        cls = class_tree_next(cls, top, is_dirty);
    }
}

void cache_free(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    for (struct cache *cache = cls->cache, *older; cache && cache->mask; cache = older) {
        older = trailer_of(cache)->outgrown;
        free(cache);
    }
    cls->cache = EMPTY_CACHE;
}

void _objc_flush_caches(Class cls) {
    HOLD_RUNTIME_LOCK();
    if (!cls) {
        for (Class root = first_root_class; root; root = class_rw(root)->next_sibling)
            cache_flush_tree(root);
    } else if (class_is_realized(cls)) {
        cache_flush_tree(cls);
        cache_flush_tree(cls->isa);
    }
}
