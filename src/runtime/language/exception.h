// Exceptions (R66-R69).
//
// In a process with a C++ runtime a thrown object travels in a real C++ exception, so that each
// language can catch and rethrow the other's. Without one it travels in an exception of the
// runtime's own, which personality.c delivers.
#pragma once

#include "runtime/support/base.h"

#include <unwind.h>

// What a @catch clause names. It has the shape of a C++ type_info.
struct objc_typeinfo {
    const void *const *vtable;
    const char *name;
    Class cls; // Nil for id, and for a missing weak-linked class.
};

#define TYPEINFO_VTABLE (objc_ehtype_vtable + 2)

// One of the handlers that a thread is in.
struct catch_record {
    struct _Unwind_Exception *exception;
    struct catch_record *outer;
    unsigned handlers;
    unsigned outer_cxx_handlers;
    bool is_rethrown;
};

#define OWN_EXCEPTION_CLASS 0x51554e434f424a43u // "QUNCOBJC"

struct own_exception {
    struct _Unwind_Exception header;
    id object;
    struct catch_record record;
    // The search leaves these for the unwinding.
    uintptr_t landing_pad;
    intptr_t clause;
};

// Null for any other kind of exception.
INLINE struct own_exception *own_exception(struct _Unwind_Exception *header) {
    return header->exception_class == OWN_EXCEPTION_CLASS ? (struct own_exception *)header : NULL;
}

bool exception_matches(const struct objc_typeinfo *clause, id object);

// Tells the uncaught-exception handler, and says what was thrown if that returns.
void exception_report_uncaught(id object);
