// Finds classes by name in the images for which the link step has made an index (abi/prepared.h),
// without touching their other classes. All under the runtime lock.
#pragma once

#include "runtime/class/class.h"

// Takes the image's index into use. False if it has none that fits, or if one of its names may be
// in another index or in `named`, a table by the hash of a name: that must be reported (R81).
bool name_index_adopt(const struct image *image, const struct table *named);

// The class of that name, where it was compiled; or Nil, also for an orphan.
Class name_index_find(const char *name, uint64_t hash);
