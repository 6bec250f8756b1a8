// Vectors whose items begin with a 64-bit address.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define SORT_BY_ADDRESS(vector) \
    sort_by_address((vector).items, (vector).count, sizeof *(vector).items)
void sort_by_address(void *items, size_t count, size_t size);

// How many items of a sorted vector lie below the address.
#define COUNT_BELOW(vector, address) \
    count_below((vector).items, (vector).count, sizeof *(vector).items, address)
size_t count_below(const void *items, size_t count, size_t size, uint64_t address);
