// What the reading commands say on standard error.
#pragma once

#include <setjmp.h>

// Says in one line why the work cannot be done, and exits with status 2.
_Noreturn void fail(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

// Makes fail() jump there in silence instead. For the fuzzer.
void fail_by_jumping(jmp_buf *target);

// Says what is being done, but only once the run has taken long.
void progress(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
void progress_end(void);
