// Finds the binaries in bundles, folders and zip files.
#pragma once

#include "tool/container/files.h"

struct survey {
    struct files *files;
    const char *architecture; // May be null.

    string_vector binaries;   // To be read.
    string_vector extensions; // Executables within an app that run as processes of their own.
    string_vector embedded;   // Frameworks and plug-ins within a bundle, loaded or not.
    string_vector notes;
    struct table surveyed, seen_nested; // Folders, by identity.
};

void survey_path(struct survey *survey, const char *path);
