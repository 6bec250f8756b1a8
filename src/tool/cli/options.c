#include "tool/cli/options.h"

#include "tool/analysis/findings.h"
#include "tool/cli/command.h"
#include "tool/support/text.h"

static string_vector list_formats(const struct command *command) {
    return split(command->formats, " ");
}

static string_vector list_rules(const struct command *command) {
    (void)command;
    string_vector names = {0};
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        APPEND(names, rules[id].name);
    return names;
}

const struct option_row option_table[OPTION_COUNT] = {
    [OPTION_HELP] = {"--help", .help = "show this text", .letter = 'h'},

    // The reading commands.
    [OPTION_FORMAT] = {"--format FORMAT", .kind = VALUE_CHOICE, .list_words = list_formats},
    [OPTION_OUTPUT] = {"--output FILE", .help = "write to FILE instead of standard output",
                       .letter = 'o'},
    [OPTION_ARCH] = {"--arch NAME",
                     .help = "the architecture to read from a fat file; arm64 if it is there",
                     .words = "arm64 arm64e x86_64 armv7 i386"},
    [OPTION_LINKER] =
        {"--linker NAME",
         .help = "for objects and archives: predict a link by ld-prime, ld64, lld or none",
         .kind = VALUE_CHOICE, .words = "none ld64 lld ld-prime"},
    [OPTION_LINKER_FLAG] = {"--linker-flag FLAG",
                            .help = "a flag of that link, such as -no_objc_category_merging"},
    [OPTION_SYSROOT] = {"--sysroot DIR",
                        .help = "a folder with the system's libraries, or their .tbd stubs"},
    [OPTION_LINK_MAP] =
        {"--link-map FILE",
         .help = "a linker's map, which tells each function's library; may be repeated"},
    [OPTION_DSYM] = {"--dsym PATH",
                     .help =
                         "a dSYM or a folder of them, for names and source lines; may be repeated"},
    [OPTION_MEMBERS] = {"--verbose", .help = "also list methods, protocols and properties",
                        .letter = 'v'},
    [OPTION_EFFECTS] = {"--verbose", .help = "also say what each one does, from its code",
                        .letter = 'v'},
    [OPTION_HOW_SWIZZLED] = {"--verbose",
                             .help = "also say how each method is replaced, and by what",
                             .letter = 'v'},
    [OPTION_ALL] = {"--all", .help = "also list what Quince's own libraries hold"},
    [OPTION_MAX] = {"--max N", .help = "exit with 1 if a process has more than N +load methods",
                    .kind = VALUE_COUNT},
    [OPTION_MAX_INITIALIZERS] = {"--max-initializers N",
                                 .help = "the same for C and C++ initializers",
                                 .kind = VALUE_COUNT},
    [OPTION_IGNORE] = {"--ignore RULE", .help = "leave out a rule's findings; may be repeated",
                       .kind = VALUE_CHOICES, .list_words = list_rules},
    [OPTION_ACCEPT] = {"--accept FILE",
                       .help = "accept the findings in FILE, one a line: RULE NAME # REASON"},
    [OPTION_FAIL_ON] = {"--fail-on SEVERITY",
                        .help =
                            "the least that gives status 1: note (the default), warning or error",
                        .kind = VALUE_CHOICE, .words = "note warning error"},
    [OPTION_BASELINE] = {"--baseline PATH",
                         .help = "also show what changed since a baseline or an older build"},
    [OPTION_TRACE] = {"--trace FILE", .help = "also show the times in the JSON of 'quince trace'"},

    // quince trace.
    [OPTION_TRACE_OUTPUT] = {"--output FILE", .help = "write to FILE instead of standard error",
                             .letter = 'o'},
    [OPTION_MAX_MS] = {"--max-ms MS", .help = "a budget for all mapping, +load and initializers",
                       .kind = VALUE_NUMBER},
    [OPTION_LONG_LISTS] = {"--verbose", .help = "do not shorten long lists", .letter = 'v'},

    // quince cc and quince c++.
    [OPTION_MERGE] = {"--merge=MODE",
                      .help = "merge categories and shrink metadata: safe (default), ld64, off",
                      .kind = VALUE_CHOICE, .words = "safe ld64 off"},
    [OPTION_OBJC] = {"-ObjC", .help = "load every archive member that has a class or a category"},
    [OPTION_ALL_LOAD] = {"-all_load", .help = "load every member of every archive"},
    [OPTION_FORCE_LOAD] = {"-force_load FILE", .help = "load every member of this archive"},
    [OPTION_BUNDLE] = {"-bundle", .help = "make a plug-in that dlclose can unload"},
    [OPTION_FRAMEWORK] = {"-framework NAME",
                          .help = "link one of Quince's frameworks, such as Foundation"},
    [OPTION_PRINT_FLAGS] = {"--print-flags",
                            .help = "print the flags that clang would compile with, one a line"},

    // quince test.
    [OPTION_ONLY] = {"--only CLASS[/METHOD]", .help = "run only these tests; may be repeated"},
    [OPTION_LIST] = {"--list", .help = "print the names of the tests instead of running them"},
    [OPTION_JUNIT] = {"--junit FILE", .help = "also write the results to FILE as JUnit XML"},
    [OPTION_JOBS] = {"--jobs N", .help = "run N classes at once, each in its own process",
                     .kind = VALUE_COUNT},
    [OPTION_SHARD] = {"--shard I/N", .help = "run the Ith of N equal parts of the tests, from 1"},
    [OPTION_LEAKS] = {"--leaks", .help = "fail a test that leaves a retain cycle"},
    [OPTION_SHUFFLE_LOADS] = {"--shuffle-loads[=SEED]",
                              .help = "try other link orders of +load methods and categories",
                              .kind = VALUE_COUNT},
    [OPTION_TIMEOUT] = {"--timeout SECONDS",
                        .help = "fail a test that takes longer: 60 by default, 0 for no limit",
                        .kind = VALUE_NUMBER},
    [OPTION_BUILD_DIR] = {"--build-dir DIR",
                          .help = "where to keep what is built, instead of .quince-test"},
};

const char *option_name(enum option_id id) {
    const char *usage = option_table[id].usage;
    return arena_copy(usage, strcspn(usage, " =["));
}

string_vector option_words(const struct command *command, enum option_id id) {
    const struct option_row *row = &option_table[id];
    if (row->list_words)
        return row->list_words(command);
    return split(row->words ? row->words : "", " ");
}

enum option_id find_option(const struct command *command, const char *name) {
    for (const enum option_id *id = command->takes; id && *id; id++)
        if (same(option_name(*id), name))
            return *id;
    return END_OF_OPTIONS;
}
