// Timers, for sources and for dispatch_after. All of this is under the events lock.
#pragma once

#include "deadline.h"

#pragma GCC visibility push(hidden)

struct timer {
    struct deadline deadline;
    void (*fire)(struct timer *timer); // Called once for each start.
    uint64_t serial;                   // Timers with one deadline fire in the order of starting.
    size_t place;                      // In its heap, counting from 1, or 0 if it is stopped.
};

void timer_start(struct timer *timer);
void timer_stop(struct timer *timer);

#pragma GCC visibility pop
