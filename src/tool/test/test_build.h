// Builds a project's test program, in a folder that is kept so that the next run compiles only
// what changed:
//
//   objects/NAME-HASH.o          HASH stands for the command that compiles it
//   HASH/NAME.xctest/NAME        here it stands for the command that links it
//   HASH/NAME.xctest/Resources/  links to the resource files
#pragma once

#include "tool/test/project.h"

#define DEFAULT_BUILD_FOLDER ".quince-test"

// Returns the program's absolute path, or fails.
const char *build_test_program(const struct project *project, const char *folder);

// Creates the folder and those above it, or fails.
void make_folders(const char *path);
