// Compact metadata: what the link step writes in place of class_ro, category and their lists.
// It holds offsets instead of pointers, so it needs no relocation and its pages stay clean.
// docs/formats.md describes it. An image that has any has a note of version 2 or later.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Set in a class's data word if that leads to a compact_ro, and in a category's instance_methods
// if that leads to a compact_category.
#define COMPACT_TAG 4
#define COMPACT_RECORD_ALIGNMENT 16 // Leaves room for the tag, and a bit for the runtime.

// Counts from its own address. Zero stands for null.
typedef int32_t compact_offset;

static inline void *compact_target(const compact_offset *offset) {
    return *offset ? (char *)offset + *offset : NULL;
}

// Every list begins with this. Entries follow at once.
struct compact_list {
    uint32_t count;
};

struct compact_method {
    compact_offset name, types, imp; // `name` leads to the text, not to a selector reference.
};

struct compact_ivar {
    compact_offset offset, name, type;
    uint32_t alignment_log2, size;
};

struct compact_property {
    compact_offset name, attributes;
};

struct compact_protocol_ref {
    compact_offset protocol;
};

// Methods of merged categories come newest first, and the host's own last. So do properties and
// protocols, unless FOLDS_AS_LD64 is set: then they come oldest first, still with the host's own
// last if it is a class, and a metaclass gets the protocols too.
#define FOLDS_AS_LD64 1u
struct compact_folds {
    uint32_t flags;
    uint32_t count;
    compact_offset categories[]; // compact_category records, in link order.
};

// The fields mean what they do in class_ro.
struct compact_ro {
    uint32_t flags, instance_start, instance_size;
    compact_offset ivar_layout, name, methods, protocols, ivars, weak_ivar_layout, properties;
    compact_offset folds; // The same for a class and its metaclass.
};

#define CATEGORY_WAS_NONLAZY 1u
struct compact_category {
    compact_offset name, instance_methods, class_methods, protocols;
    compact_offset instance_properties, class_properties;
    compact_offset folds; // Null in a category that is itself merged.
    uint32_t flags;
};
