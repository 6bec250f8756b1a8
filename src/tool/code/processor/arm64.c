// Turns arm64 instructions into operations. One that is not modelled makes its result unknown.
#include "tool/code/processor/lifter.h"

#include <string.h>

enum { FRAME_POINTER = 29, LINK_REGISTER = 30, STACK_POINTER = 31 };

struct place {
    unsigned number; // Of a general register, or of a vector's first lane.
    unsigned size;
    bool is_zero, is_vector;
};

static struct place place_of(arm64_reg name) {
    static const struct {
        arm64_reg first, last;
        unsigned number, size;
    } ranges[] = {
        {ARM64_REG_X0, ARM64_REG_X28, 0, 8},
        {ARM64_REG_W0, ARM64_REG_W30, 0, 4},
        {ARM64_REG_X29, ARM64_REG_X29, FRAME_POINTER, 8},
        {ARM64_REG_X30, ARM64_REG_X30, LINK_REGISTER, 8},
        {ARM64_REG_SP, ARM64_REG_SP, STACK_POINTER, 8},
        {ARM64_REG_V0, ARM64_REG_V31, FIRST_LANE, 16},
        {ARM64_REG_Q0, ARM64_REG_Q31, FIRST_LANE, 16},
        {ARM64_REG_D0, ARM64_REG_D31, FIRST_LANE, 8},
        {ARM64_REG_S0, ARM64_REG_S31, FIRST_LANE, 4},
        {ARM64_REG_H0, ARM64_REG_H31, FIRST_LANE, 2},
        {ARM64_REG_B0, ARM64_REG_B31, FIRST_LANE, 1},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (name < ranges[i].first || name > ranges[i].last)
            continue;
        bool is_vector = ranges[i].number == FIRST_LANE;
        unsigned number = ranges[i].number + (name - ranges[i].first) * (is_vector ? 2 : 1);
        return (struct place){.number = number, .size = ranges[i].size, .is_vector = is_vector};
    }
    // What is written to the zero register goes to scratch.
    return (struct place){
        .number = REGISTER_SECOND, .size = name == ARM64_REG_WZR ? 4 : 8, .is_zero = true};
}

static const cs_arm64 *details(const struct lifter *lifter) {
    return &lifter->instruction->detail->arm64;
}

static struct place place_at(const struct lifter *lifter, unsigned index) {
    return place_of(details(lifter)->operands[index].reg);
}

static struct operand contents(struct place place) {
    return place.is_zero ? number_operand(0) : register_operand(place.number);
}

static void forget(struct lifter *lifter, struct place place) {
    emit_unknown(lifter, place.number);
    if (place.is_vector)
        emit_unknown(lifter, place.number + 1);
}

// Applies an operand's extension and shift to `value`, in the second scratch register.
static struct operand adjusted(struct lifter *lifter, struct operand value, const cs_arm64_op *op) {
    if (op->ext >= ARM64_EXT_UXTB && op->ext <= ARM64_EXT_UXTW) {
        emit_set(lifter, REGISTER_SECOND, value, 1U << (op->ext - ARM64_EXT_UXTB));
        value = register_operand(REGISTER_SECOND);
    } else if (op->ext >= ARM64_EXT_SXTB && op->ext <= ARM64_EXT_SXTW) {
        value = emit_compute(lifter, REGISTER_SECOND, value, EXTEND_SIGN,
                             number_operand(1U << (op->ext - ARM64_EXT_SXTB)), 8);
    }
    if (op->shift.type == ARM64_SFT_INVALID)
        return value;
    if (op->shift.type != ARM64_SFT_LSL)
        return UNKNOWN_OPERAND;
    return emit_compute(lifter, REGISTER_SECOND, value, SHIFT_LEFT, number_operand(op->shift.value),
                        8);
}

static struct operand source(struct lifter *lifter, unsigned index) {
    const cs_arm64_op *op = &details(lifter)->operands[index];
    if (op->type == ARM64_OP_IMM)
        return adjusted(lifter, number_operand(op->imm), op);
    if (op->type == ARM64_OP_REG)
        return adjusted(lifter, contents(place_of(op->reg)), op);
    return UNKNOWN_OPERAND;
}

static enum relation relation_of(arm64_cc condition) {
    static const enum relation relations[] = {
        [ARM64_CC_INVALID] = UNKNOWN_RELATION,
        [ARM64_CC_EQ] = EQUAL,
        [ARM64_CC_NE] = UNEQUAL,
        [ARM64_CC_HS] = NOT_BELOW,
        [ARM64_CC_LO] = BELOW,
        [ARM64_CC_MI] = UNKNOWN_RELATION,
        [ARM64_CC_PL] = UNKNOWN_RELATION,
        [ARM64_CC_VS] = UNKNOWN_RELATION,
        [ARM64_CC_VC] = UNKNOWN_RELATION,
        [ARM64_CC_HI] = ABOVE,
        [ARM64_CC_LS] = NOT_ABOVE,
        [ARM64_CC_GE] = NOT_LESS,
        [ARM64_CC_LT] = LESS,
        [ARM64_CC_GT] = GREATER,
        [ARM64_CC_LE] = NOT_GREATER,
    };
    return condition < COUNT_OF(relations) ? relations[condition] : UNKNOWN_RELATION;
}

// Leaves the address in scratch, and moves the base register if the instruction does.
static struct operand memory_address(struct lifter *lifter, unsigned index) {
    const cs_arm64 *all = details(lifter);
    const cs_arm64_op *op = &all->operands[index];
    if (lifter->is_patched || op->type == ARM64_OP_IMM) {
        emit_set(lifter, REGISTER_ADDRESS, branch_target(lifter, op->imm), 8);
        return register_operand(REGISTER_ADDRESS);
    }
    struct place base = place_of(op->mem.base);
    struct operand offset = number_operand(op->mem.disp);
    if (op->mem.index != ARM64_REG_INVALID)
        offset = adjusted(lifter, contents(place_of(op->mem.index)), op);
    struct operand address = emit_compute(lifter, REGISTER_ADDRESS, contents(base), ADD, offset, 8);
    if (index + 1 < all->op_count)
        emit_compute(lifter, base.number, address, ADD, source(lifter, index + 1), 8);
    else if (all->writeback)
        emit_set(lifter, base.number, address, 8);
    return address;
}

// Loads or stores `count` registers. With a `size` of 0, each is moved whole.
static void transfer(struct lifter *lifter, bool is_load, unsigned count, unsigned size) {
    if (lifter->is_patched && lifter->patch.is_through_slot) {
        emit_set(lifter, place_at(lifter, 0).number, lifter->patch.target, 8);
        return;
    }
    struct operand address = memory_address(lifter, count);
    for (unsigned i = 0; i < count; i++) {
        struct place place = place_at(lifter, i);
        unsigned whole = size ? size : place.size, part = whole > 8 ? 8 : whole;
        if (is_load && place.is_vector)
            emit_set(lifter, place.number + 1, number_operand(0), 8);
        for (unsigned done = 0; done < whole; done += part, place.number++) {
            if (is_load)
                emit_load(lifter, place.number, address, part);
            else
                emit_store(lifter, address, contents(place), part);
            if (i + 1 < count || done + part < whole)
                emit_compute(lifter, REGISTER_ADDRESS, address, ADD, number_operand(part), 8);
        }
    }
}

static void load_signed(struct lifter *lifter, unsigned size) {
    struct place place = place_at(lifter, 0);
    transfer(lifter, true, 1, size);
    emit_compute(lifter, place.number, contents(place), EXTEND_SIGN, number_operand(size),
                 place.size);
}

static bool lift_memory(struct lifter *lifter) {
    // clang-format off
    switch (lifter->instruction->id) {
    case ARM64_INS_LDR: case ARM64_INS_LDUR: case ARM64_INS_LDAR:
        transfer(lifter, true, 1, 0); return true;
    case ARM64_INS_LDRB: case ARM64_INS_LDURB: transfer(lifter, true, 1, 1); return true;
    case ARM64_INS_LDRH: case ARM64_INS_LDURH: transfer(lifter, true, 1, 2); return true;
    case ARM64_INS_LDRSB: case ARM64_INS_LDURSB: load_signed(lifter, 1); return true;
    case ARM64_INS_LDRSW: case ARM64_INS_LDURSW: load_signed(lifter, 4); return true;
    case ARM64_INS_LDP: transfer(lifter, true, 2, 0); return true;
    case ARM64_INS_STR: case ARM64_INS_STUR: case ARM64_INS_STLR:
        transfer(lifter, false, 1, 0); return true;
    case ARM64_INS_STRB: case ARM64_INS_STURB: transfer(lifter, false, 1, 1); return true;
    case ARM64_INS_STRH: case ARM64_INS_STURH: transfer(lifter, false, 1, 2); return true;
    case ARM64_INS_STP: transfer(lifter, false, 2, 0); return true;
    default: return false;
    }
    // clang-format on
}

static void test_and_branch(struct lifter *lifter, enum relation relation, bool is_one_bit) {
    const cs_arm64 *all = details(lifter);
    struct place place = place_at(lifter, 0);
    struct operand value = contents(place);
    if (is_one_bit)
        value = emit_compute(lifter, REGISTER_FIRST, value, AND,
                             number_operand(1ULL << (all->operands[1].imm & 63)), 8);
    emit_compare(lifter, REGISTER_FIRST, value, number_operand(0), place.size);
    emit_branch(lifter, branch_target(lifter, all->operands[all->op_count - 1].imm), REGISTER_FIRST,
                relation);
}

static void branch(struct lifter *lifter) {
    const cs_arm64 *all = details(lifter);
    struct operand to = branch_target(lifter, all->operands[0].imm);
    if (lifter->instruction->id == ARM64_INS_BL)
        emit_transfer(lifter, OPERATION_CALL, to);
    else if (all->cc == ARM64_CC_INVALID || all->cc >= ARM64_CC_AL)
        emit_transfer(lifter, OPERATION_JUMP, to);
    else
        emit_branch(lifter, to, REGISTER_FLAGS, relation_of(all->cc));
}

static bool lift_control(struct lifter *lifter) {
    // clang-format off
    switch (lifter->instruction->id) {
    case ARM64_INS_B: case ARM64_INS_BL: branch(lifter); return true;
    case ARM64_INS_BR: emit_transfer(lifter, OPERATION_JUMP, source(lifter, 0)); return true;
    case ARM64_INS_BLR: emit_transfer(lifter, OPERATION_CALL, source(lifter, 0)); return true;
    case ARM64_INS_RET: emit_transfer(lifter, OPERATION_RETURN, UNKNOWN_OPERAND); return true;
    case ARM64_INS_BRK: emit_transfer(lifter, OPERATION_STOP, UNKNOWN_OPERAND); return true;
    case ARM64_INS_CBZ: test_and_branch(lifter, EQUAL, false); return true;
    case ARM64_INS_CBNZ: test_and_branch(lifter, UNEQUAL, false); return true;
    case ARM64_INS_TBZ: test_and_branch(lifter, EQUAL, true); return true;
    case ARM64_INS_TBNZ: test_and_branch(lifter, UNEQUAL, true); return true;
    case ARM64_INS_NOP: case ARM64_INS_HINT: return true;
    default: return false;
    }
    // clang-format on
}

static void compute(struct lifter *lifter, enum arithmetic arithmetic) {
    struct place result = place_at(lifter, 0);
    if (lifter->is_patched) {
        emit_set(lifter, result.number, lifter->patch.target, 8);
        return;
    }
    struct operand a = contents(place_at(lifter, 1)), b = source(lifter, 2);
    if (details(lifter)->update_flags && arithmetic == SUBTRACT)
        emit_compare(lifter, REGISTER_FLAGS, a, b, result.size);
    else if (details(lifter)->update_flags)
        emit_unknown(lifter, REGISTER_FLAGS);
    emit_compute(lifter, result.number, a, arithmetic, b, result.size);
    if (details(lifter)->update_flags && arithmetic == AND)
        emit_compare(lifter, REGISTER_FLAGS, contents(result), number_operand(0), result.size);
}

static void insert_bits(struct lifter *lifter, struct place result) {
    const cs_arm64_op *op = &details(lifter)->operands[1];
    unsigned shift = op->shift.value & 63;
    struct operand kept = emit_compute(lifter, result.number, contents(result), AND,
                                       number_operand(~(0xffffULL << shift)), 8);
    emit_compute(lifter, result.number, kept, OR, number_operand((uint64_t)op->imm << shift),
                 result.size);
}

static void compare(struct lifter *lifter, bool is_of_bits) {
    struct place place = place_at(lifter, 0);
    struct operand a = contents(place), b = source(lifter, 1);
    if (is_of_bits) {
        a = emit_compute(lifter, REGISTER_FIRST, a, AND, b, place.size);
        b = number_operand(0);
    }
    emit_compare(lifter, REGISTER_FLAGS, a, b, place.size);
}

static bool lift_arithmetic(struct lifter *lifter) {
    const cs_arm64 *all = details(lifter);
    struct place result = place_at(lifter, 0);
    unsigned to = result.number, size = result.size;
    enum relation relation = relation_of(all->cc);
    // clang-format off
    switch (lifter->instruction->id) {
    case ARM64_INS_ADD: compute(lifter, ADD); return true;
    case ARM64_INS_SUB: compute(lifter, SUBTRACT); return true;
    case ARM64_INS_MUL: compute(lifter, MULTIPLY); return true;
    case ARM64_INS_AND: compute(lifter, AND); return true;
    case ARM64_INS_ORR: compute(lifter, OR); return true;
    case ARM64_INS_EOR: compute(lifter, XOR); return true;
    case ARM64_INS_LSL: compute(lifter, SHIFT_LEFT); return true;
    case ARM64_INS_LSR: compute(lifter, SHIFT_RIGHT); return true;
    case ARM64_INS_CMP: compare(lifter, false); return true;
    case ARM64_INS_TST: compare(lifter, true); return true;
    case ARM64_INS_MOVK: insert_bits(lifter, result); return true;
    case ARM64_INS_MOV: case ARM64_INS_MOVZ:
        emit_set(lifter, to, source(lifter, 1), size); return true;
    case ARM64_INS_MOVN:
        emit_compute(lifter, to, source(lifter, 1), XOR, number_operand(~0ULL), size); return true;
    case ARM64_INS_SXTW:
        emit_compute(lifter, to, source(lifter, 1), EXTEND_SIGN, number_operand(4), 8); return true;
    case ARM64_INS_ADR: case ARM64_INS_ADRP:
        emit_set(lifter, to, branch_target(lifter, all->operands[1].imm), 8); return true;
    case ARM64_INS_CSEL:
        emit_select(lifter, to, relation, source(lifter, 1), source(lifter, 2), size); return true;
    case ARM64_INS_CSET:
        emit_select(lifter, to, relation, number_operand(1), number_operand(0), size); return true;
    default: return false;
    }
    // clang-format on
}

// The moves by which a compiler packs two pointers into a vector register.
static bool lift_vector(struct lifter *lifter) {
    const cs_arm64 *all = details(lifter);
    const cs_arm64_op *to = &all->operands[0], *from = &all->operands[1];
    unsigned id = lifter->instruction->id;
    if (all->op_count != 2 || from->type != ARM64_OP_REG)
        return false;
    struct place result = place_of(to->reg), value = place_of(from->reg);
    if (id == ARM64_INS_FMOV && result.size == 8 && value.size == 8) {
        forget(lifter, result);
        emit_set(lifter, result.number, contents(value), 8);
        return true;
    }
    if (value.is_vector || value.size != 8)
        return false;
    if ((id == ARM64_INS_INS || id == ARM64_INS_MOV) && (unsigned)to->vector_index < 2) {
        emit_set(lifter, result.number + to->vector_index, contents(value), 8);
        return true;
    }
    if (id == ARM64_INS_DUP) {
        emit_set(lifter, result.number, contents(value), 8);
        emit_set(lifter, result.number + 1, contents(value), 8);
        return true;
    }
    return false;
}

static void lift_other(struct lifter *lifter) {
    const cs_arm64 *all = details(lifter);
    const char *mnemonic = lifter->instruction->mnemonic;
    bool is_load = strncmp(mnemonic, "ld", 2) == 0;
    bool only_reads = strstr(mnemonic, "cm") || (strncmp(mnemonic, "st", 2) == 0 &&
                                                 !strchr(mnemonic, 'x')); // stxr has a result.
    for (unsigned i = 0; i < all->op_count; i++) {
        const cs_arm64_op *op = &all->operands[i];
        if (op->type == ARM64_OP_REG && (is_load || (i == 0 && !only_reads)))
            forget(lifter, place_of(op->reg));
        if (op->type == ARM64_OP_MEM && all->writeback)
            forget(lifter, place_of(op->mem.base));
    }
    if (all->update_flags || strstr(mnemonic, "cm"))
        emit_unknown(lifter, REGISTER_FLAGS);
}

// Capstone 4 ends at Armv8.0. Of what came later, pointer authentication bears on control and on
// addresses; a signed pointer counts here as the plain one.
static void lift_newer(struct lifter *lifter, uint32_t word) {
    unsigned result = word & 31, base = word >> 5 & 31;
    if ((word & 0xfffffbff) == 0xd65f0bff) { // retaa, retab
        emit_transfer(lifter, OPERATION_RETURN, UNKNOWN_OPERAND);
    } else if ((word & 0xfedff800) == 0xd61f0800) { // braa, blraa and their kin
        emit_transfer(lifter, word & 0x00200000 ? OPERATION_CALL : OPERATION_JUMP,
                      register_operand(base));
    } else if ((word & 0xfffffc00) == 0xf8bfc000) { // ldapr
        emit_load(lifter, result, register_operand(base), 8);
    } else if (word >> 16 == 0) { // udf
        emit_transfer(lifter, OPERATION_STOP, UNKNOWN_OPERAND);
    } else if ((word & 0xffff8000) != 0xdac10000 && result != 31) { // Not pac, aut or xpac.
        bool is_vector = (word & 0x0e000000) == 0x0e000000;
        forget(lifter, place_of((is_vector ? ARM64_REG_V0 : ARM64_REG_W0) + result));
    }
}

static void decode_arm64(struct decoding *decoding) {
    static struct disassembler disassembler = {.architecture = CS_ARCH_ARM64, .mode = CS_MODE_ARM};
    uint32_t word = 0;
    memcpy(&word, decoding->bytes, decoding->size < 4 ? 0 : 4);
    struct lifter lifter = begin_instruction(&disassembler, decoding);
    if (!lifter.instruction) {
        skip_bytes(decoding, 4);
        lift_newer(&lifter, word);
        return;
    }
    if (lift_control(&lifter) || lift_memory(&lifter))
        return;
    const cs_arm64 *all = details(&lifter);
    bool has_vector = false;
    for (unsigned i = 0; i < all->op_count; i++)
        has_vector |= all->operands[i].type == ARM64_OP_REG && place_at(&lifter, i).is_vector;
    if (!(has_vector ? lift_vector(&lifter) : lift_arithmetic(&lifter)))
        lift_other(&lifter);
}

const struct instruction_set arm64_instructions = {
    .arguments = {0, 1, 2, 3, 4, 5, 6, 7},
    .argument_count = 8,
    .result = 0,
    .stack_pointer = STACK_POINTER,
    .frame_pointer = FRAME_POINTER,
    .preserved = 0x3ff80000U | 1U << STACK_POINTER, // x19 to x29.
    .decode = decode_arm64,
    .find_references = find_arm64_references,
};
