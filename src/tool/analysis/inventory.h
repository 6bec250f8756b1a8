// Lists of what the files hold, in the terms that reports use.
#pragma once

#include "tool/analysis/study.h"

// Where something stands: a linked image, or the object that a predicted one would take it from.
struct location {
    const char *path, *name;
};
struct location location_of(const struct image *image);

struct load {
    const char *name; // By where it stands in the file: "+[Person(Chat) load]".
    const char *class_name;
    const char *category; // Null for a class's.
    const char *origin;   // "Person(Chat)" or "Person": where it was written. Null if unknown.
    struct location image;
    const char *process;
};
typedef VECTOR(struct load) load_vector;

struct load describe_turn(const struct launch *launch, struct turn turn);
load_vector list_loads(const struct study *study);
load_vector launch_loads(const struct launch *launch);
// The classes and categories that are non-lazy but have no +load, named "Person" or "Person(Chat)".
load_vector list_nonlazy_without_load(const struct study *study);

struct category_entry {
    const char *class_name, *name;
    struct location image;
    const struct category_def *def; // Null if it was folded.
    const char *folded_into;        // "Person" or "Person(Other)".
    bool had_load;
};
typedef VECTOR(struct category_entry) category_entries;

struct class_entry {
    const struct class_def *def;
    struct location image;
};
typedef VECTOR(struct class_entry) class_entries;

// What Quince's own libraries hold is left out unless `with_system`.
class_entries list_classes(const struct study *study, bool with_system);
category_entries list_categories(const struct study *study, bool with_system);
category_entries list_folded(const struct study *study);
