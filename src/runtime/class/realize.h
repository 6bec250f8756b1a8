// Realization: the one-time work that makes a compiled class usable (R5-R13).
#pragma once

#include "runtime/class/class.h"

// Realizes a class or metaclass if need be, and returns it, perhaps at a new address. Stops the
// process if the runtime does not know the class. The lock is dropped while Swift prepares one.
// `relative`, if not nil, may be the class that the metaclass `cls` describes, or a subclass.
Class class_realize_for(Class cls, id relative);

INLINE Class class_realize(Class cls) {
    return class_realize_for(cls, nil);
}

Class class_lock_and_realize(Class cls);

// The same, for a caller that does not hold the runtime lock. The public functions that need a
// realized class begin with one of these (R7).
INLINE Class class_ensure_realized(Class cls) {
    return LIKELY(class_is_realized(cls)) ? cls : class_lock_and_realize(cls);
}

// Realizes a class as it stands, without asking Swift.
void class_realize_now(Class cls);

// Gives a class its rw and its place in the tree. Its superclass is realized.
void class_install_rw(Class cls, struct class_ro *ro, Class owner, uint32_t state);

// Whether Swift must run before the class can be realized.
INLINE bool class_needs_swift(Class cls) {
    return cls->data & CLASS_IS_SWIFT_STABLE && class_ro(cls)->flags & RO_HAS_SWIFT_INITIALIZER;
}
