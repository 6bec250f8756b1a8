// The subcommands of `quince`. Each has a file of its own in this folder.
#pragma once

enum exit_status { EXIT_CLEAN = 0, EXIT_FINDINGS = 1, EXIT_BAD_INPUT = 2 };

struct command {
    const char *name;
    const char *summary;               // One line, for `quince --help`.
    int (*run)(int argc, char **argv); // argv[0] is the command's name.

    // `quince NAME --help`, the man page and shell completion are all made from these.
    const char *arguments;   // What follows the name, as in "[OPTIONS] PATH...".
    const char *description; // Lines of at most 90 columns.
    const char *options;     // A line for each: "  -o, --output FILE    what it does\n".
    const char *examples;    // A line for each: "  quince loads MyApp.app\n".
};

extern const struct command images_command, classes_command, categories_command, loads_command,
    check_command, why_command, diff_command, baseline_command, report_command;
extern const struct command cc_command, cxx_command, run_command, trace_command;
