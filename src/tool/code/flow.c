// Runs a function once, over expressions. Where paths meet with different values, a merge stands
// for them all. A loop is first taken to change nothing; whatever it then does change is given a
// merge at its head, and the function is run again, until no more is found.
#include "tool/code/listing.h"
#include "tool/code/machine.h"

// After this many rounds, nothing is taken to survive a loop but the stack's own registers.
enum { HOPEFUL_ROUNDS = 8 };

// A register, or a slot of the stack.
struct location {
    int64_t number;
    bool is_slot;
    unsigned size;
};

static struct location register_location(int64_t number) {
    return (struct location){.number = number, .size = 8};
}

struct loop_merge {
    struct location location;
    struct expression *merge;
};

struct run_state {
    struct machine after;
    struct machine *before;           // These two are for a loop's head.
    VECTOR(struct loop_merge) merges; // What the loop is known to change.
};

struct flow {
    struct function *function;
    struct run *run;
    struct machine machine;
    const struct machine *other;
    bool is_hopeful, has_found_more;
};

static const struct expression *contents(const struct machine *machine, struct location location) {
    if (!location.is_slot)
        return machine->registers[location.number];
    const struct slot *slot = slot_at(machine->slots, location.number);
    return slot && slot->size == location.size ? slot->value : NULL;
}

static void set(struct machine *machine, struct location location, const struct expression *value) {
    if (!location.is_slot)
        machine->registers[location.number] = value;
    else
        machine->slots =
            with_slot(machine->slots, location.number, (struct slot){value, location.size});
}

static bool agree(const struct machine *a, const struct machine *b, struct location location) {
    return same_expression(contents(a, location), contents(b, location));
}

static bool is_merge_at(const struct expression *value, const struct run *run) {
    return value && value->kind == EXPRESSION_MERGE && value->run == run;
}

static void fill_inputs(struct expression *merge, struct location location) {
    FOR_EACH (from, merge->run->predecessors)
        merge->inputs[from_at] = contents(&from->state->after, location);
}

static struct expression *place_merge(struct flow *flow, struct location location) {
    size_t count = flow->run->predecessors.count;
    struct expression *merge = NEW(struct expression);
    *merge = (struct expression){.kind = EXPRESSION_MERGE, .run = flow->run};
    if (spend(flow->function->place, count)) {
        merge->inputs = NEW_ARRAY(const struct expression *, count);
        fill_inputs(merge, location);
    }
    set(&flow->machine, location, merge->inputs ? merge : NULL);
    return merge;
}

static void merge_location(struct flow *flow, struct location location) {
    const struct expression *value = contents(&flow->machine, location);
    if (!is_merge_at(value, flow->run) && !agree(&flow->machine, flow->other, location))
        place_merge(flow, location);
}

static void merge_slot(void *context, int64_t offset, unsigned size) {
    struct flow *flow = context;
    if (spend(flow->function->place, 1))
        merge_location(flow, (struct location){offset, true, size});
}

static const struct guard *common_guard(const struct guard *a, const struct guard *b) {
    while (a && b && a != b) {
        if (a->depth >= b->depth)
            a = a->outer;
        else
            b = b->outer;
    }
    return a == b ? a : NULL;
}

// Sets the machine to what holds at the top of the run. Returns false if nothing leads there.
static bool merge_predecessors(struct flow *flow) {
    struct run *run = flow->run;
    bool is_reached = false;
    FOR_EACH (from, run->predecessors) {
        if (loops_back(from, run) || !from->is_live)
            continue;
        const struct guard *guard = guard_of_edge(from, run);
        run->guard = is_reached ? common_guard(run->guard, guard) : guard;
        flow->other = &from->state->after;
        if (!is_reached)
            flow->machine = *flow->other;
        is_reached = true;
        for (int64_t number = 0; number <= REGISTER_FLAGS; number++)
            merge_location(flow, register_location(number));
        visit_changed_slots(flow->machine.slots, flow->other->slots, merge_slot, flow);
        visit_changed_slots(flow->other->slots, flow->machine.slots, merge_slot, flow);
    }
    return is_reached;
}

static void enter_loop(struct flow *flow) {
    const struct instruction_set *instructions = flow->function->place.unit->instructions;
    struct run_state *state = flow->run->state;
    FOR_EACH_ITEM (changed, state->merges)
        changed->merge = place_merge(flow, changed->location);
    for (unsigned number = 0; !flow->is_hopeful && number < REGISTER_COUNT; number++) {
        flow->machine.slots = NULL;
        if (number != instructions->stack_pointer && number != instructions->frame_pointer)
            flow->machine.registers[number] = NULL;
    }
    if (!state->before)
        state->before = NEW(struct machine);
    *state->before = flow->machine;
}

static void check_location(struct flow *flow, struct location location) {
    struct run_state *state = flow->run->state;
    const struct expression *value = contents(state->before, location);
    if (!value || agree(state->before, flow->other, location))
        return;
    FOR_EACH (changed, state->merges)
        if (changed.location.number == location.number &&
            changed.location.is_slot == location.is_slot)
            return;
    APPEND(state->merges, {.location = location});
    flow->has_found_more = true;
}

static void check_slot(void *context, int64_t offset, unsigned size) {
    struct flow *flow = context;
    if (spend(flow->function->place, 1 + flow->run->state->merges.count))
        check_location(flow, (struct location){offset, true, size});
}

// Gives a loop's merges the values that come round, and looks for more that it changes.
static void close_loop(struct flow *flow) {
    struct run_state *state = flow->run->state;
    FOR_EACH (changed, state->merges)
        if (changed.merge && changed.merge->inputs)
            fill_inputs(changed.merge, changed.location);
    FOR_EACH (from, flow->run->predecessors) {
        if (!loops_back(from, flow->run) || !from->is_live)
            continue;
        flow->other = &from->state->after;
        for (int64_t number = 0; number <= REGISTER_FLAGS; number++)
            check_location(flow, register_location(number));
        visit_changed_slots(state->before->slots, flow->other->slots, check_slot, flow);
    }
}

static struct machine entry_machine(const struct instruction_set *instructions) {
    struct machine machine = {0};
    for (unsigned number = 0; number < GENERAL_REGISTERS; number++)
        machine.registers[number] = make_leaf(EXPRESSION_ENTRY, number);
    machine.registers[instructions->stack_pointer] = make_leaf(EXPRESSION_STACK, 0);
    return machine;
}

static void run_round(struct flow *flow, struct graph graph, operation_vector operations) {
    struct function *function = flow->function;
    function->calls.count = function->stores.count = 0;
    FOR_EACH (run, graph.runs) {
        flow->run = run;
        bool is_reached = merge_predecessors(flow);
        if (run_at == 0)
            flow->machine = entry_machine(function->place.unit->instructions);
        else if (!is_reached)
            flow->machine = (struct machine){0};
        if (run->is_loop_head)
            enter_loop(flow);
        // What follows a call that never returns is looked at, but adds nothing to other runs.
        run->is_live = is_reached || !run->predecessors.count || run->is_loop_head;
        bool has_work = spend(function->place, 1 + run->end - run->first);
        for (size_t i = run->first; has_work && i < run->end; i++)
            run->is_live &= perform(function, run, &flow->machine, &operations.items[i]);
        run->state->after = flow->machine;
    }
    FOR_EACH (run, graph.runs) {
        flow->run = run;
        if (run->is_loop_head)
            close_loop(flow);
    }
}

struct function *function_at(struct code_place start) {
    struct function *function = table_get_number(&start.unit->functions, start.address);
    if (function)
        return function;
    function = *table_place_number(&start.unit->functions, start.address) = NEW(struct function);
    function->place = start;
    operation_vector operations = list_function(start);
    struct graph graph = cut_into_runs(operations);
    FOR_EACH (run, graph.runs)
        run->state = NEW(struct run_state);
    struct flow flow = {.function = function, .has_found_more = true};
    for (unsigned round = 0; flow.has_found_more && round <= HOPEFUL_ROUNDS; round++) {
        flow.has_found_more = false;
        flow.is_hopeful = round < HOPEFUL_ROUNDS;
        run_round(&flow, graph, operations);
    }
    if (graph.exit->state)
        function->result = graph.exit->state->after.registers[start.unit->instructions->result];
    return function;
}
