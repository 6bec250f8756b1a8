// QUINCE_SHUFFLE_LOADS: gives each image another order of +load methods and of categories, one
// that a link could have given. docs/testing.md describes it.
#pragma once

#include "abi/shuffle_setting.h"
#include "runtime/image/image.h"

// Written once, before any image is mapped.
HIDDEN extern bool is_shuffling;

void shuffle_start(void);

// Reorders the image's non-lazy lists in place, and gives it its category links in the new order.
// It must precede any use of the image's classes and categories. Under the runtime lock.
void shuffle_image(struct image *image);

// Whether these categories are attached one by one, as if they had not been merged. Those that
// were merged as by ld64 stay so, since their +load may have become the class's.
INLINE bool shuffle_separates(const struct image *image, const struct compact_folds *folds) {
    return UNLIKELY(image->is_shuffled) && folds && !(folds->flags & FOLDS_AS_LD64);
}
