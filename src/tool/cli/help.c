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

void print_command_help(const struct command *command) {
    printf("quince %s: %s\n\nusage: quince %s %s\n\n%s", command->name, command->summary,
           command->name, command->arguments, command->description);
    if (*command->options)
        printf("\nOptions:\n%s", command->options);
    printf("\nExamples:\n%s", command->examples);
}

string_vector option_names(const struct command *command) {
    string_vector names = {0}, lines = split(command->options, "\n");
    FOR_EACH (line, lines) {
        const char *text = after(line, "  -") ? line + 2 : "", *gap = strstr(text, "  ");
        string_vector words = split(gap ? arena_copy(text, gap - text) : text, ", =");
        FOR_EACH (word, words)
            if (*word == '-')
                APPEND(names, word);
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

static void put_manual_options(const char *options) {
    string_vector lines = split(options, "\n");
    FOR_EACH (line, lines) {
        const char *text = line + strspn(line, " "), *gap = strstr(text, "  ");
        if (text == line + 2) { // A line that is indented further goes on from the one above.
            fputs(".TP\n.B ", stdout);
            put_roff(gap ? arena_copy(text, gap - text) : text);
            text = gap ? gap + strspn(gap, " ") : "";
        }
        if (*text)
            put_roff(text);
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
        put_manual_options(command->options);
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
