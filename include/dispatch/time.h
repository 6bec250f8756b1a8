// Deadlines, on the monotonic clock or on the wall clock.
#ifndef QUINCE_DISPATCH_TIME_H
#define QUINCE_DISPATCH_TIME_H

#include <dispatch/base.h>

#define NSEC_PER_SEC 1000000000ull
#define NSEC_PER_MSEC 1000000ull
#define NSEC_PER_USEC 1000ull
#define USEC_PER_SEC 1000000ull
#define MSEC_PER_SEC 1000ull

// Nanoseconds on the monotonic clock, or the negative of nanoseconds on the wall clock.
typedef uint64_t dispatch_time_t;

#define DISPATCH_TIME_NOW (0ull)
#define DISPATCH_TIME_FOREVER (~0ull)
#define DISPATCH_WALLTIME_NOW (~1ull)

// `delta` nanoseconds after `when`, on the same clock. A time too far off is FOREVER.
DISPATCH_EXPORT dispatch_time_t dispatch_time(dispatch_time_t when, int64_t delta);

// The same on the wall clock. NULL means now.
struct timespec;
DISPATCH_EXPORT dispatch_time_t dispatch_walltime(const struct timespec *when, int64_t delta);

#endif
