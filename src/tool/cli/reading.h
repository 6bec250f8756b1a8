// What the reading commands share: their options, their input and their output.
#pragma once

#include "tool/analysis/diff.h"
#include "tool/cli/command.h"

enum output_format { OUTPUT_TEXT, OUTPUT_JSON, OUTPUT_SARIF };

struct reading {
    string_vector paths;
    enum output_format format;
    const char *architecture, *output, *baseline, *trace;
    struct link_options link;
    bool is_verbose, with_system;
    long budget; // Negative if there is none.
    bool ignored[RULE_COUNT];
    enum severity fail_on;
};

// A command takes just the options that its help lists.
struct reading parse_reading(const struct command *command, int argc, char **argv,
                             size_t least_arguments);

// The words that an option takes, in the order of their enumeration. None if it takes any.
string_vector option_values(const struct command *command, const char *option);

struct study *study_paths(const struct reading *reading, string_vector paths, enum detail detail);

// `old` is a build or a baseline.
struct changes changes_since(const struct reading *reading, const char *old, struct study *study,
                             const struct snapshot *snapshot);

finding_vector without_ignored(const struct reading *reading, finding_vector findings);
bool any_fails(const struct reading *reading, finding_vector findings);

// Between these, standard output goes to the file given with -o, which appears whole or not at all.
void begin_output(const struct reading *reading);
void end_output(void);

// Lines of help that several commands share.
#define OPTION_FORMAT "  --format FORMAT       text or json\n"
#define OPTION_FORMAT_SARIF "  --format FORMAT       text, json or sarif\n"
#define OPTIONS_INPUT                                                                          \
    "  --arch NAME           the architecture to read from a fat file; arm64 if it is there\n" \
    "  --linker NAME         for objects and archives: predict a link by ld64, lld or none\n"  \
    "  --linker-flag FLAG    a flag of that link, such as -no_objc_category_merging\n"         \
    "  -o, --output FILE     write to FILE instead of standard output\n"
#define OPTIONS_LISTING                                                     \
    "  -v, --verbose         also list methods, protocols and properties\n" \
    "  --all                 also list what Quince's own libraries hold\n"
#define OPTION_IGNORE "  --ignore RULE         leave out a rule's findings; may be repeated\n"
#define OPTION_FAIL_ON                                                                       \
    "  --fail-on SEVERITY    the least that gives status 1: note (the default), warning or " \
    "error\n"
