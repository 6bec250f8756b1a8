#include "tool/support/arena.h"

#include "tool/support/message.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// Under ASan each allocation is a block of its own, so that overruns show.
#if __has_feature(address_sanitizer)
enum { BLOCK_SIZE = 0 };
#else
enum { BLOCK_SIZE = 1 << 20 };
#endif
// A run that has used a few blocks goes on with ones this many times as large.
enum { SMALL_BLOCKS = 2, GROWTH = 16 };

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
static size_t spare_size, spare_blocks;

// Otherwise a large run spends a quarter of its time on page faults.
static void prefer_huge_pages(void *start, size_t size) {
#ifdef MADV_HUGEPAGE
    enum { HUGE_PAGE = 2 << 20 };
    size_t skipped = -(size_t)start % HUGE_PAGE;
    if (size >= skipped + HUGE_PAGE)
        madvise((char *)start + skipped, (size - skipped) & -HUGE_PAGE, MADV_HUGEPAGE);
#else
    (void)start;
    (void)size;
#endif
}

static char *add_block(size_t size) {
    struct block *block = calloc(1, sizeof *block + size);
    if (!block)
        fail("out of memory");
    prefer_huge_pages(block, size);
    block->previous = blocks;
    blocks = block;
    return block->data;
}

void *arena_allocate(size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > (size_t)-1 / 2)
        fail("out of memory");
    if (total >= (spare_blocks > SMALL_BLOCKS ? (size_t)GROWTH * BLOCK_SIZE : BLOCK_SIZE) / 8)
        return add_block(total);
    total = (total + sizeof(void *) - 1) & -sizeof(void *);
    if (!spare || total > spare_size) {
        spare_size = spare_blocks++ < SMALL_BLOCKS ? BLOCK_SIZE : (size_t)GROWTH * BLOCK_SIZE;
        spare = add_block(spare_size);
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
    spare_blocks = 0;
}

void *vector_with_room(void *items, size_t count, size_t *capacity, size_t size) {
    if (count < *capacity)
        return items;
    *capacity = count ? 2 * count : 2;
    void *larger = arena_allocate(*capacity, size);
    return count ? memcpy(larger, items, count * size) : larger;
}
