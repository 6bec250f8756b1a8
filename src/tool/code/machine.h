// What each operation does to the registers and the stack, as expressions.
#pragma once

#include "tool/code/function.h"

struct machine {
    const struct expression *registers[REGISTER_COUNT];
    const struct slots *slots;
};

// Records calls and stores in the function. Returns false if control ends there.
bool perform(struct function *function, struct run *run, struct machine *machine,
             const struct operation *operation);
