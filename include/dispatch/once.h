// Running code once.
#ifndef QUINCE_DISPATCH_ONCE_H
#define QUINCE_DISPATCH_ONCE_H

#include <dispatch/base.h>

// It must start as zero, as a static variable does, and is all ones once the code has run.
typedef intptr_t dispatch_once_t;

// The first caller runs the code, and the others wait until it has. If it throws, the next caller
// runs it again. A call from within the code aborts.
DISPATCH_EXPORT void dispatch_once_f(dispatch_once_t *once, void *context,
                                     dispatch_function_t function);
#ifdef __BLOCKS__
DISPATCH_EXPORT void dispatch_once(dispatch_once_t *once, DISPATCH_NOESCAPE dispatch_block_t block);

// Every call after the first is a load and a test.
DISPATCH_INLINE DISPATCH_ALWAYS_INLINE void
_dispatch_once(dispatch_once_t *once, DISPATCH_NOESCAPE dispatch_block_t block) {
    if (DISPATCH_EXPECT(__atomic_load_n(once, __ATOMIC_ACQUIRE) != -1, 0))
        dispatch_once(once, block);
}
#define dispatch_once(...) _dispatch_once(__VA_ARGS__)
#endif

#endif
