// Which file and which function an address of code lies in. Safe in a signal handler.
#pragma once

#include "runtime/support/base.h"

// All zeroes for an address that is in no loaded file.
struct code_place {
    const void *image; // The same for all addresses of one file.
    const char *path;
    size_t offset; // The address, as the file's symbols and debug information give it.
    bool is_in_program;
};

struct code_place code_place(const void *address);
