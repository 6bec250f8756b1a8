// A value within one function, in terms of the function's inputs and its calls' results. Null is a
// value of which nothing is known.
#pragma once

#include "tool/code/graph.h"
#include "tool/code/scope.h"
#include "tool/code/slots.h"

enum expression_kind {
    EXPRESSION_NUMBER,
    EXPRESSION_ADDRESS,        // In the function's unit.
    EXPRESSION_STACK,          // An address on its stack; `number` is the offset.
    EXPRESSION_ENTRY,          // What the register `number` held at its entry.
    EXPRESSION_STACK_ARGUMENT, // What its caller left at the offset `number`.
    EXPRESSION_SYMBOL,         // The address of `text`, in another file.
    EXPRESSION_SELECTOR,       // `text`, which a stub that is not linked yet will load.
    EXPRESSION_ITEMS,          // Where for-in keeps the objects of the collection `a`.
    EXPRESSION_ITEM,           // Any one of those.
    EXPRESSION_ITEM_VALUE,     // What the dictionary `a` has for that item.
    EXPRESSION_DOUBTED,        // The number `a`, unless a callee has written over it.
    EXPRESSION_COMPUTE,
    EXPRESSION_LOAD,
    EXPRESSION_COMPARE,
    EXPRESSION_SELECT,
    EXPRESSION_RESULT, // Of `call`.
    EXPRESSION_MERGE,  // One of `inputs`, which has one for each predecessor of `run`.
};

struct expression {
    enum expression_kind kind;
    uint8_t size, arithmetic, relation; // As in an operation.
    const struct expression *a, *b;
    union {
        uint64_t number;
        const char *text;
        const struct slots *slots;       // A load: the stack at that point.
        const struct expression *tested; // A select.
        const struct call *call;
        const struct run *run;
    };
    const struct expression **inputs;
};

const struct expression *make_expression(struct expression expression);
const struct expression *make_leaf(enum expression_kind kind, uint64_t number);
// Whether the two are certain to be one value.
bool same_expression(const struct expression *a, const struct expression *b);
// Whether the two are worked out in one way, though what they load may have changed in between.
bool same_formula(const struct expression *a, const struct expression *b);

// Whether an address is a pointer, `address->a`, with a constant added.
static inline bool has_offset(const struct expression *address) {
    return address && address->kind == EXPRESSION_COMPUTE && address->arithmetic == ADD &&
           address->size == 8 && address->b->kind == EXPRESSION_NUMBER;
}

// These work out at once what is constant.
const struct expression *make_constant(struct operand operand);
const struct expression *make_computed(const struct expression *a, enum arithmetic arithmetic,
                                       const struct expression *b, unsigned size);
const struct expression *make_narrow(const struct expression *value, unsigned size);
const struct expression *make_load(struct unit *unit, const struct slots *slots,
                                   const struct expression *address, unsigned size);

uint64_t compute_number(uint64_t a, enum arithmetic arithmetic, uint64_t b, unsigned size);
bool relation_holds(uint64_t a, enum relation relation, uint64_t b, unsigned size);
// What a file holds at an address that the program does not change.
struct operand constant_at(struct code_place place, unsigned size);

// What must be true for control to get somewhere: a chain of the branches that lead there.
struct guard {
    const struct expression *tested;
    enum relation relation;
    const struct guard *outer;
    size_t depth;
};
const struct guard *guard_of_edge(const struct run *from, const struct run *to);
