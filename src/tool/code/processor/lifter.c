#include "tool/code/processor/lifter.h"

#include "tool/support/message.h"

static void open_disassembler(struct disassembler *disassembler) {
    cs_err error = cs_open(disassembler->architecture, disassembler->mode, &disassembler->handle);
    if (error)
        fail("cannot start Capstone: %s", cs_strerror(error));
    cs_option(disassembler->handle, CS_OPT_DETAIL, CS_OPT_ON);
    disassembler->instruction = cs_malloc(disassembler->handle);
}

struct lifter begin_instruction(struct disassembler *disassembler, struct decoding *decoding) {
    if (!disassembler->instruction)
        open_disassembler(disassembler);
    struct lifter lifter = {.operations = decoding->operations, .address = decoding->address};
    if (!cs_disasm_iter(disassembler->handle, &decoding->bytes, &decoding->size, &decoding->address,
                        disassembler->instruction))
        return lifter;
    lifter.instruction = disassembler->instruction;
    lifter.is_patched =
        decoding->find_patch && decoding->find_patch(decoding->owner, lifter.address,
                                                     lifter.instruction->size, &lifter.patch);
    return lifter;
}

void skip_bytes(struct decoding *decoding, size_t count) {
    if (count > decoding->size)
        count = decoding->size;
    decoding->bytes += count;
    decoding->size -= count;
    decoding->address += count;
}

void emit(struct lifter *lifter, struct operation operation) {
    operation.address = lifter->address;
    APPEND(*lifter->operations, operation);
}

void emit_set(struct lifter *lifter, unsigned target, struct operand value, unsigned size) {
    emit(lifter,
         (struct operation){.kind = OPERATION_SET, .target = target, .a = value, .size = size});
}

void emit_unknown(struct lifter *lifter, unsigned target) {
    emit_set(lifter, target, UNKNOWN_OPERAND, 8);
}

struct operand emit_compute(struct lifter *lifter, unsigned target, struct operand a,
                            enum arithmetic arithmetic, struct operand b, unsigned size) {
    emit(lifter, (struct operation){.kind = OPERATION_COMPUTE,
                                    .target = target,
                                    .a = a,
                                    .arithmetic = arithmetic,
                                    .b = b,
                                    .size = size});
    return register_operand(target);
}

void emit_load(struct lifter *lifter, unsigned target, struct operand address, unsigned size) {
    emit(lifter,
         (struct operation){.kind = OPERATION_LOAD, .target = target, .a = address, .size = size});
}

void emit_store(struct lifter *lifter, struct operand address, struct operand value,
                unsigned size) {
    emit(lifter,
         (struct operation){.kind = OPERATION_STORE, .a = address, .b = value, .size = size});
}

void emit_compare(struct lifter *lifter, unsigned target, struct operand a, struct operand b,
                  unsigned size) {
    emit(lifter, (struct operation){
                     .kind = OPERATION_COMPARE, .target = target, .a = a, .b = b, .size = size});
}

void emit_select(struct lifter *lifter, unsigned target, enum relation relation, struct operand a,
                 struct operand b, unsigned size) {
    emit(lifter, (struct operation){.kind = OPERATION_SELECT,
                                    .target = target,
                                    .tested = REGISTER_FLAGS,
                                    .relation = relation,
                                    .a = a,
                                    .b = b,
                                    .size = size});
}

void emit_branch(struct lifter *lifter, struct operand to, unsigned tested,
                 enum relation relation) {
    emit(lifter, (struct operation){
                     .kind = OPERATION_BRANCH, .a = to, .tested = tested, .relation = relation});
}

void emit_transfer(struct lifter *lifter, enum operation_kind kind, struct operand to) {
    emit(lifter, (struct operation){.kind = kind, .a = to});
}

struct operand branch_target(const struct lifter *lifter, uint64_t address) {
    return lifter->is_patched ? lifter->patch.target : address_operand(address);
}
