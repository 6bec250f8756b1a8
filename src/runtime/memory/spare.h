// Each thread keeps a few small blocks that it has freed, and hands them out again without a call.
// They all come from malloc, and go back to it when there are too many or the thread ends. Under a
// memory checker no block is kept, so the checker sees every allocation and every free.
#pragma once

#include "runtime/support/heap.h"

enum { MIN_SPARE_SIZE = 16, MAX_SPARE_SIZE = 128 };

// Each array has an entry for every multiple of 8 up to MAX_SPARE_SIZE.
#define SPARE_SIZE_COUNT (MAX_SPARE_SIZE / sizeof(void *) + 1)

struct spare {
    uintptr_t zero; // Where an object had its isa, so that a message to it fails at once.
    struct spare *next;
};

HIDDEN extern __thread struct spares {
    struct spare *newest[SPARE_SIZE_COUNT];
    uint8_t room[SPARE_SIZE_COUNT]; // How many more may be kept. Zero unless they are open.
    enum { SPARES_UNUSED, SPARES_OPEN, SPARES_CLOSED } state;
} spares;

// In all of these, `size` is a multiple of 8, and at least MIN_SPARE_SIZE.

// A block whose first word is zero, or null if the thread has none of that size.
INLINE void *spare_take(size_t size) {
    size_t index = size / sizeof(void *);
    struct spare *spare = LIKELY(size <= MAX_SPARE_SIZE) ? spares.newest[index] : NULL;
    if (LIKELY(spare)) {
        spares.newest[index] = spare->next;
        spares.room[index]++;
    }
    return spare;
}

// For a record of the runtime's own.
INLINE void *spare_take_or_allocate(size_t size) {
    void *block = spare_take(size);
    return block ? block : allocate_unfilled(size);
}

// Fails if the thread has no room for the block.
INLINE bool spare_keep(void *block, size_t size) {
    size_t index = size / sizeof(void *);
    if (UNLIKELY(size > MAX_SPARE_SIZE || spares.room[index] == 0))
        return false;
    *(struct spare *)block = (struct spare){0, spares.newest[index]};
    spares.newest[index] = block;
    spares.room[index]--;
    return true;
}

// Lets the thread keep blocks from now on, if it has not been decided yet and no checker objects.
void spares_open(void);

// As free, for a block from malloc or spare_take that has at least `size` bytes.
INLINE void spare_keep_or_free(void *block, size_t size) {
    if (LIKELY(spare_keep(block, size)))
        return;
    free(block);
    if (UNLIKELY(spares.state == SPARES_UNUSED))
        spares_open();
}
