// Memory for many small records that are freed together or never, at a fraction of malloc's cost.
// All zeroes is an empty one. The owner's lock guards it.
#pragma once

#include "runtime/support/heap.h"

struct bump {
    VECTOR(char *) blocks;
    char *next;
    size_t room;
};

void bump_add_block(struct bump *bump, size_t least_size);
void bump_free(struct bump *bump);

// Not filled in. If every size is a multiple of 8, or of 16, so is every address.
INLINE void *bump_take(struct bump *bump, size_t size) {
    if (UNLIKELY(size > bump->room))
        bump_add_block(bump, size);
    bump->room -= size;
    bump->next += size;
    return bump->next - size;
}
