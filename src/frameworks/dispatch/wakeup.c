#include "wakeup.h"

#include "deadline.h"

#include <sched.h>

unsigned core_count(void) {
    static dispatch_once_t once;
    static unsigned width;
    dispatch_once(&once, ^{
        cpu_set_t cores;
        width = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                                : sysconf(_SC_NPROCESSORS_ONLN);
    });
    return width;
}

static void relax(void) {
#ifdef __x86_64__
    __builtin_ia32_pause();
#else
    __asm__ volatile("isb");
#endif
}

// Spinning is wasted when the other thread has no core, or is slow. So each time that it fails, the
// thread goes without it for twice as many waits.
bool spin_while(const uint32_t *word, uint32_t equal_to) {
    enum { SPINS = 200, MOST_SKIPS = 255 };
    static _Thread_local unsigned skips, skips_left;
    if (skips_left > 0) {
        skips_left--;
        return false;
    }
    for (int spins = core_count() > 1 ? SPINS : 0; spins > 0; spins--) {
        if (__atomic_load_n(word, __ATOMIC_ACQUIRE) != equal_to) {
            skips = 0;
            return true;
        }
        relax();
    }
    skips_left = skips = (2 * skips + 1) & MOST_SKIPS;
    return false;
}

enum { AWAITED, ASLEEP, SENT };

void wakeup_send(struct wakeup *wakeup) {
    if (__atomic_exchange_n(&wakeup->state, SENT, __ATOMIC_RELEASE) == ASLEEP)
        futex_wake(&wakeup->state, 1);
}

bool wakeup_spin(struct wakeup *wakeup) {
    return spin_while(&wakeup->state, AWAITED);
}

bool wakeup_sleep(struct wakeup *wakeup, dispatch_time_t time) {
    uint32_t state = AWAITED;
    __atomic_compare_exchange_n(&wakeup->state, &state, ASLEEP, false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
    while (__atomic_load_n(&wakeup->state, __ATOMIC_ACQUIRE) != SENT)
        if (!futex_sleep_until(&wakeup->state, ASLEEP, time))
            return false;
    return true;
}

void wakeup_reset(struct wakeup *wakeup) {
    __atomic_store_n(&wakeup->state, AWAITED, __ATOMIC_RELAXED);
}
