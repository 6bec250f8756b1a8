#pragma once

#include "runtime/image/image.h"

// Leaves nothing in the runtime that points into the bundle (R79), and frees `image`.
// No lock is held.
void unload_image(struct image *image);

// Whether a finalizer is running for exit and not for dlclose. At exit other threads are still
// using the image, and it stays mapped.
bool finalizer_is_for_exit(void);
