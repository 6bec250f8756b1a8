#include "runtime/support/lock.h"

#include <errno.h>
#include <limits.h>
#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SPIN_ATTEMPTS = 4, YIELD_ATTEMPTS = 12, SLEEP_NANOSECONDS = 50000 };

// About a microsecond, which is many times what a lock is held for. Two threads that keep meeting
// then take turns in long runs, instead of passing the lock's cache line back and forth.
enum { FIRST_PAUSES = 64 };
enum { ATTEMPTS_BEFORE_RESERVING = YIELD_ATTEMPTS + 2 };

__thread struct held_locks held_locks;

static pthread_mutex_t runtime_mutex = PTHREAD_MUTEX_INITIALIZER;
static uint32_t wake_count; // A futex, since a condition variable does not survive fork.
static bool has_waiters;

// Not through libc's wrappers: waiting must neither change errno nor be a cancellation point.
static void futex(uint32_t *word, int operation, uint32_t value, const struct timespec *timeout) {
    int saved_errno = errno;
    syscall(SYS_futex, word, operation, value, timeout);
    errno = saved_errno;
}

void futex_wait(uint32_t *word, uint32_t expected) {
    futex(word, FUTEX_WAIT_PRIVATE, expected, NULL);
}

void futex_wake(uint32_t *word, int waiters) {
    futex(word, FUTEX_WAKE_PRIVATE, waiters, NULL);
}

static void pause_briefly(void) {
#ifdef __x86_64__
    __builtin_ia32_pause();
#else
    __builtin_arm_yield();
#endif
}

void back_off(unsigned *attempts) {
    if (*attempts < SPIN_ATTEMPTS) {
        for (unsigned i = 0; i < (unsigned)FIRST_PAUSES << *attempts; i++)
            pause_briefly();
    } else if (*attempts < YIELD_ATTEMPTS) {
        sched_yield();
    } else {
        futex(&(uint32_t){0}, FUTEX_WAIT_PRIVATE, 0, &(struct timespec){0, SLEEP_NANOSECONDS});
        return;
    }
    ++*attempts;
}

// While it is reserved, only those who had already looked take the lock, and they once each.
static void acquire_reserved(struct spinlock *lock) {
    for (unsigned attempts = 0; LOAD_RELAXED(lock->held) || !spin_seize(lock);)
        back_off(&attempts);
    STORE_RELAXED(lock->reserved, false);
}

void spin_acquire_contended(struct spinlock *lock) {
    for (unsigned attempts = 0, failures = 0;; failures++) {
        back_off(&attempts);
        if (!LOAD_RELAXED(lock->held) && spin_try_acquire(lock))
            return;
        if (failures >= ATTEMPTS_BEFORE_RESERVING &&
            !__atomic_exchange_n(&lock->reserved, true, __ATOMIC_RELAXED)) {
            acquire_reserved(lock);
            return;
        }
    }
}

void runtime_lock(void) {
    note_locking(&runtime_mutex, RANK_RUNTIME);
    pthread_mutex_lock(&runtime_mutex);
}

bool runtime_try_lock(void) {
    if (pthread_mutex_trylock(&runtime_mutex) != 0)
        return false;
    if (QUINCE_CHECKED)
        held_locks.count[RANK_RUNTIME]++;
    return true;
}

void runtime_unlock(void) {
    pthread_mutex_unlock(&runtime_mutex);
    note_unlocking(RANK_RUNTIME);
}

void runtime_wait(void) {
    ASSERT_RUNTIME_LOCKED();
    uint32_t seen = wake_count;
    has_waiters = true;
    runtime_unlock();
    futex_wait(&wake_count, seen);
    runtime_lock();
}

void runtime_wake_all(void) {
    ASSERT_RUNTIME_LOCKED();
    if (!has_waiters)
        return;
    has_waiters = false;
    STORE_RELAXED(wake_count, wake_count + 1);
    futex_wake(&wake_count, INT_MAX);
}
