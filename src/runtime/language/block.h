// Blocks, as clang lays them out.
#pragma once

#include "runtime/support/base.h"

#include <Block.h>

enum block_flags {
    BLOCK_IS_ON_HEAP = 1 << 24,
    BLOCK_HAS_HELPERS = 1 << 25,
    BLOCK_IS_GLOBAL = 1 << 28,
    BLOCK_USES_STRET = 1 << 29,
    BLOCK_HAS_SIGNATURE = 1 << 30,
};

struct block_descriptor {
    uintptr_t reserved, size;
    // With BLOCK_HAS_HELPERS. The signature, if there is one, follows whatever is present.
    void (*copy)(void *to, const void *from);
    void (*dispose)(const void *block);
};

struct block {
    void *isa;
    uint32_t flags;
    uint32_t count; // Of references to a block on the heap. The compiler leaves it zero.
    void *invoke;
    const struct block_descriptor *descriptor;
};

// For a block on the heap. Fails once it is being freed.
bool block_try_retain(struct block *block);
bool block_is_deallocating(struct block *block);

// Makes the three _NSConcrete…Block symbols classes. Under the runtime lock.
void block_classes_install(void);
