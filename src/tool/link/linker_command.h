// The real linker's command, with stand-ins for all that has been edited.
#pragma once

#include "tool/link/link.h"

// Writes the stand-ins. `leaves_out`, which may be null, says which options to drop.
typedef bool option_filter(const struct link *link, const struct linker_option *option);
arguments linker_command(struct link *link, const char *output, option_filter *leaves_out);

// Adds an archive that is to be linked whole, where `input` stands.
void add_whole_archive(arguments *command, const struct input *input, const char *path);
// Adds an option or a shared library.
void add_as_given(arguments *command, const struct input *input);

// Writes the stand-in of an input that is one object.
void write_unit(struct link *link, const struct input *input);
