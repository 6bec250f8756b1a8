// The runtime's message sends for aarch64. probe.inc says which registers are free. A jump to other
// code goes through x16 or x17, the two that BTI lets land at the start of a function.
#include "runtime/dispatch/layout.h"
#include "runtime/dispatch/probe.inc"

    .text
FUNCTION objc_msgSend, 64
    cmp x0, #0
    b.le .Lnot_in_memory
    OBJECT_CLASS
.Lprobe:
    PROBE send_after_flush
.Lnot_in_memory:
    b.eq .Lnil
    adrp x11, tagged_classes
    add x11, x11, :lo12:tagged_classes
    TAGGED_CLASS
    cbnz x16, .Lprobe
    b send_after_flush
.Lnil:
    RETURN_FOR_NIL
END objc_msgSend

// The compiler's form names the current class, and the public form names its superclass.
FUNCTION objc_msgSendSuper2, 64
    ldp x0, x16, [x0]
    ldr x16, [x16, #CLASS_SUPERCLASS]
    PROBE send_after_flush
END objc_msgSendSuper2

FUNCTION objc_msgSendSuper
    ldp x0, x16, [x0]
    b .Lprobe
END objc_msgSendSuper

    SECOND_NAME objc_msgSend
    SECOND_NAME objc_msgSendSuper2

.macro FOR_EACH_ARGUMENT pair, single
    \pair q0, q1, [sp, #16]
    \pair q2, q3, [sp, #48]
    \pair q4, q5, [sp, #80]
    \pair q6, q7, [sp, #112]
    \pair x0, x1, [sp, #144]
    \pair x2, x3, [sp, #160]
    \pair x4, x5, [sp, #176]
    \pair x6, x7, [sp, #192]
    \single x8, [sp, #208]
.endm

// Any miss comes here, with the class in x16.
INTERNAL send_after_flush
    paciasp
    .cfi_negate_ra_state
    stp x29, x30, [sp, #-224]!
    .cfi_def_cfa_offset 224
    .cfi_offset x29, -224
    .cfi_offset x30, -216
    mov x29, sp
    FOR_EACH_ARGUMENT stp, str
    mov x2, x16
    mov w3, #0
    bl send_miss
    mov x17, x0
    FOR_EACH_ARGUMENT ldp, ldr
    ldp x29, x30, [sp], #224
    .cfi_def_cfa_offset 0
    .cfi_restore x29
    .cfi_restore x30
    autiasp
    .cfi_negate_ra_state
    br x17
END send_after_flush

.macro FORWARD
    adrp x17, forward_handler
    ldr x17, [x17, :lo12:forward_handler]
    br x17
.endm

INTERNAL send_forward
    FORWARD
END send_forward

FUNCTION _objc_msgForward
    FORWARD
END _objc_msgForward

FUNCTION method_invoke
    ldr x17, [x1, #METHOD_IMP]
    ldr x1, [x1, #METHOD_NAME]
    br x17
END method_invoke

// A trampoline leaves the address of its data in x17. The block goes first, and self takes the
// place of the selector (R78).
INTERNAL trampoline_enter
    mov x1, x0
    ldr x0, [x17]
    ldr x17, [x0, #BLOCK_INVOKE]
    br x17
END trampoline_enter

    .section .rodata
    .globl trampoline_template
    .hidden trampoline_template
    .balign TRAMPOLINE_SIZE
trampoline_template: // BTI guards only the pages that ask for it, so this needs no landing pad.
    adr x17, . + TRAMPOLINE_DATA_DISTANCE
    // The data must be read after the load that found this address. A branch does not order them.
    dmb ishld
    ldr x16, [x17, #8]
    br x16
