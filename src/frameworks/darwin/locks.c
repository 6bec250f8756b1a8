// os_unfair_lock and OSSpinLock. The word is 0, or the id of the thread that took it, with a bit
// that says others may be asleep on it.
#include "frameworks/dispatch/futex.h"

#include <libkern/OSAtomic.h>
#include <os/lock.h>
#include <stdio.h>
#include <stdlib.h>

#define HAS_SLEEPERS (1u << 31)

// It stays the same in the child of a fork, which may then unlock what its parent locked.
static uint32_t own_id(void) {
    static _Thread_local uint32_t id;
    return id ? id : (id = gettid());
}

static bool change(uint32_t *word, uint32_t from, uint32_t to) {
    return __atomic_compare_exchange_n(word, &from, to, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
}

// Having slept, it cannot know that no other sleeps, and so keeps the bit.
static void wait_and_take(uint32_t *word) {
    while (!change(word, 0, own_id() | HAS_SLEEPERS)) {
        uint32_t held = __atomic_load_n(word, __ATOMIC_RELAXED);
        if (held && change(word, held, held | HAS_SLEEPERS))
            futex_sleep(word, held | HAS_SLEEPERS);
    }
}

// Returns who had it.
static uint32_t give_up(uint32_t *word) {
    uint32_t held = __atomic_exchange_n(word, 0, __ATOMIC_RELEASE);
    if (held & HAS_SLEEPERS)
        futex_wake(word, 1);
    return held & ~HAS_SLEEPERS;
}

static void require(bool is_right, const char *mistake) {
    if (is_right)
        return;
    fprintf(stderr, "os_unfair_lock: %s\n", mistake);
    abort();
}

static bool is_own(const os_unfair_lock *lock) {
    uint32_t held = __atomic_load_n(&lock->_os_unfair_lock_opaque, __ATOMIC_RELAXED);
    return (held & ~HAS_SLEEPERS) == own_id();
}

bool os_unfair_lock_trylock(os_unfair_lock_t lock) {
    return change(&lock->_os_unfair_lock_opaque, 0, own_id());
}

void os_unfair_lock_lock(os_unfair_lock_t lock) {
    if (os_unfair_lock_trylock(lock))
        return;
    os_unfair_lock_assert_not_owner(lock);
    wait_and_take(&lock->_os_unfair_lock_opaque);
}

void os_unfair_lock_unlock(os_unfair_lock_t lock) {
    require(give_up(&lock->_os_unfair_lock_opaque) == own_id(),
            "this thread does not hold the lock");
}

void os_unfair_lock_assert_owner(const os_unfair_lock *lock) {
    require(is_own(lock), "this thread does not hold the lock");
}

void os_unfair_lock_assert_not_owner(const os_unfair_lock *lock) {
    require(!is_own(lock), "this thread holds the lock already");
}

bool OSSpinLockTry(volatile OSSpinLock *lock) {
    return change((uint32_t *)lock, 0, own_id());
}

void OSSpinLockLock(volatile OSSpinLock *lock) {
    if (!OSSpinLockTry(lock))
        wait_and_take((uint32_t *)lock);
}

void OSSpinLockUnlock(volatile OSSpinLock *lock) {
    give_up((uint32_t *)lock);
}

void OSAtomicEnqueue(OSQueueHead *stack, void *item, size_t offset) {
    OSSpinLockLock(&stack->lock);
    *(void **)((char *)item + offset) = stack->top;
    stack->top = item;
    OSSpinLockUnlock(&stack->lock);
}

void *OSAtomicDequeue(OSQueueHead *stack, size_t offset) {
    OSSpinLockLock(&stack->lock);
    char *item = stack->top;
    if (item)
        stack->top = *(void **)(item + offset);
    OSSpinLockUnlock(&stack->lock);
    return item;
}
