// Static libraries as lists of units.
#pragma once

#include "tool/link/unit.h"

unit_list read_archive(const char *path, struct bytes file);

struct new_member {
    const char *name;
    struct bytes bytes;
    arguments definitions; // For the index. An archive without one must be linked whole.
};
typedef VECTOR(struct new_member) new_members;

void write_archive(const char *path, new_members members);
