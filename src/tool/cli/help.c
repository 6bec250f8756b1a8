#include "tool/cli/help.h"

#include "tool/support/text.h"

static const char purpose[] = "Apple's Objective-C runtime model, and what it will do to a binary";
static const char statuses[] = "The reading commands exit with 0, with 1 for findings or a broken "
                               "budget, and with 2 for\nbad usage or unreadable input.\n";

void print_overview(FILE *stream, const struct command *const *commands) {
    fprintf(stream, "quince: %s\n\nusage: quince COMMAND [ARGUMENTS]\n\nCommands:\n", purpose);
    for (; *commands; commands++)
        fprintf(stream, "  %-12s%s\n", (*commands)->name, (*commands)->summary);
    fprintf(stream,
            "\n'quince COMMAND --help' gives options and examples; 'quince --version', "
            "the version.\n%s",
            statuses);
}

static const char *usage_of(enum option_id id) {
    const struct option_row *row = &option_table[id];
    return row->letter ? format("-%c, %s", row->letter, row->usage) : row->usage;
}

static const char *help_of(const struct command *command, enum option_id id) {
    if (option_table[id].help)
        return option_table[id].help;
    string_vector words = option_words(command, id);
    const char *last = words.items[--words.count];
    return format("%s or %s", join(words, ", "), last);
}

void print_command_help(const struct command *command) {
    printf("quince %s: %s\n\nusage: quince %s %s\n\n%s", command->name, command->summary,
           command->name, command->arguments, command->description);
    if (command->takes && *command->takes)
        puts("\nOptions:");
    for (const enum option_id *id = command->takes; id && *id; id++)
        printf("  %-22s  %s\n", usage_of(*id), help_of(command, *id));
    printf("\nExamples:\n%s", command->examples);
}

string_vector option_names(const struct command *command) {
    string_vector names = {0};
    for (const enum option_id *id = command->takes; id && *id; id++) {
        if (option_table[*id].letter)
            APPEND(names, format("-%c", option_table[*id].letter));
        APPEND(names, option_name(*id));
    }
    APPEND(names, "--help");
    return names;
}

// Writes lines of text so that roff sees no request or escape in them.
static void put_roff(const char *text) {
    for (const char *at = text; *at; at++) {
        if (*at == '.' && (at == text || at[-1] == '\n'))
            fputs("\\&", stdout);
        if (*at == '-' || *at == '\\' || *at == '\'')
            fputs(*at == '-' ? "\\-" : *at == '\\' ? "\\e" : "\\(aq", stdout);
        else
            putchar(*at);
    }
    if (!ends_with(text, "\n"))
        putchar('\n');
}

static void put_manual_options(const struct command *command) {
    for (const enum option_id *id = command->takes; id && *id; id++) {
        fputs(".TP\n.B ", stdout);
        put_roff(usage_of(*id));
        put_roff(help_of(command, *id));
    }
}

void print_manual(const struct command *const *commands) {
    printf(".TH QUINCE 1 \"\" \"quince %s\"\n.SH NAME\nquince \\- %s\n", QUINCE_VERSION, purpose);
    puts(".SH SYNOPSIS\n.B quince\n.I COMMAND\n.RI [ ARGUMENTS ]\n.SH COMMANDS");
    for (; *commands; commands++) {
        const struct command *command = *commands;
        fputs(".SS ", stdout);
        put_roff(format("quince %s %s", command->name, command->arguments));
        put_roff(format("To %s.", command->summary));
        put_roff(command->description);
        put_manual_options(command);
        puts(".PP\n.EX");
        put_roff(command->examples);
        puts(".EE");
    }
    printf(
        ".SH EXIT STATUS\n%s.SH ENVIRONMENT\n"
        ".TP\n.B NO_COLOR\nTurns colour off.\n"
        ".TP\n.B LD_LIBRARY_PATH\nIs searched for an ELF program's libraries, as by the loader.\n",
        statuses);
}
