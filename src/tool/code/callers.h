// Who calls whom: directly, by a message, or by handing over a block or a function.
#pragma once

#include "tool/code/meaning.h"

// No place if the callee is unknown, or is not in the scope.
struct code_place find_callee(struct inquiry *inquiry, struct frame *frame,
                              const struct call *call);

// The code of the block or the function that is this argument, if it is one.
struct code_place handed_code(const struct call *call, unsigned index);

struct callers {
    VECTOR(struct caller) list;
};
const struct callers *callers_of(struct function *function);

// Whether it is a fragment that runs only where it has been copied into its callers.
bool is_absorbed(struct function *function);

// The function in which a block or a callback is written. Any other function gives itself.
struct function *enclosing_function(struct function *function);
