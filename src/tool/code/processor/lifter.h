// What the decoders of both processors use: Capstone, and a way to write operations.
#pragma once

#include "tool/code/operation.h"

#include <capstone/capstone.h>

struct disassembler {
    cs_arch architecture;
    cs_mode mode;
    csh handle;
    cs_insn *instruction;
};

// The instruction being turned into operations.
struct lifter {
    operation_vector *operations;
    uint64_t address;
    const cs_insn *instruction; // Null if Capstone does not know the bytes.
    bool is_patched;
    struct code_patch patch;
};

// Decodes one instruction, and advances past it if Capstone knows it.
struct lifter begin_instruction(struct disassembler *disassembler, struct decoding *decoding);

void emit(struct lifter *lifter, struct operation operation);
void emit_set(struct lifter *lifter, unsigned target, struct operand value, unsigned size);
void emit_unknown(struct lifter *lifter, unsigned target);
void emit_load(struct lifter *lifter, unsigned target, struct operand address, unsigned size);
void emit_store(struct lifter *lifter, struct operand address, struct operand value, unsigned size);
void emit_compare(struct lifter *lifter, unsigned target, struct operand a, struct operand b,
                  unsigned size);
void emit_select(struct lifter *lifter, unsigned target, enum relation relation, struct operand a,
                 struct operand b, unsigned size);
void emit_branch(struct lifter *lifter, struct operand to, unsigned tested, enum relation relation);
void emit_transfer(struct lifter *lifter, enum operation_kind kind, struct operand to);

// Returns `target` as an operand.
struct operand emit_compute(struct lifter *lifter, unsigned target, struct operand a,
                            enum arithmetic arithmetic, struct operand b, unsigned size);

// Where a branch leads: the relocation's target if there is one, otherwise `address`.
struct operand branch_target(const struct lifter *lifter, uint64_t address);

void find_arm64_references(const uint8_t *bytes, size_t size, uint64_t address,
                           reference_visitor *visit, void *context);
void find_x86_64_references(const uint8_t *bytes, size_t size, uint64_t address,
                            reference_visitor *visit, void *context);
