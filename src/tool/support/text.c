#include "tool/support/text.h"

#include <ctype.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

bool is_one_of(const char *text, const char *words) {
    size_t wanted = strlen(text);
    while (*words) {
        size_t length = strcspn(words, " ");
        if (length == wanted && memcmp(words, text, length) == 0)
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

bool ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && same(text + length - suffix_length, suffix);
}

bool contains(string_vector strings, const char *text) {
    FOR_EACH (string, strings)
        if (same(string, text))
            return true;
    return false;
}

const char *join(string_vector strings, const char *separator) {
    size_t size = 1;
    FOR_EACH (string, strings)
        size += strlen(string) + strlen(separator);
    char *text = NEW_ARRAY(char, size), *end = text;
    FOR_EACH (string, strings)
        end = stpcpy(string_at ? stpcpy(end, separator) : end, string);
    return text;
}

string_vector split(const char *text, const char *separators) {
    string_vector parts = {0};
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        APPEND(parts, arena_copy(text, length));
        text += length;
    }
    return parts;
}

string_vector split_search_path(const char *text, const char *separators) {
    string_vector folders = {0};
    char *rest = text && *text ? format("%s", text) : NULL;
    for (const char *folder; (folder = strsep(&rest, separators));)
        APPEND(folders, *folder ? folder : ".");
    return folders;
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void sort_strings(string_vector strings) {
    if (strings.count)
        qsort(strings.items, strings.count, sizeof *strings.items, compare_strings);
}

const char *count_of(size_t count, const char *one, const char *many) {
    return format("%zu %s", count, count == 1 ? one : many);
}

char *decode_text(const void *contents, size_t *size) {
    char *in = (char *)contents;
    if (*size >= 3 && memcmp(in, "\xef\xbb\xbf", 3) == 0) {
        *size -= 3;
        return in + 3;
    }
    if (*size < 2 || (memcmp(in, "\xff\xfe", 2) != 0 && memcmp(in, "\xfe\xff", 2) != 0))
        return in;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (converter == (iconv_t)-1)
        return NULL;
    size_t room = 2 * *size;
    char *text = NEW_ARRAY(char, room + 1), *out = text;
    bool is_valid = iconv(converter, &in, size, &out, &room) != (size_t)-1;
    iconv_close(converter);
    *size = out - text;
    return is_valid ? text : NULL;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : "";
}

const char *path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : arena_copy(path, slash - path);
}

// The length of the UTF-8 character at `text`, or 0 if there is none.
static size_t decode(const unsigned char *text, uint32_t *character) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    *character = *text;
    if (*text < 0x80)
        return 1;
    size_t length = *text >= 0xf0 ? 4 : *text >= 0xe0 ? 3 : 2;
    if (*text < 0xc0 || *text >= 0xf8)
        return 0;
    *character &= 0x7fu >> length;
    for (size_t index = 1; index < length; index++) {
        if ((text[index] & 0xc0) != 0x80)
            return 0;
        *character = *character << 6 | (text[index] & 0x3f);
    }
    bool is_surrogate = *character >= 0xd800 && *character <= 0xdfff;
    return *character < smallest[length] || *character > 0x10ffff || is_surrogate ? 0 : length;
}

static bool is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7f && character <= 0x9f) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

static const char *escape(const char *text, bool controls_too) {
    char *copy = NULL, *end = NULL;
    for (const char *at = text; *at;) {
        uint32_t character;
        size_t length = decode((const unsigned char *)at, &character);
        if (length && !(controls_too && is_control(character))) {
            if (copy)
                end = (char *)memcpy(end, at, length) + length;
            at += length;
            continue;
        }
        if (!copy) {
            copy = NEW_ARRAY(char, 4 * strlen(text) + 1);
            end = (char *)memcpy(copy, text, at - text) + (at - text);
        }
        end += snprintf(end, 5, "\\x%02x", (unsigned char)*at++);
    }
    return copy ? copy : text;
}

const char *valid_utf8(const char *text) {
    return escape(text, false);
}

const char *printable(const char *text) {
    return escape(text, true);
}

const char *shell_word(const char *text) {
    bool is_plain = *text;
    for (const char *at = text; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr("+,-./:=@_", *at);
    if (is_plain)
        return text;
    char *word = NEW_ARRAY(char, 4 * strlen(text) + 3), *end = word;
    *end++ = '\'';
    for (; *text; text++)
        if (*text == '\'')
            end = stpcpy(end, "'\\''");
        else
            *end++ = *text;
    *end = '\'';
    return word;
}

enum { LONGEST_SUGGESTED = 127 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Insertions, deletions, changes and swaps of neighbours each count one. Case counts nothing.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_SUGGESTED + 1];
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1,
                             above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate) {
    size_t typed = strlen(suggestion->typed), length = strlen(candidate);
    size_t allowed = smaller(1 + typed / 4, 3);
    if (typed > LONGEST_SUGGESTED || length > LONGEST_SUGGESTED || length > typed + allowed ||
        typed > length + allowed)
        return;
    size_t distance = edit_distance(suggestion->typed, typed, candidate, length);
    if (distance <= allowed && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *suggestion_text(const struct suggestion *suggestion) {
    return suggestion->best ? format("; did you mean '%s'?", suggestion->best) : "";
}
