// Whatever the loader has loaded, with Objective-C or without: a plain C library can stand between
// two images.
#pragma once

#include "runtime/support/heap.h"

#include <link.h>
#include <sys/types.h>

struct loaded {
    const char *path; // As the loader opened it. Empty for the program.
    void *link_map;   // What dlopen returns for it.
    uintptr_t bias;
    const ElfW(Phdr) * segments;
    size_t segment_count;
    const ElfW(Dyn) * dynamic;
    const char *strings, *soname;

    struct image *image; // If it is a new one.
    bool is_visited;
    VECTOR(struct loaded *) dependencies;
    bool has_been_examined; // The next two are set, or zero if the file has gone.
    dev_t device;
    ino_t inode;
};

typedef VECTOR(struct loaded) loaded_vector;

// In load order. No lock may be held.
loaded_vector loaded_objects(void);

// The first entry with the tag at or after `entry`. Either may be null.
const ElfW(Dyn) * dynamic_find(const ElfW(Dyn) * entry, ElfW(Sxword) tag);

// The loadable segment that holds all these bytes, or null.
const ElfW(Phdr) * loaded_segment(const struct loaded *object, const void *start, size_t size);

// The path, which for the program is looked up into `buffer`, of PATH_MAX bytes.
const char *loaded_path(const struct loaded *object, char *buffer);
