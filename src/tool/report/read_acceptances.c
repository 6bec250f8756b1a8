// Reads an accept file. Each line is a comment, or
//
//     method-clash -[Person greet]    # Chat replaces it on purpose
#include "tool/report/saved.h"

#include "tool/support/message.h"
#include "tool/support/text.h"

#define BLANKS " \t"

// Text that is pasted from a web page or a document may have no-break spaces.
static const char *trimmed(const char *text, size_t length) {
    char *copy = NEW_ARRAY(char, length + 1), *end = copy;
    for (size_t at = 0; at < length; at++) {
        bool is_no_break = at + 1 < length && after(text + at, "\xc2\xa0");
        bool is_blank = is_no_break || strchr(BLANKS, text[at]);
        at += is_no_break;
        if (!is_blank)
            *end++ = text[at];
        else if (end > copy && end[-1] != ' ')
            *end++ = ' ';
    }
    if (end > copy && end[-1] == ' ')
        end[-1] = 0;
    return copy;
}

static const struct rule *parse_rule(const char *place, const char *word) {
    struct suggestion suggestion = {.typed = word};
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        suggestion_offer(&suggestion, rules[id].name);
    if (!find_rule(word))
        fail("%s: '%s' is not a rule%s", place, word,
             suggestion.best ? suggestion_text(&suggestion) : "; a line is 'RULE NAME # REASON'");
    return find_rule(word);
}

// As it was typed for a shell.
static const char *without_quotes(const char *name) {
    size_t length = strlen(name);
    bool is_quoted = length > 2 && strchr("'\"", *name) && name[length - 1] == *name;
    return is_quoted ? arena_copy(name + 1, length - 2) : name;
}

// A '#' within a word is part of a name, as in libx.a(y.o#2).
static struct acceptance parse_line(const char *path, size_t number, const char *line) {
    const char *place = format("%s:%zu", path, number);
    size_t rule_length = strcspn(line, " ");
    struct acceptance entry = {.rule = parse_rule(place, arena_copy(line, rule_length)),
                               .line = number};
    const char *name = line + rule_length, *mark = strstr(name, " #");
    entry.name = without_quotes(trimmed(name, mark ? (size_t)(mark - name) : strlen(name)));
    entry.reason = mark ? trimmed(mark + 2, strlen(mark + 2)) : "";
    if (!*entry.name)
        fail("%s: names no finding; a line is 'RULE NAME # REASON'", place);
    if (!*entry.reason)
        fail("%s: gives no reason; a line is 'RULE NAME # REASON'", place);
    return entry;
}

acceptance_vector read_acceptances(const char *path) {
    size_t size;
    const char *text = read_saved_text(path, "accept file", &size);
    if (strlen(text) != size)
        fail("%s: the accept file is not text in UTF-8, or in UTF-16 with a byte order mark", path);
    acceptance_vector entries = {0};
    for (size_t number = 1; *text; number++) {
        size_t length = strcspn(text, "\r\n");
        const char *line = trimmed(text, length);
        if (*line && *line != '#')
            APPEND(entries, parse_line(path, number, line));
        text += length + (after(text + length, "\r\n") ? 2 : text[length] != 0);
    }
    return entries;
}
