// Property lists, XML or binary.
#pragma once

#include "tool/support/bytes.h"

#include <plist/plist.h>

// The dictionary that the file holds. It lives as long as the arena.
plist_t parse_plist(const char *path, struct bytes file);
