// A header map is the table, in clang's format, with which Xcode leads an #import to a file.
#pragma once

#include "tool/support/arena.h"
#include "tool/support/bytes.h"

// Leads to each header from its name, and from that name under the name of any folder above it, as
// <Kit/Part.h> leads to Kit/Core/Part.h. Case is ignored, and of two headers the first is taken.
// The paths are absolute.
struct bytes header_map(string_vector headers);
