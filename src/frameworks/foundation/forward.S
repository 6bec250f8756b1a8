// The forward handlers. Each keeps the argument registers across a call of forwarding_target, puts
// the result in place of the receiver, and sends again. Arguments on the stack stay where they are.

.macro BEGIN name
    .globl \name
    .hidden \name
    .type \name, %function
    .p2align 4
\name:
    .cfi_startproc
.endm

.macro END name
    .cfi_endproc
    .size \name, . - \name
.endm

    .text

#if defined(__x86_64__)

.macro FORWARD name, receiver, selector, send
BEGIN \name
    // %al counts the vector arguments of a variadic method. Seven words also align the stack.
    .irp register, rax, rdi, rsi, rdx, rcx, r8, r9
    push %\register
    .cfi_adjust_cfa_offset 8
    .endr
    sub $128, %rsp
    .cfi_adjust_cfa_offset 128
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movaps %xmm\n, 16 * \n(%rsp)
    .endr

    mov \receiver, %rdi
    mov \selector, %rsi
    call forwarding_target
    mov %rax, %r11

    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movaps 16 * \n(%rsp), %xmm\n
    .endr
    add $128, %rsp
    .cfi_adjust_cfa_offset -128
    .irp register, r9, r8, rcx, rdx, rsi, rdi, rax
    pop %\register
    .cfi_adjust_cfa_offset -8
    .endr
    mov %r11, \receiver
    jmp *\send@GOTPCREL(%rip)
END \name
.endm

FORWARD forward_message, %rdi, %rsi, objc_msgSend
FORWARD forward_message_stret, %rsi, %rdx, objc_msgSend_stret

#elif defined(__aarch64__)

// x8 holds the address for a result in memory, so one handler serves both kinds.
.macro EACH_PAIR instruction
    \instruction x1, x2, [sp, #16]
    \instruction x3, x4, [sp, #32]
    \instruction x5, x6, [sp, #48]
    \instruction x7, x8, [sp, #64]
    \instruction q0, q1, [sp, #80]
    \instruction q2, q3, [sp, #112]
    \instruction q4, q5, [sp, #144]
    \instruction q6, q7, [sp, #176]
.endm

    .globl forward_message_stret
    .hidden forward_message_stret
    .set forward_message_stret, forward_message

BEGIN forward_message
    stp x29, x30, [sp, #-208]!
    .cfi_def_cfa_offset 208
    .cfi_offset x29, -208
    .cfi_offset x30, -200
    mov x29, sp
    EACH_PAIR stp
    bl forwarding_target
    EACH_PAIR ldp
    ldp x29, x30, [sp], #208
    .cfi_def_cfa_offset 0
    .cfi_restore x29
    .cfi_restore x30
    b objc_msgSend
END forward_message

#endif

    .section .note.GNU-stack, "", %progbits
