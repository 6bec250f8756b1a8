#include "tool/code/callers.h"

#include "tool/code/hierarchy.h"
#include "tool/code/known_calls.h"
#include "tool/code/listing.h"
#include "tool/code/references.h"
#include "tool/support/text.h"

static struct code_place place_of(const struct implementation *method) {
    return method ? method->code : (struct code_place){0};
}

static const struct implementation *super_method(const struct call *call) {
    struct scope *scope = call->function->place.unit->scope;
    const struct implementation *sender = method_at(call->function->place);
    const struct class_def *def = sender ? class_named(scope, sender->class_name) : NULL;
    return def ? find_implementation(scope, def->superclass.name, sender->side, call->selector)
               : NULL;
}

static bool is_known_receiver(struct meaning receiver) {
    return (receiver.kind == MEANS_CLASS || receiver.kind == MEANS_INSTANCE) && receiver.class_name;
}

// Whether a message that does not find the method by the classes that are here might still reach
// it: through a class of the system's, or a subclass.
static bool might_reach(struct meaning receiver, const struct implementation *method) {
    struct scope *scope = method->code.unit->scope;
    if (!is_known_receiver(receiver))
        return true;
    if ((receiver.kind == MEANS_CLASS) != (method->side == SIDE_CLASS))
        return false;
    if (class_named(scope, method->class_name))
        return has_subclass(scope, receiver.class_name) &&
               class_named(scope, receiver.class_name) &&
               inherits_from(scope, method->class_name, receiver.class_name);
    return !inherits_from(scope, receiver.class_name, "NSObject");
}

static const struct implementation *exact_method(struct meaning receiver, const struct call *call) {
    if (!is_known_receiver(receiver))
        return NULL;
    return find_implementation(call->function->place.unit->scope, receiver.class_name,
                               receiver.kind == MEANS_CLASS ? SIDE_CLASS : SIDE_INSTANCE,
                               call->selector);
}

static struct meaning receiver_of(struct inquiry *inquiry, struct frame *frame,
                                  const struct call *call) {
    enum manner manner = inquiry->manner;
    if (manner == MANNER_ASK)
        inquiry->manner = MANNER_AGREE;
    struct meaning receiver = as_object(evaluate_argument(inquiry, frame, call, 0));
    inquiry->manner = manner;
    return receiver;
}

static const struct implementation *find_method(struct inquiry *inquiry, struct frame *frame,
                                                const struct call *call) {
    struct scope *scope = call->function->place.unit->scope;
    implementation_vector all = implementations_of(scope, call->selector);
    if (!all.count)
        return NULL;
    if (call->is_to_super)
        return super_method(call);
    struct meaning receiver = receiver_of(inquiry, frame, call);
    const struct implementation *method = exact_method(receiver, call);
    if (method)
        return method;
    // A selector that only one class here has is that class's, unless the system's have it too.
    if (all.count > 1 || !might_reach(receiver, all.items[0]) ||
        is_system_selector(scope, call->selector))
        return NULL;
    return all.items[0];
}

struct code_place find_callee(struct inquiry *inquiry, struct frame *frame,
                              const struct call *call) {
    if (call->is_message)
        return place_of(call->selector ? find_method(inquiry, frame, call) : NULL);
    struct meaning callee = evaluate(inquiry, frame, call->callee);
    struct code_place place = {callee.unit, callee.number};
    return callee.kind == MEANS_ADDRESS && is_code(place) ? place : (struct code_place){0};
}

struct code_place handed_code(const struct call *call, unsigned index) {
    struct unit *unit = call->function->place.unit;
    const struct expression *argument = argument_of(call, index), *code = argument;
    if (argument && argument->kind == EXPRESSION_SYMBOL) {
        struct code_place place = find_export(unit->scope, argument->text);
        return place.unit && is_code(place) ? place : (struct code_place){0};
    }
    if (argument && argument->kind == EXPRESSION_STACK) {
        const struct slot *slot =
            slot_at(call->slots, (int64_t)(argument->number + BLOCK_CODE_OFFSET));
        code = slot ? slot->value : NULL;
    } else if (argument && argument->kind == EXPRESSION_ADDRESS &&
               is_block_literal(unit, argument->number)) {
        code = make_constant(pointer_at(unit, argument->number + BLOCK_CODE_OFFSET));
    }
    struct code_place place = {unit, code ? code->number : 0};
    return code && code->kind == EXPRESSION_ADDRESS && is_code(place) ? place
                                                                      : (struct code_place){0};
}

static bool calls(const struct call *call, struct code_place callee) {
    struct frame *frame = NEW(struct frame);
    frame->function = call->function;
    struct inquiry inquiry = brief_inquiry(call->is_message ? MANNER_AGREE : MANNER_QUICK);
    if (!call->is_message || call->is_to_super)
        return same_place(find_callee(&inquiry, frame, call), callee);
    const struct implementation *method = method_at(callee);
    if (!method || !same(method->selector, call->selector))
        return false;
    struct meaning receiver = receiver_of(&inquiry, frame, call);
    const struct implementation *exact = exact_method(receiver, call);
    return exact ? same_place(exact->code, callee) : might_reach(receiver, method);
}

static struct caller handing(const struct call *call, unsigned index) {
    struct caller caller = {.call = call, .is_handed = true};
    if (call->name && (ends_with(call->name, "_f") || same(call->name, "swift_once")))
        caller.handed[0] = argument_of(call, ends_with(call->name, "_f") ? index - 1 : index + 1);
    else if (argument_of(call, index)->kind == EXPRESSION_STACK)
        caller.handed[0] = argument_of(call, index);
    bool is_of_pairs = same(call->selector, "enumerateKeysAndObjectsUsingBlock:");
    if (is_of_pairs || same(call->selector, "enumerateObjectsUsingBlock:"))
        caller.handed[1] = make_expression(
            (struct expression){.kind = EXPRESSION_ITEM, .a = argument_of(call, 0)});
    if (is_of_pairs)
        caller.handed[2] = make_expression(
            (struct expression){.kind = EXPRESSION_ITEM_VALUE, .a = argument_of(call, 0)});
    return caller;
}

// A block that is not called where it is written is taken at the first call that hands it over.
static void add_calls_in(const struct function *user, struct code_place callee,
                         struct callers *callers) {
    size_t count = callers->list.count;
    FOR_EACH (call, user->calls)
        if (spend(user->place, 1) && calls(call, callee))
            APPEND(callers->list, {.call = call});
    FOR_EACH (call, user->calls)
        for (unsigned i = 0; callers->list.count == count && i < call->argument_count; i++)
            if (same_place(handed_code(call, i), callee))
                APPEND(callers->list, handing(call, i));
}

const struct callers *callers_of(struct function *function) {
    if (function->callers)
        return function->callers;
    struct callers *callers = function->callers = NEW(struct callers);
    place_vector users = {0};
    add_users_anywhere(function->place, &users);
    const struct implementation *method = method_at(function->place);
    if (method && !is_one_of(method->selector, "load initialize"))
        add_users_of_selector(function->place.unit->scope, method->selector, &users);
    users = distinct_places(users);
    FOR_EACH (user, users)
        add_calls_in(function_at(user), function->place, callers);
    return callers;
}

bool is_absorbed(struct function *function) {
    const struct fragment *fragment = fragment_at(function->place);
    if (!fragment->operations.count || method_at(function->place))
        return false;
    // Looking for its callers lists them, and so copies it.
    return !callers_of(function)->list.count && fragment->is_copied;
}

struct function *enclosing_function(struct function *function) {
    enum { MOST_USERS_OF_A_BLOCK = 4 }; // A function with more is not worth decoding them all for.
    for (unsigned depth = 0; depth < MAX_CALL_DEPTH && !method_at(function->place); depth++) {
        place_vector users = {0};
        add_users_of_address(function->place, &users);
        struct function *writer = NULL;
        if (distinct_places(users).count > MOST_USERS_OF_A_BLOCK)
            return function;
        const struct callers *callers = callers_of(function);
        FOR_EACH (caller, callers->list) {
            if (is_absorbed(caller.call->function))
                continue;
            if (!caller.is_handed || (writer && writer != caller.call->function))
                return function;
            writer = caller.call->function;
        }
        if (!writer)
            return function;
        function = writer;
    }
    return function;
}
