// The methods that a program's code replaces while it runs.
#pragma once

#include "tool/analysis/owners.h"
#include "tool/code/replacement.h"

struct swizzle {
    const char *name; // "-[UIApplication sendEvent:]", with ? for a part that is computed.
    struct method_name method;
    const char *stand_in;   // The selector of the method whose code it gets, or null.
    bool has_other_classes; // The same code may also reach a class that is computed.
    const char *by, *through;
    struct location image;
    const char *process;

    // The +load or initializer that first leads to it, and that step's place. Null and 0 if none
    // does.
    const char *reached_from;
    size_t position;
    bool is_at_launch; // That step runs before main.

    const struct replacement *replacement;
};
typedef VECTOR(struct swizzle) swizzle_vector;

// Those that a +load or an initializer leads to come first, in the order in which they happen.
swizzle_vector launch_swizzles(struct study *study, const struct launch *launch);
swizzle_vector list_swizzles(struct study *study); // One process after another.

// Whether the last walk by reach_from() with this visitor came to it.
bool swizzle_was_reached(const struct swizzle *swizzle, const void *visitor);
