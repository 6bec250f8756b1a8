// How one thread waits for another.
#pragma once

#include "dispatch_object.h"

#pragma GCC visibility push(hidden)

// The number of cores that the process may use.
unsigned core_count(void);

// Waits a few microseconds for the word to change, which is cheaper than sleeping if it does.
// Returns whether it did.
bool spin_while(const uint32_t *word, uint32_t equal_to);

// It starts as zero, is sent once, and may go or be reset as soon as a wait has succeeded.
struct wakeup {
    uint32_t state;
};
void wakeup_send(struct wakeup *wakeup);
bool wakeup_spin(struct wakeup *wakeup);
bool wakeup_sleep(struct wakeup *wakeup, dispatch_time_t time);
void wakeup_reset(struct wakeup *wakeup);

#pragma GCC visibility pop
