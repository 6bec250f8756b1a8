#include "tool/link/script.h"

#include "tool/support/text.h"

#define SEPARATORS " \t\r\n,;"

// Null at the end of the text.
static const char *next_token(const char **cursor) {
    const char *at = *cursor + strspn(*cursor, SEPARATORS), *end;
    while (after(at, "/*") && (end = strstr(at + 2, "*/")))
        at = end + 2 + strspn(end + 2, SEPARATORS);
    if (*at == '"' && (end = strchr(at + 1, '"'))) {
        *cursor = end + 1;
        return arena_copy(at + 1, end - at - 1);
    }
    size_t length = *at == '(' || *at == ')' ? 1 : strcspn(at, SEPARATORS "()");
    *cursor = at + length;
    return length ? arena_copy(at, length) : NULL;
}

// Reads what is between a command's parentheses.
static arguments read_operands(const char **cursor) {
    arguments words = {0};
    size_t depth = 0;
    for (const char *token; (token = next_token(cursor));) {
        if (same(token, "(")) {
            if (depth++)
                ADD_ARGUMENTS(&words, "--push-state", "--as-needed");
        } else if (same(token, ")")) {
            if (depth <= 1)
                break;
            depth--;
            APPEND(words, "--pop-state");
        } else if (!same(token, "AS_NEEDED")) {
            APPEND(words, token);
        }
    }
    return words;
}

struct script read_script(struct bytes text) {
    struct script script = {.has_only_inputs = true};
    const char *cursor = arena_copy((const char *)text.data, text.size);
    for (const char *command; (command = next_token(&cursor));) {
        if (!is_one_of(command, "INPUT GROUP OUTPUT_FORMAT")) {
            script.has_only_inputs = false;
            continue;
        }
        arguments operands = read_operands(&cursor);
        if (same(command, "GROUP"))
            APPEND(script.words, "--start-group");
        if (!same(command, "OUTPUT_FORMAT"))
            append_arguments(&script.words, &operands);
        if (same(command, "GROUP"))
            APPEND(script.words, "--end-group");
    }
    return script;
}
