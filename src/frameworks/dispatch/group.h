// Groups and semaphores, for the rest of the library.
#pragma once

#include "dispatch_object.h"

#pragma GCC visibility push(hidden)

// What a wait gives when the time runs out: KERN_OPERATION_TIMED_OUT, as on a Mac.
enum { TIMED_OUT = 49 };

void group_end(struct dispatch_group_s *group);
void semaphore_end(struct dispatch_semaphore_s *semaphore);

// Ends a group that will never be left, and drops its notifications.
void group_discard(struct dispatch_group_s *group);

#pragma GCC visibility pop
