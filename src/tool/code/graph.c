#include "tool/code/graph.h"

#include "tool/support/by_address.h"

// The first operation at or after the address.
static size_t index_of(operation_vector operations, uint64_t address) {
    size_t index = COUNT_BELOW(operations, address);
    return index < operations.count ? index : operations.count - 1;
}

static bool leads_to_address(const struct operation *operation) {
    return (operation->kind == OPERATION_JUMP || operation->kind == OPERATION_BRANCH) &&
           operation->a.kind == OPERAND_ADDRESS;
}

static bool ends_run(const struct operation *operation) {
    return operation->kind >= OPERATION_BRANCH;
}

static void connect(struct run *from, struct run *to) {
    APPEND(from->successors, to);
    APPEND(to->predecessors, from);
}

// For each operation that starts a run, that run.
static struct run **find_starts(operation_vector operations) {
    struct run **starts = NEW_ARRAY(struct run *, operations.count + 1);
    starts[0] = NEW(struct run);
    FOR_EACH (operation, operations) {
        if (ends_run(&operation) && !starts[operation_at + 1])
            starts[operation_at + 1] = NEW(struct run);
        if (!leads_to_address(&operation))
            continue;
        size_t target = index_of(operations, operation.a.number);
        if (!starts[target])
            starts[target] = NEW(struct run);
    }
    return starts;
}

// The cases of a switch are the runs after its jump that nothing else leads to.
static void connect_cases(run_vector runs, operation_vector operations) {
    struct run *table_jump = NULL;
    FOR_EACH (run, runs) {
        if (table_jump && !run->predecessors.count)
            connect(table_jump, run);
        const struct operation *last = &operations.items[run->end - 1];
        if (last->kind == OPERATION_JUMP && !leads_to_address(last))
            table_jump = run;
    }
}

// Appends what can be reached from `root` and has no rank yet, in reverse postorder.
static void rank_from(struct run *root, run_vector *order) {
    struct visit {
        struct run *run;
        size_t successors_done;
    };
    VECTOR(struct visit) path = {0};
    run_vector finished = {0};
    root->rank = SIZE_MAX;
    APPEND(path, {root, 0});
    while (path.count) {
        struct visit *top = &path.items[path.count - 1];
        if (top->successors_done == top->run->successors.count) {
            APPEND(finished, top->run);
            path.count--;
            continue;
        }
        struct run *next = top->run->successors.items[top->successors_done++];
        if (!next->rank) {
            next->rank = SIZE_MAX;
            APPEND(path, {next, 0});
        }
    }
    size_t first = order->count;
    while (finished.count) {
        APPEND(*order, finished.items[--finished.count]);
        order->items[order->count - 1]->rank = order->count;
    }
    // Code that is reached in an unknown way must not blur what is known of the rest.
    for (size_t i = first; i < order->count; i++) {
        struct run *run = order->items[i];
        size_t kept = 0;
        FOR_EACH (from, run->predecessors) {
            if (from->rank <= first)
                continue;
            run->predecessors.items[kept++] = from;
            run->is_loop_head |= loops_back(from, run);
        }
        run->predecessors.count = kept;
    }
}

struct graph cut_into_runs(operation_vector operations) {
    struct run **starts = find_starts(operations), *entry = NEW(struct run);
    struct graph graph = {.exit = NEW(struct run)};
    run_vector runs = {0};
    connect(entry, starts[0]);
    for (size_t first = 0, end; first < operations.count; first = end) {
        for (end = first + 1; end < operations.count && !starts[end];)
            end++;
        struct run *run = starts[first];
        run->first = first;
        run->end = end;
        APPEND(runs, run);
        const struct operation *last = &operations.items[end - 1];
        struct run *target =
            leads_to_address(last) ? starts[index_of(operations, last->a.number)] : NULL;
        if (last->kind == OPERATION_RETURN)
            connect(run, graph.exit);
        if (target)
            connect(run, target);
        if ((ends_run(last) && last->kind != OPERATION_BRANCH) || target == starts[end])
            continue;
        run->branch_target = target;
        connect(run, starts[end]);
    }
    connect_cases(runs, operations);
    rank_from(entry, &graph.runs);
    FOR_EACH (run, runs)
        if (!run->rank)
            rank_from(run, &graph.runs);
    return graph;
}
