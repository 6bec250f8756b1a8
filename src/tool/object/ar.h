// The ar format of static libraries, for the readers and the link step. Neither libarchive nor
// libelf reads thin archives, which Meson and others write.
#pragma once

#include "tool/support/arena.h"

#include <stdbool.h>
#include <stdint.h>

struct ar_member {
    const char *name;
    size_t offset, size; // Of its contents, within the archive.
    const char *file;    // In a thin archive: the path of the file that has them instead.
};
typedef VECTOR(struct ar_member) ar_members;

bool is_archive(const uint8_t *data, size_t size);

// Lists the members in order, without the indexes. Returns what is wrong with the archive, or null.
const char *list_archive(const char *path, const uint8_t *data, size_t size, ar_members *members);
