#include "runtime/memory/count.h"

#include "runtime/memory/object.h"

// Far enough from both ends of the spilled range that additions racing with the lock stay in it.
#define SPILLED_COUNT 0x6000
#define SMALL_AGAIN 0x2000

uint32_t trusted_plain_bit = ISA_PLAIN;

// An entry in a stripe's `counts`: what to add to the isa's count, or to 1 for a raw isa.
struct side_count {
    intptr_t extra;
    bool is_deallocating;
};

static struct stripe *lock_counts(id object) {
    struct stripe *stripe = stripe_for(object);
    spin_lock(&stripe->counts_lock, RANK_LEAF);
    return stripe;
}

static void unlock_counts(struct stripe *stripe) {
    spin_unlock(&stripe->counts_lock, RANK_LEAF);
}

static struct side_count read_side(const struct stripe *stripe, id object) {
    intptr_t bits = (intptr_t)table_get(&stripe->counts, side_key(object));
    return (struct side_count){bits >> 1, bits & 1};
}

static void write_side(struct stripe *stripe, id object, struct side_count side) {
    uintptr_t bits = (uintptr_t)side.extra << 1 | side.is_deallocating;
    if (bits)
        table_set(&stripe->counts, side_key(object), (void *)bits);
    else
        table_take(&stripe->counts, side_key(object));
}

// Brings the isa's part of a spilled count back to SPILLED_COUNT, or ends the spill.
NOINLINE id count_spill(id object) {
    struct stripe *stripe = lock_counts(object);
    intptr_t extra = read_side(stripe, object).extra;
    uintptr_t isa = LOAD_RELAXED(ISA_OF(object));
    while (isa_is_spilled(isa)) {
        intptr_t total = (intptr_t)isa_count(isa) + extra;
        intptr_t in_isa = total < SMALL_AGAIN ? total : SPILLED_COUNT;
        uintptr_t settled = isa_with_count(isa & ~ISA_PLAIN, in_isa);
        if (COMPARE_AND_SWAP(ISA_OF(object), isa, settled)) {
            write_side(stripe, object, (struct side_count){total - in_isa, false});
            break;
        }
    }
    unlock_counts(stripe);
    // Hides that the result is the argument, so that callers jump here and keep no frame.
    __asm__("" : "+r"(object));
    return object;
}

// Without the plain bit, retains and releases during dealloc notice the zero (R56). Other threads
// may still be setting flags, through a pointer that they know to be good until dealloc.
INLINE void mark_deallocating(id object) {
    if (process_has_one_thread())
        ISA_OF(object) &= ~ISA_PLAIN;
    else
        __atomic_fetch_and(&ISA_OF(object), ~ISA_PLAIN, __ATOMIC_RELAXED);
}

// If nothing is to run before the memory is freed, nothing could notice the mark.
NOINLINE void count_release_last(id object) {
    uintptr_t isa = LOAD_RELAXED(ISA_OF(object));
    if (LIKELY(class_state(isa_class(isa)) & SHORTCUT_DEALLOC) &&
        object_free_if_simple(object, isa))
        return;
    mark_deallocating(object);
    object_send_dealloc(object);
}

// As count_decrement, for a count that may be spilled or zero.
static bool decrement_counted(id object, uintptr_t isa) {
    if (isa_is_spilled(isa))
        count_spill(object);
    if (isa_is_deallocating(isa) || !count_decrement(object))
        return false;
    mark_deallocating(object);
    return true;
}

static bool increment_raw(id object, bool unless_deallocating) {
    struct stripe *stripe = lock_counts(object);
    struct side_count side = read_side(stripe, object);
    bool succeeds = !(unless_deallocating && side.is_deallocating);
    if (succeeds)
        side.extra++;
    write_side(stripe, object, side);
    unlock_counts(stripe);
    return succeeds;
}

static bool decrement_raw(id object) {
    struct stripe *stripe = lock_counts(object);
    struct side_count side = read_side(stripe, object);
    bool is_last = side.extra == 0 && !side.is_deallocating;
    if (is_last)
        side.is_deallocating = true;
    else if (side.extra > 0)
        side.extra--;
    write_side(stripe, object, side);
    unlock_counts(stripe);
    return is_last;
}

void count_forget(id object) {
    struct stripe *stripe = lock_counts(object);
    table_take(&stripe->counts, side_key(object));
    unlock_counts(stripe);
}

NOINLINE id retain_other(id object) {
    if (counts_by_default(object))
        return _objc_rootRetain(object);
    return SEND(id, object, SELECTOR(retain));
}

NOINLINE void release_other(id object) {
    if (counts_by_default(object))
        _objc_rootRelease(object);
    else
        SEND(void, object, SELECTOR(release));
}

id objc_retain(id object) {
    return retain(object);
}

void objc_release(id object) {
    release(object);
}

void objc_storeStrong(id *variable, id object) {
    id old = *variable;
    if (old == object)
        return;
    retain(object);
    *variable = object;
    release(old);
}

id _objc_rootRetain(id object) {
    if (!is_in_memory(object))
        return object;
    uintptr_t isa = LOAD_RELAXED(ISA_OF(object));
    if (LIKELY(isa_is_alive(isa)))
        return count_increment(object);
    if (isa_is_raw(isa) && !isa_is_of_class_object(isa))
        increment_raw(object, false);
    return object;
}

bool _objc_rootTryRetain(id object) {
    if (!is_in_memory(object))
        return true;
    uintptr_t isa = LOAD_RELAXED(ISA_OF(object));
    if (LIKELY(!isa_is_raw(isa)))
        return count_try_increment(object, isa);
    return isa_is_of_class_object(isa) || increment_raw(object, true);
}

bool _objc_rootReleaseWasZero(id object) {
    if (!is_in_memory(object))
        return false;
    uintptr_t isa = LOAD_RELAXED(ISA_OF(object));
    if (!isa_is_raw(isa))
        return decrement_counted(object, isa);
    return !isa_is_of_class_object(isa) && decrement_raw(object);
}

void _objc_rootRelease(id object) {
    if (LIKELY(is_in_memory(object) && isa_is_small(LOAD_RELAXED(ISA_OF(object))))) {
        if (UNLIKELY(count_decrement(object)))
            count_release_last(object);
    } else if (_objc_rootReleaseWasZero(object)) {
        object_send_dealloc(object);
    }
}

uintptr_t _objc_rootRetainCount(id object) {
    if (!is_in_memory(object))
        return (uintptr_t)object;
    struct stripe *stripe = lock_counts(object);
    uintptr_t isa = LOAD_RELAXED(ISA_OF(object));
    uintptr_t count = isa_is_raw(isa) ? 1 : isa_count(isa);
    count += read_side(stripe, object).extra;
    unlock_counts(stripe);
    return count;
}

bool _objc_rootIsDeallocating(id object) {
    if (!is_in_memory(object))
        return false;
    uintptr_t isa = LOAD_RELAXED(ISA_OF(object));
    if (!isa_is_raw(isa))
        return isa_is_deallocating(isa);
    struct stripe *stripe = lock_counts(object);
    bool is_deallocating = read_side(stripe, object).is_deallocating;
    unlock_counts(stripe);
    return is_deallocating;
}
