// What the arguments of `quince test` amount to: sources, flags, link inputs and resource files.
#pragma once

#include "tool/link/arguments.h"
#include "tool/support/map.h"

struct source_file {
    const char *path;
    const char *language;       // From -x, or null.
    const char *arc, *standard; // The flags that hold for it, or null.
    bool is_objc, is_cxx;
};

// One step of the link's command line: a source, which stands for its object, or a word.
struct link_item {
    const struct source_file *source;
    const char *word;
};

// What a test finds under `name` in its bundle.
struct resource_file {
    const char *name, *path; // The path is absolute.
};

struct project {
    const char *name;    // Of the program and its bundle.
    const char *program; // Set instead of all below if a linked test program was given.
    VECTOR(struct source_file *) sources;
    arguments flags;        // For compiling and linking alike.
    arguments header_flags; // The search paths that the folders give.
    string_vector headers;  // Absolute.
    VECTOR(struct link_item) link;
    string_vector link_files; // The objects and libraries that were named.
    VECTOR(struct resource_file *) resources;
    bool has_coverage;
    const char *profile_path; // From -fprofile-instr-generate=PATH.
};

struct project *read_project(const arguments *given);

bool is_source_file(const char *path);
