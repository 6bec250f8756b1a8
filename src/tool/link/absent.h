// Explaining a failed compile that asked for one of Apple's frameworks which Quince lacks.
#pragma once

#include "tool/link/arguments.h"

// Runs clang, and returns its status. If it failed for that reason, adds the line that says which
// frameworks there are.
int run_compiler(const arguments *command);
