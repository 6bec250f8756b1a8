// A process as its loader would make it: which files are in it, and in what orders.
#pragma once

#include "tool/object/view.h"

struct need {
    struct dependency dependency;
    struct module *module; // Null if it was not found.
    bool is_system;        // Part of Apple's system, and not among the files.
};

// A file as one process loads it. Processes share its view and its image.
struct module {
    struct view *view;
    struct image *image; // The model's, which the loader leaves null.
    const char *path;    // By which this process reached it.
    const struct module
        *loader;               // Through which its own dependencies were reached. Null for a root.
    VECTOR(struct need) needs; // One for each of the view's dependencies.
    size_t index;              // In the process's `modules`.
    size_t root;               // The index of the root that brought it in.
    // Quince's own libraries, the system's that have no Objective-C, and what is in the sysroot.
    bool is_system;
    bool is_delayed; // Loaded at launch, but neither initialized nor given to the runtime.
};
typedef VECTOR(struct module *) module_vector;

// The first module is a root. Any other root is opened later, as a plug-in is.
struct process {
    const char *name;
    module_vector modules;                 // In the order that the loader loads them.
    const struct system_libraries *system; // What stubs say of those that it links. May be null.
};
typedef VECTOR(struct process *) process_vector;

// These orders leave out delayed modules.
module_vector initialization_order(const struct process *process);
// In which the runtime maps the images: the first class of a name keeps it, and the last category
// to attach wins.
module_vector attachment_order(const struct process *process);

// For each module, by its index: whether `user` needs it, directly or not.
bool *dependencies_of(const struct process *process, const struct module *user);
