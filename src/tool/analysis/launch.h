// What the runtime makes of one process's images at launch: their order, the classes with the
// categories that attach to each, and all that runs before main. Rule numbers are those of
// docs/rules.md.
#pragma once

#include "tool/model/program.h"
#include "tool/support/map.h"

struct attachment {
    const struct category_def *category;
    const struct module *module;
};

struct class_node {
    const char *name;
    const struct class_def *def; // Null for a class in an image that was not seen.
    const struct module *module;
    struct class_node *superclass;
    struct class_node *namesake;          // The next class of this name, in load order.
    VECTOR(struct attachment) categories; // In the order that they attach: the last wins.
    unsigned depth;                       // 1 for a class without a known superclass.
    bool is_swift;
    bool is_absent; // It or an ancestor is weakly linked and missing, so it is ignored (R22, R23).
};
typedef VECTOR(struct class_node *) node_vector;

// A non-lazy class or category, in its turn.
struct turn {
    const struct class_node *node;
    const struct category_def *category; // Null for the class.
    const struct module *module;
    const struct method_def *load; // Null if it has no +load.
};

// Something that runs before main: one of these is set.
struct step {
    const struct turn *turn; // It has a +load.
    const struct initializer *initializer;
    const struct module *module;
};

struct launch {
    const struct process *process;
    module_vector order;        // In which the images initialize.
    module_vector attach_order; // In which they are mapped and their categories attach.
    // Processes that load the same libraries share those libraries' nodes, and only one lists each.
    node_vector nodes;
    VECTOR(struct turn) turns;
    VECTOR(struct step) steps; // In running order, without the system's.
    bool link_order_is_open;   // The image is predicted from archives, for no linker in particular.

    // The rest is private.
    struct launch *shared;        // The libraries' graph, where what is not in these tables is.
    struct table defined, unseen; // Nodes by name.
    struct table by_def;          // Nodes by the address of their class_def.
    struct table folds;           // By "Class(Category)".
    struct table scheduled;       // Nodes by their address.
    struct table subclasses;      // In a graph to be shared: node_vectors, by the superclass.
    bool has_namesakes;           // Likewise.
    size_t *attach_places;        // For each module, by its index.
    bool **reaches;               // For each module, once asked: which others it depends on.
};
typedef VECTOR(struct launch *) launch_vector;

struct launch *plan_launch(const struct process *process);
launch_vector plan_launches(process_vector processes);

// The first class of that name, whether or not its definition was seen. Null if there is none.
struct class_node *find_class(const struct launch *launch, const char *name);
const struct fold *find_fold(const struct launch *launch, const char *class_name, const char *name);

// "Person" for ORIGIN_CLASS, otherwise "Person(Chat)".
const char *source_label(const char *class_name, const char *category);
// "-[Person(Chat) greet]".
const char *method_label(enum side side, const char *owner, const char *selector);

// Where a step's code is: an image that has a view, and an address in it.
const struct image *step_file(struct step step);
uint64_t step_address(struct step step);

// Of the classes that share a name with `first`, the one that lookup by name finds (R81).
const struct class_node *keeper_of_name(const struct launch *launch,
                                        const struct class_node *first);

// The install name of the system library that has a class of this name, by a .tbd stub or by the
// library itself in the sysroot. Null if none is known to.
const char *system_library_with_class(const struct launch *launch, const char *name);

bool depends_on(const struct launch *launch, const struct module *user, const struct module *used);
// Given that `later` follows `earlier` in `attach_order`: whether the files settle that.
bool order_is_settled(const struct launch *launch, const struct module *later,
                      const struct module *earlier);
