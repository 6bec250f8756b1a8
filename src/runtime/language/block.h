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

#define BLOCK_HAS_LAYOUT (1u << 31)

struct block_descriptor {
    uintptr_t reserved, size;
    // With BLOCK_HAS_HELPERS.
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

// What follows the fields that the descriptor has: the signature, and then the layout.
INLINE const char *const *block_descriptor_rest(const struct block *block) {
    if (block->flags & BLOCK_HAS_HELPERS)
        return (const char *const *)(block->descriptor + 1);
    return (const char *const *)&block->descriptor->copy;
}

// A __block variable. It shares BLOCK_IS_ON_HEAP and BLOCK_HAS_HELPERS with blocks.
struct block_variable {
    void *isa;
    struct block_variable *forwarding;
    uint32_t flags, size;
    // With BLOCK_HAS_HELPERS.
    void (*keep)(struct block_variable *to, struct block_variable *from);
    void (*destroy)(struct block_variable *variable);
};

#define VARIABLE_OWNERSHIP_MASK (0xfu << 28)
#define VARIABLE_HAS_LAYOUT (1u << 28)
#define VARIABLE_IS_STRONG (3u << 28)

// What follows the fields that the variable has: its layout if it has one, and then its value.
INLINE const void *block_variable_rest(const struct block_variable *variable) {
    if (variable->flags & BLOCK_HAS_HELPERS)
        return variable + 1;
    return &variable->keep;
}

// For a block on the heap. Fails once it is being freed.
bool block_try_retain(struct block *block);
bool block_is_deallocating(struct block *block);

// Makes the three _NSConcrete…Block symbols classes. Under the runtime lock.
void block_classes_install(void);
