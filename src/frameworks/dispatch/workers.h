// The pool of threads behind the global queues.
#pragma once

#include "wakeup.h"
#include "work.h"

#pragma GCC visibility push(hidden)

void workers_submit(struct dispatch_queue_s *global_queue, struct work *work);

// As futex_sleep_until. On a worker, it lets the pool start another in its place.
bool sleep_until(uint32_t *word, uint32_t while_equal_to, dispatch_time_t time);

// Waits for as long as it takes, and likewise.
void wakeup_await(struct wakeup *wakeup);

// Starts a detached thread that takes only the signals which it causes itself.
bool start_thread(void *(*body)(void *), void *argument);

#pragma GCC visibility pop
