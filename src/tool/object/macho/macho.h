// The Mach-O reader.
#pragma once

#include "tool/model/image.h"

struct slice {
    const char *architecture;
    struct bytes bytes;
};
typedef VECTOR(struct slice) slice_vector;

bool is_macho(struct bytes file); // Thin or fat.

// The slices of a fat file, each a Mach-O file or an archive. A thin file is its only slice.
slice_vector macho_slices(const char *path, struct bytes file);

// Fills in an image whose path is set, from a thin file.
void read_macho(struct image *image, struct bytes file, enum detail detail);
