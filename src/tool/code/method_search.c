#include "tool/code/method_search.h"

#include "tool/code/known_calls.h"
#include "tool/support/text.h"

enum { MAX_WRAPPINGS = 6 };

static const struct call *call_of(const struct expression *value) {
    return value && value->kind == EXPRESSION_RESULT ? value->call : NULL;
}

static const struct call *list_under(const struct expression *address, unsigned depth) {
    if (!address || depth == MAX_WRAPPINGS)
        return NULL;
    if (address->kind == EXPRESSION_COMPUTE)
        return list_under(address->a, depth + 1);
    if (address->kind == EXPRESSION_MERGE && address->run->is_loop_head)
        return list_under(address->inputs[0], depth + 1);
    const struct call *call = call_of(address);
    return call && same(call->name, "class_copyMethodList") ? call : NULL;
}

const struct call *method_list_of(const struct expression *load) {
    return load && load->kind == EXPRESSION_LOAD ? list_under(load->a, 0) : NULL;
}

// Whether it is the name of an entry of the list, as a selector or as text.
static bool is_entry_name(const struct expression *value, const struct call *list) {
    const struct call *call = call_of(value);
    if (call && call->name && is_one_of(call->name, "sel_getName NSStringFromSelector"))
        call = call_of(argument_of(call, 0));
    return call && same(call->name, "method_getName") &&
           method_list_of(argument_of(call, 0)) == list;
}

// Sets `sides` to the two values that the guard finds equal.
static bool finds_equal(const struct guard *guard, const struct expression *sides[2]) {
    const struct expression *tested = guard->tested;
    if (tested->kind != EXPRESSION_COMPARE || guard->relation > UNEQUAL)
        return false;
    sides[0] = tested->a;
    sides[1] = tested->b;
    if (tested->b->kind != EXPRESSION_NUMBER || tested->b->number != 0)
        return guard->relation == EQUAL;
    const struct expression *answer = tested->a;
    while (answer->kind == EXPRESSION_COMPUTE && answer->arithmetic != XOR)
        answer = answer->a;
    const struct call *call = call_of(answer);
    if (!call)
        return false;
    sides[0] = argument_of(call, 0);
    sides[1] = argument_of(call, call->is_message ? 2 : 1);
    if (same(call->name, "strcmp"))
        return guard->relation == EQUAL;
    return guard->relation == UNEQUAL &&
           (same(call->name, "sel_isEqual") || same(call->selector, "isEqualToString:"));
}

static struct meaning name_found_equal(struct inquiry *inquiry, struct frame *frame,
                                       const struct call *list) {
    for (const struct assumption *assumed = inquiry->assumed; assumed; assumed = assumed->earlier) {
        const struct guard *guard = assumed->frame == frame ? assumed->guard : NULL;
        for (; guard && guard != list->guard; guard = guard->outer) {
            const struct expression *sides[2];
            if (!spend(frame->function->place, 1) || !finds_equal(guard, sides))
                continue;
            for (int side = 0; side < 2; side++) {
                if (!is_entry_name(sides[side], list))
                    continue;
                struct meaning name = evaluate(inquiry, frame, sides[!side]);
                bool is_object = same(call_of(sides[side])->name, "NSStringFromSelector");
                return is_object ? as_string_object(name) : name;
            }
        }
    }
    return UNKNOWN_MEANING;
}

struct meaning listed_method(struct inquiry *inquiry, struct frame *frame,
                             const struct call *list) {
    struct meaning name = name_found_equal(inquiry, frame, list);
    return method_meaning(evaluate_argument(inquiry, frame, list, 0), name, false);
}
