// What the reading commands say on standard error.
#pragma once

#include <setjmp.h>

// Says in one line why the work cannot be done, and exits with status 2.
_Noreturn void fail(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

// Changes the start of that line from "quince: ", and the status.
void fail_as(const char *prefix, int status);

// Runs `work`. If that fails, the run goes on and this returns the line that fail() would have
// said. Otherwise it returns null.
const char *attempt(void (*work)(void *context), void *context);

// Makes fail() jump there in silence instead. For the fuzzer.
void fail_by_jumping(jmp_buf *target);

// Says what is being done, but only once the run has taken long.
void progress(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
void progress_end(void);
