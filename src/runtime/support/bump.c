#include "runtime/support/bump.h"

// Blocks double up to a limit, so one with few records wastes little.
enum { FIRST_BLOCK_SIZE = 1024, MAX_DOUBLINGS = 6 };

void bump_add_block(struct bump *bump, size_t least_size) {
    uint32_t doublings = bump->blocks.count < MAX_DOUBLINGS ? bump->blocks.count : MAX_DOUBLINGS;
    size_t size = (size_t)FIRST_BLOCK_SIZE << doublings;
    bump->room = least_size > size ? least_size : size;
    bump->next = allocate_unfilled(bump->room);
    VECTOR_PUSH(bump->blocks, bump->next);
}

void bump_free(struct bump *bump) {
    for (uint32_t i = 0; i < bump->blocks.count; i++)
        free(bump->blocks.items[i]);
    free(bump->blocks.items);
}
