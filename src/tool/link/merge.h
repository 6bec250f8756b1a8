// The link step proper: makes metadata compact, and folds categories as the mode allows.
#pragma once

#include "tool/link/program.h"
#include "tool/link/settings.h"

struct merge_request {
    enum merge_mode mode;
    object_list objects;        // Those with classes or categories, in link order.
    struct object *start;       // The start object, which is linked ahead of them.
    arguments imported_classes; // The class symbols that shared libraries in the link refer to.
    const char *obstacle;       // Why `objects` may not be all there is, or null.
};

struct merge_result {
    size_t classes, compact_classes;
    size_t categories, folded_into_classes, folded_into_categories;
    const char *obstacle; // Why nothing could be folded, or null.
};

// Edits the objects in memory.
struct merge_result merge_objects(const struct merge_request *request);
