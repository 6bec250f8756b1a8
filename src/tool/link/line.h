// The linker's command line, as clang wrote it, with the files that it names opened.
#pragma once

#include "tool/link/unit.h"

// An option or a file.
struct input {
    arguments words;       // What stands for it on the line.
    const char *path;      // Null for an option, and for a library that was not found.
    const char *real_path; // Of an archive.
    struct bytes bytes;
    struct file_summary summary;
    unit_list units;      // An object is its own single unit. A repeated archive has none.
    bool is_toolchain;    // A start file or a support library that clang added.
    bool is_inside_whole; // --whole-archive is in force here.
    bool is_forced;       // By -force_load or -all_load.
};

struct link_line {
    VECTOR(struct input) inputs; // Without the output, and without Apple's options.
    const char *output;
    arguments folders;   // -L, then the linker's own
    arguments run_paths; // -rpath and -rpath-link
    // Files in which the linker will name its inputs, or null.
    const char *map, *dependency_file;
    bool is_shared, is_bundle, is_partial, is_static;
    bool loads_objc;       // -ObjC
    arguments frameworks;  // The libraries of those that were named.
    bool chooses_binding;  // It has its own rule for which symbols bind locally.
    bool has_lazy_objects; // --start-lib
};

struct link_line parse_link_line(const arguments *given, const arguments *default_folders);
struct input open_input(const char *path);
