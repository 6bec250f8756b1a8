// The pool of threads behind the global queues.
#pragma once

#include "work.h"

#pragma GCC visibility push(hidden)

void workers_submit(struct dispatch_queue_s *global_queue, struct work *work);

// The number of cores that the process may use.
unsigned workers_width(void);

// As futex_sleep_until. On a worker, it lets the pool start another in its place.
bool sleep_until(uint32_t *word, uint32_t while_equal_to, dispatch_time_t time);

// One thread waits for another, once. It starts as zero, and may go as soon as the wait ends.
struct wakeup {
    uint32_t state;
};
void wakeup_await(struct wakeup *wakeup);
void wakeup_send(struct wakeup *wakeup);

// Starts a detached thread that takes only the signals which it causes itself.
bool start_thread(void *(*body)(void *), void *argument);

#pragma GCC visibility pop
