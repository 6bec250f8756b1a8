// The one table of options. Parsing, help, the man page and completion are all made from it.
#pragma once

#include "tool/support/arena.h"

#include <stdbool.h>

struct command;

enum option_id {
    END_OF_OPTIONS,
    OPTION_HELP, // Every command takes it without listing it.

    OPTION_FORMAT,
    OPTION_OUTPUT,
    OPTION_ARCH,
    OPTION_LINKER,
    OPTION_LINKER_FLAG,
    OPTION_SYSROOT,
    OPTION_LINK_MAP,
    OPTION_DSYM,
    OPTION_MEMBERS,
    OPTION_ALL,
    OPTION_EFFECTS,
    OPTION_HOW_SWIZZLED,
    OPTION_MAX,
    OPTION_MAX_INITIALIZERS,
    OPTION_IGNORE,
    OPTION_ACCEPT,
    OPTION_FAIL_ON,
    OPTION_BASELINE,
    OPTION_TRACE,

    OPTION_TRACE_OUTPUT,
    OPTION_MAX_MS,
    OPTION_LONG_LISTS,

    OPTION_MERGE,
    OPTION_OBJC,
    OPTION_ALL_LOAD,
    OPTION_FORCE_LOAD,
    OPTION_BUNDLE,
    OPTION_FRAMEWORK,
    OPTION_PRINT_FLAGS,

    OPTION_ONLY,
    OPTION_LIST,
    OPTION_JUNIT,
    OPTION_JOBS,
    OPTION_SHARD,
    OPTION_LEAKS,
    OPTION_SHUFFLE_LOADS,
    OPTION_TIMEOUT,
    OPTION_BUILD_DIR,

    OPTION_COUNT
};

// What the parser demands of a value.
enum value_kind {
    VALUE_TEXT,
    VALUE_COUNT,   // A whole number that is not negative.
    VALUE_NUMBER,  // The same, with or without a fraction.
    VALUE_CHOICE,  // One of the option's words.
    VALUE_CHOICES, // Some of them, separated by commas.
};

struct option_row {
    // As help shows it: "--all", "--max N", "--merge=MODE" or, if the value is optional,
    // "--shuffle-loads[=SEED]". A name with one dash is the compiler driver's to parse.
    const char *usage;
    const char *help; // Null to list the words.
    char letter;
    enum value_kind kind;
    // The values that completion offers, separated by spaces; or a function that lists them.
    const char *words;
    string_vector (*list_words)(const struct command *command);
};
extern const struct option_row option_table[OPTION_COUNT];

const char *option_name(enum option_id id); // As in "--max".
string_vector option_words(const struct command *command, enum option_id id);

// The option of that name among the command's, or END_OF_OPTIONS.
enum option_id find_option(const struct command *command, const char *name);

struct command_line {
    string_vector operands;
    string_vector values[OPTION_COUNT]; // In the order given; "" for each use without a value.
};

// Fails on bad usage, and exits after answering --help.
struct command_line parse_command_line(const struct command *command, int argc, char **argv);

// These give the last value, if an option was repeated.
bool has_option(const struct command_line *line, enum option_id id);
const char *option_text(const struct command_line *line, enum option_id id, const char *otherwise);
long option_count(const struct command_line *line, enum option_id id, long otherwise);
double option_number(const struct command_line *line, enum option_id id, double otherwise);
