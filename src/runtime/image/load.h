// +load (R26-R32).
#pragma once

#include "runtime/image/image.h"

// Notes that this is the thread on which the runtime started.
void loads_start(void);

// Queues the image's +load methods and, unless a run is under way, runs all that are queued.
void loads_run(const struct image *image);

// Under the runtime lock.
void loads_cancel(const struct image *image);

void loads_at_fork(enum fork_phase phase);
