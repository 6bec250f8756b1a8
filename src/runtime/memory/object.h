// The making and unmaking of objects (R10, R57).
#pragma once

#include "runtime/memory/isa.h"

// Releases the object's associated values, then zeroes the weak variables that hold it.
void object_release_belongings(id object);

// What follows the last release.
INLINE void object_send_dealloc(id object) {
    ASSERT_NO_LOCKS();
    if (LIKELY(class_state(isa_class(LOAD_RELAXED(ISA_OF(object)))) & SHORTCUT_DEALLOC))
        _objc_rootDealloc(object);
    else
        SEND(void, object, SELECTOR(dealloc));
}
