// What glibc's loader takes from the machine that it runs on, which is assumed to be this one.
#pragma once

#include "tool/support/arena.h"

// The values of $LIB and $PLATFORM.
const char *host_library_folder(const char *architecture);
const char *host_platform(const char *architecture);

// What is tried within each folder before the folder itself, such as "glibc-hwcaps/x86-64-v3".
string_vector host_subfolders(const char *architecture);

// The folders that ld.so.conf names, from which ld.so.cache is made, and then the built-in ones.
// `sysroot` may be null.
string_vector host_system_folders(const char *architecture, const char *sysroot);
