// The code of one process, read as far as the questions about it need.
#pragma once

#include "tool/analysis/swizzles.h"

struct launch_code {
    struct scope scope;
    struct table units; // By the address of an image.
    bool can_swizzle;   // Some image whose code can be read has the means to.
    VECTOR(const struct image *)
    unread; // They have the means, but are for a processor that cannot be read.

    bool has_swizzles;
    swizzle_vector swizzles;
};

struct means means_of(struct study *study, const struct image *file);

// It decodes nothing yet. The study must have been read with DETAIL_FULL.
struct launch_code *code_of(struct study *study, const struct launch *launch);
// Null if nothing has asked about that launch's code.
const struct launch_code *code_if_read(const struct study *study, const struct launch *launch);

// No place if the image's code cannot be read.
struct code_place place_in(const struct launch_code *code, const struct image *file,
                           uint64_t address);

// By its symbol, else as the method that it is, else by its address.
const char *function_name(struct study *study, struct code_place function);
