// What became of a category in a link, judged by the traces that linkers leave.
#pragma once

#include "tool/analysis/lookup.h"

enum fate_kind { FATE_ABSENT, FATE_FOLDED, FATE_LISTED };

struct fate {
    enum fate_kind kind;
    bool is_certain;
    const struct launch *launch;
    const struct class_node *node;
    struct layer layer;      // If listed, its own; if folded, its host's, or the likeliest.
    const struct fold *fold; // If symbols, a record or a prediction tell of it.
};

// `source` is the category as its object file has it, or null if that was not given.
struct fate category_fate(struct study *study, const char *class_name, const char *name,
                          const struct category_def *source);

bool has_linked_class(const struct study *study, const struct image *object);

// A class as the objects that were given have it. Null if they do not.
const struct class_def *source_class(struct study *study, const char *name);

// Whether an image keeps the name although no class, category or protocol in it has that name.
bool has_stray_name(struct study *study, const struct image *image, const char *name);
// All such names, where they can be told from other strings.
string_vector stray_names(struct study *study, const struct image *image);
