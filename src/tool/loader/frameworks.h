// The libraries that come with Quince, and stand where a Mac has its system libraries. The link
// step links them by this table, and the reading commands leave them out of every count.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define RUNTIME_LIBRARY "objc-quince"

struct framework {
    const char *library;    // lib<library>.so, in each variant's folder.
    const char *frameworks; // What `-framework` calls it. Words are separated by spaces.
    const char *aliases;    // What `-l` calls it on a Mac.
    // Null if any symbol of the library's may bring it in. Otherwise only one with this in its
    // name.
    const char *mark;
};

// In link order: each may need those after it.
extern const struct framework frameworks[];
extern const size_t framework_count;

// These give null for a name that is not in the table.
const struct framework *framework_named(const char *name);
const struct framework *framework_for_library(const char *name); // As it follows -l.

// The line that refuses a framework which is not in the table.
const char *no_such_framework(const char *name);

// Whether a file name or soname is that of the runtime or of a framework.
bool is_quince_library(const char *name);
