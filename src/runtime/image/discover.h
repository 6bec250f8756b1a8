#pragma once

#include "runtime/image/image.h"

struct discovery {
    image_vector images;     // Not yet mapped, in the order in which glibc will initialize them.
    const char *cxx_library; // The path of a C++ runtime, if one is loaded. On the heap.
};

// Asks the loader, so no lock may be held. `caller` is what the running initializer handed over.
struct discovery discover_images(const struct image_note *caller);
