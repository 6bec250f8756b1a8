// The methods that a scope's code replaces.
#pragma once

#include "tool/code/scope.h"

struct method_name {
    enum side side;
    const char *class_name, *selector; // Null if it is computed at run time.
};

struct replacement {
    struct method_name method;
    struct method_name stand_in; // The method whose code takes its place, if its selector is known.
    const char *through;         // The runtime's function, or the selector of an absent wrapper.
    struct code_place by;        // The function that names the selector.
    uint64_t call;               // Where in that function, or in its block.
    place_vector
        path; // The functions from the one that calls the runtime to the outermost that mattered.
    bool is_on_the_class; // It lands on that class even if the method is inherited.
};
typedef VECTOR(struct replacement) replacement_vector;

// What an image's imports and selectors allow its code to do. No code is read to learn it.
struct means {
    bool can_replace; // By one of the runtime's functions, or through a known wrapper.
    bool sends_load;
};
struct means find_means(const struct image *image);

replacement_vector find_replacements(struct scope *scope);
