// The subcommands of `quince`. Each has a file of its own in this folder.
#pragma once

enum exit_status { EXIT_CLEAN = 0, EXIT_FINDINGS = 1, EXIT_BAD_INPUT = 2 };

struct command {
    const char *name;
    const char *summary;               // One line, for `quince --help`.
    int (*run)(int argc, char **argv); // argv[0] is the command's name.
};
