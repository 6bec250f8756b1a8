// What runs, on the same thread and at once, when a function is called. It follows calls, messages
// whose receiver is known, the +initialize that they cause, and blocks that are run on the spot.
#pragma once

#include "tool/code/function.h"

// What a function does itself.
struct deeds {
    place_vector callees;
    string_vector classes;   // That it sends a message to.
    string_vector outsiders; // The functions and selectors that it uses, and that are not here.

    // Of the last walk that listed it: its visitor, its number, and the place in its list.
    const void *visitor;
    size_t walk, order;
};
const struct deeds *deeds_of(struct function *function);

// Whether the last walk to come by was that one.
bool was_reached(struct code_place function, const void *visitor);

typedef VECTOR(struct function *) function_vector;

// Lists `start` and all that it reaches, in the order of first calls. It leaves out what an earlier
// walk with the same `visitor` has listed, unless another has come by since.
function_vector reach_from(struct code_place start, const void *visitor, size_t walk);
