// Functions that users register to hear of images or classes. All under the runtime lock.
#pragma once

#include "runtime/image/image.h"

struct observer {
    void *function; // Null once its bundle has gone.
    void *context;
};

// Entries never move, since a thread that calls them drops the lock and keeps only an index.
typedef VECTOR(struct observer) observer_list;

INLINE void observers_forget(observer_list *observers, const struct image *image) {
    for (uint32_t i = 0; i < observers->count; i++)
        if (image_contains(image, observers->items[i].function))
            observers->items[i].function = NULL;
    while (observers->count > 0 && !observers->items[observers->count - 1].function)
        observers->count--;
}
