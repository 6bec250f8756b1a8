// Assembly macros for a function that calls C and then jumps on with its own arguments unchanged.
// Arguments on the stack stay where they are.
#include "abi/function.inc"

#if defined(__x86_64__)

// %al counts the vector arguments of a variadic function. Seven words also align the stack.
.macro SAVE_ARGUMENTS
    .irp register, rax, rdi, rsi, rdx, rcx, r8, r9
    push %\register
    .cfi_adjust_cfa_offset 8
    .endr
    sub $128, %rsp
    .cfi_adjust_cfa_offset 128
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movaps %xmm\n, 16 * \n(%rsp)
    .endr
.endm

.macro RESTORE_ARGUMENTS
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movaps 16 * \n(%rsp), %xmm\n
    .endr
    add $128, %rsp
    .cfi_adjust_cfa_offset -128
    .irp register, r9, r8, rcx, rdx, rsi, rdi, rax
    pop %\register
    .cfi_adjust_cfa_offset -8
    .endr
.endm

#elif defined(__aarch64__)

// x8 holds the address for a result in memory.
.macro EACH_PAIR instruction
    \instruction x0, x1, [sp, #16]
    \instruction x2, x3, [sp, #32]
    \instruction x4, x5, [sp, #48]
    \instruction x6, x7, [sp, #64]
    \instruction x8, x9, [sp, #80]
    \instruction q0, q1, [sp, #96]
    \instruction q2, q3, [sp, #128]
    \instruction q4, q5, [sp, #160]
    \instruction q6, q7, [sp, #192]
.endm

.macro SAVE_ARGUMENTS
    paciasp
    .cfi_negate_ra_state
    stp x29, x30, [sp, #-224]!
    .cfi_def_cfa_offset 224
    .cfi_offset x29, -224
    .cfi_offset x30, -216
    mov x29, sp
    EACH_PAIR stp
.endm

.macro RESTORE_ARGUMENTS
    EACH_PAIR ldp
    ldp x29, x30, [sp], #224
    .cfi_def_cfa_offset 0
    .cfi_restore x29
    .cfi_restore x30
    autiasp
    .cfi_negate_ra_state
.endm

#endif

    .text
