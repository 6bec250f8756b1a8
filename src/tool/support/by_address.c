#include "tool/support/by_address.h"

#include <stdlib.h>

static int compare_addresses(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

// Linkers write nearly everything in order.
void sort_by_address(void *items, size_t count, size_t size) {
    for (size_t index = 1; index < count; index++) {
        const char *item = (const char *)items + index * size;
        if (compare_addresses(item - size, item) > 0) {
            qsort(items, count, size, compare_addresses);
            return;
        }
    }
}

size_t count_up_to(const void *items, size_t count, size_t size, uint64_t address) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (*(const uint64_t *)((const char *)items + middle * size) <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
