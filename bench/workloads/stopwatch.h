// Marks the measured part of a workload, both for the clock and for callgrind.
#pragma once

#include <stdio.h>
#include <time.h>
#include <valgrind/callgrind.h>

static inline double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static inline double stopwatch_start(void) {
    double start = nanoseconds();
    CALLGRIND_START_INSTRUMENTATION;
    return start;
}

// Prints the totals as JSON. The runner divides them by `count`.
static inline void stopwatch_stop(double start, long count) {
    CALLGRIND_STOP_INSTRUMENTATION;
    double elapsed = nanoseconds() - start;
    printf("{\"count\": %ld, \"ns\": %.0f}\n", count, elapsed);
}
