// What an image has of the things that cost time at launch. They are counted only when asked for.
#pragma once

#include "tool/model/image.h"

struct image_counts {
    size_t fixups; // Rebases and binds. Objects and predicted links have none yet.
    size_t classes, categories;
    size_t selectors; // The references that the runtime has to make unique.
    size_t swift_conformances;
};

struct image_counts count_image(const struct image *image);

// The selectors that its code refers to, each once. Those of relative method lists are among them.
string_vector referenced_selectors(const struct image *image);
