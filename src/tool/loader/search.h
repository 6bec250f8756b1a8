// Where each platform's loader looks for a library.
#pragma once

#include "tool/loader/program.h"

// The paths to try, in order, for a dependency of `module`. `executable` may be null.
string_vector dyld_candidates(const struct module *module, const struct module *executable,
                              const char *name);
string_vector glibc_candidates(const struct module *module, const char *name);

// Whether a library comes with Apple's systems. Such libraries are not on any disk as files.
bool is_apple_system_library(const char *name);
