// LLVM bitcode, as far as a link needs it: the table of symbols that LLVM writes for linkers.
#pragma once

#include "tool/support/arena.h"
#include "tool/support/bytes.h"

#include <stdbool.h>

struct bitcode_symbol {
    const char *name;        // As an object file would have it.
    const char *source_name; // As the module has it, without the prefix of a private symbol.
    bool is_external;        // A linker sees it. LLVM's own functions are not among those.
    bool is_undefined, is_weak, is_common, is_thread_local, is_hidden;
};
typedef VECTOR(struct bitcode_symbol) bitcode_symbols;

bool is_bitcode(struct bytes file);

// The names of everything in the file, with nothing between them. It is a part of `file`.
struct bytes bitcode_names(const char *path, struct bytes file);
bitcode_symbols read_bitcode_symbols(const char *path, struct bytes file);
