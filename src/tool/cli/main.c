// Picks the subcommand, and answers requests for help.
#include "tool/cli/help.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

static const struct command *const commands[] = {
#ifndef QUINCE_READER_ONLY
    &cc_command,
    &cxx_command,
    &run_command,
    &test_command,
    &trace_command,
#endif
    &images_command,
    &classes_command,
    &categories_command,
    &loads_command,
    &swizzles_command,
    &check_command,
    &why_command,
    &diff_command,
    &baseline_command,
    &report_command,
    NULL,
};

static const struct command *find_command(const char *name) {
    struct suggestion suggestion = {.typed = name};
    for (const struct command *const *command = commands; *command; command++) {
        if (same(name, (*command)->name))
            return *command;
        suggestion_offer(&suggestion, (*command)->name);
    }
#ifdef QUINCE_READER_ONLY
    if (contains(split("cc c++ run test trace", " "), name))
        fail("'%s' needs the runtime, and this quince was built with only the reading commands",
             name);
#endif
    suggestion_offer(&suggestion, "--help");
    suggestion_offer(&suggestion, "--version");
    fail("unknown command '%s'%s", name,
         suggestion.best ? suggestion_text(&suggestion) : "; see 'quince --help'");
}

// For the shells' completion: the commands, a command's options, or an option's values.
static void print_words(int count, char **words) {
    string_vector choices = {0};
    if (count == 0)
        for (const struct command *const *command = commands; *command; command++)
            APPEND(choices, (*command)->name);
    else if (count == 1)
        choices = option_names(find_command(words[0]));
    else
        choices =
            option_words(find_command(words[0]), find_option(find_command(words[0]), words[1]));
    FOR_EACH (choice, choices)
        puts(choice);
}

static void help(int count, char **words) {
    if (count == 0)
        print_overview(stdout, commands);
    else if (same(words[0], "--man"))
        print_manual(commands);
    else if (same(words[0], "--words"))
        print_words(count - 1, words + 1);
    else
        print_command_help(find_command(words[0]));
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr, commands);
        return EXIT_BAD_INPUT;
    }
    if (same(argv[1], "--help") || same(argv[1], "-h") || same(argv[1], "help"))
        help(argc - 2, argv + 2);
    else if (same(argv[1], "--version"))
        puts("quince " QUINCE_VERSION);
    else if (same(argv[2], "--help") || same(argv[2], "-h"))
        print_command_help(find_command(argv[1]));
    else
        return find_command(argv[1])->run(argc - 1, argv + 1);
    return EXIT_CLEAN;
}
