// Reference counts (R55, R56).
//
// A retain or release is one addition to the isa, which is atomic once the process has threads. A
// count that reaches the top bit has spilled: from then on the isa holds a number near
// SPILLED_COUNT, the side table holds the difference, and every change takes the lock, until the
// count is small again. A release of a plain object does not look at the count first, so spilling
// takes the plain bit away.
#pragma once

#include "runtime/memory/isa.h"
#include "runtime/memory/stripe.h"

// The rare cases of the functions below.
id count_spill(id object);
void count_release_last(id object);
id retain_other(id object);
void release_other(id object);

INLINE bool half_is_spilled(uint32_t count_half) {
    return (int32_t)count_half < 0;
}

INLINE bool half_is_last_reference(uint32_t count_half) {
    return count_half < 2 * HALF_ONE;
}

// For an object that is alive.
INLINE id count_increment(id object) {
    if (process_has_one_thread())
        return UNLIKELY(isa_is_spilled(ISA_OF(object) += ISA_ONE)) ? count_spill(object) : object;
    uint32_t before = __atomic_fetch_add(&ISA_COUNT_HALF(object), HALF_ONE, __ATOMIC_RELAXED);
    return UNLIKELY(half_is_spilled(before)) ? count_spill(object) : object;
}

// Returns whether that was the last reference. Every release comes through here, and so is ordered
// before the dealloc.
INLINE bool count_decrement(id object) {
    if (process_has_one_thread())
        return !isa_is_alive(ISA_OF(object) -= ISA_ONE);
    uint32_t before = __atomic_fetch_add(&ISA_COUNT_HALF(object), -HALF_ONE, __ATOMIC_ACQ_REL);
    return half_is_last_reference(before);
}

// As the messages, for any object or nil.
INLINE id retain(id object) {
    if (!is_in_memory(object))
        return object;
    return LIKELY(object_is_plain(object)) ? count_increment(object) : retain_other(object);
}

INLINE void release(id object) {
    if (!is_in_memory(object))
        return;
    if (UNLIKELY(!object_is_plain(object)))
        release_other(object);
    else if (UNLIKELY(count_decrement(object)))
        count_release_last(object);
}

// Fails if the count is no longer that in `isa`.
INLINE bool count_increment_from(id object, uintptr_t isa) {
    if (process_has_one_thread()) {
        ISA_OF(object) += ISA_ONE;
        return true;
    }
    uint32_t half = isa >> 32;
    return COMPARE_AND_SWAP(ISA_COUNT_HALF(object), half, half + HALF_ONE);
}

// For an object with a counted isa. Fails once it is deallocating.
INLINE bool count_try_increment(id object, uintptr_t isa) {
    while (isa_is_alive(isa) && !count_increment_from(object, isa))
        isa = LOAD_RELAXED(ISA_OF(object));
    if (UNLIKELY(isa_is_spilled(isa)))
        count_spill(object);
    return isa_is_alive(isa);
}

// Whether the object is counted by NSObject's own methods, so that no user code is involved.
INLINE bool counts_by_default(id object) {
    uintptr_t isa = LOAD_RELAXED(ISA_OF(object));
    return LIKELY(isa_is_plain(isa)) || class_state(isa_class(isa)) & SHORTCUT_COUNTING;
}

// Retains an object, or nil, that the stripe's lock keeps alive, and unlocks the stripe. If it
// fails, the lock was dropped first, and the caller must find the object again.
INLINE bool try_retain_and_unlock(id *object, struct stripe *stripe) {
    if (is_in_memory(*object) && !counts_by_default(*object)) {
        if (!stripe_may_send(stripe, *object))
            return false;
        *object = (id)stripe_unlock_and_send(stripe, *object, SELECTOR(retain));
        return true;
    }
    _objc_rootRetain(*object);
    stripe_unlock(stripe);
    return true;
}

// For an object with a raw isa that is going away.
void count_forget(id object);
