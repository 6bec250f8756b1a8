#pragma once

#include "runtime/image/image.h"

// Fills in the words that the link step left out of classes to spare the loader their relocation,
// and replaces an empty cache of another layout. It must precede any use of the image's classes.
void complete_classes(struct image *image);
