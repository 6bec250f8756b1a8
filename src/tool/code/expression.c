#include "tool/code/expression.h"

#include "tool/support/text.h"

const struct expression *make_expression(struct expression expression) {
    struct expression *made = NEW(struct expression);
    *made = expression;
    return made;
}

const struct expression *make_leaf(enum expression_kind kind, uint64_t number) {
    return make_expression((struct expression){.kind = kind, .number = number});
}

bool same_expression(const struct expression *a, const struct expression *b) {
    if (a == b)
        return true;
    if (!a || !b || a->kind != b->kind)
        return false;
    if (a->kind == EXPRESSION_SYMBOL || a->kind == EXPRESSION_SELECTOR)
        return same(a->text, b->text);
    if (a->kind == EXPRESSION_ITEMS)
        return same_expression(a->a, b->a);
    return a->kind <= EXPRESSION_STACK_ARGUMENT && a->number == b->number;
}

bool same_formula(const struct expression *a, const struct expression *b) {
    enum { MOST_STEPS = 12 };
    for (unsigned step = 0; !same_expression(a, b); step++, a = a->a, b = b->a) {
        if (!a || !b || a->kind != b->kind || step == MOST_STEPS)
            return false;
        bool is_same_sum = a->kind == EXPRESSION_COMPUTE && a->arithmetic == b->arithmetic &&
                           same_expression(a->b, b->b);
        if (!is_same_sum && a->kind != EXPRESSION_LOAD)
            return false;
    }
    return true;
}

const struct expression *make_constant(struct operand operand) {
    if (operand.kind == OPERAND_SYMBOL)
        return make_expression(
            (struct expression){.kind = EXPRESSION_SYMBOL, .text = operand.symbol});
    if (operand.kind == OPERAND_ADDRESS)
        return make_leaf(EXPRESSION_ADDRESS, operand.number);
    return operand.kind == OPERAND_NUMBER ? make_leaf(EXPRESSION_NUMBER, operand.number) : NULL;
}

static uint64_t truncated(uint64_t number, unsigned size) {
    return size < 8 ? number & ((1ULL << 8 * size) - 1) : number;
}

static int64_t with_sign(uint64_t number, uint64_t size) {
    unsigned spare = size && size < 8 ? 64 - 8 * (unsigned)size : 0;
    return (int64_t)(number << spare) >> spare;
}

uint64_t compute_number(uint64_t a, enum arithmetic arithmetic, uint64_t b, unsigned size) {
    uint64_t results[] = {[ADD] = a + b,
                          [SUBTRACT] = a - b,
                          [MULTIPLY] = a * b,
                          [AND] = a & b,
                          [OR] = a | b,
                          [XOR] = a ^ b,
                          [SHIFT_LEFT] = a << (b & 63),
                          [SHIFT_RIGHT] = truncated(a, size) >> (b & 63),
                          [EXTEND_SIGN] = (uint64_t)with_sign(a, b)};
    return truncated(results[arithmetic], size);
}

bool relation_holds(uint64_t a, enum relation relation, uint64_t b, unsigned size) {
    bool results[] = {[EQUAL] = truncated(a, size) == truncated(b, size),
                      [BELOW] = truncated(a, size) < truncated(b, size),
                      [ABOVE] = truncated(a, size) > truncated(b, size),
                      [LESS] = with_sign(a, size) < with_sign(b, size),
                      [GREATER] = with_sign(a, size) > with_sign(b, size)};
    bool is_opposite = relation % 2;
    return results[relation - is_opposite] != is_opposite;
}

static bool is_kind(const struct expression *expression, enum expression_kind kind) {
    return expression && expression->kind == kind;
}

const struct expression *make_computed(const struct expression *a, enum arithmetic arithmetic,
                                       const struct expression *b, unsigned size) {
    if (arithmetic == ADD && (is_kind(a, EXPRESSION_NUMBER) || is_kind(b, EXPRESSION_ITEMS))) {
        const struct expression *other = a;
        a = b;
        b = other;
    }
    if (arithmetic == ADD && is_kind(a, EXPRESSION_ITEMS))
        return a;
    if (!a || !b)
        return NULL;
    if (b->kind == EXPRESSION_NUMBER) {
        bool is_offset = size == 8 && (arithmetic == ADD || arithmetic == SUBTRACT);
        if (is_offset && b->number == 0)
            return a;
        if (is_offset && has_offset(a))
            return make_computed(a->a, ADD,
                                 make_leaf(EXPRESSION_NUMBER,
                                           compute_number(a->b->number, arithmetic, b->number, 8)),
                                 8);
        if (a->kind == EXPRESSION_NUMBER ||
            (is_offset && (a->kind == EXPRESSION_ADDRESS || a->kind == EXPRESSION_STACK)))
            return make_leaf(a->kind, compute_number(a->number, arithmetic, b->number, size));
    }
    return make_expression((struct expression){
        .kind = EXPRESSION_COMPUTE, .a = a, .arithmetic = arithmetic, .b = b, .size = size});
}

const struct expression *make_narrow(const struct expression *value, unsigned size) {
    if (!value || size >= 8 || (value->size && value->size <= size))
        return value;
    return make_computed(value, ADD, make_leaf(EXPRESSION_NUMBER, 0), size);
}

struct operand constant_at(struct code_place place, unsigned size) {
    if (size == 8)
        return pointer_at(place.unit, place.address);
    // In an object, a relocation may still change a narrow field, but for an ivar's offset.
    struct view *view = place.unit->view;
    const struct view_section *section = view_section_at(view, place.address);
    struct bytes bytes = view_probe(view, place.address);
    if (!section || bytes.size < size ||
        (view->kind == IMAGE_OBJECT && !same(section->name, "objc_ivar")))
        return UNKNOWN_OPERAND;
    return number_operand(little_endian(bytes.data, size));
}

const struct expression *make_load(struct unit *unit, const struct slots *slots,
                                   const struct expression *address, unsigned size) {
    if (!address)
        return NULL;
    if (address->kind == EXPRESSION_ITEMS)
        return make_expression((struct expression){.kind = EXPRESSION_ITEM, .a = address->a});
    if (address->kind == EXPRESSION_STACK) {
        const struct slot *slot = slot_at(slots, (int64_t)address->number);
        if (slot)
            return slot->size >= size ? make_narrow(slot->value, size) : NULL;
        if ((int64_t)address->number < 0)
            return NULL;
        return make_narrow(make_leaf(EXPRESSION_STACK_ARGUMENT, address->number), size);
    }
    struct code_place place = {unit, address->number};
    if (address->kind == EXPRESSION_ADDRESS && !is_variable(place))
        return make_constant(constant_at(place, size));
    return make_expression(
        (struct expression){.kind = EXPRESSION_LOAD, .a = address, .size = size, .slots = slots});
}

const struct guard *guard_of_edge(const struct run *from, const struct run *to) {
    if (!from->branch_target || !from->tested || from->relation == UNKNOWN_RELATION)
        return from->guard;
    struct guard *guard = NEW(struct guard);
    *guard = (struct guard){.tested = from->tested,
                            .relation = to == from->branch_target ? from->relation
                                                                  : negated(from->relation),
                            .outer = from->guard,
                            .depth = from->guard ? from->guard->depth + 1 : 1};
    return guard;
}
