// The contents of a zip or tar file, as a tree in memory.
#pragma once

#include "tool/container/files.h"

struct zip_entry {
    const char *path; // Within the zip. Empty for the root.
    enum file_kind kind;
    struct bytes contents;
    const char *fault; // Why it cannot be read. `contents` then has at most its first bytes.
    const char *link;
    struct zip_entry *parent;
    string_vector children; // Their names.
};

struct zip {
    const char *path;
    struct zip_entry root;
    struct table entries; // By path.
};

const char *zip_child_path(const struct zip_entry *folder, const char *name);

// Follows links. Null if there is no such entry, or the way leads out of the zip.
const struct zip_entry *zip_find(const struct zip *zip, const char *inner_path);
