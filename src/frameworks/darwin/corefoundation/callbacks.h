// How a collection holds and compares what is in it. Any function may be missing.
#pragma once

#include "bridge.h"

typedef CFSetCallBacks Callbacks;

// From any of the public structs, or NULL. They begin alike, and only some end with `hash`.
#define CALLBACKS_OF(pointer) callbacks_from(pointer, sizeof *(pointer))

static inline Callbacks callbacks_from(const void *given, size_t size) {
    Callbacks callbacks = {0};
    if (given)
        memcpy(&callbacks, given, size);
    return callbacks;
}

static inline id hold(const Callbacks *callbacks, const void *value) {
    return (id)(callbacks->retain ? callbacks->retain(NULL, value) : value);
}

static inline void let_go(const Callbacks *callbacks, const void *value) {
    if (callbacks->release)
        callbacks->release(NULL, value);
}

static inline bool are_equal(const Callbacks *callbacks, const void *a, const void *b) {
    return a == b || (callbacks->equal && callbacks->equal(a, b));
}

// Whether Foundation's own collections would do the same.
static inline bool are_for_objects(const Callbacks *callbacks) {
    return callbacks->retain == kCFTypeSetCallBacks.retain &&
           callbacks->release == kCFTypeSetCallBacks.release &&
           callbacks->equal == kCFTypeSetCallBacks.equal;
}
