// Memory for the runtime's own records. When none is left the process stops with one line, so no
// table is ever seen half changed.
#pragma once

#include "runtime/support/base.h"

#define RETURNS_MEMORY __attribute__((returns_nonnull, warn_unused_result))

RETURNS_MEMORY void *allocate(size_t size);       // Filled with zeroes.
RETURNS_MEMORY void *allocate_table(size_t size); // Likewise, and soon to be used all over.
RETURNS_MEMORY void *allocate_unfilled(size_t size);
RETURNS_MEMORY void *reallocate(void *memory, size_t size);
RETURNS_MEMORY void *duplicate(const void *memory, size_t size);
char *duplicate_string(const char *string); // Null for null.

// A growing array. All zeroes is an empty one.
#define VECTOR(Item)              \
    struct {                      \
        Item *items;              \
        uint32_t count, capacity; \
    }

RETURNS_MEMORY void *vector_grow(void *items, uint32_t *capacity, size_t item_size);

#define VECTOR_PUSH(vector, ...)                                                         \
    do {                                                                                 \
        if ((vector).count == (vector).capacity)                                         \
            (vector).items =                                                             \
                vector_grow((vector).items, &(vector).capacity, sizeof *(vector).items); \
        (vector).items[(vector).count++] = (__VA_ARGS__);                                \
    } while (0)

// Gathers the result of a `copy…List` function.
typedef VECTOR(const void *) pointer_vector;

// Hands over the items, ended by a null; or null if there are none. `count` may be null.
void *pointer_vector_finish(pointer_vector *vector, unsigned *count);
