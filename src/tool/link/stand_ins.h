// The files that the linker gets in place of the user's, and the way back to the user's names.
#pragma once

#include "tool/link/arguments.h"

// Stand-in N is <folder>/N/<the original's last component>.
struct stand_ins {
    const char *folder;
    arguments originals;
    const char *output, *temporary_output; // The second is null if the first is written directly.
};

// A path for a file that stands in for `original`.
const char *stand_in_for(struct stand_ins *stand_ins, const char *original);
// The same, with the file written.
const char *write_stand_in(struct stand_ins *stand_ins, const char *original, struct bytes bytes);

// How a linker writes the path of an input.
enum spelling { VERBATIM, ESCAPED_FOR_MAKE };

// The text with the originals' names in place of the stand-ins'.
struct bytes restore_names(const struct stand_ins *stand_ins, const char *text,
                           enum spelling spelling);
