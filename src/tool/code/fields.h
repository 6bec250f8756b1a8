// Instance variables that keep what an init method was given. They are the only ones whose values
// are followed: any other may have changed at any time.
#pragma once

#include "tool/code/function.h"

struct field {
    struct function *init; // Null if the variable is not of that kind.
    const struct expression *value;
};

// Decodes the methods of the class, the first time.
struct field field_at(struct scope *scope, const char *class_name, uint64_t offset);
