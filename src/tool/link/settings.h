// What the driver tells the link step. clang stands between them, so it travels in the environment.
#pragma once

#include "tool/link/arguments.h"

enum merge_mode { MERGE_OFF, MERGE_SAFE, MERGE_LD64 };

struct link_settings {
    const char *runtime_folder; // lib/quince/<variant>
    enum merge_mode merge;
    bool verbose;
    const char *linker; // A path, or a name such as "ld.lld" for `compiler` to find.
    arguments compiler; // clang, with the options that decide where it looks for programs.
};

void export_link_settings(const struct link_settings *settings);
struct link_settings import_link_settings(void);

enum merge_mode merge_mode_named(const char *name);
const char *merge_mode_name(enum merge_mode mode);

// Makes fail() say "quince: error: " and exit with 1.
void fail_as_a_compiler(void);
