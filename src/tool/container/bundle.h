// Finds the binaries in bundles, folders and zip files.
#pragma once

#include "tool/container/files.h"
#include "tool/container/remark.h"

struct found_binary {
    const char *path;
    bool is_named; // It or its bundle was given by its own path.
    bool is_loose; // It lies in a folder that was searched, and in no bundle.
};

struct survey {
    struct files *files;
    const char *architecture; // May be null.

    VECTOR(struct found_binary) binaries; // To be read.
    string_vector extensions; // Executables within an app that run as processes of their own.
    string_vector embedded;   // Frameworks and plug-ins within a bundle, loaded or not.
    remark_vector remarks;
    struct table surveyed, seen_nested; // Folders, by identity.
};

void survey_path(struct survey *survey, const char *path);
