// Names and source lines from a dSYM, or from an ELF file with debug information.
#pragma once

#include "tool/object/contents.h"

// One architecture of one file.
struct debug_info {
    const char *path; // As it was given or found.
    struct view *view;
    struct dwarf_index *index; // Made at the first question.
};
typedef VECTOR(struct debug_info *) debug_infos;

// What a path holds: a file, a .dSYM, or a folder of those. Each list is one file's.
typedef VECTOR(debug_infos) debug_files;
debug_files open_debug_files(const char *path);

struct source_line {
    const char *file; // Null if it is unknown.
    unsigned line;    // 0 for code that the compiler made up.
};
struct source_line source_line_at(struct debug_info *info, uint64_t address);
