// The runtime's locks.
//
// Lock order. A thread takes locks in rising rank, and two of RANK_SIDE by rising address:
//   RANK_RUNTIME  the runtime lock: images, classes, protocols and the filling of caches
//   RANK_SIDE     a stripe of the side table: weak variables, associations, atomic properties
//   RANK_LEAF     selectors, class names, spilled counts, @synchronized, a checker's kept blocks;
//                 none is taken under one
// The loader's lock comes before them all, so dlopen, dladdr and dl_iterate_phdr are called with
// none held. So is user code. Debug builds check each of these rules.
#pragma once

#include "runtime/support/log.h"

#include <pthread.h>
#include <sys/single_threaded.h>

enum lock_rank { RANK_RUNTIME, RANK_SIDE, RANK_LEAF, RANK_COUNT };

// Kept only in debug builds.
HIDDEN extern __thread struct held_locks {
    const void *newest[RANK_COUNT];
    unsigned count[RANK_COUNT];
} held_locks;

INLINE void note_locking(const void *lock, enum lock_rank rank) {
    if (!QUINCE_CHECKED)
        return;
    for (enum lock_rank higher = rank + 1; higher < RANK_COUNT; higher++)
        ASSERT(held_locks.count[higher] == 0);
    ASSERT(held_locks.count[rank] == 0 || (rank == RANK_SIDE && lock > held_locks.newest[rank]));
    held_locks.newest[rank] = lock;
    held_locks.count[rank]++;
}

INLINE void note_unlocking(enum lock_rank rank) {
    if (QUINCE_CHECKED)
        held_locks.count[rank]--;
}

#define ASSERT_LOCKED(rank) ASSERT(held_locks.count[rank] > 0)
#define ASSERT_RUNTIME_LOCKED() ASSERT_LOCKED(RANK_RUNTIME)
#define ASSERT_NO_LOCKS()                                                     \
    ASSERT(!held_locks.count[RANK_RUNTIME] && !held_locks.count[RANK_SIDE] && \
           !held_locks.count[RANK_LEAF])

// Until a process starts its second thread, counts and spinlocks need no atomic instruction, which
// is most of their cost. Only this thread could start one, and it does not while it uses either.
INLINE bool process_has_one_thread(void) {
    return __libc_single_threaded;
}

// For a few dozen instructions' work. A waiter soon sleeps, so it cannot starve the holder, and one
// that has slept in vain reserves the next turn, so a busy holder cannot starve it.
struct spinlock {
    uint8_t held, reserved;
};

__attribute__((cold)) void spin_acquire_contended(struct spinlock *lock);

// Spins, yields or sleeps, more patiently as `*attempts` grows from zero.
void back_off(unsigned *attempts);

// Whether it is reserved or not. It touches only the byte that the release stores to: a wider
// access would have to wait for that store.
INLINE bool spin_seize(struct spinlock *lock) {
    return !__atomic_exchange_n(&lock->held, true, __ATOMIC_ACQUIRE);
}

INLINE bool spin_try_acquire(struct spinlock *lock) {
    return process_has_one_thread() || LIKELY(!PEEK(lock->reserved) && spin_seize(lock));
}

// Without the order check, which only fork may skip.
INLINE void spin_acquire(struct spinlock *lock) {
    if (!spin_try_acquire(lock))
        spin_acquire_contended(lock);
}

INLINE void spin_release(struct spinlock *lock) {
    STORE_RELEASE(lock->held, false);
}

INLINE void spin_lock(struct spinlock *lock, enum lock_rank rank) {
    note_locking(lock, rank);
    spin_acquire(lock);
}

// It never waits, so the order does not bind it.
INLINE bool spin_try_lock(struct spinlock *lock, enum lock_rank rank) {
    if (!spin_try_acquire(lock))
        return false;
    if (QUINCE_CHECKED)
        held_locks.count[rank]++;
    return true;
}

INLINE void spin_unlock(struct spinlock *lock, enum lock_rank rank) {
    spin_release(lock);
    note_unlocking(rank);
}

void runtime_lock(void);
bool runtime_try_lock(void); // It never waits, so the order does not bind it.
void runtime_unlock(void);

// Drops the runtime lock until some thread calls runtime_wake_all; may also return early.
void runtime_wait(void);
void runtime_wake_all(void);

INLINE void runtime_unlock_at_exit(const int *guard __attribute__((unused))) {
    runtime_unlock();
}

// Holds the runtime lock to the end of the scope.
#define HOLD_RUNTIME_LOCK() \
    __attribute__((cleanup(runtime_unlock_at_exit), unused)) int guard_ = (runtime_lock(), 0)

// Sleeps while `*word` is `expected`; may return early.
void futex_wait(uint32_t *word, uint32_t expected);
void futex_wake(uint32_t *word, int waiters);

// Each module that owns locks has a function that takes a fork_phase. See fork.c.
enum fork_phase { BEFORE_FORK, AFTER_FORK_IN_PARENT, AFTER_FORK_IN_CHILD };

INLINE void spin_at_fork(struct spinlock *lock, enum fork_phase phase) {
    if (phase == BEFORE_FORK)
        spin_acquire(lock);
    else if (phase == AFTER_FORK_IN_PARENT)
        spin_release(lock);
    else
        *lock = (struct spinlock){0}; // Whoever reserved it did not come along.
}
