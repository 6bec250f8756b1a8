// Reads Objective-C metadata, which is laid out alike in every format, into the view's image.
#pragma once

#include "tool/object/view.h"
#include "tool/support/map.h"

struct metadata {
    struct view *view;
    enum detail detail;
    struct table classes, categories, protocols; // By address.
    struct table stub_names;                     // By address; filled when first needed.
    bool has_stub_names;
    bool has_class_properties;
    bool may_be_compact;
};

void read_metadata(struct metadata *metadata);

struct protocol_def *read_protocol(struct metadata *metadata, struct pointer pointer,
                                   unsigned depth);

// The records of abi/compact.h, by their addresses without the tag.
const char *compact_class_name(struct view *view, uint64_t ro);
void read_compact_class(struct metadata *metadata, struct class_def *class_def, uint64_t ro,
                        uint64_t meta_ro);
void read_compact_category(struct metadata *metadata, struct category_def *category,
                           uint64_t record);

// Sets the origin of each method that has a symbol, and so finds categories that were merged away.
void trace_origins(struct view *view);
