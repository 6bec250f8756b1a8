// What a +load or an initializer does, as far as its code shows.
#pragma once

#include "tool/analysis/steps.h"

enum activity {
    ACTIVITY_FILES,
    ACTIVITY_NETWORK,
    ACTIVITY_THREADS,
    ACTIVITY_DLOPEN,
    ACTIVITY_CLASS_LIST,
    ACTIVITY_COUNT
};

struct effects {
    bool is_read; // Its code is here, and is for a processor that can be read.
    string_vector swizzles;
    string_vector classes;                // That it sends a message to, and so initializes.
    const char *evidence[ACTIVITY_COUNT]; // The first function, selector or class that shows each.
};

// One for each of list_steps(). The study must have been read with DETAIL_FULL.
struct effects *effects_of(struct study *study, step_vector steps);
