// Names the initializers that a trace gives by address, from the files that the program loaded.
#pragma once

#include "tool/support/arena.h"
#include "tool/support/map.h"

#include <stdbool.h>

struct constructor {
    const char *name, *symbol; // The symbol is null if it was stripped.
    const char *image;
    bool has_run;
};

struct constructors {
    VECTOR(struct constructor *) all; // The system's and the toolchain's are not among them.
    struct table by_place;
    string_vector unread; // Why a file could not be read.
};

// `path` is what the trace calls the image, and `file` is where to read it.
void read_constructors(struct constructors *constructors, const char *path, const char *file);
// Null for one that is not in `all`.
struct constructor *find_constructor(const struct constructors *constructors, const char *path,
                                     const char *address);
