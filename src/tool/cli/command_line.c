// Parses a command's arguments by the table of options.
#include "tool/cli/help.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>

// What getopt_long returns for an operand, and what it adds to the id of a long option.
enum { CODE_OPERAND = 1, CODE_LONG = 256 };

struct grammar {
    VECTOR(struct option) options;
    const char *letters;
    enum option_id by_letter[CODE_LONG];
};

static void add_to_grammar(struct grammar *grammar, enum option_id id) {
    const struct option_row *row = &option_table[id];
    const char *name = option_name(id), *value = row->usage + strlen(name);
    if (!after(name, "--"))
        return;
    int need = no_argument;
    if (*value)
        need = *value == '[' ? optional_argument : required_argument;
    APPEND(grammar->options, (struct option){name + 2, need, NULL, CODE_LONG + (int)id});
    if (row->letter) {
        grammar->letters = format("%s%c%s", grammar->letters, row->letter, *value ? ":" : "");
        grammar->by_letter[(unsigned char)row->letter] = id;
    }
}

static struct grammar grammar_of(const struct command *command) {
    // A '+' stops at the first operand, a '-' hands operands over in order, and the ':' keeps
    // getopt quiet.
    struct grammar grammar = {.letters = command->operands == OPERANDS_PROGRAM ? "+:" : "-:"};
    add_to_grammar(&grammar, OPTION_HELP);
    for (const enum option_id *id = command->takes; *id; id++)
        add_to_grammar(&grammar, *id);
    APPEND(grammar.options, (struct option){0});
    return grammar;
}

static void check_choice(const struct command *command, enum option_id id, const char *word) {
    string_vector choices = option_words(command, id);
    if (contains(choices, word))
        return;
    struct suggestion suggestion = {.typed = word};
    FOR_EACH (choice, choices)
        suggestion_offer(&suggestion, choice);
    fail("%s takes one of %s, not '%s'%s", option_name(id), join(choices, ", "), word,
         suggestion_text(&suggestion));
}

static void check_value(const struct command *command, enum option_id id, const char *value) {
    char *end;
    errno = 0;
    switch (option_table[id].kind) {
    case VALUE_TEXT:
        break;
    case VALUE_COUNT:
        if (strtol(value, &end, 10) < 0 || end == value || *end || errno)
            fail("%s takes a whole number that is not negative, not '%s'", option_name(id), value);
        break;
    case VALUE_NUMBER: {
        double number = strtod(value, &end);
        if (!isfinite(number) || number < 0 || end == value || *end)
            fail("%s takes a number that is not negative, not '%s'", option_name(id), value);
        break;
    }
    case VALUE_CHOICE:
    case VALUE_CHOICES:
        check_choice(command, id, value);
    }
}

static void take_option(const struct command *command, struct command_line *line, enum option_id id,
                        const char *value) {
    if (id == OPTION_HELP) {
        print_command_help(command);
        exit(EXIT_CLEAN);
    }
    if (!value) {
        APPEND(line->values[id], "");
        return;
    }
    string_vector parts = {&value, 1, 1};
    if (option_table[id].kind == VALUE_CHOICES)
        parts = split(value, ",");
    FOR_EACH (part, parts) {
        check_value(command, id, part);
        APPEND(line->values[id], part);
    }
}

static const char *without_value(const char *word) {
    return arena_copy(word, strcspn(word, "="));
}

static _Noreturn void reject_option(const struct command *command, const char *word) {
    struct suggestion suggestion = {.typed = without_value(word)};
    string_vector names = option_names(command);
    if (contains(names, suggestion.typed))
        fail("%s takes no value", suggestion.typed);
    FOR_EACH (name, names)
        if (after(name, "--"))
            suggestion_offer(&suggestion, name);
    fail("%s has no option '%s'%s", command->name, suggestion.typed,
         suggestion.best ? suggestion_text(&suggestion)
                         : format("; see 'quince %s --help'", command->name));
}

// Whether a word that starts with a dash is an operand all the same.
static bool only_looks_like_option(const struct command *command, const char *word) {
    if (command->operands != OPERANDS_COMPILER)
        return after(word, "-[");
    if (same(word, "--") || same(word, "--help"))
        return false;
    return !after(word, "--") || !find_option(command, without_value(word));
}

struct command_line parse_command_line(const struct command *command, int argc, char **argv) {
    struct grammar grammar = grammar_of(command);
    struct command_line line = {0};
    while (optind < argc) {
        const char *word = argv[optind];
        if (only_looks_like_option(command, word)) {
            APPEND(line.operands, argv[optind++]);
            continue;
        }
        int code = getopt_long(argc, argv, grammar.letters, grammar.options.items, NULL);
        if (code == -1)
            break;
        if (code == CODE_OPERAND)
            APPEND(line.operands, optarg);
        else if (code == ':')
            fail("%s needs a value", word);
        else if (code == '?')
            reject_option(command, word);
        else if (code < CODE_LONG)
            take_option(command, &line, grammar.by_letter[code], optarg);
        else
            take_option(command, &line, code - CODE_LONG, optarg);
    }
    for (; optind < argc; optind++)
        APPEND(line.operands, argv[optind]);
    return line;
}

bool has_option(const struct command_line *line, enum option_id id) {
    return line->values[id].count > 0;
}

const char *option_text(const struct command_line *line, enum option_id id, const char *otherwise) {
    return has_option(line, id) ? line->values[id].items[line->values[id].count - 1] : otherwise;
}

long option_count(const struct command_line *line, enum option_id id, long otherwise) {
    const char *text = option_text(line, id, "");
    return *text ? strtol(text, NULL, 10) : otherwise;
}

double option_number(const struct command_line *line, enum option_id id, double otherwise) {
    const char *text = option_text(line, id, "");
    return *text ? strtod(text, NULL) : otherwise;
}
