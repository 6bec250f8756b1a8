// Gives Objective-C symbols the binding that they have on a Mac, and leaves other symbols alone.
#pragma once

#include "tool/link/linker.h"
#include "tool/link/program.h"

// A library keeps its own classes even if an earlier image has others of the same names. A program
// exports its classes, so that plug-ins can subclass and extend them.
void bind_objc_symbols(arguments *options, const struct link_line *line,
                       const struct linker *linker, const object_list *objects,
                       const struct unit *start);
