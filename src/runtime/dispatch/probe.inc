// The search of a method cache (R42), and the answer for a nil receiver (R41). The runtime's sends
// and each image's copy of them are both made of these.
#include "abi/function.inc"
#include "abi/hit_path.h"

// By this name an image reaches the runtime's function, when it has a copy under the first.
.macro SECOND_NAME name
    .globl quince_\name
    .set quince_\name, \name
.endm

#ifdef __x86_64__
// Only r10, r11 and the flags are free: all else may be an argument. A "stret" send returns a
// structure through rdi, which moves the receiver and selector along.

// Looks in the cache of the class in r10, and jumps to the method or to `miss`. The two special
// methods of cache.h then find the cache in r10, and the zero flag clear for a stret send.
// A super send gives `receiver`, the register that holds its objc_super.
.macro PROBE sel, sel32, stret, miss, receiver=
    mov CLASS_CACHE(%r10), %r10
    mov \sel32, %r11d
1:  and CACHE_MASK(%r10), %r11d
    cmp CACHE_SLOTS(%r10,%r11,2), \sel
    jne 2f
    mov CACHE_SLOTS+SLOT_METHOD(%r10,%r11,2), %r11
    .ifnb \receiver
    mov (\receiver), \receiver
    .endif
    .if \stret
    test %r10, %r10
    .endif
    jmp *METHOD_IMP(%r11)
2:  cmpq $NO_SELECTOR, CACHE_SLOTS(%r10,%r11,2)
    jbe \miss
    add $CACHE_PROBE_STEP, %r11d
    jmp 1b
.endm

// Each of the next three leaves a class in r10.
.macro OBJECT_CLASS self
    movabs $ISA_CLASS_MASK, %r10
    and (\self), %r10
.endm

// The table of classes is in r11.
.macro TAGGED_CLASS self
    mov \self, %r10
    shr $TAG_SHIFT, %r10
    mov -8*TAG_COUNT(%r11,%r10,8), %r10
.endm

// The compiler's form names the current class, and the public form names its superclass.
.macro SUPER_CLASS super, from_current
    mov 8(\super), %r10
    .if \from_current
    mov CLASS_SUPERCLASS(%r10), %r10
    .endif
.endm

.macro RETURN_FOR_NIL stret, x87_results
    .if \stret
    mov %rdi, %rax
    .else
    .rept \x87_results
    fldz
    .endr
    xor %eax, %eax
    xor %edx, %edx
    xorps %xmm0, %xmm0
    xorps %xmm1, %xmm1
    .endif
    ret
.endm

#else
// x9 to x17 are free; x8 may hold the address of a result.

// Looks in the cache of the class in x16, which it leaves there, and jumps to the method or to
// `miss`. Each load depends on the one before it, which orders them. The two words of a slot may
// come in either order: cache.c allows for that. `receiver` replaces x0 on a hit.
.macro PROBE miss, receiver=
    ldr x10, [x16, #CLASS_CACHE]
    ldr w11, [x10, #CACHE_MASK]
    mov x12, x1
1:  and x12, x12, x11
    add x13, x10, x12, lsl #1
    ldp x9, x17, [x13, #CACHE_SLOTS]
    cmp x9, x1
    b.ne 2f
    ldr x17, [x17, #METHOD_IMP]
    .ifnb \receiver
    mov x0, \receiver
    .endif
    br x17
2:  cmp x9, #NO_SELECTOR
    b.ls \miss
    add x12, x12, #CACHE_PROBE_STEP
    b 1b
.endm

// This and the next leave a class in x16.
.macro OBJECT_CLASS
    ldr x16, [x0]
    and x16, x16, #ISA_CLASS_MASK
.endm

// The table of classes is in x11.
.macro TAGGED_CLASS
    ubfx x10, x0, #TAG_SHIFT, #11
    ldr x16, [x11, x10, lsl #3]
.endm

.macro RETURN_FOR_NIL
    mov x1, #0
    movi v0.2d, #0
    movi v1.2d, #0
    movi v2.2d, #0
    movi v3.2d, #0
    ret
.endm
#endif
