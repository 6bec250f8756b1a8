// Categories attach at once to a realized class, and otherwise wait for it (R14-R24).
// All under the runtime lock.
#pragma once

#include "runtime/class/class.h"

// Each image has one of these for each of its categories.
struct category_link {
    struct category *category;
    const struct image *image;
    struct category_link *older; // The next one waiting for the same class.
};

void categories_register(struct image *image);

// Attaches to `cls`, just realized, those that wait under `key`: its address, or its stub's.
void categories_attach_waiting(Class cls, Class key);

// The newest category that waits for the class, or null.
const struct category_link *categories_waiting_for(Class cls);

// Drops the image's waiting categories, and those that wait for its classes, and frees what its
// categories hold. The attached ones must have been detached.
void categories_unregister(struct image *image);
