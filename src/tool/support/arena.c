#include "tool/support/arena.h"

#include "tool/support/message.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Under ASan each allocation is a block of its own, so that overruns show.
#if __has_feature(address_sanitizer)
enum { BLOCK_SIZE = 0 };
#else
enum { BLOCK_SIZE = 1 << 20 };
#endif

struct block {
    struct block *previous;
    char data[];
};

struct resource {
    struct resource *previous;
    void *object;
    void (*release)(void *object);
};

static struct block *blocks;
static struct resource *resources;
static char *spare;
static size_t spare_size;

static char *add_block(size_t size) {
    struct block *block = calloc(1, sizeof *block + size);
    if (!block)
        fail("out of memory");
    block->previous = blocks;
    blocks = block;
    return block->data;
}

void *arena_allocate(size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > (size_t)-1 / 2)
        fail("out of memory");
    if (total >= BLOCK_SIZE / 8)
        return add_block(total);
    total = (total + sizeof(void *) - 1) & -sizeof(void *);
    if (!spare || total > spare_size) {
        spare = add_block(BLOCK_SIZE);
        spare_size = BLOCK_SIZE;
    }
    spare += total;
    spare_size -= total;
    return spare - total;
}

char *arena_copy(const char *text, size_t length) {
    return memcpy(arena_allocate(length + 1, 1), text, length);
}

char *format_list(const char *pattern, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char small[256];
    int length = vsnprintf(small, sizeof small, pattern, again);
    va_end(again);
    if (length < 0)
        fail("out of memory");
    if ((size_t)length < sizeof small)
        return arena_copy(small, length);
    char *text = arena_allocate((size_t)length + 1, 1);
    vsnprintf(text, (size_t)length + 1, pattern, arguments);
    return text;
}

char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *text = format_list(pattern, arguments);
    va_end(arguments);
    return text;
}

struct resource *arena_adopt(void *object, void (*release)(void *object)) {
    struct resource *resource = NEW(struct resource);
    *resource = (struct resource){resources, object, release};
    return resources = resource;
}

void arena_release(struct resource *resource) {
    if (resource->object)
        resource->release(resource->object);
    resource->object = NULL;
}

void arena_reset(void) {
    for (; resources; resources = resources->previous)
        arena_release(resources);
    while (blocks) {
        struct block *previous = blocks->previous;
        free(blocks);
        blocks = previous;
    }
    spare = NULL;
}

void *vector_with_room(void *items, size_t count, size_t *capacity, size_t size) {
    if (count < *capacity)
        return items;
    *capacity = count ? 2 * count : 2;
    void *larger = arena_allocate(*capacity, size);
    return count ? memcpy(larger, items, count * size) : larger;
}
