// The real linker: which one it is, and what it can do.
#pragma once

#include "tool/link/settings.h"

enum linker_kind { LINKER_BFD, LINKER_GOLD, LINKER_LLD, LINKER_MOLD, LINKER_OTHER };

struct linker {
    const char *path;
    enum linker_kind kind;
    int major, minor;
    arguments folders; // Where it looks for a library after those given with -L.
};

struct linker find_linker(const struct link_settings *settings);

// What clang prints for one of its -print- options.
const char *ask_compiler(const struct link_settings *settings, const char *question);

// Adds the options that keep the metadata and make it cheap to load.
void add_linker_options(arguments *options, const struct linker *linker, bool is_for_x86);
