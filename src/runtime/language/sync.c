// @synchronized (R64, R65). A monitor exists only while some thread holds or wants it.
#include "runtime/language/sync.h"

#include "runtime/memory/stripe.h"
#include "runtime/support/heap.h"

#include <objc/objc-sync.h>

enum { SPINS_BEFORE_SLEEP = 6 };

struct monitor {
    id object; // Nil in a stripe's first monitor while that is unused.
    void *owner;
    uint32_t depth, waiters;
    uint32_t turn;  // A futex, changed to wake a waiter.
    bool has_woken; // One is on its way, so a further wake would be wasted.
};

// Its lock has RANK_LEAF, and guards the monitors too.
static struct sync_stripe {
    _Alignas(64) struct spinlock lock;
    struct monitor first;
    struct table others; // By object.
} sync_stripes[1 << STRIPE_BITS];

INLINE struct sync_stripe *lock_stripe(id object) {
    struct sync_stripe *stripe = &sync_stripes[stripe_index(object)];
    spin_lock(&stripe->lock, RANK_LEAF);
    return stripe;
}

INLINE void unlock_stripe(struct sync_stripe *stripe) {
    spin_unlock(&stripe->lock, RANK_LEAF);
}

INLINE struct monitor *find(struct sync_stripe *stripe, id object) {
    return LIKELY(stripe->first.object == object) ? &stripe->first
                                                  : table_get(&stripe->others, object);
}

static struct monitor *find_or_add(struct sync_stripe *stripe, id object) {
    struct monitor *monitor = find(stripe, object);
    if (monitor)
        return monitor;
    monitor = stripe->first.object ? allocate(sizeof *monitor) : &stripe->first;
    monitor->object = object;
    if (monitor != &stripe->first)
        table_add(&stripe->others, object, monitor);
    return monitor;
}

static void wait_for_turn(struct sync_stripe *stripe, struct monitor *monitor) {
    uint32_t turn = monitor->turn;
    monitor->waiters++;
    monitor->has_woken = false;
    unlock_stripe(stripe);
    futex_wait(&monitor->turn, turn);
    spin_lock(&stripe->lock, RANK_LEAF);
    monitor->waiters--;
    monitor->has_woken = false;
}

// Unlocks the stripe.
NOINLINE static bool enter_slowly(struct sync_stripe *stripe, id object, bool may_wait) {
    struct monitor *monitor = find_or_add(stripe, object);
    for (unsigned attempts = 0; monitor->owner && monitor->owner != current_thread();) {
        if (!may_wait) {
            unlock_stripe(stripe);
            return false;
        }
        if (attempts < SPINS_BEFORE_SLEEP) {
            unlock_stripe(stripe);
            back_off(&attempts);
            monitor = find_or_add(lock_stripe(object), object);
        } else {
            wait_for_turn(stripe, monitor);
        }
    }
    monitor->owner = current_thread();
    monitor->depth++;
    unlock_stripe(stripe);
    return true;
}

INLINE bool enter(id object, bool may_wait) {
    if (UNLIKELY(!object)) {
        REPORT_IF(DEBUG_NIL_SYNC, "NIL SYNC DEBUG: @synchronized(nil); set a breakpoint on "
                                  "objc_sync_enter to debug");
        return true;
    }
    struct sync_stripe *stripe = lock_stripe(object);
    if (UNLIKELY(stripe->first.object || stripe->others.count))
        return enter_slowly(stripe, object, may_wait);
    stripe->first.object = object;
    stripe->first.owner = current_thread();
    stripe->first.depth = 1;
    unlock_stripe(stripe);
    return true;
}

int objc_sync_enter(id object) {
    enter(object, true);
    return OBJC_SYNC_SUCCESS;
}

BOOL objc_sync_try_enter(id object) {
    return enter(object, false);
}

// Unlocks the stripe.
NOINLINE static int exit_slowly(struct sync_stripe *stripe, id object) {
    struct monitor *monitor = find(stripe, object);
    if (!monitor || monitor->owner != current_thread()) {
        unlock_stripe(stripe);
        REPORT_IF(DEBUG_SYNC_ERRORS, "objc_sync_exit(%p) returned error %d", (void *)object,
                  OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
        return OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
    }
    uint32_t *futex = NULL;
    if (--monitor->depth == 0) {
        monitor->owner = NULL;
        if (monitor->waiters == 0 && monitor == &stripe->first) {
            monitor->object = nil;
        } else if (monitor->waiters == 0) {
            free(table_take(&stripe->others, object));
        } else if (!monitor->has_woken) {
            monitor->has_woken = true;
            futex = &monitor->turn;
            STORE_RELAXED(*futex, *futex + 1);
        }
    }
    unlock_stripe(stripe);
    // The monitor may be freed by now. A wake reads no memory, and futex users expect stray ones.
    if (futex)
        futex_wake(futex, 1);
    return OBJC_SYNC_SUCCESS;
}

int objc_sync_exit(id object) {
    if (UNLIKELY(!object))
        return OBJC_SYNC_SUCCESS;
    struct sync_stripe *stripe = lock_stripe(object);
    struct monitor *first = &stripe->first;
    if (UNLIKELY(first->object != object || first->owner != current_thread() || first->depth != 1 ||
                 first->waiters != 0))
        return exit_slowly(stripe, object);
    first->object = nil;
    first->owner = NULL;
    first->depth = 0;
    unlock_stripe(stripe);
    return OBJC_SYNC_SUCCESS;
}

// The child starts with every lock free (R65), so a fork need not wait for the stripes, which among
// a thousand busy threads would take minutes. A table caught in mid-change is abandoned.
void sync_at_fork(enum fork_phase phase) {
    if (phase != AFTER_FORK_IN_CHILD)
        return;
    for (struct sync_stripe *stripe = sync_stripes; stripe < sync_stripes + LENGTH_OF(sync_stripes);
         stripe++) {
        if (!stripe->lock.held) {
            FOR_EACH_ENTRY (entry, &stripe->others)
                free(entry->value);
            table_clear(&stripe->others);
        }
        *stripe = (struct sync_stripe){0};
    }
}
