// What one function does, whoever calls it: its calls and stores, with their values as expressions.
#pragma once

#include "tool/code/expression.h"

struct call {
    struct function *function;
    uint64_t address;
    const struct guard *guard;
    const struct expression *callee;
    const char *name;     // Of a callee in another file. Each form of message has one name.
    const char *selector; // Of a message, if it is constant.
    bool is_message, is_to_super;
    unsigned argument_count; // In registers, at most.

    const struct expression *registers[GENERAL_REGISTERS];
    const struct slots *slots;
};

// To anywhere but the function's own stack.
struct store {
    const struct expression *address, *value;
    unsigned size;
};

struct function {
    struct code_place place;
    VECTOR(const struct call *) calls; // Those that only count references are left out.
    VECTOR(struct store) stores;
    const struct expression *result;

    struct callers *callers; // callers.c and reach.c fill these when they are asked.
    struct deeds *deeds;
};

// Decodes it, the first time.
struct function *function_at(struct code_place start);

// Null beyond the arguments that travel in registers.
const struct expression *argument_of(const struct call *call, unsigned index);
