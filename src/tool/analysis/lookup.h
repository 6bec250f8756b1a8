// Method lookup within one class: which definition of a selector wins, and why.
#pragma once

#include "tool/analysis/facts.h"
#include "tool/analysis/owners.h"

// One of a class's method lists: its own or a category's.
struct layer {
    const struct members *members;
    const char *host; // The category's name, or ORIGIN_CLASS.
    const struct module *module;
    const struct image *file;
};

// Lookup goes through the layers from 0 up: the last category to attach first, the class last.
size_t layer_count(const struct class_node *node);
struct layer layer_at(const struct class_node *node, size_t index);

// Where a class or category came from, judged by its last method, which no link merged in.
struct location locate_members(struct study *study, const struct image *file,
                               const struct members *members);

size_t count_methods(const struct members *members);
size_t count_shared_methods(const struct members *a, const struct members *b);

// The runtime calls every +load by its address, so none hides another (R28).
bool can_clash(enum side side, const char *selector);

struct definition {
    // Where it was written: "Person" or "Person(Chat)". Where a merged list does not tell, the
    // list's own name stands in for its last entry and "Person(?)" for the others.
    const char *label;
    const char *list; // The list that it stands in, named in the same way.
    struct location image;
    struct layer layer;
    const struct method_def *method;
    bool is_named; // `label` is certain.
};
typedef VECTOR(struct definition) definition_vector;

// Add a selector's definitions in lookup order, with only `layer` and `method` set, and then have
// the rest filled in.
void name_definitions(struct study *study, const struct class_node *node,
                      definition_vector definitions);
definition_vector find_definitions(struct study *study, const struct class_node *node,
                                   enum side side, const char *selector);

struct verdict {
    fact_vector reasons;
    bool is_settled;
    bool is_merged; // Some of the definitions share one list.
};
// For two or more definitions.
struct verdict judge(const struct launch *launch, definition_vector definitions);

// Given that lookup reaches `first` before `second`: whether the files settle that.
bool layer_order_is_settled(const struct launch *launch, struct layer first, struct layer second);

bool is_system_class(const struct launch *launch, const struct class_node *node);

// The class in which lookup goes on. For a class that was not seen, that is the nearest of its
// known ancestors that the launch has, and is otherwise taken to be NSObject.
const struct class_node *next_in_lookup(const struct launch *launch, const struct class_node *node);
