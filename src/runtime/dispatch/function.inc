// The start and end of a function in assembly, for either architecture.

.macro FUNCTION name, alignment=16
    .globl \name
    .type \name, %function
    .balign \alignment
\name:
    .cfi_startproc
.endm

.macro INTERNAL name
    .hidden \name
    FUNCTION \name
.endm

.macro END name
    .cfi_endproc
    .size \name, . - \name
.endm
