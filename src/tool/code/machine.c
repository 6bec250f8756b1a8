#include "tool/code/machine.h"

#include "tool/support/text.h"

#include <stdlib.h>

enum { REACH_OF_A_POINTER = 64, ENUMERATION_ITEMS_OFFSET = 8 };
// The box of a __block variable. For an object, two helper functions come before the value.
enum { BOX_SELF = 8, BOX_FLAGS = 16, BOX_VALUE = 24, BOX_OBJECT = 40, BOX_HAS_HELPERS = 1 << 25 };

#define ONLY_COUNTS                                                                           \
    "objc_retain objc_release objc_autorelease objc_retainAutorelease "                       \
    "objc_retainAutoreleasedReturnValue objc_claimAutoreleasedReturnValue "                   \
    "objc_unsafeClaimAutoreleasedReturnValue objc_autoreleaseReturnValue "                    \
    "objc_retainAutoreleaseReturnValue swift_retain swift_release swift_unknownObjectRetain " \
    "swift_unknownObjectRelease swift_bridgeObjectRetain swift_bridgeObjectRelease CFRetain " \
    "swift_getObjCClassMetadata swift_getObjCClassFromMetadata"
#define RETURNS_ITS_ARGUMENT \
    "objc_retainBlock _Block_copy objc_opt_self swift_getInitializedObjCClass"
#define NEVER_RETURNS                                                                    \
    "abort exit _exit __stack_chk_fail __assert_rtn __assert_fail objc_exception_throw " \
    "objc_exception_rethrow objc_terminate _Unwind_Resume __cxa_throw __cxa_rethrow"

const struct expression *argument_of(const struct call *call, unsigned index) {
    const struct instruction_set *set = call->function->place.unit->instructions;
    return index < set->argument_count ? call->registers[set->arguments[index]] : NULL;
}

static const struct expression *value_of(const struct machine *machine, struct operand operand) {
    return operand.kind == OPERAND_REGISTER ? machine->registers[operand.number]
                                            : make_constant(operand);
}

static bool is_on_stack(const struct expression *address) {
    return address && address->kind == EXPRESSION_STACK;
}

static void store(struct function *function, struct machine *machine,
                  const struct expression *address, const struct expression *value, unsigned size) {
    if (is_on_stack(address))
        machine->slots =
            with_slot(machine->slots, (int64_t)address->number, (struct slot){value, size});
    else if (address)
        APPEND(function->stores, {address, value, size});
}

static bool may_box_an_object(const struct machine *machine, int64_t start) {
    const struct slot *self = slot_at(machine->slots, start + BOX_SELF),
                      *flags = slot_at(machine->slots, start + BOX_FLAGS);
    if (!self || !is_on_stack(self->value) || (int64_t)self->value->number != start)
        return false;
    return !flags || flags->value->kind != EXPRESSION_NUMBER ||
           flags->value->number & BOX_HAS_HELPERS;
}

// A callee that gets an address on the stack may write there. How far is unknown: its first word is
// forgotten, and the plain numbers near it can no longer settle a branch. A __block variable is one
// pointer further, and is forgotten too.
static void doubt_near(struct machine *machine, int64_t start, bool is_direct) {
    int64_t written = is_direct ? start : start + BOX_VALUE;
    int64_t object = !is_direct && may_box_an_object(machine, start) ? start + BOX_OBJECT : written;
    for (int64_t offset = start; offset < start + REACH_OF_A_POINTER; offset++) {
        const struct slot *slot = slot_at(machine->slots, offset);
        if (!slot)
            continue;
        struct slot doubted = {NULL, slot->size};
        bool is_written = offset == written || offset == object;
        if (!is_written && is_direct && is_on_stack(slot->value))
            doubt_near(machine, (int64_t)slot->value->number, false);
        if (!is_written && slot->value->kind != EXPRESSION_NUMBER)
            continue;
        if (!is_written)
            doubted.value =
                make_expression((struct expression){.kind = EXPRESSION_DOUBTED, .a = slot->value});
        machine->slots = with_slot(machine->slots, offset, doubted);
    }
}

static const char *name_of(struct unit *unit, const struct expression *callee) {
    const char *name = NULL;
    if (callee && callee->kind == EXPRESSION_ADDRESS)
        name = runtime_function_at(unit->image, callee->number);
    else if (callee && callee->kind == EXPRESSION_SYMBOL)
        name = callee->text;
    return name && after(name, "quince_objc_") ? after(name, "quince_") : name;
}

static void note_message(struct call *call) {
    struct unit *unit = call->function->place.unit;
    const struct expression **selector = &call->registers[unit->instructions->arguments[1]];
    call->is_message = true;
    call->is_to_super = after(call->name, "objc_msgSendSuper");
    if (after(call->name, SEND_STUB_PREFIX)) {
        call->selector = after(call->name, SEND_STUB_PREFIX);
        *selector = make_expression(
            (struct expression){.kind = EXPRESSION_SELECTOR, .text = call->selector});
    } else if (*selector && (*selector)->kind == EXPRESSION_ADDRESS) {
        call->selector = view_probe_string(unit->view, (*selector)->number);
    }
    if (!call->selector)
        return;
    unsigned count = 2;
    for (const char *colon = call->selector; (colon = strchr(colon, ':')); colon++)
        count++;
    if (count < call->argument_count)
        call->argument_count = count;
}

static const struct expression *record_call(struct machine *machine, struct call draft) {
    const struct instruction_set *set = draft.function->place.unit->instructions;
    struct call *call = NEW(struct call);
    *call = draft;
    memcpy(call->registers, machine->registers, sizeof call->registers);
    call->slots = machine->slots;
    call->argument_count = set->argument_count;
    APPEND(call->function->calls, call);
    if (call->name && after(call->name, "objc_msgSend") && !ends_with(call->name, "_stret"))
        note_message(call);
    if (call->name && is_one_of(call->name, RETURNS_ITS_ARGUMENT))
        return argument_of(call, 0);

    for (unsigned i = call->is_to_super; i < call->argument_count; i++)
        if (is_on_stack(argument_of(call, i)))
            doubt_near(machine, (int64_t)argument_of(call, i)->number, true);
    if (same(call->selector, "countByEnumeratingWithState:objects:count:"))
        store(call->function, machine,
              make_computed(argument_of(call, 2), ADD,
                            make_leaf(EXPRESSION_NUMBER, ENUMERATION_ITEMS_OFFSET), 8),
              make_expression(
                  (struct expression){.kind = EXPRESSION_ITEMS, .a = argument_of(call, 0)}),
              8);
    return make_expression((struct expression){.kind = EXPRESSION_RESULT, .call = call});
}

static bool perform_call(struct machine *machine, struct call call) {
    const struct instruction_set *set = call.function->place.unit->instructions;
    const struct expression **registers = machine->registers;
    const struct expression *result = registers[set->arguments[0]];
    const char *name = call.name ? call.name : "";
    if (ends_with(name, "chkstk_darwin"))
        return true;
    if (after(name, "objc_retain_x"))
        result = registers[strtoul(after(name, "objc_retain_x"), NULL, 10) % GENERAL_REGISTERS];
    else if (same(name, "objc_storeStrong"))
        store(call.function, machine, result, registers[set->arguments[1]], 8);
    else if (!is_one_of(name, ONLY_COUNTS) && !after(name, "objc_release_x"))
        result = record_call(machine, call);
    for (unsigned number = 0; number < REGISTER_COUNT; number++)
        if (number >= GENERAL_REGISTERS || !(set->preserved >> number & 1))
            registers[number] = NULL;
    registers[set->result] = result;
    return !is_one_of(name, NEVER_RETURNS);
}

bool perform(struct function *function, struct run *run, struct machine *machine,
             const struct operation *operation) {
    struct unit *unit = function->place.unit;
    const struct expression *a = value_of(machine, operation->a),
                            *b = value_of(machine, operation->b),
                            *tested = machine->registers[operation->tested],
                            **target = &machine->registers[operation->target];
    unsigned size = operation->size;
    switch (operation->kind) {
    case OPERATION_SET:
        *target = make_narrow(a, size);
        return true;
    case OPERATION_COMPUTE:
        *target = make_computed(a, operation->arithmetic, b, size);
        return true;
    case OPERATION_LOAD:
        *target = make_load(unit, machine->slots, a, size);
        return true;
    case OPERATION_STORE:
        store(function, machine, a, b, size);
        return true;
    case OPERATION_COMPARE:
        *target = a && b ? make_expression((struct expression){
                               .kind = EXPRESSION_COMPARE, .a = a, .b = b, .size = size})
                         : NULL;
        return true;
    case OPERATION_SELECT:
        *target = make_expression((struct expression){.kind = EXPRESSION_SELECT,
                                                      .a = make_narrow(a, size),
                                                      .b = make_narrow(b, size),
                                                      .tested = tested,
                                                      .relation = operation->relation});
        return true;
    case OPERATION_CALL:
        return perform_call(machine, (struct call){.function = function,
                                                   .address = operation->address,
                                                   .guard = run->guard,
                                                   .callee = a,
                                                   .name = name_of(unit, a)});
    case OPERATION_BRANCH:
        run->tested = tested;
        run->relation = operation->relation;
        return true;
    default:
        return operation->kind != OPERATION_STOP;
    }
}
