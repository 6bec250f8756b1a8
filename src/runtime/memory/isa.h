// An object's first word. In objects that the runtime allocates it holds more than the class:
//
//   63        49  48    47      3  2      1           0
//   [   count   ][weak][  class  ][plain][associated][counted]
//
// `counted` marks such a word. `plain` says that retain and release may skip the message. A count
// of zero means that the object is deallocating. Any other object, such as a class, a block or one
// from objc_constructInstance, has a raw isa: just the class, with its count in the side table.
#pragma once

#include "runtime/dispatch/tagged.h"

#define ISA_COUNTED ((uintptr_t)1 << 0)
#define ISA_ASSOCIATED ((uintptr_t)1 << 1)
#define ISA_PLAIN ((uintptr_t)1 << 2)
#define ISA_WEAK ((uintptr_t)1 << 48)
#define ISA_COUNT_SHIFT 49
#define ISA_ONE ((uintptr_t)1 << ISA_COUNT_SHIFT)

// ISA_PLAIN, until a class with live instances gains an override. Then zero for good, and each
// retain asks the class.
HIDDEN extern uint32_t trusted_plain_bit;

#define ISA_OF(object) (*(uintptr_t *)(object))

// Retain and release read one half of the word and add to the other. On Intel processors, reading
// bytes that an atomic addition has just written costs half as much again as the addition.
#define ISA_FLAGS_HALF(object) (((uint32_t *)(object))[0])
#define ISA_COUNT_HALF(object) (((uint32_t *)(object))[1])
#define HALF_ONE ((uint32_t)(ISA_ONE >> 32))
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the halves would change places");

// Neither nil nor a tagged pointer.
INLINE bool is_in_memory(const void *object) {
    return (intptr_t)object > 0;
}

INLINE Class isa_class(uintptr_t isa) {
    return (Class)(isa & ISA_CLASS_MASK);
}

// Counted, and neither zero nor spilled (count.h).
INLINE bool isa_has_small_count(uintptr_t isa) {
    return (intptr_t)isa >= (intptr_t)ISA_ONE;
}

INLINE bool isa_is_plain(uintptr_t isa) {
    // An atomic load would cost an instruction more, as the compiler will not fold it into the
    // test.
    return isa & (QUINCE_CHECKED ? LOAD_RELAXED(trusted_plain_bit) : trusted_plain_bit);
}

INLINE bool object_is_plain(id object) {
    return isa_is_plain(LOAD_RELAXED(ISA_FLAGS_HALF(object)));
}

INLINE Class object_class(id object) {
    if (LIKELY(is_in_memory(object)))
        return isa_class(LOAD_RELAXED(ISA_OF(object)));
    return object ? tagged_class(object) : Nil;
}

// Notes that the side table has something for the object. A raw isa has no room to say so.
INLINE void isa_mark(id object, uintptr_t bit) {
    if ((LOAD_RELAXED(ISA_OF(object)) & (ISA_COUNTED | bit)) == ISA_COUNTED)
        __atomic_fetch_or(&ISA_OF(object), bit, __ATOMIC_RELAXED);
}
