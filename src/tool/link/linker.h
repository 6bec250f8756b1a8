// The real linker: which one it is, and running it on the edited inputs.
#pragma once

#include "tool/link/line.h"
#include "tool/link/settings.h"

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

// A path in the scratch folder for a file that stands in for `original`. The linker's messages
// and reports name the original.
const char *stand_in_for(const char *original);

// Links, and puts the output in place only if that succeeds. Returns the linker's exit status.
int run_linker(const struct linker *linker, const struct link_line *line);

// Links to a scratch file, and returns the linker's list of the files and members that it read.
// Errors are left for the real link to report.
char *trace_link(const struct linker *linker, const struct link_line *line);
