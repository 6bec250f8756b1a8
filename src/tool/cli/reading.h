// What the reading commands share: their options, their input and their output.
#pragma once

#include "tool/analysis/diff.h"
#include "tool/cli/command.h"

enum output_format { OUTPUT_TEXT, OUTPUT_JSON, OUTPUT_SARIF, OUTPUT_MARKDOWN };

struct reading {
    struct command_line line; // For the options that only one command takes.
    string_vector paths;
    enum output_format format;
    const char *architecture, *output, *baseline, *trace;
    struct link_options link;
    struct policy policy;
};

struct reading parse_reading(const struct command *command, int argc, char **argv,
                             size_t least_arguments);

struct study *study_paths(const struct reading *reading, string_vector paths, enum detail detail);

// The same in full detail, and a snapshot of `old`, which is a build or a baseline.
struct study *study_with_old(const struct reading *reading, string_vector paths, const char *old,
                             struct snapshot *before);

// Between these, standard output goes to the file given with -o, which appears whole or not at all.
void begin_output(const struct reading *reading);
void end_output(void);

// The options that every reading command takes.
#define READING_OPTIONS                                                                           \
    OPTION_LINK_MAP, OPTION_DSYM, OPTION_ARCH, OPTION_LINKER, OPTION_LINKER_FLAG, OPTION_SYSROOT, \
        OPTION_OUTPUT
