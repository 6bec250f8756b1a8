#pragma once

#include "harness.h"

#include <dispatch/private.h>

#define GLOBAL dispatch_get_global_queue(DISPATCH_QUEUE_PRIORITY_DEFAULT, 0)
#define SOON dispatch_time(DISPATCH_TIME_NOW, 5 * NSEC_PER_MSEC)

// Waits for all that a queue has been given.
static inline void drain(dispatch_queue_t queue) {
    dispatch_barrier_sync(queue, ^{
                          });
}
