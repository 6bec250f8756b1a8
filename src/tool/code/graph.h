// A function's operations, cut into runs that are entered only at the top.
#pragma once

#include "tool/code/operation.h"

typedef VECTOR(struct run *) run_vector;

struct run {
    size_t first, end; // Its operations.
    run_vector predecessors, successors;
    const struct run *branch_target; // If it ends in a branch, where that leads when taken.
    size_t rank;                     // In the graph's order.
    bool is_loop_head;

    // flow.c fills these.
    bool is_live; // Control can leave it.
    const struct guard *guard;
    const struct expression *tested; // By its branch.
    enum relation relation;
    struct run_state *state;
};

// Each run follows its predecessors, but for those that loop back to it. The first is the entry.
// A later one without predecessors is reached in an unknown way, as a landing pad is.
struct graph {
    run_vector runs;
    struct run *exit; // Empty. It follows each return.
};

struct graph cut_into_runs(operation_vector operations);

static inline bool loops_back(const struct run *from, const struct run *to) {
    return from->rank >= to->rank;
}
