// The memory of work. One thread usually makes work and another frees it, which is malloc's worst
// case. So each thread keeps what it frees, and passes it on in batches.
#pragma once

#include "work.h"

#pragma GCC visibility push(hidden)

struct work *work_allocate(void);
void work_recycle(struct work *work);

#pragma GCC visibility pop
