// The syntax of a linker's command line, and the kinds of option that the link step must know.
#pragma once

#include "tool/link/arguments.h"

struct linker_option {
    const char *name;  // Without dashes. It is null for a file.
    const char *value; // Empty if it has none.
    arguments words;
};
typedef VECTOR(struct linker_option) linker_options;

linker_options split_options(const arguments *words);

bool is_option(const struct linker_option *option, const char *names);

// Whether the linker reads the file that its value names.
bool names_an_input(const struct linker_option *option);
// Whether it only has the linker tell what it did, on standard output or in a file.
bool asks_for_a_report(const struct linker_option *option);
// Whether it is the option `name` of link-time optimization, in any linker's spelling.
bool is_lto_option(const struct linker_option *option, const char *name);
