// The small set of operations that each processor's instructions are turned into. Nothing outside
// processor/ knows an instruction set.
#pragma once

#include "tool/support/arena.h"

#include <stdbool.h>
#include <stdint.h>

// A processor numbers its general registers from 0. A vector register is its first two words.
enum {
    GENERAL_REGISTERS = 32,
    FIRST_LANE = GENERAL_REGISTERS,
    REGISTER_FLAGS = FIRST_LANE + 64,
    REGISTER_ADDRESS, // These three are scratch, within one instruction.
    REGISTER_FIRST,
    REGISTER_SECOND,
    REGISTER_COUNT
};

enum operand_form {
    OPERAND_UNKNOWN,
    OPERAND_REGISTER,
    OPERAND_NUMBER,
    OPERAND_ADDRESS, // In the same image.
    OPERAND_SYMBOL,  // The address of something in another image.
};

struct operand {
    enum operand_form kind;
    union {
        uint64_t number; // Also a register's, or an address.
        const char *symbol;
    };
};

enum arithmetic { ADD, SUBTRACT, MULTIPLY, AND, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT, EXTEND_SIGN };

// Opposites are neighbours.
enum relation {
    EQUAL,
    UNEQUAL,
    BELOW, // These four are unsigned.
    NOT_BELOW,
    ABOVE,
    NOT_ABOVE,
    LESS,
    NOT_LESS,
    GREATER,
    NOT_GREATER,
    UNKNOWN_RELATION,
};

static inline enum relation negated(enum relation relation) {
    return relation == UNKNOWN_RELATION ? relation : relation ^ 1;
}

enum operation_kind {
    OPERATION_SET,     // target = a
    OPERATION_COMPUTE, // target = a `arithmetic` b
    OPERATION_LOAD,    // target = what is at a
    OPERATION_STORE,   // what is at a = b
    OPERATION_COMPARE, // target = how a stands to b
    OPERATION_SELECT,  // target = a if the comparison in `tested` has `relation`, otherwise b
    OPERATION_CALL,    // of a
    OPERATION_BRANCH,  // to a, if the comparison in `tested` has `relation`
    OPERATION_JUMP,    // to a
    OPERATION_RETURN,
    OPERATION_STOP, // A trap, or bytes that are no instruction.
};

struct operation {
    uint64_t address; // Of the instruction.
    struct operand a, b;
    enum operation_kind kind;
    enum arithmetic arithmetic;
    enum relation relation;
    uint8_t target, tested;
    uint8_t size; // The bytes that count. A narrower result is extended with zeroes.
};
typedef VECTOR(struct operation) operation_vector;

// What a relocation says of an instruction in an object file.
struct code_patch {
    struct operand target;
    bool
        is_through_slot; // The instruction reads the target's address from a slot made at the link.
};

// One instruction's worth of work for a processor.
struct decoding {
    const uint8_t *bytes; // The processor advances these three.
    size_t size;
    uint64_t address;
    operation_vector *operations;
    bool (*find_patch)(const void *owner, uint64_t address, size_t size, struct code_patch *patch);
    const void *owner;
};
void skip_bytes(struct decoding *decoding, size_t count);

enum reference_kind {
    REFERENCE_ANY,
    REFERENCE_IF_LEAVING, // A jump, which matters only if it leaves its function.
};
typedef void reference_visitor(void *context, uint64_t site, uint64_t target, enum reference_kind);

struct instruction_set {
    uint8_t arguments[8], argument_count;
    uint8_t result, stack_pointer, frame_pointer;
    uint8_t return_address_size; // What a call pushes.
    uint32_t preserved;          // A bit for each general register that survives a call.

    // Appends the operations of the next instruction, and always advances.
    void (*decode)(struct decoding *decoding);

    // Reports the addresses that linked code may call or refer to, and some that it does not. It
    // matches bit patterns, a hundred times faster than decoding, to learn what is worth decoding.
    void (*find_references)(const uint8_t *bytes, size_t size, uint64_t address,
                            reference_visitor *visit, void *context);
};

extern const struct instruction_set arm64_instructions, x86_64_instructions;

static inline struct operand register_operand(unsigned number) {
    return (struct operand){OPERAND_REGISTER, {number}};
}
static inline struct operand number_operand(uint64_t number) {
    return (struct operand){OPERAND_NUMBER, {number}};
}
static inline struct operand address_operand(uint64_t address) {
    return (struct operand){OPERAND_ADDRESS, {address}};
}
#define UNKNOWN_OPERAND ((struct operand){OPERAND_UNKNOWN, {0}})
