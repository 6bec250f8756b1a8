// Everything that is known of the files on one command line. Each analysis starts from this.
#pragma once

#include "tool/analysis/launch.h"
#include "tool/model/predict.h"

struct study {
    const struct program *program;
    struct link_options link;
    launch_vector launches; // One for each process.
    bool is_predicted;      // The first launch is that of a predicted link.
    remark_vector remarks;  // What the answers rest on, and what was not seen.
    string_vector notes;    // The same in words, which the command puts here.

    struct evidence *evidence; // Of owners. Null if none was given.

    struct table launch_code; // By launch: what launch_code.c has read of its code.

    // Made by fate.c, when it first needs them.
    struct fate_index *fates;
};

struct study *study_program(const struct program *program, struct link_options link);

// Each image once, though several processes may load it, in the order of initialization.
module_vector distinct_modules(const struct study *study);
