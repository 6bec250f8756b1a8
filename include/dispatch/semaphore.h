// Counting semaphores.
#ifndef QUINCE_DISPATCH_SEMAPHORE_H
#define QUINCE_DISPATCH_SEMAPHORE_H

#include <dispatch/time.h>

// NULL for a negative value. A semaphore must be back at its first value, or above, when it goes.
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_semaphore_t
dispatch_semaphore_create(intptr_t value);

// Gives 0, or something else if the time ran out.
DISPATCH_EXPORT intptr_t dispatch_semaphore_wait(dispatch_semaphore_t semaphore,
                                                 dispatch_time_t timeout);

// Gives 0 unless it woke a thread.
DISPATCH_EXPORT intptr_t dispatch_semaphore_signal(dispatch_semaphore_t semaphore);

#endif
