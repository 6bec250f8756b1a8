#include "deadline.h"

#include <errno.h>

uint64_t clock_now(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * NSEC_PER_SEC + now.tv_nsec;
}

struct deadline deadline_of(dispatch_time_t time) {
    if (time == DISPATCH_TIME_FOREVER)
        return (struct deadline){CLOCK_MONOTONIC, NEVER};
    if (time == DISPATCH_TIME_NOW)
        return (struct deadline){CLOCK_MONOTONIC, clock_now(CLOCK_MONOTONIC)};
    if (time == DISPATCH_WALLTIME_NOW)
        return (struct deadline){CLOCK_REALTIME, clock_now(CLOCK_REALTIME)};
    if ((int64_t)time < 0)
        return (struct deadline){CLOCK_REALTIME, -time};
    return (struct deadline){CLOCK_MONOTONIC, time};
}

static dispatch_time_t time_of(clockid_t clock, __int128 nanoseconds) {
    // Any earlier time would read as one of the special values.
    enum { EARLIEST = 3 };
    if (nanoseconds >= INT64_MAX)
        return DISPATCH_TIME_FOREVER;
    if (nanoseconds < EARLIEST)
        nanoseconds = EARLIEST;
    return clock == CLOCK_REALTIME ? -nanoseconds : nanoseconds;
}

dispatch_time_t dispatch_time(dispatch_time_t when, int64_t delta) {
    if (when == DISPATCH_TIME_FOREVER)
        return when;
    struct deadline base = deadline_of(when);
    return time_of(base.clock, (__int128)base.nanoseconds + delta);
}

dispatch_time_t dispatch_walltime(const struct timespec *when, int64_t delta) {
    if (!when)
        return dispatch_time(DISPATCH_WALLTIME_NOW, delta);
    return time_of(CLOCK_REALTIME, (__int128)when->tv_sec * NSEC_PER_SEC + when->tv_nsec + delta);
}

bool futex_sleep_until(uint32_t *word, uint32_t while_equal_to, dispatch_time_t time) {
    if (time == DISPATCH_TIME_NOW)
        return false;
    struct deadline deadline = deadline_of(time);
    struct timespec end = timespec_of(deadline.nanoseconds);
    int operation = FUTEX_WAIT_BITSET_PRIVATE;
    if (deadline.clock == CLOCK_REALTIME)
        operation |= FUTEX_CLOCK_REALTIME;
    return syscall(SYS_futex, word, operation, while_equal_to,
                   deadline.nanoseconds == NEVER ? NULL : &end, NULL,
                   FUTEX_BITSET_MATCH_ANY) == 0 ||
           errno != ETIMEDOUT;
}
