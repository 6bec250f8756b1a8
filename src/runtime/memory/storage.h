// Where the memory of objects and heap blocks comes from, and where it goes. Usually that is the
// thread's spares. The slow paths serve whoever is watching: a memory checker, NSZombieEnabled, or
// the observers of <quince/diagnose.h>.
#pragma once

#include "runtime/memory/spare.h"

#include <quince/diagnose.h>

// Null unless a tool is observing. `dying` is set whenever `born` is.
HIDDEN extern struct object_observers { quince_object_observer born, dying; } object_observers;

INLINE bool objects_are_observed(void) {
    return UNLIKELY(PEEK(object_observers.dying) != NULL);
}

INLINE void tell_observer(const quince_object_observer *observer, void *object) {
    quince_object_observer function = __atomic_load_n(observer, __ATOMIC_ACQUIRE);
    if (UNLIKELY(function))
        function(object);
}

// What holds an instance of that size (R10).
INLINE size_t storage_size(size_t instance_size) {
    return instance_size < MIN_SPARE_SIZE ? MIN_SPARE_SIZE : instance_size;
}

// As the next two, for any size.
id storage_allocate_slowly(uintptr_t isa, size_t size);
void storage_free_slowly(id object, size_t size);

// An object that is all zeroes after its isa, or nil. `size` is a storage_size, and a multiple
// of 8.
INLINE id storage_allocate(uintptr_t isa, size_t size) {
    char *bytes = objects_are_observed() ? NULL : spare_take(size);
    if (UNLIKELY(!bytes))
        return storage_allocate_slowly(isa, size);
    // From the end, 16 bytes at a time. The barrier keeps this from becoming a call of memset.
    for (ptrdiff_t start = (ptrdiff_t)size - 16; start > 0; start -= 16) {
        memset(bytes + start, 0, 16);
        __asm__("" ::: "memory");
    }
    ((uintptr_t *)bytes)[0] = isa;
    ((uintptr_t *)bytes)[1] = 0;
    return (id)bytes;
}

#define UNKNOWN_STORAGE_SIZE SIZE_MAX

// For an object that has been destructed. `size` is what it was allocated with, or unknown.
INLINE void storage_free(id object, size_t size) {
    if (objects_are_observed() || UNLIKELY(!spare_keep(object, size)))
        storage_free_slowly(object, size);
}

// Tells a leak checker, if there is one, that `record` is in use for as long as `owner` is, until
// the second is called. An object has one such record at a time. Under the owner's stripe.
void storage_anchor(id owner, void *record);
void storage_unanchor(id owner, void *record);
