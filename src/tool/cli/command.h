// The subcommands of `quince`. Each has a file of its own in this folder.
#pragma once

#include "tool/cli/options.h"

enum exit_status { EXIT_CLEAN = 0, EXIT_FINDINGS = 1, EXIT_BAD_INPUT = 2 };

// What a command takes besides its options.
enum operand_kind {
    OPERANDS_PATHS,    // Before, between or after the options.
    OPERANDS_PROGRAM,  // From the first one on, every word is the program's.
    OPERANDS_COMPILER, // Every word that is not one of the command's long options, in order.
};

struct command {
    const char *name;
    const char *summary;               // One line, for `quince --help`.
    int (*run)(int argc, char **argv); // argv[0] is the command's name.

    // The parser, `quince NAME --help`, the man page and completion all work from these.
    const enum option_id *takes; // Written as TAKES(OPTION_FORMAT, OPTION_OUTPUT).
    const char *formats;         // What --format takes, as in "text json".
    enum operand_kind operands;
    const char *arguments;   // What follows the name, as in "[OPTIONS] PATH...".
    const char *description; // Lines of at most 90 columns.
    const char *examples;    // A line for each: "  quince loads MyApp.app\n".
};

#define TAKES(...) ((const enum option_id[]){__VA_ARGS__, END_OF_OPTIONS})

extern const struct command images_command, classes_command, categories_command, loads_command,
    swizzles_command, check_command, why_command, diff_command, baseline_command, report_command;
extern const struct command cc_command, cxx_command, run_command, test_command, trace_command;
