// Exceptions.
//
// In a process with a C++ runtime a thrown object travels in a real C++ exception, so that each
// language can catch and rethrow the other's (R68). Without one it travels in an exception of the
// runtime's own, which personality.c delivers.
#pragma once

#include "runtime/debug/stack.h"

#include <unwind.h>

// What a @catch clause names. It has the shape of a C++ type_info.
struct objc_typeinfo {
    const void *const *vtable;
    const char *name;
    Class cls; // Nil for id, and for a missing weak-linked class.
};

#define TYPEINFO_VTABLE (objc_ehtype_vtable + 2)

// What either kind of exception carries.
//
// The report of an uncaught exception shows the stack of its throw. Usually that stack is still
// there, as nothing is unwound until a handler has been found. But a handler may throw the
// exception again, so the stack is copied first if that is likely. Copying it every time would make
// every throw half as slow again.
struct payload {
    id object;
    const void *thrown_from; // The return address of objc_exception_throw.
    struct stack *stack;     // The copy, or null.
    bool was_matched;        // A handler has asked for it by its class.
};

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
    struct payload payload;
    struct catch_record record;
    // The search leaves these for the unwinding.
    uintptr_t landing_pad;
    intptr_t clause;
};

// Null for any other kind of exception.
INLINE struct own_exception *own_exception(struct _Unwind_Exception *header) {
    return header->exception_class == OWN_EXCEPTION_CLASS ? (struct own_exception *)header : NULL;
}

bool exception_matches(const struct objc_typeinfo *clause, struct payload *payload);

// Call when the search has found a handler, before anything is unwound.
void exception_will_unwind(struct payload *payload);

// Tells the uncaught-exception handler, and if that returns says what was thrown, and where (R69).
void exception_report_uncaught(const struct payload *payload);

// For an exception that is finished with.
void payload_destroy(struct payload payload);
