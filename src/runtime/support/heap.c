#include "runtime/support/heap.h"

#include "runtime/support/log.h"

#include <sys/mman.h>
#include <unistd.h>

enum { LARGE_TABLE = 64 * 1024 };

static void *checked(void *memory, size_t size) {
    if (UNLIKELY(!memory))
        fatal("out of memory: the runtime needed %zu more bytes", size);
    return memory;
}

void *allocate_unfilled(size_t size) {
    return checked(malloc(size), size);
}

void *allocate(size_t size) {
    // glibc's calloc skips the thread's cache of small blocks, but gets large ones already zeroed.
    if (size > 1024)
        return checked(calloc(1, size), size);
    return memset(allocate_unfilled(size), 0, size);
}

// A probe reads a slot before it writes it, which would fault each fresh page in twice.
void *allocate_table(size_t size) {
    char *table = allocate(size);
    if (size >= LARGE_TABLE) {
        size_t into_page = (uintptr_t)table % (size_t)getpagesize();
        madvise(table - into_page, into_page + size, MADV_POPULATE_WRITE); // It is only a hint.
    }
    return table;
}

void *reallocate(void *memory, size_t size) {
    return checked(realloc(memory, size), size);
}

void *duplicate(const void *memory, size_t size) {
    return memcpy(allocate_unfilled(size), memory, size);
}

char *duplicate_string(const char *string) {
    return string ? duplicate(string, strlen(string) + 1) : NULL;
}

void *vector_grow(void *items, uint32_t *capacity, size_t item_size) {
    uint32_t larger = *capacity * 2 + 1;
    items = reallocate(items, larger * item_size);
    *capacity = larger;
    return items;
}

void *pointer_vector_finish(pointer_vector *vector, unsigned *count) {
    if (count)
        *count = vector->count;
    if (vector->count > 0)
        VECTOR_PUSH(*vector, NULL);
    return vector->items;
}
