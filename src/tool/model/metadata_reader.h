// Reads Objective-C metadata, which is laid out alike in every format, into an image.
#pragma once

#include "tool/model/image.h"
#include "tool/support/map.h"

enum list_kind {
    LIST_CLASSES,
    LIST_NONLAZY_CLASSES,
    LIST_CATEGORIES,
    LIST_STUB_CATEGORIES,
    LIST_NONLAZY_CATEGORIES,
    LIST_PROTOCOLS,
    LIST_IMAGE_INFO,
    LIST_SELECTOR_REFS,
    LIST_KIND_COUNT
};

struct metadata {
    struct image *image;
    span_vector lists[LIST_KIND_COUNT];
    struct view *view;
    enum detail detail;
    struct table classes, categories, protocols; // By address.
    struct table stub_names;                     // By address; filled when first needed.
    bool has_stub_names;
    bool has_class_properties;
    bool may_be_compact;
    uint64_t start_slot; // The start object's entry among the initializers, if the note says.
};

// In sections.c. Sets `lists`, and what the sections alone say of the image.
void find_lists(struct metadata *metadata);

void read_metadata(struct metadata *metadata);
void read_initializers(const struct metadata *metadata);

struct protocol_def *read_protocol(struct metadata *metadata, struct pointer pointer,
                                   unsigned depth);

// The records of abi/compact.h, by their addresses without the tag.
const char *compact_class_name(struct view *view, uint64_t ro);
void read_compact_class(struct metadata *metadata, struct class_def *class_def, uint64_t ro,
                        uint64_t meta_ro);
void read_compact_category(struct metadata *metadata, struct category_def *category,
                           uint64_t record);

// Sets the origin of each method that has a symbol, and so finds categories that were merged away.
void trace_origins(struct image *image);
