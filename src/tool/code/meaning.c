#include "tool/code/meaning.h"

#include "tool/code/callers.h"
#include "tool/code/collections.h"
#include "tool/code/fields.h"
#include "tool/code/hierarchy.h"
#include "tool/code/known_calls.h"
#include "tool/code/method_search.h"
#include "tool/code/references.h"
#include "tool/support/text.h"

enum { MAX_EXPRESSION_NESTING = 256, BRIEF_STEPS = 400, MAX_BRIEF_DEPTH = 3 };

static struct decision *decision_on(const struct frame *frame, const void *subject) {
    struct decision *decision = frame->decisions;
    while (decision && decision->subject != subject)
        decision = decision->next;
    return decision;
}

static struct meaning ask(struct inquiry *inquiry, struct question question) {
    if (inquiry->manner == MANNER_ASK && !inquiry->question.kind)
        inquiry->question = question;
    return UNKNOWN_MEANING;
}

// Gathers what several paths give. A null among pointers is a path on which nothing is done.
struct agreement {
    struct meaning meaning;
    bool has_meaning, has_null, differs;
};

static void add_view(struct agreement *agreement, struct meaning value) {
    const struct meaning *known = &agreement->meaning;
    if (is_null(value)) {
        agreement->has_null = true;
    } else if (!agreement->has_meaning) {
        agreement->meaning = value;
        agreement->has_meaning = true;
        agreement->differs = value.kind == MEANS_UNKNOWN;
    } else {
        agreement->differs |= value.kind != known->kind || value.number != known->number ||
                              value.unit != known->unit || value.frame != known->frame ||
                              value.is_meta != known->is_meta || !same(value.text, known->text) ||
                              !same(value.class_name, known->class_name);
        if (value.identity.frame != known->identity.frame ||
            value.identity.init != known->identity.init)
            agreement->meaning.identity = (struct identity){0};
    }
}

static struct meaning agreed(const struct agreement *agreement) {
    if (!agreement->has_meaning)
        return agreement->has_null ? number_meaning(0) : UNKNOWN_MEANING;
    if (agreement->differs || (agreement->has_null && agreement->meaning.kind == MEANS_NUMBER))
        return UNKNOWN_MEANING;
    return agreement->meaning;
}

static struct meaning meaning_of(struct unit *unit, struct operand constant) {
    if (constant.kind == OPERAND_NUMBER)
        return number_meaning(constant.number);
    if (constant.kind == OPERAND_ADDRESS)
        return (struct meaning){.kind = MEANS_ADDRESS, .unit = unit, .number = constant.number};
    if (constant.kind != OPERAND_SYMBOL)
        return UNKNOWN_MEANING;
    struct code_place place = find_export(unit->scope, constant.symbol);
    if (place.unit)
        return meaning_of(place.unit, address_operand(place.address));
    return (struct meaning){.kind = MEANS_SYMBOL, .text = constant.symbol};
}

static struct meaning seeing(struct meaning value, const struct slots *slots) {
    if (value.kind == MEANS_STACK && !value.slots)
        value.slots = slots;
    return value;
}

struct meaning evaluate_argument(struct inquiry *inquiry, struct frame *frame,
                                 const struct call *call, unsigned index) {
    return seeing(evaluate(inquiry, frame, argument_of(call, index)), call->slots);
}

struct meaning evaluate_selector(struct inquiry *inquiry, struct frame *frame,
                                 const struct call *call, unsigned index) {
    bool was_for_selector = inquiry->is_for_selector;
    inquiry->is_for_selector = true;
    struct meaning selector = evaluate_argument(inquiry, frame, call, index);
    inquiry->is_for_selector = was_for_selector;
    return selector;
}

// What `self` is when no caller says. Unknown if that depends on the caller.
static struct meaning usual_self(struct frame *frame, const struct implementation *method,
                                 bool is_last_resort) {
    struct scope *scope = method->code.unit->scope;
    bool is_here = class_named(scope, method->class_name);
    bool is_final = is_here && !has_subclass(scope, method->class_name);
    struct meaning self = {.kind = MEANS_CLASS, .class_name = method->class_name};
    if (method->side == SIDE_INSTANCE) {
        self.kind = MEANS_INSTANCE;
        self.is_or_kin = !is_final;
        self.identity.frame = frame;
        return is_here || is_last_resort ? self : UNKNOWN_MEANING;
    }
    bool is_sure = is_final || is_one_of(method->selector, "load initialize");
    bool is_for_any_class = same(method->class_name, "NSObject");
    return is_sure || (is_last_resort && !is_for_any_class) ? self : UNKNOWN_MEANING;
}

static struct meaning from_caller(struct inquiry *inquiry, struct frame *frame,
                                  const struct expression *input) {
    if (!frame->outer && !frame->is_outermost)
        return ask(inquiry, (struct question){.kind = ASK_CALLER, .frame = frame});
    if (!frame->outer)
        return UNKNOWN_MEANING;
    const struct instruction_set *set = frame->function->place.unit->instructions;
    const struct call *call = frame->caller.call;
    const struct expression *given = NULL;
    if (frame->caller.is_handed) {
        for (size_t i = 0; i < COUNT_OF(frame->caller.handed); i++)
            if (input->kind == EXPRESSION_ENTRY && input->number == set->arguments[i])
                given = frame->caller.handed[i];
    } else if (input->kind == EXPRESSION_ENTRY) {
        given = call->registers[input->number];
    } else {
        const struct expression *top = call->registers[set->stack_pointer];
        const struct slot *slot = top && top->kind == EXPRESSION_STACK
                                      ? slot_at(call->slots, (int64_t)(top->number + input->number -
                                                                       set->return_address_size))
                                      : NULL;
        given = slot ? slot->value : NULL;
    }
    return seeing(evaluate(inquiry, frame->outer, given), call->slots);
}

static struct meaning evaluate_entry(struct inquiry *inquiry, struct frame *frame,
                                     const struct expression *entry) {
    const struct instruction_set *set = frame->function->place.unit->instructions;
    const struct implementation *method = method_at(frame->function->place);
    if (method && entry->number == set->arguments[1])
        return (struct meaning){.kind = MEANS_TEXT, .text = method->selector};
    if (!method || entry->number != set->arguments[0])
        return from_caller(inquiry, frame, entry);
    struct meaning self = frame->outer ? UNKNOWN_MEANING : usual_self(frame, method, false);
    if (self.kind == MEANS_UNKNOWN)
        self = as_object(from_caller(inquiry, frame, entry));
    if (self.kind == MEANS_CLASS || self.kind == MEANS_INSTANCE || is_null(self))
        return self;
    return usual_self(frame, method, !frame->outer || method->side == SIDE_INSTANCE);
}

static void add_stores(struct inquiry *inquiry, struct frame *frame, struct code_place variable,
                       struct agreement *agreement) {
    FOR_EACH (store, frame->function->stores) {
        if (!spend(frame->function->place, 1) || agreement->differs)
            return;
        if (!store.address ||
            (store.address->kind != EXPRESSION_ADDRESS && store.address->kind != EXPRESSION_ENTRY))
            continue;
        struct meaning address = evaluate(inquiry, frame, store.address);
        if (address.kind == MEANS_ADDRESS && address.unit == variable.unit &&
            address.number == variable.address)
            add_view(agreement, evaluate(inquiry, frame, store.size == 8 ? store.value : NULL));
    }
}

// A variable is known if all that is ever stored there, but for null, is one thing.
static struct meaning evaluate_variable(struct inquiry *inquiry, struct frame *frame,
                                        struct code_place variable) {
    struct agreement agreement = {0};
    struct operand initial = pointer_at(variable.unit, variable.address);
    if (initial.kind != OPERAND_UNKNOWN)
        add_view(&agreement, meaning_of(variable.unit, initial));
    enum manner manner = inquiry->manner;
    inquiry->manner = MANNER_AGREE;
    add_stores(inquiry, frame, variable, &agreement);
    place_vector users = {0};
    add_users_of_address(variable, &users);
    users = distinct_places(users);
    FOR_EACH (user, users) {
        if (agreement.differs || same_place(user, frame->function->place))
            continue;
        struct frame *other = NEW(struct frame);
        *other = (struct frame){.function = function_at(user), .depth = frame->depth + 1};
        add_stores(inquiry, other, variable, &agreement);
    }
    inquiry->manner = manner;
    struct meaning value = agreed(&agreement);
    value.origin = NULL;
    value.identity = (struct identity){0};
    return value.kind == MEANS_NUMBER ? UNKNOWN_MEANING : value;
}

struct meaning evaluate_at(struct inquiry *inquiry, struct frame *frame, struct meaning address,
                           unsigned size) {
    if (address.kind == MEANS_STACK) {
        const struct expression *value =
            make_load(NULL, address.slots, make_leaf(EXPRESSION_STACK, address.number), size);
        return seeing(evaluate(inquiry, address.frame, value), address.slots);
    }
    if (address.kind != MEANS_ADDRESS)
        return UNKNOWN_MEANING;
    struct code_place place = {address.unit, address.number};
    if (!is_variable(place))
        return meaning_of(place.unit, constant_at(place, size));
    if (size < 8 || inquiry->manner == MANNER_QUICK)
        return UNKNOWN_MEANING;
    return evaluate_variable(inquiry, frame, place);
}

// The run of a function that `frame` calls. Without a call, it is a run whose caller is open.
static struct frame *inner_frame(struct frame *frame, const struct call *call,
                                 struct function *function) {
    struct frame *inner = frame->first_inner;
    while (inner && (inner->made_for != call || inner->function != function))
        inner = inner->next_inner;
    if (inner)
        return inner;
    inner = NEW(struct frame);
    *inner = (struct frame){.function = function,
                            .outer = call ? frame : NULL,
                            .caller = {.call = call},
                            .made_for = call,
                            .depth = frame->depth + 1,
                            .next_inner = frame->first_inner};
    return frame->first_inner = inner;
}

static struct meaning evaluate_field(struct inquiry *inquiry, struct meaning object,
                                     uint64_t offset) {
    struct frame *frame = object.identity.frame;
    const struct call *init = object.identity.init;
    bool can_ask = inquiry->manner == MANNER_ASK;
    if (!frame || frame->depth >= MAX_CALL_DEPTH || !(can_ask || init || frame->first_inner))
        return UNKNOWN_MEANING;
    struct field field = field_at(frame->function->place.unit->scope, object.class_name, offset);
    if (!field.init || (init && !same(init->selector, method_at(field.init->place)->selector)))
        return UNKNOWN_MEANING;
    if (!init && !frame->outer && !frame->is_outermost)
        return ask(inquiry, (struct question){.kind = ASK_CALLER, .frame = frame});
    struct frame *maker = inner_frame(frame, init, field.init);
    if (!maker->outer && !inquiry->is_for_selector)
        return UNKNOWN_MEANING;
    return evaluate(inquiry, maker, field.value);
}

// A function sees its callers' stacks as they were at the call, so not where it stores to them, as
// to a __block variable or through a pointer argument.
static struct meaning evaluate_load(struct inquiry *inquiry, struct frame *frame,
                                    const struct expression *load) {
    bool is_offset = has_offset(load->a);
    uint64_t offset = is_offset ? load->a->b->number : 0;
    struct meaning address =
        seeing(evaluate(inquiry, frame, is_offset ? load->a->a : load->a), load->slots);
    if (address.kind == MEANS_INSTANCE)
        return evaluate_field(inquiry, address, offset);
    address.number += offset;
    if (address.kind == MEANS_STACK && address.frame != frame)
        FOR_EACH (store, frame->function->stores)
            if (!spend(frame->function->place, 1) || same_formula(store.address, load->a))
                return UNKNOWN_MEANING;
    return evaluate_at(inquiry, frame, address, load->size);
}

static struct meaning evaluate_computed(struct inquiry *inquiry, struct frame *frame,
                                        const struct expression *computed) {
    struct meaning a = evaluate(inquiry, frame, computed->a);
    if (a.kind == MEANS_UNKNOWN)
        return a;
    struct meaning b = evaluate(inquiry, frame, computed->b);
    if (computed->arithmetic == ADD && a.kind == MEANS_NUMBER) {
        struct meaning other = a;
        a = b;
        b = other;
    }
    bool is_address = (a.kind == MEANS_ADDRESS || a.kind == MEANS_STACK) && computed->size == 8;
    if (b.kind != MEANS_NUMBER || (a.kind != MEANS_NUMBER && !is_address))
        return UNKNOWN_MEANING;
    a.number = compute_number(a.number, computed->arithmetic, b.number, computed->size);
    return a;
}

enum truth evaluate_test(struct frame *frame, const struct expression *tested,
                         enum relation relation) {
    if (!tested || tested->kind != EXPRESSION_COMPARE || relation == UNKNOWN_RELATION)
        return IS_OPEN;
    struct meaning a = evaluate_briefly(MANNER_QUICK, frame, tested->a);
    if (a.kind == MEANS_UNKNOWN)
        return IS_OPEN;
    struct meaning b = evaluate_briefly(MANNER_QUICK, frame, tested->b);
    // What a file holds is not at 0. A class that is looked up by name may well be missing.
    if (a.kind == MEANS_ADDRESS && is_null(b) && relation <= UNEQUAL)
        return relation == UNEQUAL ? IS_TRUE : IS_FALSE;
    if (a.kind != b.kind || a.unit != b.unit || a.frame != b.frame ||
        (a.kind != MEANS_NUMBER && a.kind != MEANS_ADDRESS && a.kind != MEANS_STACK))
        return IS_OPEN;
    return relation_holds(a.number, relation, b.number, tested->size) ? IS_TRUE : IS_FALSE;
}

static struct meaning evaluate_select(struct inquiry *inquiry, struct frame *frame,
                                      const struct expression *select) {
    // Selects that test one comparison go the same way, or the opposite one.
    const void *subject = select->tested ? select->tested : select;
    const struct decision *decision = decision_on(frame, subject);
    enum truth truth = evaluate_test(frame, select->tested, select->relation);
    if (truth == IS_OPEN && decision)
        truth = decision->choice == select->relation % 2 ? IS_TRUE : IS_FALSE;
    if (truth != IS_OPEN)
        return evaluate(inquiry, frame, truth == IS_TRUE ? select->a : select->b);
    if (inquiry->manner == MANNER_ASK)
        return ask(inquiry, (struct question){ASK_OPTION, frame, subject, .count = 2});
    struct agreement agreement = {0};
    add_view(&agreement, evaluate(inquiry, frame, select->a));
    add_view(&agreement, evaluate(inquiry, frame, select->b));
    return agreed(&agreement);
}

// Of the predecessors that do not loop back.
static struct meaning evaluate_entered(struct inquiry *inquiry, struct frame *frame,
                                       const struct expression *merge) {
    const struct run *run = merge->run;
    const struct decision *decision = decision_on(frame, run);
    if (decision)
        return evaluate(inquiry, frame, merge->inputs[decision->choice]);
    if (inquiry->manner == MANNER_ASK)
        return ask(inquiry, (struct question){ASK_PREDECESSOR, frame, run, .run = run});
    struct agreement agreement = {0};
    FOR_EACH (from, run->predecessors)
        if (from->is_live && !loops_back(from, run) && !agreement.differs)
            add_view(&agreement, evaluate(inquiry, frame, merge->inputs[from_at]));
    return agreed(&agreement);
}

// Whether `value` is the merge itself with a constant added, as a counter is.
static bool find_stride(const struct expression *value, const struct expression *merge,
                        uint64_t *stride, unsigned *size) {
    for (; value && value->kind == EXPRESSION_COMPUTE; value = value->a) {
        if (value->b->kind != EXPRESSION_NUMBER || value->arithmetic > SUBTRACT)
            return false;
        *stride = compute_number(*stride, value->arithmetic, value->b->number, 8);
        if (value->size < *size)
            *size = value->size;
    }
    return value == merge;
}

static struct meaning evaluate_in_loop(struct inquiry *inquiry, struct frame *frame,
                                       const struct expression *merge) {
    const struct run *head = merge->run;
    struct decision *turn = decision_on(frame, turn_subject(head));
    if (!turn)
        return ask(inquiry, (struct question){ASK_TURN, frame, turn_subject(head), .run = head});
    if (turn->choice == 0)
        return evaluate_entered(inquiry, frame, merge);
    const struct expression *next = NULL;
    size_t ways_back = 0;
    FOR_EACH (from, head->predecessors) {
        if (from->is_live && loops_back(from, head) &&
            (!ways_back || merge->inputs[from_at] != next)) {
            next = merge->inputs[from_at];
            ways_back++;
        }
    }
    if (turn->choice == UNKNOWN_TURN || ways_back != 1)
        return UNKNOWN_MEANING;
    uint64_t stride = 0;
    unsigned size = 8;
    if (find_stride(next, merge, &stride, &size)) {
        struct meaning value = evaluate_entered(inquiry, frame, merge);
        value.number = compute_number(value.number, ADD, stride * turn->choice, size);
        bool can_move =
            value.kind == MEANS_NUMBER || value.kind == MEANS_ADDRESS || value.kind == MEANS_STACK;
        return can_move || !stride ? value : UNKNOWN_MEANING;
    }
    turn->choice--;
    struct meaning value = evaluate(inquiry, frame, next);
    turn->choice++;
    return value;
}

static struct meaning evaluate_item(struct inquiry *inquiry, struct frame *frame,
                                    const struct expression *item) {
    struct meaning items = as_collection(evaluate(inquiry, frame, item->a));
    const struct decision *decision = decision_on(frame, &item->a->a);
    if (item->kind == EXPRESSION_ITEM_VALUE)
        items = values_of(items);
    if (items.kind != MEANS_COLLECTION)
        return UNKNOWN_MEANING;
    if (!decision)
        return ask(inquiry,
                   (struct question){ASK_OPTION, frame, &item->a->a, .count = items.count});
    return collection_item(inquiry, frame, items, decision->choice);
}

static struct meaning evaluate_result(struct inquiry *inquiry, struct frame *frame,
                                      const struct call *call) {
    struct meaning result;
    if (find_known_result(inquiry, frame, call, &result))
        return result;
    if (inquiry->manner == MANNER_QUICK ||
        (inquiry->manner == MANNER_AGREE && frame->depth >= MAX_BRIEF_DEPTH))
        return UNKNOWN_MEANING;
    struct code_place callee = find_callee(inquiry, frame, call);
    if (!callee.unit || inquiry->question.kind)
        return UNKNOWN_MEANING;
    for (const struct frame *outer = frame; outer; outer = outer->outer)
        if (same_place(outer->function->place, callee))
            return UNKNOWN_MEANING;
    if (frame->depth >= MAX_CALL_DEPTH) {
        inquiry->is_too_deep = true;
        return UNKNOWN_MEANING;
    }
    struct frame *inner = inner_frame(frame, call, function_at(callee));
    result = evaluate(inquiry, inner, inner->function->result);
    if (result.origin == inner)
        result.origin = frame;
    return result;
}

static struct meaning evaluate_kind(struct inquiry *inquiry, struct frame *frame,
                                    const struct expression *expression) {
    struct unit *unit = frame->function->place.unit;
    switch (expression->kind) {
    case EXPRESSION_NUMBER:
        return number_meaning(expression->number);
    case EXPRESSION_ADDRESS:
        return meaning_of(unit, address_operand(expression->number));
    case EXPRESSION_SYMBOL:
        return meaning_of(unit, (struct operand){OPERAND_SYMBOL, .symbol = expression->text});
    case EXPRESSION_SELECTOR:
        return (struct meaning){.kind = MEANS_TEXT, .text = expression->text};
    case EXPRESSION_STACK:
        return (struct meaning){.kind = MEANS_STACK, .frame = frame, .number = expression->number};
    case EXPRESSION_ENTRY:
        return evaluate_entry(inquiry, frame, expression);
    case EXPRESSION_STACK_ARGUMENT:
        return from_caller(inquiry, frame, expression);
    case EXPRESSION_ITEM:
    case EXPRESSION_ITEM_VALUE:
        return expression->a ? evaluate_item(inquiry, frame, expression) : UNKNOWN_MEANING;
    case EXPRESSION_DOUBTED:
        return inquiry->manner == MANNER_QUICK ? UNKNOWN_MEANING
                                               : number_meaning(expression->a->number);
    case EXPRESSION_COMPUTE:
        return evaluate_computed(inquiry, frame, expression);
    case EXPRESSION_LOAD:
        if (method_list_of(expression))
            return listed_method(inquiry, frame, method_list_of(expression));
        return evaluate_load(inquiry, frame, expression);
    case EXPRESSION_SELECT:
        return evaluate_select(inquiry, frame, expression);
    case EXPRESSION_RESULT:
        return evaluate_result(inquiry, frame, expression->call);
    case EXPRESSION_MERGE:
        return expression->run->is_loop_head ? evaluate_in_loop(inquiry, frame, expression)
                                             : evaluate_entered(inquiry, frame, expression);
    default:
        return UNKNOWN_MEANING;
    }
}

struct meaning evaluate(struct inquiry *inquiry, struct frame *frame,
                        const struct expression *expression) {
    struct scope *scope = frame->function->place.unit->scope;
    struct meaning value = UNKNOWN_MEANING;
    if (expression && inquiry->steps_left && !inquiry->question.kind &&
        scope->nesting < MAX_EXPRESSION_NESTING && spend(frame->function->place, 1)) {
        inquiry->steps_left--;
        scope->nesting++;
        value = evaluate_kind(inquiry, frame, expression);
        scope->nesting--;
    }
    if (!value.origin)
        value.origin = frame;
    return value;
}

struct inquiry brief_inquiry(enum manner manner) {
    return (struct inquiry){.manner = manner, .steps_left = BRIEF_STEPS};
}

struct meaning evaluate_briefly(enum manner manner, struct frame *frame,
                                const struct expression *expression) {
    struct inquiry inquiry = brief_inquiry(manner);
    return evaluate(&inquiry, frame, expression);
}
