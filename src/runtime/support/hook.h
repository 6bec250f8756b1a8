// Replaceable functions.
#pragma once

#include "runtime/support/base.h"

// The new function may run as soon as it is stored, and will chain to `*previous`: so that is
// written first.
#define CHAIN_HOOK(hook, function, previous)             \
    do {                                                 \
        __typeof__(hook) old_ = LOAD_ACQUIRE(hook);      \
        do                                               \
            *(previous) = old_;                          \
        while (!COMPARE_AND_SWAP(hook, old_, function)); \
    } while (0)

#define REPLACE_HOOK(hook, function) __atomic_exchange_n(&(hook), function, __ATOMIC_ACQ_REL)
