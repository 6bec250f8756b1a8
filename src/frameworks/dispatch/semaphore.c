// Semaphores. A negative value counts the waiters. A signal that finds one adds a wakeup, and a
// waiter goes on when it has taken one.
#include "futex.h"
#include "group.h"
#include "workers.h"

struct dispatch_semaphore_s {
    struct object object;
    intptr_t value, first_value;
    uint32_t wakeups;
};

dispatch_semaphore_t dispatch_semaphore_create(intptr_t value) {
    if (value < 0)
        return NULL;
    dispatch_semaphore_t semaphore =
        object_create(&semaphore_class, KIND_SEMAPHORE, sizeof *semaphore);
    semaphore->value = semaphore->first_value = value;
    return semaphore;
}

void semaphore_end(dispatch_semaphore_t semaphore) {
    if (__atomic_load_n(&semaphore->value, __ATOMIC_ACQUIRE) < semaphore->first_value)
        crash("a semaphore was released while it was in use");
    object_free(&semaphore->object);
}

__attribute__((noinline)) static intptr_t wake_waiter(dispatch_semaphore_t semaphore) {
    __atomic_fetch_add(&semaphore->wakeups, 1, __ATOMIC_RELEASE);
    futex_wake(&semaphore->wakeups, 1);
    return 1;
}

intptr_t dispatch_semaphore_signal(dispatch_semaphore_t semaphore) {
    if (LIKELY(__atomic_fetch_add(&semaphore->value, 1, __ATOMIC_RELEASE) >= 0))
        return 0;
    __attribute__((musttail)) return wake_waiter(semaphore); // So the path above has no frame.
}

static bool take_wakeup(dispatch_semaphore_t semaphore) {
    uint32_t wakeups = __atomic_load_n(&semaphore->wakeups, __ATOMIC_RELAXED);
    while (wakeups && !__atomic_compare_exchange_n(&semaphore->wakeups, &wakeups, wakeups - 1, true,
                                                   __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
        continue;
    return wakeups != 0;
}

// Fails if a signal has counted on this waiter, whose wakeup is then on its way.
static bool withdraw(dispatch_semaphore_t semaphore) {
    intptr_t value = __atomic_load_n(&semaphore->value, __ATOMIC_RELAXED);
    while (value < 0 && !__atomic_compare_exchange_n(&semaphore->value, &value, value + 1, true,
                                                     __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        continue;
    return value < 0;
}

__attribute__((noinline)) static intptr_t wait_for_wakeup(dispatch_semaphore_t semaphore,
                                                          dispatch_time_t timeout) {
    if (timeout != DISPATCH_TIME_NOW)
        spin_while(&semaphore->wakeups, 0);
    while (!take_wakeup(semaphore)) {
        if (sleep_until(&semaphore->wakeups, 0, timeout))
            continue;
        if (withdraw(semaphore))
            return TIMED_OUT;
        timeout = DISPATCH_TIME_FOREVER;
    }
    return 0;
}

intptr_t dispatch_semaphore_wait(dispatch_semaphore_t semaphore, dispatch_time_t timeout) {
    if (LIKELY(__atomic_fetch_sub(&semaphore->value, 1, __ATOMIC_ACQUIRE) > 0))
        return 0;
    return wait_for_wakeup(semaphore, timeout);
}
