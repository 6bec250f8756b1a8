// Memory for classes that are made at run time. An isa keeps only 48 bits of a class's address, so
// a class cannot lie where malloc puts a tag above those, as it does under aarch64 memory tagging.
#pragma once

#include "runtime/class/class.h"

// Zeroed, with `extra_bytes` after the class. Under the runtime lock, as is the next.
RETURNS_MEMORY Class class_allocate(size_t extra_bytes);
void class_free(Class cls);

// For memory that a user provides. Stops the process if no object could point at it.
void class_require_untagged(Class cls, const char *name);
