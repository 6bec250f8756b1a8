// Decides which archive members with classes or categories are in the link. They are then linked
// in their archive's order, as by ld64, and not in the order that the linker came to need them.
#pragma once

#include "tool/link/linker.h"

// Marks those that -ObjC, -all_load, -force_load and --whole-archive ask for.
void load_requested_members(struct link_line *line);

bool has_undecided_members(const struct link_line *line);

// Marks those that the linker picks by itself, which takes a trial link. Returns why that could
// not be told, or null.
const char *load_needed_members(struct link_line *line, const struct linker *linker);
