// Reads the type encodings that clang writes for Apple's runtime. One that cannot be read raises
// NSInvalidArgumentException.
#pragma once

#include <stddef.h>

struct type_layout {
    size_t size, alignment;
};

// Hears of a number or a pointer within a type. `code` is its letter in an encoding.
typedef void (*scalar_visitor)(char code, size_t offset, size_t size, void *context);

const char *skip_qualifiers(const char *type);

// Measures the type that `type` starts with, and returns what follows it.
const char *measure_type(const char *type, struct type_layout *layout);

void visit_scalars(const char *type, scalar_visitor visit, void *context);
