// The C++ runtime, if the process has one. Quince never loads it.
#pragma once

#include "runtime/language/exception.h"

// X(field, symbol, result, parameters)
#define CXX_FUNCTIONS(X)                                                    \
    X(allocate_exception, "__cxa_allocate_exception", void *, (size_t))     \
    X(throw, "__cxa_throw", void, (void *, const void *, void (*)(void *))) \
    X(rethrow, "__cxa_rethrow", void, (void))                               \
    X(begin_catch, "__cxa_begin_catch", void *, (void *))                   \
    X(end_catch, "__cxa_end_catch", void, (void))                           \
    X(current_type, "__cxa_current_exception_type", const void *, (void))   \
    X(terminate, "_ZSt9terminatev", void, (void))                           \
    X(set_terminate, "_ZSt13set_terminatePFvvE", IMP, (IMP))                \
    X(personality, "__gxx_personality_v0", _Unwind_Reason_Code,             \
      (int, _Unwind_Action, uint64_t, struct _Unwind_Exception *, struct _Unwind_Context *))

// NOLINTNEXTLINE(bugprone-macro-parentheses): they are parts of a declaration.
#define CXX_FIELD(field, symbol, Result, parameters) Result(*field) parameters;
struct cxx_runtime {
    CXX_FUNCTIONS(CXX_FIELD)
};

HIDDEN extern const struct cxx_runtime *found_cxx_runtime;

INLINE const struct cxx_runtime *cxx_runtime(void) {
    return LOAD_ACQUIRE(found_cxx_runtime);
}

// Called as images arrive, with no lock held. `library` is the path of a loaded one, or null.
void cxx_runtime_find(const char *library);

// Takes over the payload.
__attribute__((noreturn)) void cxx_throw(const struct payload *payload);

// Each gives null unless the exception is a C++ one that carries an object.
struct payload *cxx_payload(struct _Unwind_Exception *header);
struct payload *cxx_payload_being_handled(void);
