// Running other programs, and temporary folders that never outlive this one.
#pragma once

#include "tool/link/arguments.h"

enum stream { CAPTURE_OUTPUT = 1, CAPTURE_ERRORS = 2 };

// Runs the command and returns its status as a shell would give it. What it writes to `streams`
// is returned in `captured`, the output ahead of the errors.
int run_capturing(const arguments *command, unsigned streams, char **captured);
// The same for each stream by itself. One that is null is not captured.
int run_capturing_apart(const arguments *command, char **output, char **errors);
int run_program(const arguments *command);

bool program_exists(const char *name);

// A new folder in `parent`, or in $TMPDIR if that is null. It is removed at exit, and when a
// signal ends the process. Returns null if `parent` is given and cannot be written.
const char *make_scratch_folder(const char *parent);
