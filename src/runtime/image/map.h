#pragma once

#include "runtime/image/image.h"

// Makes the contents of images that arrived together known (R1), then tells those who asked
// (R4). `is_first` says that the runtime's own image is among them. No lock is held.
void map_images(image_vector arrivals, bool is_first);

// Under the runtime lock.
void map_forget_observers(const struct image *image);
