// Turns x86-64 instructions into operations. One that is not modelled makes its results unknown.
#include "tool/code/processor/lifter.h"

enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15 };

static struct disassembler disassembler = {.architecture = CS_ARCH_X86, .mode = CS_MODE_64};

// The number of a general register or of a vector's first lane. Any other gives scratch.
static unsigned register_number(x86_reg name) {
    static const x86_reg names[][4] = {
        [RAX] = {X86_REG_RAX, X86_REG_EAX, X86_REG_AX, X86_REG_AL},
        [RCX] = {X86_REG_RCX, X86_REG_ECX, X86_REG_CX, X86_REG_CL},
        [RDX] = {X86_REG_RDX, X86_REG_EDX, X86_REG_DX, X86_REG_DL},
        [RBX] = {X86_REG_RBX, X86_REG_EBX, X86_REG_BX, X86_REG_BL},
        [RSP] = {X86_REG_RSP, X86_REG_ESP, X86_REG_SP, X86_REG_SPL},
        [RBP] = {X86_REG_RBP, X86_REG_EBP, X86_REG_BP, X86_REG_BPL},
        [RSI] = {X86_REG_RSI, X86_REG_ESI, X86_REG_SI, X86_REG_SIL},
        [RDI] = {X86_REG_RDI, X86_REG_EDI, X86_REG_DI, X86_REG_DIL},
    };
    static const x86_reg numbered[] = {X86_REG_R8, X86_REG_R8D, X86_REG_R8W, X86_REG_R8B};
    static const x86_reg vectors[] = {X86_REG_XMM0, X86_REG_YMM0, X86_REG_ZMM0};
    for (unsigned width = 0; width < 4; width++) {
        for (unsigned number = 0; number < COUNT_OF(names); number++)
            if (names[number][width] == name)
                return number;
        if (name - numbered[width] < 8)
            return R8 + (name - numbered[width]);
    }
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        if (name - vectors[i] < 32)
            return FIRST_LANE + 2 * (name - vectors[i]);
    return REGISTER_SECOND;
}

static bool is_lane(unsigned number) {
    return number >= FIRST_LANE && number < REGISTER_FLAGS;
}

static const cs_x86_op *operand_at(const struct lifter *lifter, unsigned index) {
    return &lifter->instruction->detail->x86.operands[index];
}

static bool is_patched_memory(const struct lifter *lifter, const cs_x86_op *op) {
    return lifter->is_patched && op->type == X86_OP_MEM && op->mem.base == X86_REG_RIP;
}

static struct operand memory_address(struct lifter *lifter, const cs_x86_op *op) {
    const x86_op_mem *memory = &op->mem;
    if (memory->segment == X86_REG_FS || memory->segment == X86_REG_GS)
        return UNKNOWN_OPERAND;
    if (memory->base == X86_REG_RIP)
        return branch_target(lifter, lifter->address + lifter->instruction->size + memory->disp);
    struct operand address = number_operand(memory->disp);
    if (memory->base != X86_REG_INVALID)
        address = emit_compute(lifter, REGISTER_ADDRESS,
                               register_operand(register_number(memory->base)), ADD, address, 8);
    if (memory->index == X86_REG_INVALID)
        return address;
    struct operand scaled =
        emit_compute(lifter, REGISTER_SECOND, register_operand(register_number(memory->index)),
                     MULTIPLY, number_operand(memory->scale), 8);
    return emit_compute(lifter, REGISTER_ADDRESS, address, ADD, scaled, 8);
}

static unsigned word_size(const cs_x86_op *op) {
    return op->size && op->size < 8 ? op->size : 8;
}

// An operand in memory is first loaded into the first scratch register.
static struct operand source(struct lifter *lifter, unsigned index) {
    const cs_x86_op *op = operand_at(lifter, index);
    if (op->type == X86_OP_IMM)
        return number_operand(op->imm);
    if (op->type == X86_OP_REG) {
        unsigned number = register_number(op->reg);
        return number == REGISTER_SECOND ? UNKNOWN_OPERAND : register_operand(number);
    }
    if (is_patched_memory(lifter, op) && lifter->patch.is_through_slot)
        return lifter->patch.target;
    emit_load(lifter, REGISTER_FIRST, memory_address(lifter, op), word_size(op));
    return register_operand(REGISTER_FIRST);
}

// Writes the first operand. Compilers do not rely on the upper bytes after a narrow write.
static void put(struct lifter *lifter, struct operand value, unsigned size) {
    const cs_x86_op *op = operand_at(lifter, 0);
    if (op->type == X86_OP_REG)
        emit_set(lifter, register_number(op->reg), value, size);
    else
        emit_store(lifter, memory_address(lifter, op), value, word_size(op));
}

static bool has_one_register_twice(const struct lifter *lifter) {
    const cs_x86_op *a = operand_at(lifter, 0), *b = operand_at(lifter, 1);
    return a->type == X86_OP_REG && b->type == X86_OP_REG && a->reg == b->reg;
}

static void compute(struct lifter *lifter, enum arithmetic arithmetic, struct operand b) {
    unsigned size = word_size(operand_at(lifter, 0));
    struct operand a = source(lifter, 0);
    if (arithmetic == XOR && has_one_register_twice(lifter))
        a = b = number_operand(0);
    if (arithmetic == SUBTRACT && lifter->instruction->id == X86_INS_SUB)
        emit_compare(lifter, REGISTER_FLAGS, a, b, size);
    struct operand result = emit_compute(lifter, REGISTER_FIRST, a, arithmetic, b, size);
    put(lifter, result, size);
    // The flags then tell how the result stands to zero. Carries are not modelled.
    if (lifter->instruction->id != X86_INS_SUB)
        emit_compare(lifter, REGISTER_FLAGS, result, number_operand(0), size);
}

static void compare(struct lifter *lifter, bool is_of_bits) {
    unsigned size = word_size(operand_at(lifter, 0));
    struct operand a = source(lifter, 0), b = source(lifter, 1);
    if (is_of_bits && !has_one_register_twice(lifter))
        a = emit_compute(lifter, REGISTER_FIRST, a, AND, b, size);
    emit_compare(lifter, REGISTER_FLAGS, a, is_of_bits ? number_operand(0) : b, size);
}

static void extend_sign(struct lifter *lifter) {
    unsigned size = word_size(operand_at(lifter, 0));
    struct operand from = number_operand(word_size(operand_at(lifter, 1)));
    put(lifter, emit_compute(lifter, REGISTER_FIRST, source(lifter, 1), EXTEND_SIGN, from, 8),
        size);
}

static void push(struct lifter *lifter) {
    emit_set(lifter, REGISTER_FIRST, source(lifter, 0), 8);
    struct operand top =
        emit_compute(lifter, RSP, register_operand(RSP), SUBTRACT, number_operand(8), 8);
    emit_store(lifter, top, register_operand(REGISTER_FIRST), 8);
}

static void pop(struct lifter *lifter, unsigned target) {
    emit_load(lifter, target, register_operand(RSP), 8);
    emit_compute(lifter, RSP, register_operand(RSP), ADD, number_operand(8), 8);
}

static bool lift_integer(struct lifter *lifter) {
    const cs_x86_op *first = operand_at(lifter, 0);
    unsigned size = word_size(first);
    // clang-format off
    switch (lifter->instruction->id) {
    case X86_INS_MOV: case X86_INS_MOVABS: put(lifter, source(lifter, 1), size); return true;
    case X86_INS_MOVZX:
        put(lifter, source(lifter, 1), word_size(operand_at(lifter, 1))); return true;
    case X86_INS_MOVSX: case X86_INS_MOVSXD: extend_sign(lifter); return true;
    case X86_INS_CDQE:
        emit_compute(lifter, RAX, register_operand(RAX), EXTEND_SIGN, number_operand(4), 8);
        return true;
    case X86_INS_LEA: put(lifter, memory_address(lifter, operand_at(lifter, 1)), size); return true;
    case X86_INS_ADD: compute(lifter, ADD, source(lifter, 1)); return true;
    case X86_INS_SUB: compute(lifter, SUBTRACT, source(lifter, 1)); return true;
    case X86_INS_INC: compute(lifter, ADD, number_operand(1)); return true;
    case X86_INS_DEC: compute(lifter, SUBTRACT, number_operand(1)); return true;
    case X86_INS_AND: compute(lifter, AND, source(lifter, 1)); return true;
    case X86_INS_OR: compute(lifter, OR, source(lifter, 1)); return true;
    case X86_INS_XOR: compute(lifter, XOR, source(lifter, 1)); return true;
    case X86_INS_SHL: compute(lifter, SHIFT_LEFT, source(lifter, 1)); return true;
    case X86_INS_CMP: compare(lifter, false); return true;
    case X86_INS_TEST: compare(lifter, true); return true;
    case X86_INS_PUSH: push(lifter); return true;
    case X86_INS_POP:
        pop(lifter, first->type == X86_OP_REG ? register_number(first->reg) : REGISTER_FIRST);
        return true;
    case X86_INS_LEAVE: emit_set(lifter, RSP, register_operand(RBP), 8); pop(lifter, RBP); return true;
    case X86_INS_NOP: case X86_INS_ENDBR64: return true;
    default: return false;
    }
    // clang-format on
}

// An operand's word `lane`, whether it is a register or in memory.
static struct operand lane_of(struct lifter *lifter, unsigned index, unsigned lane) {
    const cs_x86_op *op = operand_at(lifter, index);
    if (lane == 0)
        return source(lifter, index);
    if (op->type == X86_OP_REG)
        return register_operand(register_number(op->reg) + 1);
    emit_load(lifter, REGISTER_FIRST,
              emit_compute(lifter, REGISTER_ADDRESS, memory_address(lifter, op), ADD,
                           number_operand(8), 8),
              8);
    return register_operand(REGISTER_FIRST);
}

static void put_high_lane(struct lifter *lifter, struct operand value) {
    const cs_x86_op *op = operand_at(lifter, 0);
    if (op->type == X86_OP_REG)
        emit_set(lifter, register_number(op->reg) + 1, value, 8);
    else
        emit_store(lifter,
                   emit_compute(lifter, REGISTER_ADDRESS, memory_address(lifter, op), ADD,
                                number_operand(8), 8),
                   value, 8);
}

// The moves by which a compiler copies two pointers at once.
static bool lift_vector(struct lifter *lifter) {
    const cs_x86_op *first = operand_at(lifter, 0);
    bool is_to_vector = first->type == X86_OP_REG && is_lane(register_number(first->reg));
    // clang-format off
    switch (lifter->instruction->id) {
    case X86_INS_MOVAPS: case X86_INS_MOVUPS: case X86_INS_MOVDQA: case X86_INS_MOVDQU:
    case X86_INS_VMOVAPS: case X86_INS_VMOVUPS:
        if (first->size != 16)
            return false;
        put(lifter, lane_of(lifter, 1, 0), 8);
        put_high_lane(lifter, lane_of(lifter, 1, 1));
        return true;
    case X86_INS_MOVQ: case X86_INS_MOVD:
        put(lifter, source(lifter, 1), word_size(operand_at(lifter, 1)));
        if (is_to_vector)
            put_high_lane(lifter, number_operand(0));
        return true;
    case X86_INS_PUNPCKLQDQ: case X86_INS_MOVLHPS: case X86_INS_MOVHPS:
        if (is_to_vector)
            put_high_lane(lifter, source(lifter, 1));
        return is_to_vector;
    default: return false;
    }
    // clang-format on
}

static struct operand destination(struct lifter *lifter) {
    const cs_x86_op *op = operand_at(lifter, 0);
    return op->type == X86_OP_IMM ? branch_target(lifter, op->imm) : source(lifter, 0);
}

static bool lift_conditional(struct lifter *lifter) {
    static const struct {
        x86_insn jump, move, set;
    } forms[] = {
        [EQUAL] = {X86_INS_JE, X86_INS_CMOVE, X86_INS_SETE},
        [UNEQUAL] = {X86_INS_JNE, X86_INS_CMOVNE, X86_INS_SETNE},
        [BELOW] = {X86_INS_JB, X86_INS_CMOVB, X86_INS_SETB},
        [NOT_BELOW] = {X86_INS_JAE, X86_INS_CMOVAE, X86_INS_SETAE},
        [ABOVE] = {X86_INS_JA, X86_INS_CMOVA, X86_INS_SETA},
        [NOT_ABOVE] = {X86_INS_JBE, X86_INS_CMOVBE, X86_INS_SETBE},
        [LESS] = {X86_INS_JL, X86_INS_CMOVL, X86_INS_SETL},
        [NOT_LESS] = {X86_INS_JGE, X86_INS_CMOVGE, X86_INS_SETGE},
        [GREATER] = {X86_INS_JG, X86_INS_CMOVG, X86_INS_SETG},
        [NOT_GREATER] = {X86_INS_JLE, X86_INS_CMOVLE, X86_INS_SETLE},
    };
    x86_insn id = lifter->instruction->id;
    const cs_x86_op *first = operand_at(lifter, 0);
    for (enum relation relation = 0; relation < COUNT_OF(forms); relation++) {
        if (id == forms[relation].jump) {
            emit_branch(lifter, destination(lifter), REGISTER_FLAGS, relation);
        } else if (id == forms[relation].move) {
            emit_select(lifter, register_number(first->reg), relation, source(lifter, 1),
                        source(lifter, 0), word_size(first));
        } else if (id == forms[relation].set) {
            emit_select(lifter, REGISTER_FIRST, relation, number_operand(1), number_operand(0), 1);
            put(lifter, register_operand(REGISTER_FIRST), 1);
        } else {
            continue;
        }
        return true;
    }
    return false;
}

static bool lift_control(struct lifter *lifter) {
    unsigned id = lifter->instruction->id;
    if (id == X86_INS_CALL)
        emit_transfer(lifter, OPERATION_CALL, destination(lifter));
    else if (id == X86_INS_JMP)
        emit_transfer(lifter, OPERATION_JUMP, destination(lifter));
    else if (id == X86_INS_RET)
        emit_transfer(lifter, OPERATION_RETURN, UNKNOWN_OPERAND);
    else if (id == X86_INS_UD2 || id == X86_INS_INT3 || id == X86_INS_HLT)
        emit_transfer(lifter, OPERATION_STOP, UNKNOWN_OPERAND);
    else if (lift_conditional(lifter))
        return true;
    else if (cs_insn_group(disassembler.handle, lifter->instruction, CS_GRP_JUMP))
        emit_branch(lifter, destination(lifter), REGISTER_FLAGS, UNKNOWN_RELATION);
    else
        return false;
    return true;
}

static void lift_other(struct lifter *lifter) {
    cs_regs read, written;
    uint8_t read_count = 0, written_count = 0;
    const cs_x86_op *first = operand_at(lifter, 0);
    if (first->type == X86_OP_MEM && first->access != CS_AC_READ)
        put(lifter, UNKNOWN_OPERAND, 8);
    cs_regs_access(disassembler.handle, lifter->instruction, read, &read_count, written,
                   &written_count);
    for (unsigned i = 0; i < written_count; i++) {
        unsigned number =
            written[i] == X86_REG_EFLAGS ? REGISTER_FLAGS : register_number(written[i]);
        emit_unknown(lifter, number);
        if (is_lane(number))
            emit_unknown(lifter, number + 1);
    }
}

static void decode_x86_64(struct decoding *decoding) {
    struct lifter lifter = begin_instruction(&disassembler, decoding);
    if (!lifter.instruction) {
        skip_bytes(decoding, 1);
        emit_transfer(&lifter, OPERATION_STOP, UNKNOWN_OPERAND);
    } else if (!lift_integer(&lifter) && !lift_control(&lifter) && !lift_vector(&lifter)) {
        lift_other(&lifter);
    }
}

const struct instruction_set x86_64_instructions = {
    .arguments = {RDI, RSI, RDX, RCX, R8, R9},
    .argument_count = 6,
    .result = RAX,
    .stack_pointer = RSP,
    .frame_pointer = RBP,
    .return_address_size = 8,
    .preserved = 1U << RBX | 1U << RSP | 1U << RBP | 0xfU << R12,
    .decode = decode_x86_64,
    .find_references = find_x86_64_references,
};
