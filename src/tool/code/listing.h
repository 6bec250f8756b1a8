// One function's operations, with what only stands elsewhere for the linker's or the optimizer's
// sake put back in place.
//
// A *fragment* is a short run of code without branches that is entered by a call: a stub, a PLT
// entry, or instructions that the compiler outlined. It may read and write any of its caller's
// registers, so it is copied into each caller.
#pragma once

#include "tool/code/scope.h"

enum { MAX_FRAGMENT_SIZE = 128 };

struct fragment {
    operation_vector operations; // The last is its return or its jump. None if it is no fragment.
    uint64_t size;
    bool is_copied; // Into some function that has been listed.
};
struct fragment *fragment_at(struct code_place place);

// In the result, a jump or a branch leads only to an address within the function, or if that is
// unknown, through a table. Any other has become a call and a return. It is good until the next.
operation_vector list_function(struct code_place start);
