// What reading and writing JSON share.
#pragma once

#include "frameworks/foundation/seam.h"

enum { MAX_DEPTH = 512, SORTED_KEYS = 2, FRAGMENTS = 4, BARE_SLASHES = 8, BAD_JSON_CODE = 3840 };
