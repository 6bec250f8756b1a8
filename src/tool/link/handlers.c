#include "tool/link/handlers.h"

#include "tool/support/message.h"
#include "tool/support/text.h"

#include <ctype.h>
#include <errno.h>
#include <sys/mman.h>
#include <sys/stat.h>

#define QUALIFIERS "const volatile __strong __unsafe_unretained _Nonnull _Nullable"
#define CXX_TYPES "void bool char wchar_t short int long signed unsigned float double"
#define RAW_STRING_PREFIXES "R LR uR UR u8R"

enum { MAX_HANDLER_TOKENS = 32 };

struct token {
    char *start; // Null at the end of the text.
    size_t length;
};

struct source {
    char *next, *end;
};

// ---- Tokens. Only names, strings and single characters need telling apart.

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || c & 0x80;
}

static bool is_at(const struct source *source, const char *text) {
    size_t length = strlen(text);
    return (size_t)(source->end - source->next) >= length && !memcmp(source->next, text, length);
}

static void skip_past(struct source *source, const char *text) {
    char *found = memmem(source->next, source->end - source->next, text, strlen(text));
    source->next = found ? found + strlen(text) : source->end;
}

static void skip_space_and_comments(struct source *source) {
    while (source->next < source->end) {
        if (is_at(source, "//")) {
            skip_past(source, "\n");
        } else if (is_at(source, "/*")) {
            source->next += 2;
            skip_past(source, "*/");
        } else if (isspace((unsigned char)*source->next) || *source->next == '\\') {
            source->next++;
        } else {
            return;
        }
    }
}

static void skip_rest_of_quoted(struct source *source, char quote) {
    while (source->next < source->end) {
        char c = *source->next++;
        if (c == quote || c == '\n')
            return;
        if (c == '\\' && source->next < source->end)
            source->next++;
    }
}

// R"delimiter(...)delimiter"
static void skip_raw_string(struct source *source) {
    char *delimiter = ++source->next;
    skip_past(source, "(");
    if (source->next < source->end)
        skip_past(source, format(")%.*s\"", (int)(source->next - 1 - delimiter), delimiter));
}

static bool is_among(struct token token, const char *words) {
    char word[32];
    if (!token.start || token.length >= sizeof word)
        return false;
    *(char *)mempcpy(word, token.start, token.length) = 0;
    return is_one_of(word, words);
}

static struct token next_token(struct source *source) {
    skip_space_and_comments(source);
    if (source->next == source->end)
        return (struct token){0};
    char *start = source->next++;
    if (*start == '"' || *start == '\'') {
        skip_rest_of_quoted(source, *start);
    } else if (is_in_name(*start)) {
        bool is_number = isdigit((unsigned char)*start); // It may have ' between its digits.
        while (source->next < source->end &&
               (is_in_name(*source->next) || (is_number && *source->next == '\'')))
            source->next++;
        struct token name = {start, source->next - start};
        if (is_at(source, "\"") && is_among(name, RAW_STRING_PREFIXES))
            skip_raw_string(source);
    }
    return (struct token){start, source->next - start};
}

// ---- Handlers

// The tokens are those of a type, without its qualifiers. One that is a pointer to a C++ class
// cannot be told from these, and is none the worse: clang copies such a pointer anyway.
static bool may_be_object_pointer(const struct token *type, size_t count) {
    if (is_among(type[0], "id Class"))
        return count == 1 || is_among(type[1], "<");
    return count >= 2 && is_among(type[count - 1], "*") && !is_among(type[count - 2], "*") &&
           !is_among(type[count - 2], CXX_TYPES);
}

// For the text after `catch`. Returns whether it changed.
static bool mend_handler(struct source source) {
    if (!is_among(next_token(&source), "("))
        return false;
    struct token type[MAX_HANDLER_TOKENS];
    for (size_t count = 0; count < MAX_HANDLER_TOKENS;) {
        struct token token = next_token(&source);
        if (!token.start || is_among(token, "( )"))
            return false;
        if (is_among(token, "&")) {
            if (count == 0 || is_at(&source, "&") || !may_be_object_pointer(type, count))
                return false;
            *token.start = ' ';
            return true;
        }
        if (!is_among(token, QUALIFIERS))
            type[count++] = token;
    }
    return false;
}

// ---- Files

// The descriptor is inherited, and goes away with the last process that has it.
static const char *keep_in_memory(struct bytes text, const char *path) {
    int descriptor = memfd_create("source", 0);
    if (descriptor < 0)
        fail("cannot hold a copy of %s: %s", path, strerror(errno));
    write_all(descriptor, text, path);
    return format("/proc/self/fd/%d", descriptor);
}

// The paths stay as they were written, since clang shows a file by the first name that it gets.
struct files {
    string_vector paths, identities;
};

// Each file is read once, and a pipe never.
static void add_file(struct files *files, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    const char *identity = format("%lu:%lu", status.st_dev, status.st_ino);
    if (contains(files->identities, identity))
        return;
    APPEND(files->identities, identity);
    APPEND(files->paths, path);
}

static void mend_file(const char *path, struct files *files, arguments *remaps) {
    struct bytes text = map_file(path);
    if (!text.data)
        return;
    struct source source = {(char *)text.data, (char *)text.data + text.size};
    bool is_changed = false;
    for (struct token token, before = {0}; (token = next_token(&source)).start; before = token) {
        if (is_among(token, "catch"))
            is_changed |= mend_handler(source);
        else if (*token.start == '"' && token.length > 2 && is_among(before, "include import"))
            add_file(files,
                     format("%s/%.*s", path_folder(path), (int)token.length - 2, token.start + 1));
    }
    if (is_changed)
        ADD_ARGUMENTS(remaps, "-Xclang", "-remap-file", "-Xclang",
                      format("%s;%s", path, keep_in_memory(text, path)));
    munmap((void *)text.data, text.size);
}

arguments arguments_to_mend_handlers(const arguments *given) {
    struct files files = {0};
    bool is_language_chosen = false;
    for (size_t i = 0; i < given->count; i++) {
        const char *word = given->items[i];
        if (same(word, "-x") && i + 1 < given->count)
            is_language_chosen = same(given->items[++i], "objective-c++");
        else if (after(word, "-x"))
            is_language_chosen = same(word, "-xobjective-c++");
        else if (is_one_of(word, "-o -MF -MT -MQ -MJ"))
            i++;
        else if (is_language_chosen || ends_with(word, ".mm") || ends_with(word, ".M"))
            add_file(&files, word);
    }
    arguments remaps = {0};
    for (size_t i = 0; i < files.paths.count; i++) // It grows meanwhile.
        mend_file(files.paths.items[i], &files, &remaps);
    return remaps;
}
