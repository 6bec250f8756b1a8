// The side table: what the runtime knows about an object that its isa cannot hold. It is cut into
// stripes by address, each on its own cache line, so threads with separate objects rarely meet.
#pragma once

#include "runtime/support/checker.h"
#include "runtime/support/table.h"

#define STRIPE_BITS 8

struct stripe {
    _Alignas(64) struct spinlock lock; // RANK_SIDE. Guards all but `counts`.
    struct spinlock counts_lock;       // RANK_LEAF.
    struct pin *pins;
    struct table weak_variables, associations, counts; // Each by side_key.
};

HIDDEN extern struct stripe stripes[1 << STRIPE_BITS];

// An entry in the side table does not keep its object alive, so a leak checker must not see it.
INLINE const void *side_key(const void *object) {
    return disguise(object);
}

INLINE size_t stripe_index(const void *address) {
    return hash_pointer(side_key(address)) >> (64 - STRIPE_BITS);
}

INLINE struct stripe *stripe_for(const void *address) {
    return &stripes[stripe_index(address)];
}

INLINE void stripe_lock(struct stripe *stripe) {
    spin_lock(&stripe->lock, RANK_SIDE);
}

INLINE bool stripe_try_lock(struct stripe *stripe) {
    return spin_try_lock(&stripe->lock, RANK_SIDE);
}

INLINE void stripe_unlock(struct stripe *stripe) {
    spin_unlock(&stripe->lock, RANK_SIDE);
}

// They may be the same one.
INLINE void stripe_lock_both(struct stripe *first, struct stripe *second) {
    stripe_lock(first < second ? first : second);
    if (first != second)
        stripe_lock(first < second ? second : first);
}

INLINE void stripe_unlock_both(struct stripe *first, struct stripe *second) {
    stripe_unlock(first);
    if (first != second)
        stripe_unlock(second);
}

// A weak load or an atomic getter must retain an object that only the stripe's lock keeps alive.
// If the class has its own retain, that is user code, which never runs under a lock: so the object
// is pinned instead. While one thread has it pinned, another may do one of two things:
//
//   - Replace it in the property or association. The setter would now release it, perhaps for the
//     last time, before the getter has retained it. So the setter leaves that release to the pins.
//     It does not wait for them: readers of a literal can keep it pinned for ever.
//   - Deallocate it, while a weak load is asking it to retain itself. The memory must outlast the
//     question, so the deallocation waits. The weak variables are nil by then, so no new pin comes.
//
// Unlocks the stripe, and sends `sel` to the object while it is pinned. Returns the raw result.
uintptr_t stripe_unlock_and_send(struct stripe *stripe, id object, SEL sel);

// A pinned thread must not wait for +initialize, which may itself wait for the pin. So this comes
// first: if a send to the object could block, it unlocks the stripe, waits, and returns false.
bool stripe_may_send(struct stripe *stripe, id object);

// Fails if nobody has the object pinned.
bool stripe_leave_release_to_pins(struct stripe *stripe, id object);

// Unlocks the stripe. The caller has taken `object`, or nil, out of a place that the stripe guards.
// Returns it if the caller is to release it, and nil if the threads that have it pinned will.
INLINE id stripe_unlock_for_release(struct stripe *stripe, id object) {
    if (UNLIKELY(stripe->pins) && stripe_leave_release_to_pins(stripe, object))
        object = nil;
    stripe_unlock(stripe);
    return object;
}

void stripe_wait_for_pins(struct stripe *stripe, id object);

// Unlocks the stripe once no other thread has the object pinned.
INLINE void stripe_unlock_unpinned(struct stripe *stripe, id object) {
    if (UNLIKELY(stripe->pins))
        stripe_wait_for_pins(stripe, object);
    stripe_unlock(stripe);
}

void stripes_at_fork(enum fork_phase phase);
