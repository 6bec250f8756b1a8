// +initialize (R33-R40).
#pragma once

#include "runtime/class/class.h"

// Returns once this thread may message `cls`, a realized class or metaclass. The runtime lock is
// held on entry and on return, and dropped in between; an exception leaves it dropped.
void class_initialize(Class cls);

// Realizes and initializes, for a caller that does not hold the runtime lock.
Class class_ensure_initialized(Class cls);

// Under the runtime lock.
void initialize_forget_observers(const struct image *image);

void initialize_at_fork(enum fork_phase phase);
