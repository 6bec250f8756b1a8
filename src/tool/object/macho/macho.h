// The Mach-O reader.
#pragma once

#include "tool/object/view.h"

struct slice {
    const char *architecture;
    struct bytes bytes;
};
typedef VECTOR(struct slice) slice_vector;

bool is_macho(struct bytes file); // Thin or fat.

// The slices of a fat file, each a Mach-O file or an archive. A thin file is its only slice.
slice_vector macho_slices(const char *path, struct bytes file);

bool is_macho_executable(const char *path, struct bytes file);

struct view *open_macho(const char *path, struct bytes file); // A thin file.
