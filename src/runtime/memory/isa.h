// An object's first word. In objects that the runtime allocates it holds more than the class:
//
//   63        49  48    47      3  2      1           0
//   [   count   ][weak][  class  ][plain][associated][counted]
//
// `plain` says that retain and release may skip the message. `weak` and `associated` say that the
// side table has something for the object. The word is in one of four states:
//
//   small         counted, and the count is all in the isa
//   spilled       counted, with the count's top bit set; the side table has the rest (count.h)
//   deallocating  counted, with a count of zero
//   raw           not counted: just the class. Any count is in the side table. Classes, blocks and
//                 objects from objc_constructInstance are like this.
//
// An object is alive while it is small or spilled.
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

INLINE bool isa_is_raw(uintptr_t isa) {
    return !(isa & ISA_COUNTED);
}

// A raw isa has no bits where the count would be, so the next three need not ask for that.
INLINE bool isa_is_alive(uintptr_t isa) {
    return isa >= ISA_ONE;
}

INLINE bool isa_is_small(uintptr_t isa) {
    return (intptr_t)isa >= (intptr_t)ISA_ONE;
}

INLINE bool isa_is_spilled(uintptr_t isa) {
    return (intptr_t)isa < 0;
}

INLINE bool isa_is_deallocating(uintptr_t isa) {
    return !isa_is_raw(isa) && !isa_is_alive(isa);
}

INLINE bool isa_is_of_class_object(uintptr_t isa) {
    return isa_is_raw(isa) && class_is_meta(isa_class(isa));
}

INLINE uintptr_t isa_count(uintptr_t isa) {
    return isa >> ISA_COUNT_SHIFT;
}

INLINE uintptr_t isa_with_count(uintptr_t isa, uintptr_t count) {
    return (isa & (ISA_ONE - 1)) | count << ISA_COUNT_SHIFT;
}

// That of a new instance of a class in that state.
INLINE uintptr_t isa_of_new_instance(Class cls, uint32_t state) {
    uintptr_t plain = state & SHORTCUT_COUNTING ? ISA_PLAIN : 0;
    return (uintptr_t)cls + ISA_COUNTED + ISA_ONE + plain;
}

INLINE bool isa_is_plain(uintptr_t isa) {
    return isa & PEEK(trusted_plain_bit);
}

INLINE bool object_is_plain(id object) {
    return isa_is_plain(LOAD_RELAXED(ISA_FLAGS_HALF(object)));
}

INLINE Class object_class(id object) {
    if (LIKELY(is_in_memory(object)))
        return isa_class(LOAD_RELAXED(ISA_OF(object)));
    return object ? tagged_class(object) : Nil;
}

// `marks` is ISA_WEAK, ISA_ASSOCIATED or both. A raw isa has no room for them, so it may have any.
INLINE bool isa_may_have(uintptr_t isa, uintptr_t marks) {
    return (isa & (ISA_COUNTED | marks)) != ISA_COUNTED;
}

// Notes that the side table has something for the object.
INLINE void isa_mark(id object, uintptr_t mark) {
    if (!isa_may_have(LOAD_RELAXED(ISA_OF(object)), mark))
        __atomic_fetch_or(&ISA_OF(object), mark, __ATOMIC_RELAXED);
}
