// The shared libraries that will be loaded ahead of the image that is being linked.
#pragma once

#include "tool/link/line.h"

// The symbols of classes that those libraries may have categories on. It covers the libraries on
// the line, and all that these need in turn and that can be found.
arguments classes_extended_by_libraries(const struct link_line *line);
