// Vectors whose items begin with a 64-bit address.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define SORT_BY_ADDRESS(vector) \
    sort_by_address((vector).items, (vector).count, sizeof *(vector).items)
void sort_by_address(void *items, size_t count, size_t size);

// How many items of a sorted vector lie at or below the address.
#define COUNT_UP_TO(vector, address) \
    count_up_to((vector).items, (vector).count, sizeof *(vector).items, address)
size_t count_up_to(const void *items, size_t count, size_t size, uint64_t address);

// How many lie below it, which is the index of the first that does not.
#define COUNT_BELOW(vector, address) \
    count_below((vector).items, (vector).count, sizeof *(vector).items, address)
static inline size_t count_below(const void *items, size_t count, size_t size, uint64_t address) {
    return address ? count_up_to(items, count, size, address - 1) : 0;
}
