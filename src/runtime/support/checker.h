// Working with memory checkers: the sanitizers and valgrind.
//
// A leak checker takes a block of the heap to be in use if it finds the block's address in memory
// that is itself in use. So the runtime disguises each address that does not keep its block alive,
// and shows the plain address of each block that it reaches only through a disguised or tagged one.
#pragma once

#include "runtime/support/lock.h"

enum allocator {
    ALLOCATOR_UNASKED,
    ALLOCATOR_ORDINARY, // It rounds sizes up, and watches nothing.
    ALLOCATOR_CHECKING, // A checker's. It knows the exact size of each block.
    ALLOCATOR_OTHER,    // It tags memory, or it is a malloc that the program brought.
};

HIDDEN extern enum allocator known_allocator;

enum allocator ask_allocator(void);

INLINE enum allocator allocator(void) {
    enum allocator known = LOAD_RELAXED(known_allocator);
    return LIKELY(known != ALLOCATOR_UNASKED) ? known : ask_allocator();
}

// The negative of an address, which is no address. Null stays null.
INLINE void *disguise(const void *address) {
    return (void *)-(uintptr_t)address;
}

INLINE void *undisguise(const void *disguised) {
    return disguise(disguised);
}

// Shows the checker, if there is one, that the block is in use, until the next is called. They
// take a lock of RANK_LEAF.
void checker_keep(void *block);
void checker_forget(void *block);

// Makes the checker treat a part of a block as it treats the space between blocks. The part ends at
// a multiple of 8.
void checker_forbid(void *start, size_t size);

void checker_at_fork(enum fork_phase phase);
