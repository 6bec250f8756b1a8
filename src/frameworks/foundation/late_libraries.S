// A stub for each function of ICU, libxml2, zlib and libm that GNUstep calls. It jumps through a
// slot, which at first leads to bind_late_function in late_libraries.c. The build lists the functions.
// The stubs are weak, since a few of the names are variables, which late_libraries.c has.
#include "frameworks/foundation/registers.inc"

.macro LATE name
    .pushsection .rodata.str1.1, "aMS", %progbits, 1
.Lname_\name: .asciz "\name"
    .popsection
    // The fields of struct late_function.
    .pushsection .data
    .p2align 3
.Lslot_\name: .quad bind_and_call, .Lname_\name
    .popsection
    .hidden \name
FUNCTION \name, 16, weak
#if defined(__x86_64__)
    lea .Lslot_\name(%rip), %r11
    jmp *(%r11)
#elif defined(__aarch64__)
    adrp x17, .Lslot_\name
    add x17, x17, :lo12:.Lslot_\name
    ldar x16, [x17]
    br x16
#endif
END \name
.endm

INTERNAL bind_and_call
    SAVE_ARGUMENTS
#if defined(__x86_64__)
    mov %r11, %rdi
    call bind_late_function
    mov %rax, %r11
    RESTORE_ARGUMENTS
    jmp *%r11
#elif defined(__aarch64__)
    mov x0, x17
    bl bind_late_function
    mov x16, x0
    RESTORE_ARGUMENTS
    br x16
#endif
END bind_and_call

#include "late_functions.inc"
