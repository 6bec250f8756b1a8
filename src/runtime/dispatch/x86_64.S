// The runtime's message sends for x86-64. probe.inc says which registers are free.
#include "runtime/dispatch/layout.h"
#include "runtime/dispatch/probe.inc"

// The sanitizer variants leave the search to C.
.macro PROBE_IF_UNCHECKED arguments:vararg
#if !QUINCE_CHECKED
    PROBE \arguments
#endif
.endm

.macro SEND name, self, sel, sel32, stret, x87_results=0
    FUNCTION \name, 64
    test \self, \self
    jle .L\name\()_not_in_memory
    OBJECT_CLASS \self
    PROBE_IF_UNCHECKED \sel, \sel32, \stret, .L\name\()_miss
.L\name\()_miss:
    OBJECT_CLASS \self
    jmp miss_\stret
.L\name\()_not_in_memory:
    jz .L\name\()_nil
    lea tagged_classes(%rip), %r11
    TAGGED_CLASS \self
    test %r10, %r10
    jz miss_\stret
    PROBE_IF_UNCHECKED \sel, \sel32, \stret, .L\name\()_tagged_miss
.L\name\()_tagged_miss:
    lea tagged_classes(%rip), %r11
    TAGGED_CLASS \self
    jmp miss_\stret
.L\name\()_nil:
    RETURN_FOR_NIL \stret, \x87_results
    END \name
.endm

.macro SEND_SUPER name, super, sel, sel32, stret, from_current
    FUNCTION \name, 64
    SUPER_CLASS \super, \from_current
    PROBE_IF_UNCHECKED \sel, \sel32, \stret, .L\name\()_miss, \super
.L\name\()_miss:
    SUPER_CLASS \super, \from_current
    mov (\super), \super
    jmp miss_\stret
    END \name
.endm

    .text
    SEND objc_msgSend, %rdi, %rsi, %esi, 0
    SEND objc_msgSend_fpret, %rdi, %rsi, %esi, 0, 1
    SEND objc_msgSend_fp2ret, %rdi, %rsi, %esi, 0, 2
    SEND objc_msgSend_stret, %rsi, %rdx, %edx, 1
    SEND_SUPER objc_msgSendSuper2, %rdi, %rsi, %esi, 0, 1
    SEND_SUPER objc_msgSendSuper2_stret, %rsi, %rdx, %edx, 1, 1
    SEND_SUPER objc_msgSendSuper, %rdi, %rsi, %esi, 0, 0
    SEND_SUPER objc_msgSendSuper_stret, %rsi, %rdx, %edx, 1, 0

    .irp form, , _fpret, _fp2ret, _stret, Super2, Super2_stret
    SECOND_NAME objc_msgSend\form
    .endr

INTERNAL send_after_flush
    mov CACHE_OWNER(%r10), %r10
    jne miss_1
miss_0:
    xor %r11d, %r11d
    jmp objc_msgSend_uncached
miss_1:
    mov $1, %r11d
    jmp objc_msgSend_uncached
END send_after_flush

// The state components of xmm registers, of their upper halves in ymm, and of those in zmm.
#define XMM_STATE 0x02
#define WIDE_STATE 0x44
#define XSAVE_HEADER 512
#define XSAVE_SIZE 2688

.macro FOR_EACH_XMM load
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    .if \load
    movaps 16*\n(%rsp), %xmm\n
    .else
    movaps %xmm\n, 16*\n(%rsp)
    .endif
    .endr
.endm

.macro CALL_SEND_MISS
    mov %r10, %rdx
    mov -64(%rbp), %rcx
    mov -16(%rbp), %rdi
    mov -24(%rbp), %rsi
    test %ecx, %ecx
    cmovnz %rsi, %rdi
    cmovnz -32(%rbp), %rsi
    call send_miss
    mov %rax, %r11
.endm

// The class is in r10, and r11 is 1 for a stret send. libc and +initialize may clobber any vector
// register, at its full width. xsave is slow, so it is kept for when an upper half is in use.
INTERNAL objc_msgSend_uncached
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    .irp register, rax, rdi, rsi, rdx, rcx, r8, r9, r11
    push %\register
    .endr
    cmpb $VECTORS_MAY_BE_WIDE, vector_saving(%rip)
    je .Lwide
    jb .Lnarrow
    mov $1, %ecx
    xgetbv
    test $WIDE_STATE, %al
    jnz .Lwide
.Lnarrow:
    sub $128, %rsp
    FOR_EACH_XMM 0
    CALL_SEND_MISS
    cmpb $VECTORS_ARE_NARROW, vector_saving(%rip)
    je 1f
    vzeroupper
1:  FOR_EACH_XMM 1
    jmp .Lrestored
.Lwide:
    sub $XSAVE_SIZE, %rsp
    and $-64, %rsp
    xor %edx, %edx
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    mov %rdx, XSAVE_HEADER+8*\n(%rsp)
    .endr
    mov $XMM_STATE|WIDE_STATE, %eax
    xsave (%rsp)
    CALL_SEND_MISS
    xor %edx, %edx
    mov $XMM_STATE|WIDE_STATE, %eax
    xrstor (%rsp)
.Lrestored:
    lea -56(%rbp), %rsp
    .irp register, r9, r8, rcx, rdx, rsi, rdi, rax, rbp
    pop %\register
    .endr
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
    jmp *%r11
END objc_msgSend_uncached

INTERNAL send_forward
    jne 1f
    jmp *forward_handler(%rip)
1:  jmp *forward_stret_handler(%rip)
END send_forward

FUNCTION _objc_msgForward
    jmp *forward_handler(%rip)
END _objc_msgForward

FUNCTION _objc_msgForward_stret
    jmp *forward_stret_handler(%rip)
END _objc_msgForward_stret

FUNCTION method_invoke
    mov METHOD_IMP(%rsi), %r11
    mov METHOD_NAME(%rsi), %rsi
    jmp *%r11
END method_invoke

FUNCTION method_invoke_stret
    mov METHOD_IMP(%rdx), %r11
    mov METHOD_NAME(%rdx), %rdx
    jmp *%r11
END method_invoke_stret

// A trampoline leaves the address of its data in r11. The block goes first, and self takes the
// place of the selector (R78).
INTERNAL trampoline_enter
    mov %rdi, %rsi
    mov (%r11), %rdi
    jmp *BLOCK_INVOKE(%rdi)
END trampoline_enter

INTERNAL trampoline_enter_stret
    mov %rsi, %rdx
    mov (%r11), %rsi
    jmp *BLOCK_INVOKE(%rsi)
END trampoline_enter_stret

    .section .rodata
    .globl trampoline_template
    .hidden trampoline_template
    .balign TRAMPOLINE_SIZE
trampoline_template:
1:  LANDING_PAD
    lea 1b+TRAMPOLINE_DATA_DISTANCE(%rip), %r11
    jmp *8(%r11)
    .balign TRAMPOLINE_SIZE, 0xcc
