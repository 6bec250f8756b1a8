// The blocks runtime: moving blocks and __block variables to the heap, and counting them there.
#include "runtime/language/block.h"

#include "runtime/memory/count.h"
#include "runtime/memory/object.h"
#include "runtime/memory/storage.h"

// What a helper says of a captured field. With any other flag, the field is only copied.
enum field_flags {
    FIELD_IS_OBJECT = 3,
    FIELD_IS_BLOCK = 7,
    FIELD_IS_VARIABLE = 8,
    FIELD_IS_WEAK = 16,
};

// On the heap a variable's isa is free, and holds the count.
#define COUNT_OF(variable) (*(uintptr_t *)&(variable)->isa)

static size_t memory_size(const struct block *block) {
    return round_up(block->descriptor->size, sizeof(void *));
}

void *_Block_copy(const void *pointer) {
    struct block *block = (struct block *)pointer;
    if (!block || block->flags & BLOCK_IS_GLOBAL)
        return block;
    if (block->flags & BLOCK_IS_ON_HEAP) {
        __atomic_fetch_add(&block->count, 1, __ATOMIC_RELAXED);
        return block;
    }
    struct block *copy = spare_take(memory_size(block));
    if (!copy && !(copy = malloc(memory_size(block))))
        return NULL;
    memcpy(copy, block, block->descriptor->size);
    copy->isa = _NSConcreteMallocBlock;
    copy->flags |= BLOCK_IS_ON_HEAP;
    copy->count = 1;
    if (block->flags & BLOCK_HAS_HELPERS)
        block->descriptor->copy(copy, block);
    tell_observer(&object_observers.born, copy);
    return copy;
}

// Keeps a block's count away from zero while its captures are released, whatever they do to it.
#define DEALLOCATING 0xc0000000u

bool block_is_deallocating(struct block *block) {
    return block->flags & BLOCK_IS_ON_HEAP && LOAD_RELAXED(block->count) - 1 >= INT32_MAX;
}

bool block_try_retain(struct block *block) {
    uint32_t count = LOAD_RELAXED(block->count);
    do {
        if (count - 1 >= INT32_MAX)
            return false;
    } while (!COMPARE_AND_SWAP(block->count, count, count + 1));
    return true;
}

void _Block_release(const void *pointer) {
    struct block *block = (struct block *)pointer;
    if (!block || !(block->flags & BLOCK_IS_ON_HEAP) ||
        __atomic_sub_fetch(&block->count, 1, __ATOMIC_ACQ_REL) != 0)
        return;
    STORE_RELAXED(block->count, DEALLOCATING);
    // Without helpers a block may outlive its bundle, and so its descriptor.
    size_t size = UNKNOWN_STORAGE_SIZE;
    if (block->flags & BLOCK_HAS_HELPERS) {
        size = memory_size(block);
        block->descriptor->dispose(block);
    }
    object_release_belongings((id)block);
    tell_observer(&object_observers.dying, block);
    spare_keep_or_free(block, size);
}

static struct block_variable *copy_variable(struct block_variable *variable) {
    if (variable->forwarding->flags & BLOCK_IS_ON_HEAP) {
        __atomic_fetch_add(&COUNT_OF(variable->forwarding), 1, __ATOMIC_RELAXED);
        return variable->forwarding;
    }
    struct block_variable *copy = duplicate(variable, variable->size);
    copy->forwarding = copy;
    copy->flags |= BLOCK_IS_ON_HEAP;
    COUNT_OF(copy) = 2; // The block, and the scope that declared the variable.
    variable->forwarding = copy;
    if (variable->flags & BLOCK_HAS_HELPERS)
        variable->keep(copy, variable);
    return copy;
}

static void release_variable(struct block_variable *variable) {
    variable = variable->forwarding;
    if (!(variable->flags & BLOCK_IS_ON_HEAP) ||
        __atomic_sub_fetch(&COUNT_OF(variable), 1, __ATOMIC_ACQ_REL) != 0)
        return;
    if (variable->flags & BLOCK_HAS_HELPERS)
        variable->destroy(variable);
    free(variable);
}

void _Block_object_assign(void *destination, const void *value, int flags) {
    if (flags == FIELD_IS_OBJECT)
        retain((id)value);
    else if (flags == FIELD_IS_BLOCK)
        value = _Block_copy(value);
    else if ((flags & ~FIELD_IS_WEAK) == FIELD_IS_VARIABLE)
        value = copy_variable((struct block_variable *)value);
    *(const void **)destination = value;
}

void _Block_object_dispose(const void *value, int flags) {
    if (flags == FIELD_IS_OBJECT)
        release((id)value);
    else if (flags == FIELD_IS_BLOCK)
        _Block_release(value);
    else if ((flags & ~FIELD_IS_WEAK) == FIELD_IS_VARIABLE)
        release_variable((struct block_variable *)value);
}

// The names by which `quince cc` makes an image call them, which no other blocks runtime has.
EXPORT __attribute__((
    alias("_Block_object_assign"))) __typeof__(_Block_object_assign) __wrap__Block_object_assign;
EXPORT __attribute__((
    alias("_Block_object_dispose"))) __typeof__(_Block_object_dispose) __wrap__Block_object_dispose;

const char *_Block_signature(void *pointer) {
    const struct block *block = pointer;
    return block->flags & BLOCK_HAS_SIGNATURE ? block_descriptor_rest(block)[0] : NULL;
}

bool _Block_has_signature(void *block) {
    return _Block_signature(block) != NULL;
}

bool _Block_use_stret(void *pointer) {
    const struct block *block = pointer;
    return block->flags & BLOCK_HAS_SIGNATURE && block->flags & BLOCK_USES_STRET;
}
