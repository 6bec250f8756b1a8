#include "tool/link/arguments.h"

#include "tool/support/message.h"
#include "tool/support/text.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_RESPONSE_DEPTH = 32, MAX_DIRECT_BYTES = 100000 };

void add_arguments(arguments *list, const char *const *null_terminated) {
    for (; *null_terminated; null_terminated++)
        APPEND(*list, *null_terminated);
}

void append_arguments(arguments *list, const arguments *more) {
    for (size_t i = 0; i < more->count; i++)
        APPEND(*list, more->items[i]);
}

// Cuts the next word out of the text, in place. Quotes group and a backslash escapes.
static char *next_word(char **cursor) {
    char *from = *cursor;
    while (isspace((unsigned char)*from))
        from++;
    if (!*from)
        return NULL;
    char *word = from, *to = from;
    for (char quote = 0; *from && (quote || !isspace((unsigned char)*from)); from++) {
        if (*from == '\\' && from[1])
            *to++ = *++from;
        else if (*from == quote)
            quote = 0;
        else if (!quote && (*from == '"' || *from == '\''))
            quote = *from;
        else
            *to++ = *from;
    }
    *cursor = *from ? from + 1 : from;
    *to = 0;
    return word;
}

static void expand(arguments *list, const char *argument, int depth) {
    const char *path = argument + 1;
    int descriptor = argument[0] == '@' ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0) {
        APPEND(*list, argument);
        return;
    }
    if (depth == MAX_RESPONSE_DEPTH)
        fail("%s: response files include each other more than %d deep", path, MAX_RESPONSE_DEPTH);
    struct bytes file = read_to_end(descriptor, path);
    char *cursor = decode_text(file.data, &file.size);
    if (!cursor)
        fail("%s: not valid UTF-16", path);
    close(descriptor);
    for (const char *word; (word = next_word(&cursor));)
        expand(list, word, depth + 1);
}

arguments expand_response_files(int count, char **given) {
    arguments list = {0};
    for (int i = 0; i < count; i++)
        expand(&list, given[i], 0);
    return list;
}

// The descriptor is inherited, and goes away with the last process that has it.
static const char *response_file_for(const arguments *command) {
    int descriptor = memfd_create("arguments", 0);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file)
        fail("cannot make a response file: %s", strerror(errno));
    for (size_t i = 1; i < command->count; i++) {
        fputc('"', file);
        for (const char *c = command->items[i]; *c; c++) {
            if (*c == '"' || *c == '\\')
                fputc('\\', file);
            fputc(*c, file);
        }
        fputs("\"\n", file);
    }
    if (fflush(file) != 0)
        fail("cannot write a response file: %s", strerror(errno));
    return format("@/proc/self/fd/%d", descriptor);
}

char **argv_of(const arguments *command) {
    size_t bytes = 0;
    for (size_t i = 0; i < command->count; i++)
        bytes += strlen(command->items[i]) + 1 + sizeof(char *);
    arguments argv = {0};
    if (bytes > MAX_DIRECT_BYTES)
        ADD_ARGUMENTS(&argv, command->items[0], response_file_for(command));
    else
        append_arguments(&argv, command);
    APPEND(argv, NULL);
    return (char **)argv.items;
}
