// Picks the subcommand.
#include "cli/command.h"

#include <stdio.h>
#include <string.h>

static const struct command *const commands[] = {
    &cc_command,
    &cxx_command,
    &run_command,
    NULL,
};

static void print_usage(FILE *stream) {
    fputs("usage: quince COMMAND [ARGS]\n\n", stream);
    for (const struct command *const *command = commands; *command; command++)
        fprintf(stream, "  %-12s%s\n", (*command)->name, (*command)->summary);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_usage(stdout);
        return EXIT_CLEAN;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("quince " QUINCE_VERSION);
        return EXIT_CLEAN;
    }
    for (const struct command *const *command = commands; *command; command++)
        if (strcmp(argv[1], (*command)->name) == 0)
            return (*command)->run(argc - 1, argv + 1);
    fprintf(stderr, "quince: unknown command '%s'; see 'quince --help'\n", argv[1]);
    return EXIT_BAD_INPUT;
}
