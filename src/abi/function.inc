// The start and end of a function in assembly, for either architecture, and the notes that a linker
// must find in every object before it marks an image as hardened.

#ifdef __x86_64__
#define LANDING_PAD endbr64
#define FEATURE_PROPERTY 0xc0000002 // Its low bits are IBT and SHSTK.
#else
#define LANDING_PAD bti c
#define FEATURE_PROPERTY 0xc0000000 // Its low bits are BTI and PAC.
#endif

.macro FUNCTION name, alignment=16, binding=globl
    .\binding \name
    .type \name, %function
    .balign \alignment
\name:
    .cfi_startproc
    LANDING_PAD
.endm

.macro INTERNAL name
    .hidden \name
    FUNCTION \name
.endm

.macro END name
    .cfi_endproc
    .size \name, . - \name
.endm

    .pushsection .note.gnu.property, "a", %note
    .balign 8
    .long 4, 16, 5 // The sizes of the owner and the descriptor, and NT_GNU_PROPERTY_TYPE_0.
    .asciz "GNU"
    .long FEATURE_PROPERTY, 4, 3, 0
    .popsection

    .pushsection .note.GNU-stack, "", %progbits
    .popsection
