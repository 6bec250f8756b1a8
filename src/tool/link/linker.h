// The real linker: which one it is, and its command for the edited inputs.
#pragma once

#include "tool/link/line.h"
#include "tool/link/settings.h"
#include "tool/link/stand_ins.h"

enum linker_kind { LINKER_BFD, LINKER_GOLD, LINKER_LLD, LINKER_OTHER };

struct linker {
    const char *path;
    enum linker_kind kind;
    int major, minor;
    arguments folders; // Where it looks for a library after those given with -L.
};

struct linker find_linker(const struct link_settings *settings);

// Adds the options that keep the metadata and make it cheap to load.
void add_linker_options(arguments *options, const struct linker *linker, bool is_for_x86);

// Writes the stand-ins of all that has been edited, and gives the command that links them.
arguments linker_command(const struct linker *linker, const struct link_line *line,
                         struct stand_ins *stand_ins, const char *output);
