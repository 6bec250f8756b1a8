// The entries of the forward handler in forwarding.m. Each keeps the arguments across a call of
// forwarding_route, and then goes on to the function that it gives, or sends the message again.
#include "frameworks/foundation/registers.inc"

#if defined(__x86_64__)

.macro FORWARD name, receiver, selector, send, returns_in_memory
INTERNAL \name
    SAVE_ARGUMENTS
    mov \receiver, %rdi
    mov \selector, %rsi
    mov $\returns_in_memory, %edx
    call forwarding_route
    mov %rax, %r10
    mov %rdx, %r11
    RESTORE_ARGUMENTS
    mov %r10, \receiver
    test %r11, %r11
    cmovz \send@GOTPCREL(%rip), %r11
    jmp *%r11
END \name
.endm

FORWARD forward_message, %rdi, %rsi, objc_msgSend, 0
FORWARD forward_message_stret, %rsi, %rdx, objc_msgSend_stret, 1

#elif defined(__aarch64__)

    .globl forward_message_stret
    .hidden forward_message_stret
    .set forward_message_stret, forward_message

INTERNAL forward_message
    SAVE_ARGUMENTS
    mov x2, #0
    bl forwarding_route
    mov x17, x0
    mov x16, x1
    RESTORE_ARGUMENTS
    mov x0, x17
    cbz x16, 1f
    br x16
1:  b objc_msgSend
END forward_message

#endif
