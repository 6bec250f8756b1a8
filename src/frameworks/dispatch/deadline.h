// Deadlines as the kernel wants them, and sleeping until one.
#pragma once

#include "dispatch_object.h"
#include "futex.h"

#include <time.h>

#pragma GCC visibility push(hidden)

#define NEVER UINT64_MAX

struct deadline {
    clockid_t clock;      // CLOCK_MONOTONIC or CLOCK_REALTIME.
    uint64_t nanoseconds; // Or NEVER.
};

uint64_t clock_now(clockid_t clock);
struct deadline deadline_of(dispatch_time_t time);

static inline struct timespec timespec_of(uint64_t nanoseconds) {
    return (struct timespec){nanoseconds / NSEC_PER_SEC, nanoseconds % NSEC_PER_SEC};
}

// As futex_sleep. Returns false if the time has come.
bool futex_sleep_until(uint32_t *word, uint32_t while_equal_to, dispatch_time_t time);

#pragma GCC visibility pop
