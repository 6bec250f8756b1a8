// Recognizes an object's function in a linked file, where it may have no name.
#pragma once

#include "tool/object/contents.h"

struct code_pattern *code_pattern_of(struct view *object, uint64_t start);

// How many bytes show that the code at `address` is the pattern's function. 0 if something shows
// that it is not.
size_t match_code(const struct code_pattern *pattern, struct view *linked, uint64_t address);
