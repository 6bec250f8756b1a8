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
typedef VECTOR(struct fate) fate_vector;

// The fate of a category as an object file has it.
struct fate category_fate(struct study *study, const struct category_def *source);

// Every category that the program lists under this name, or says that it merged.
fate_vector named_fates(struct study *study, const char *class_name, const char *name);
// For a category of which there is neither an object nor a named fate.
struct fate guess_fate(struct study *study, const char *class_name, const char *name);

bool has_linked_class(const struct study *study, const struct image *object);

// A class as the objects that were given have it. Null if they do not.
const struct class_def *source_class(struct study *study, const char *name);

// Whether an image keeps the name although no class, category or protocol in it has that name.
bool has_stray_name(struct study *study, const struct image *image, const char *name);
// All such names, where they can be told from other strings.
string_vector stray_names(struct study *study, const struct image *image);
