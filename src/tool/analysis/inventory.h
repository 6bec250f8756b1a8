// Lists of what the files hold, in the terms that reports use.
#pragma once

#include "tool/analysis/owners.h"

struct category_entry {
    const char *class_name, *name;
    struct location image;
    const struct category_def *def; // Null if it was folded.
    const char *folded_into;        // "Person" or "Person(Other)".
    bool had_load;
    const char *contents; // A digest of its methods' names. Null if they are not known.
};
typedef VECTOR(struct category_entry) category_entries;

struct class_entry {
    const struct class_def *def;
    struct location image;
};
typedef VECTOR(struct class_entry) class_entries;

// What Quince's own libraries hold is left out unless `with_system`.
class_entries list_classes(struct study *study, bool with_system);
category_entries list_categories(struct study *study, bool with_system);
category_entries list_folded(const struct study *study);

// What an image has that costs time at launch, whether or not any of its code runs.
enum count_id {
    COUNT_FIXUPS,
    COUNT_CLASSES,
    COUNT_CATEGORIES,
    COUNT_SELECTORS,
    COUNT_SWIFT_CONFORMANCES,
    COUNT_INITIALIZERS,
    COUNT_ID_COUNT
};

struct image_cost {
    struct location image;
    size_t counts[COUNT_ID_COUNT];
};
typedef VECTOR(struct image_cost) cost_vector;

struct image_cost cost_of(const struct image *image);
// For each linked image, and for each library or loose object of a predicted link.
cost_vector list_costs(const struct study *study);
