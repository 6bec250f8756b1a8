#include "tool/code/listing.h"

#include "tool/support/by_address.h"

enum { MAX_FRAGMENT_NESTING = 4, STEPS_TO_DECODE = 4 };

static bool find_patch(const void *owner, uint64_t address, size_t size, struct code_patch *patch) {
    const struct unit *unit = owner;
    const struct code_relocation *found =
        view_relocation_in(unit->view, (struct span){address, size});
    if (!found)
        return false;
    *patch = (struct code_patch){.is_through_slot = found->is_through_got};
    if (found->kind == RELOCATION_OTHER)
        return true;
    // A relative field counts from the end of its instruction, which an immediate may follow it to.
    uint64_t beyond = found->kind == RELOCATION_RELATIVE ? address + size - found->address - 4 : 0;
    patch->target = address_operand(found->target.address + beyond);
    if (found->target.symbol)
        patch->target = (struct operand){.kind = OPERAND_SYMBOL, .symbol = found->target.symbol};
    return true;
}

static struct decoding begin_decoding(struct code_place start, uint64_t size,
                                      operation_vector *operations) {
    struct bytes bytes = view_probe(start.unit->view, start.address);
    return (struct decoding){.bytes = bytes.data,
                             .size = bytes.size < size ? bytes.size : size,
                             .address = start.address,
                             .operations = operations,
                             .find_patch =
                                 start.unit->view->kind == IMAGE_OBJECT ? find_patch : NULL,
                             .owner = start.unit};
}

static bool is_register(struct operand operand, unsigned number) {
    return operand.kind == OPERAND_REGISTER && operand.number == number;
}

// A function that saves the frame pointer, or that calls where a call moves the stack, is a real
// one.
static bool spoils_fragment(const struct instruction_set *set, const struct operation *operation) {
    return operation->kind == OPERATION_BRANCH || operation->kind == OPERATION_STOP ||
           (operation->kind == OPERATION_CALL && set->return_address_size) ||
           (operation->kind == OPERATION_STORE && is_register(operation->b, set->frame_pointer));
}

// A jump that stays within its function, or one through a table of offsets, is a kind of branch.
static bool stays_within(operation_vector operations, size_t jump, struct span function) {
    struct operand to = operations.items[jump].a;
    if (to.kind == OPERAND_ADDRESS)
        return to.number - function.address < function.size;
    for (size_t i = jump; to.kind == OPERAND_REGISTER && i-- > 0 && jump - i < 5;) {
        const struct operation *before = &operations.items[i];
        if (before->kind == OPERATION_LOAD && is_register(to, before->target))
            return false;
        if (before->kind == OPERATION_COMPUTE && before->arithmetic == ADD &&
            before->b.kind == OPERAND_REGISTER && before->target != REGISTER_ADDRESS)
            return true;
    }
    return false;
}

static struct fragment decode_fragment(struct code_place place) {
    const struct instruction_set *set = place.unit->instructions;
    operation_vector scratch = {0};
    struct decoding decoding = begin_decoding(place, MAX_FRAGMENT_SIZE, &scratch);
    for (size_t seen = 0; decoding.size && spend(place, STEPS_TO_DECODE);) {
        set->decode(&decoding);
        for (; seen < scratch.count; seen++) {
            const struct operation *operation = &scratch.items[seen];
            if (spoils_fragment(set, operation))
                return (struct fragment){0};
            if (operation->kind != OPERATION_JUMP && operation->kind != OPERATION_RETURN)
                continue;
            if (operation->kind == OPERATION_JUMP &&
                stays_within(scratch, seen, function_around(place)))
                return (struct fragment){0};
            return (struct fragment){.operations = scratch,
                                     .size = decoding.address - place.address};
        }
    }
    return (struct fragment){0};
}

struct fragment *fragment_at(struct code_place place) {
    struct fragment *fragment = table_get_number(&place.unit->fragments, place.address);
    if (fragment)
        return fragment;
    fragment = NEW(struct fragment);
    if (is_code(place) && !runtime_function_at(place.unit->image, place.address))
        *fragment = decode_fragment(place);
    return *table_place_number(&place.unit->fragments, place.address) = fragment;
}

struct lister {
    struct unit *unit;
    operation_vector *listing;
    uint64_t address; // Of the instruction that is being listed.
};

static void list(struct lister *lister, struct operation operation) {
    operation.address = lister->address;
    APPEND(*lister->listing, operation);
}

// Pushes or pops the return address, where a call does.
static void move_stack(struct lister *lister, enum arithmetic direction) {
    const struct instruction_set *set = lister->unit->instructions;
    if (set->return_address_size)
        list(lister, (struct operation){.kind = OPERATION_COMPUTE,
                                        .target = set->stack_pointer,
                                        .a = register_operand(set->stack_pointer),
                                        .arithmetic = direction,
                                        .b = number_operand(set->return_address_size),
                                        .size = 8});
}

static void list_call(struct lister *lister, struct operand callee, unsigned nesting) {
    struct fragment *fragment = NULL;
    if (callee.kind == OPERAND_ADDRESS && nesting < MAX_FRAGMENT_NESTING)
        fragment = fragment_at((struct code_place){lister->unit, callee.number});
    if (!fragment || !fragment->operations.count ||
        !spend((struct code_place){lister->unit, callee.number}, fragment->operations.count)) {
        list(lister, (struct operation){.kind = OPERATION_CALL, .a = callee});
        return;
    }
    fragment->is_copied = true;
    move_stack(lister, SUBTRACT);
    FOR_EACH (operation, fragment->operations) {
        if (operation.kind == OPERATION_JUMP || operation.kind == OPERATION_RETURN)
            move_stack(lister, ADD);
        if (operation.kind == OPERATION_JUMP || operation.kind == OPERATION_CALL)
            list_call(lister, operation.a, nesting + 1);
        else if (operation.kind != OPERATION_RETURN)
            list(lister, operation);
    }
}

static void list_tail_call(struct lister *lister, struct operation operation, uint64_t next) {
    if (operation.kind == OPERATION_BRANCH)
        list(lister, (struct operation){.kind = OPERATION_BRANCH,
                                        .a = address_operand(next),
                                        .tested = operation.tested,
                                        .relation = negated(operation.relation)});
    move_stack(lister, ADD);
    list_call(lister, operation.a, 0);
    list(lister, (struct operation){.kind = OPERATION_RETURN});
}

// How many bytes of data stand at the address, in place of instructions.
static uint64_t data_at(struct unit *unit, uint64_t address) {
    span_vector data = view_data_in_code(unit->view);
    size_t before = COUNT_UP_TO(data, address);
    if (!before || address - data.items[before - 1].address >= data.items[before - 1].size)
        return 0;
    return data.items[before - 1].address + data.items[before - 1].size - address;
}

operation_vector list_function(struct code_place start) {
    struct scope *scope = start.unit->scope;
    struct span around = function_around(start);
    struct span extent = {start.address, around.address + around.size - start.address};
    if (extent.size > MAX_FUNCTION_SIZE) {
        note_limit(start, LIMIT_FUNCTION_SIZE);
        extent.size = MAX_FUNCTION_SIZE;
    }
    scope->decoded.count = scope->listing.count = 0;
    struct decoding decoding = begin_decoding(start, extent.size, &scope->decoded);
    struct lister lister = {.unit = start.unit, .listing = &scope->listing};
    while (decoding.size && spend(start, STEPS_TO_DECODE)) {
        uint64_t data = data_at(start.unit, decoding.address);
        if (data) {
            skip_bytes(&decoding, data);
            continue;
        }
        lister.address = decoding.address;
        size_t first = scope->decoded.count;
        start.unit->instructions->decode(&decoding);
        for (size_t i = first; i < scope->decoded.count; i++) {
            struct operation operation = scope->decoded.items[i];
            if (operation.kind == OPERATION_CALL)
                list_call(&lister, operation.a, 0);
            else if ((operation.kind == OPERATION_JUMP || operation.kind == OPERATION_BRANCH) &&
                     !stays_within(scope->decoded, i, extent))
                list_tail_call(&lister, operation, decoding.address);
            else
                list(&lister, operation);
        }
    }
    lister.address = extent.address + extent.size;
    list(&lister, (struct operation){.kind = OPERATION_STOP});
    return scope->listing;
}
