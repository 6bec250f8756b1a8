// Static libraries, and the use of libarchive that they share with zip files.
#pragma once

#include "binary/image.h"

#include <archive.h>

struct member {
    const char *name; // A name that occurred before has "#2", "#3" and so on after it.
    struct bytes contents;
};
typedef VECTOR(struct member) member_vector;

bool is_archive(struct bytes file);

// In archive order, without the indexes. The contents are part of `file`.
member_vector archive_members(const char *path, struct bytes file);

struct archive *archive_begin(const char *path, struct bytes file,
                              int (*support_format)(struct archive *), struct resource **resource);
struct archive_entry *archive_next(const char *path, struct archive *reader); // Null at the end.
_Noreturn void archive_fail(const char *path, struct archive *reader);
