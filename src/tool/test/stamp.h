// Tells whether a file that was built is still fresh. Beside each is a stamp, which lists the files
// that it was made from, itself among them, as they were then.
#pragma once

#include "tool/support/arena.h"

#include <stdbool.h>
#include <time.h>

bool is_fresh(const char *output);

// To be called before the output is touched.
void remove_stamp(const char *output);

// `rules` is a dependency file as `-MD -MP` or a linker writes it, which adds to `inputs`. No stamp
// is left if an input has changed since the work started.
void write_stamp(const char *output, string_vector inputs, const char *rules,
                 struct timespec started);
