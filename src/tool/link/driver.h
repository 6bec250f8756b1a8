// The compiler driver. It adds Quince's flags to the user's and leaves the rest to clang, which
// is told to link with quince-ld (ld.c). So clang alone decides whether and what to link.
#pragma once

#include "tool/link/arguments.h"

enum driver_language { DRIVER_C, DRIVER_CXX };

struct compilation {
    arguments command;
    arguments flags; // The part of it that an editor or a linter needs.
    bool is_for_aarch64;
    bool only_prints_flags; // --print-flags
};

// Also leaves the link step's settings in the environment, for the command to inherit.
struct compilation plan_compilation(enum driver_language language, const arguments *given);
