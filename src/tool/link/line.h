// The linker's command line, as clang wrote it, with the files that it names opened.
#pragma once

#include "tool/link/linker_options.h"
#include "tool/link/unit.h"

// An option or a file.
struct input {
    struct linker_option option; // What stands for it on the line.
    const char *path;            // Null for an option, and for a library that was not found.
    const char *real_path;       // Of an archive.
    const char *source;          // For a file that the link step made: one that it was made from.
    struct file_summary summary;
    unit_list units;      // An object is its own single unit. A repeated archive has none.
    bool is_toolchain;    // A start file or a support library that clang added.
    bool is_inside_whole; // --whole-archive is in force here.
    bool is_forced;       // By -force_load or -all_load.
    bool is_lazy;         // It follows --start-lib, which makes an object act as a member.
    bool is_expanded;     // It is a script, and what it names follows it on the line.
};

struct link_line {
    VECTOR(struct input) inputs; // Without the output, and without Apple's options.
    const char *output;
    arguments folders;    // -L, then the linker's own
    arguments run_paths;  // -rpath
    arguments link_paths; // -rpath-link
    arguments libraries;  // The shared ones, also those that only a script names.
    arguments frameworks; // The libraries of those that were named.
    // Files in which the linker will name its inputs, or null.
    const char *map, *dependency_file;
    const char *doubt; // Why the linker may take other files than these, or in another order.
    bool is_for_aarch64;
    bool is_shared, is_bundle, is_partial, is_static;
    bool has_old_run_paths; // --disable-new-dtags
    bool loads_objc;        // -ObjC
    bool chooses_binding;   // It has its own rule for which symbols bind locally.
    bool has_plugin;        // With which a linker other than lld reads bitcode.
    bool asks_for_fat_lto;  // lld's --fat-lto-objects
};

struct link_line parse_link_line(linker_options options, const arguments *default_folders);

struct input open_input(const char *path);
struct input words_input(arguments words);
void insert_input(struct link_line *line, size_t index, struct input input);

// Visits each unit of each input, in order.
#define FOR_EACH_UNIT(unit, line)               \
    FOR_EACH_ITEM (unit##_input, (line).inputs) \
        FOR_EACH_ITEM (unit, unit##_input->units)
