// Stacks in the runtime's own reports. <quince/diagnose.h> has the public functions.
#pragma once

#include "runtime/support/base.h"

enum { MAX_STACK_FRAMES = 128 };

struct stack {
    unsigned count;
    const void *frames[MAX_STACK_FRAMES];
};

void stack_capture(struct stack *stack);

// These write to standard error, from the frame with that return address down. So the runtime's own
// frames are left out. If no frame has it, they write them all.
void stack_report(const struct stack *stack, const void *return_address);
void stack_report_current(const void *return_address);
