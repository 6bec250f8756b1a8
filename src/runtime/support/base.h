// What every file of the runtime needs: the public types, atomics and branch hints.
#pragma once

#include <objc/message.h>
#include <objc/objc-internal.h>
#include <objc/runtime.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// On a variable's declaration, this spares its users a load from the GOT.
#define HIDDEN __attribute__((visibility("hidden")))
#define EXPORT __attribute__((visibility("default")))
#define INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))

#define LOAD_RELAXED(place) __atomic_load_n(&(place), __ATOMIC_RELAXED)
#define LOAD_ACQUIRE(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define STORE_RELAXED(place, value) __atomic_store_n(&(place), value, __ATOMIC_RELAXED)
#define STORE_RELEASE(place, value) __atomic_store_n(&(place), value, __ATOMIC_RELEASE)
// As LOAD_RELAXED, for a fast path, since the compiler will not fold an atomic load into a test.
#define PEEK(place) (QUINCE_CHECKED ? LOAD_RELAXED(place) : (place))
// On failure `expected` receives the current value.
#define COMPARE_AND_SWAP(place, expected, value)                                       \
    __atomic_compare_exchange_n(&(place), &(expected), value, false, __ATOMIC_ACQ_REL, \
                                __ATOMIC_ACQUIRE)

#define SEND(Result, receiver, sel) ((Result(*)(id, SEL))objc_msgSend)((id)(receiver), sel)
#define SEND_WITH(Result, receiver, sel, argument) \
    ((Result(*)(id, SEL, const void *))objc_msgSend)((id)(receiver), sel, argument)

INLINE size_t round_up(size_t value, size_t power_of_two) {
    return (value + power_of_two - 1) & ~(power_of_two - 1);
}

// Unique among living threads, and the same in a fork's child.
INLINE void *current_thread(void) {
    return __builtin_thread_pointer();
}
