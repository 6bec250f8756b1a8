#include "tool/code/reach.h"

#include "tool/code/callers.h"
#include "tool/code/hierarchy.h"
#include "tool/code/known_calls.h"
#include "tool/support/text.h"

enum { MAX_HANDING_DEPTH = 4, FIRST_CAPTURE = 32, CAPTURES_SEARCHED = 16 };

#define RUNS_AT_ONCE                                                                        \
    "dispatch_once dispatch_once_f swift_once pthread_once dispatch_sync dispatch_sync_f "  \
    "dispatch_barrier_sync dispatch_barrier_sync_f dispatch_async_and_wait dispatch_apply " \
    "performBlockAndWait: performWithoutAnimation:"
#define MESSAGES_ITS_CLASS                                                       \
    "objc_alloc objc_alloc_init objc_allocWithZone objc_opt_new objc_opt_class " \
    "objc_opt_self objc_opt_respondsToSelector swift_getInitializedObjCClass"

static struct code_place callee_of(const struct call *call) {
    struct frame *frame = NEW(struct frame);
    frame->function = call->function;
    struct inquiry inquiry = brief_inquiry(MANNER_AGREE);
    return find_callee(&inquiry, frame, call);
}

static bool is_entry(const struct expression *value, unsigned number) {
    return value && value->kind == EXPRESSION_ENTRY && value->number == number;
}

// Whether `callee` is the register's value, or the code of the block that it points at.
static bool is_code_of(const struct expression *callee, unsigned number) {
    if (callee && callee->kind == EXPRESSION_LOAD && callee->a->kind == EXPRESSION_COMPUTE)
        callee = callee->a->a;
    return is_entry(callee, number);
}

static bool captures(const struct call *call, const struct expression *block, unsigned number) {
    for (int i = 0; block && block->kind == EXPRESSION_STACK && i < CAPTURES_SEARCHED; i++) {
        const struct slot *slot =
            slot_at(call->slots, (int64_t)block->number + FIRST_CAPTURE + 8 * i);
        if (slot && is_entry(slot->value, number))
            return true;
    }
    return false;
}

static bool runs_argument(const struct call *call, unsigned index, unsigned depth) {
    const char *name = call->is_message ? call->selector : call->name;
    if (name && (is_one_of(name, RUNS_AT_ONCE) || after(name, "enumerate")))
        return true;
    struct code_place callee = depth < MAX_HANDING_DEPTH ? callee_of(call) : (struct code_place){0};
    if (!callee.unit)
        return false;
    unsigned number = callee.unit->instructions->arguments[index];
    const struct function *function = function_at(callee);
    FOR_EACH (inner, function->calls) {
        if (is_code_of(inner->callee, number))
            return true;
        for (unsigned i = 0; i < inner->argument_count && spend(callee, 1); i++) {
            const struct expression *argument = argument_of(inner, i);
            if ((is_entry(argument, number) || captures(inner, argument, number)) &&
                runs_argument(inner, i, depth + 1))
                return true;
        }
    }
    return false;
}

static void add_initializes(struct deeds *deeds, struct scope *scope, const char *class_name) {
    for (unsigned depth = 0; class_name && depth < MAX_CALL_DEPTH; depth++) {
        const struct implementation *method =
            find_implementation(scope, class_name, SIDE_CLASS, "initialize");
        if (!method)
            return;
        APPEND(deeds->callees, method->code);
        const struct class_def *def = class_named(scope, method->class_name);
        class_name = def ? def->superclass.name : NULL;
    }
}

static void add_call(struct deeds *deeds, const struct call *call) {
    struct frame *frame = NEW(struct frame);
    frame->function = call->function;
    if (call->is_message || (call->name && is_one_of(call->name, MESSAGES_ITS_CLASS))) {
        struct meaning receiver =
            as_object(evaluate_briefly(MANNER_QUICK, frame, argument_of(call, 0)));
        if (receiver.kind == MEANS_CLASS && receiver.class_name) {
            APPEND(deeds->classes, receiver.class_name);
            add_initializes(deeds, call->function->place.unit->scope, receiver.class_name);
        }
    }
    // These two stand for messages that the compiler has left out.
    if (call->name && is_one_of(call->name, "objc_alloc_init objc_opt_new")) {
        struct meaning cls = as_object(evaluate_briefly(MANNER_QUICK, frame, argument_of(call, 0)));
        const struct implementation *init =
            cls.kind == MEANS_CLASS ? find_implementation(call->function->place.unit->scope,
                                                          cls.class_name, SIDE_INSTANCE, "init")
                                    : NULL;
        if (init)
            APPEND(deeds->callees, init->code);
    }
    struct code_place callee = callee_of(call);
    const char *name = call->is_message ? call->selector : call->name;
    if (callee.unit)
        APPEND(deeds->callees, callee);
    else if (name)
        APPEND(deeds->outsiders, name);
    for (unsigned i = 0; i < call->argument_count; i++) {
        struct code_place handed = handed_code(call, i);
        if (handed.unit && runs_argument(call, i, 0))
            APPEND(deeds->callees, handed);
    }
}

const struct deeds *deeds_of(struct function *function) {
    if (!function->deeds) {
        function->deeds = NEW(struct deeds);
        FOR_EACH (call, function->calls)
            add_call(function->deeds, call);
    }
    return function->deeds;
}

bool was_reached(struct code_place place, const void *visitor) {
    const struct function *function = table_get_number(&place.unit->functions, place.address);
    return function && function->deeds && function->deeds->visitor == visitor;
}

function_vector reach_from(struct code_place start, const void *visitor, size_t walk) {
    function_vector reached = {0};
    place_vector waiting = {0};
    APPEND(waiting, start);
    while (waiting.count && spend(start, 1)) {
        struct function *function = function_at(waiting.items[--waiting.count]);
        const struct deeds *deeds = deeds_of(function);
        if (deeds->visitor == visitor)
            continue;
        function->deeds->visitor = visitor;
        function->deeds->walk = walk;
        function->deeds->order = reached.count;
        APPEND(reached, function);
        for (size_t i = deeds->callees.count; i-- > 0;)
            APPEND(waiting, deeds->callees.items[i]);
    }
    return reached;
}
