// The files that the linker gets in place of the user's, and the way back to the user's names.
#pragma once

#include "tool/link/arguments.h"

struct original {
    const char *name;
    const char *source; // The file that the output depends on, for having this one in it.
};

// Stand-in N is <folder>/N/<the last component of the original's name>.
struct stand_ins {
    const char *folder;
    VECTOR(struct original) originals;
    const char *output, *temporary_output; // The second is null if the first is written directly.
};

// A path for a file that stands in for `name`.
const char *stand_in_for(struct stand_ins *stand_ins, const char *name);
const char *stand_in_made_from(struct stand_ins *stand_ins, const char *name, const char *source);
// The first of those, with the file written.
const char *write_stand_in(struct stand_ins *stand_ins, const char *name, struct bytes bytes);

// Where a linker has written the paths of its inputs. Only some escape them for make.
enum mention { IN_MESSAGES, IN_DEPENDENCIES, IN_ESCAPED_DEPENDENCIES };

// The text with the originals' names in place of the stand-ins'.
char *restore_names(const struct stand_ins *stand_ins, const char *text, enum mention mention);
