// An image's own copy of each send that the compiler emits (abi/hit_path.h). It answers for nil and
// for a hit, and passes all else to the runtime's function with the arguments as they came.
#include "runtime/dispatch/probe.inc"

// The copy takes the function's name, so the linker binds every call in the image to it. It is weak
// for the sake of a program that defines its own. The list is of struct image_function.
.macro BEGIN_COPY name
    .pushsection .rodata.quince_names, "a", %progbits
.L\name\()_name:
    .asciz "\name"
    .popsection
    .pushsection .rodata.quince_functions, "a", %progbits
    .long .L\name\()_name - ., .L\name\()_code - .
    .popsection
    .weak quince_\name // So that an older runtime gets as far as saying that it is too old.
    .hidden \name
    .balign 64
.L\name\()_code:
    FUNCTION \name, 64, weak
.endm

.macro SHARED_LABEL name
    .globl \name
    .weak quince_\name // So that an older runtime gets as far as saying that it is too old.
    .hidden \name
\name:
.endm

    .data
    .balign 16
SHARED_LABEL quince_hit_gate
    .quad 0x7fffffffffffffff, 0

    .section .rodata.quince_functions, "a", %progbits
    .balign 4
SHARED_LABEL quince_functions_start

    .text
#ifdef __x86_64__
.macro SEND name, self, sel, sel32, stret, x87_results=0
    BEGIN_COPY \name
    cmp quince_hit_gate+GATE_THRESHOLD(%rip), \self
    jle .L\name\()_other
    OBJECT_CLASS \self
.L\name\()_probe:
    PROBE \sel, \sel32, \stret, .L\name\()_pass_on
.L\name\()_other:
    test \self, \self
    jnz .L\name\()_tagged
    RETURN_FOR_NIL \stret, \x87_results
.L\name\()_tagged:
    mov quince_hit_gate+GATE_TAGGED_CLASSES(%rip), %r11
    test %r11, %r11
    jz .L\name\()_pass_on
    TAGGED_CLASS \self
    test %r10, %r10
    jnz .L\name\()_probe
.L\name\()_pass_on:
    jmp *quince_\name@GOTPCREL(%rip)
    END \name
.endm

.macro SEND_SUPER name, super, sel, sel32, stret
    BEGIN_COPY \name
    cmp quince_hit_gate+GATE_THRESHOLD(%rip), \super
    jle .L\name\()_pass_on
    SUPER_CLASS \super, 1
    PROBE \sel, \sel32, \stret, .L\name\()_pass_on, \super
.L\name\()_pass_on:
    jmp *quince_\name@GOTPCREL(%rip)
    END \name
.endm

    SEND objc_msgSend, %rdi, %rsi, %esi, 0
    SEND objc_msgSend_fpret, %rdi, %rsi, %esi, 0, 1
    SEND objc_msgSend_fp2ret, %rdi, %rsi, %esi, 0, 2
    SEND objc_msgSend_stret, %rsi, %rdx, %edx, 1
    SEND_SUPER objc_msgSendSuper2, %rdi, %rsi, %esi, 0
    SEND_SUPER objc_msgSendSuper2_stret, %rsi, %rdx, %edx, 1
#else
// Leaves the gate's page in x9.
.macro BRANCH_UNLESS_ADMITTED label
    adrp x9, quince_hit_gate
    ldr x10, [x9, :lo12:quince_hit_gate+GATE_THRESHOLD]
    cmp x0, x10
    b.le \label
.endm

.macro PASS_ON name
    adrp x17, :got:quince_\name
    ldr x17, [x17, :got_lo12:quince_\name]
    br x17
.endm

BEGIN_COPY objc_msgSend
    BRANCH_UNLESS_ADMITTED .Lother
    OBJECT_CLASS
.Lprobe:
    PROBE .Lpass_on
.Lother:
    cbnz x0, .Ltagged
    RETURN_FOR_NIL
.Ltagged:
    ldr x11, [x9, :lo12:quince_hit_gate+GATE_TAGGED_CLASSES]
    cbz x11, .Lpass_on
    TAGGED_CLASS
    cbnz x16, .Lprobe
.Lpass_on:
    PASS_ON objc_msgSend
END objc_msgSend

BEGIN_COPY objc_msgSendSuper2
    BRANCH_UNLESS_ADMITTED .Lsuper_pass_on
    ldp x14, x16, [x0]
    ldr x16, [x16, #CLASS_SUPERCLASS]
    PROBE .Lsuper_pass_on, x14
.Lsuper_pass_on:
    PASS_ON objc_msgSendSuper2
END objc_msgSendSuper2
#endif

    .section .rodata.quince_functions, "a", %progbits
SHARED_LABEL quince_functions_stop
