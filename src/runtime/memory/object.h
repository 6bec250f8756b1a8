// The making and unmaking of objects (R10, R57).
#pragma once

#include "runtime/memory/isa.h"
#include "runtime/memory/storage.h"

// In a class's state: the memory of some instance is not of the class's size.
#define STATE_SIZES_VARY (1u << 30)

// Frees an object that has nothing to destruct or release, and no special storage. Fails for
// others.
INLINE bool object_free_if_simple(id object, uintptr_t isa) {
    Class cls = isa_class(isa);
    if (UNLIKELY(isa_may_have(isa, ISA_ASSOCIATED | ISA_WEAK) ||
                 class_state(cls) & (STATE_CXX_DESTRUCTOR | STATE_SIZES_VARY)))
        return false;
    storage_free(object, storage_size(cls->instance_size));
    return true;
}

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
