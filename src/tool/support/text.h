// Strings and paths. What these return lives in the arena, or is part of an argument.
#pragma once

#include "tool/support/arena.h"

#include <stdbool.h>
#include <string.h>

// Null equals only null.
static inline bool same(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

// What follows `prefix` in `text`, or null if it does not start so.
static inline const char *after(const char *text, const char *prefix) {
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

bool ends_with(const char *text, const char *suffix);
// Whether `text` is among the words, which are separated by spaces.
bool is_one_of(const char *text, const char *words);
bool contains(string_vector strings, const char *text);
const char *join(string_vector strings, const char *separator);
string_vector split(const char *text, const char *separators); // Leaves out empty parts.
// A search path as glibc reads it, where an empty part is the current folder. The text may be null.
string_vector split_search_path(const char *text, const char *separators);
void sort_strings(string_vector strings);

// "1 class", "2 classes".
const char *count_of(size_t count, const char *one, const char *many);

const char *path_name(const char *path);
const char *path_folder(const char *path);
const char *path_extension(const char *path); // With its dot, or "" if the name has none.

// A text file's contents as UTF-8, without the byte order mark that editors add. Updates `size`.
// UTF-16, as PowerShell writes it, gives a terminated copy, or null if it is not valid.
char *decode_text(const void *contents, size_t *size);

// Writes bytes that are not UTF-8 as \xNN.
const char *valid_utf8(const char *text);
// Does the same to characters that control a terminal or the direction of text.
const char *printable(const char *text);
// The text as one word of a shell command.
const char *shell_word(const char *text);

// Finds what a mistyped word was meant to be: offer each candidate, then read `best`.
struct suggestion {
    const char *typed;
    const char *best; // Null if none was close.
    size_t distance;
};
void suggestion_offer(struct suggestion *suggestion, const char *candidate);
// "; did you mean 'x'?", or nothing.
const char *suggestion_text(const struct suggestion *suggestion);
