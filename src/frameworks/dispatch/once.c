// dispatch_once. Foundation exports it too, and compiles this file, so it needs no other.
//
// The variable is 0, then the id of the thread that runs the code, then DONE. Others sleep on its
// low half.
#include "futex.h"

#include <dispatch/once.h>
#include <stdio.h>
#include <stdlib.h>

#undef dispatch_once

enum { NOT_RUN = 0, HAS_SLEEPERS = 1 << 30, DONE = -1 };

struct attempt {
    dispatch_once_t *once;
    dispatch_once_t outcome;
};

static void finish(struct attempt *attempt) {
    if (__atomic_exchange_n(attempt->once, attempt->outcome, __ATOMIC_RELEASE) & HAS_SLEEPERS)
        futex_wake((uint32_t *)attempt->once, INT_MAX);
}

static bool change(dispatch_once_t *once, dispatch_once_t from, dispatch_once_t to) {
    return __atomic_compare_exchange_n(once, &from, to, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
}

// Returns whether the caller is to run the code.
static bool claim(dispatch_once_t *once) {
    for (dispatch_once_t state; (state = __atomic_load_n(once, __ATOMIC_ACQUIRE)) != DONE;) {
        pid_t self = gettid();
        if (state == NOT_RUN) {
            if (change(once, NOT_RUN, self))
                return true;
        } else if ((state & ~HAS_SLEEPERS) == self) {
            fputs("dispatch: dispatch_once was called again from within its own block\n", stderr);
            abort();
        } else if (change(once, state, state | HAS_SLEEPERS)) {
            futex_sleep((uint32_t *)once, state | HAS_SLEEPERS);
        }
    }
    return false;
}

void dispatch_once(dispatch_once_t *once, DISPATCH_NOESCAPE dispatch_block_t block) {
    if (!claim(once))
        return;
    __attribute__((cleanup(finish))) struct attempt attempt = {once, NOT_RUN};
    block();
    attempt.outcome = DONE; // NOLINT(clang-analyzer-deadcode.DeadStores): the cleanup reads it.
}

void dispatch_once_f(dispatch_once_t *once, void *context, dispatch_function_t function) {
    dispatch_once(once, ^{
        function(context);
    });
}
