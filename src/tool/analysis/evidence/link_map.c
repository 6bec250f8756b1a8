#include "tool/analysis/evidence/link_map.h"

#include "tool/container/files.h"
#include "tool/support/by_address.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <ctype.h>

enum { MAX_MAP_SIZE = 2047 << 20 }; // docs/owners.md states it.

// ---- Text is taken apart in place.

static bool is_blank(uint8_t character) {
    return character == ' ' || character == '\t';
}

static struct bytes skip(struct bytes text, size_t count) {
    return (struct bytes){text.data + count, text.size - count};
}

static size_t indentation(struct bytes text) {
    size_t count = 0;
    while (count < text.size && is_blank(text.data[count]))
        count++;
    return count;
}

static struct bytes trimmed(struct bytes text) {
    text = skip(text, indentation(text));
    while (text.size && is_blank(text.data[text.size - 1]))
        text.size--;
    return text;
}

static bool starts_with(struct bytes text, const char *prefix) {
    return text.size >= strlen(prefix) && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

static const char *copy_of(struct bytes text) {
    return arena_copy((const char *)text.data, text.size);
}

// Gives the next line that is not empty, whatever ends it.
static bool take_line(struct bytes *text, struct bytes *line) {
    while (text->size) {
        size_t length = 0;
        while (length < text->size && text->data[length] != '\n' && text->data[length] != '\r')
            length++;
        *line = (struct bytes){text->data, length};
        *text = skip(*text, length + (length < text->size));
        if (trimmed(*line).size)
            return true;
    }
    return false;
}

static struct bytes take_word(struct bytes *line) {
    *line = skip(*line, indentation(*line));
    struct bytes word = {line->data, 0};
    while (word.size < line->size && !is_blank(line->data[word.size]))
        word.size++;
    *line = skip(*line, word.size);
    return word;
}

// A number is hexadecimal if it starts with 0x, and otherwise in the base given. With a base of 0
// it must start so. The line is left as it was if no number comes next.
static bool take_number(struct bytes *line, unsigned base, uint64_t *number) {
    struct bytes rest = *line, word = take_word(&rest);
    if (starts_with(word, "0x")) {
        word = skip(word, 2);
        base = 16;
    }
    *number = 0;
    for (size_t at = 0; at < word.size; at++) {
        uint8_t character = word.data[at];
        unsigned digit = isdigit(character) ? character - '0' : (character | 0x20) - 'a' + 10;
        if (!isxdigit(character) || digit >= base)
            return false;
        *number = *number * base + digit;
    }
    if (word.size)
        *line = rest;
    return word.size;
}

// ---- What the formats share

struct parser {
    struct link_map *map;
    struct bytes text;
    struct bytes last_input; // An input's lines tend to come together.
    const char *last_library;
};

// The length of the text without a group at its end, such as "(a (1).o)" or "[2]".
static size_t without_group(const char *text, size_t length, char open, char close) {
    if (!length || text[length - 1] != close)
        return length;
    for (size_t at = length, depth = 0; at--;) {
        depth += text[at] == close;
        if (text[at] == open && --depth == 0)
            return at;
    }
    return length;
}

// An archive member is "libx.a(y.o)", or "libx.a[arm64][2](y.o)" from Apple's current linker. A
// static framework or a Swift package may also be a single object.
static const char *library_of(const char *input) {
    size_t length = strlen(input), archive = without_group(input, length, '(', ')');
    if (archive < length) {
        for (size_t shorter; (shorter = without_group(input, archive, '[', ']')) < archive;)
            archive = shorter;
        return archive ? path_name(arena_copy(input, archive)) : NULL;
    }
    const char *name = path_name(input);
    bool is_framework = name != input && !strchr(name, '.');
    bool is_package = strstr(input, "/Build/Products/") && ends_with(name, ".o");
    return is_framework || is_package ? name : NULL;
}

static void add_piece(struct parser *parser, struct span span, const char *library) {
    struct link_map *map = parser->map;
    struct map_piece *last = map->pieces.count ? &map->pieces.items[map->pieces.count - 1] : NULL;
    if (last && last->library == library && last->span.address + last->span.size == span.address)
        last->span.size += span.size;
    else if (span.size && span.address)
        APPEND(map->pieces, (struct map_piece){span, library});
}

static void add_input(struct parser *parser, struct span span, struct bytes input) {
    struct bytes last = parser->last_input;
    if (!span.size || !span.address)
        return;
    if (!last.data || last.size != input.size || memcmp(last.data, input.data, input.size) != 0)
        parser->last_library = library_of(copy_of(input));
    parser->last_input = input;
    add_piece(parser, span, parser->last_library);
}

static void add_symbol(struct parser *parser, uint64_t address, struct bytes name,
                       const char *library) {
    if (address && name.size)
        APPEND(parser->map->symbols, (struct map_symbol){address, name, library});
}

static void add_section(struct parser *parser, struct span span, struct bytes name) {
    APPEND(parser->map->sections, (struct map_section){copy_of(name), span});
}

// ---- Apple's format: numbered inputs, then sections, then a line for each symbol.
//
//     [  4] libChat.a(Chat.o)
//     0x100004000  0x00000050  __TEXT  __text
//     0x100004008  0x0000002C  [  4] +[Chat load]

static bool take_input_number(struct bytes *line, uint64_t *number) {
    struct bytes rest = trimmed(*line);
    const uint8_t *close = starts_with(rest, "[") ? memchr(rest.data, ']', rest.size) : NULL;
    if (!close)
        return false;
    struct bytes digits = {rest.data + 1, close - rest.data - 1};
    *line = trimmed(skip(rest, digits.size + 2));
    return take_number(&digits, 10, number);
}

static void parse_apple_symbol(struct parser *parser, struct bytes line, string_vector libraries) {
    struct span span;
    uint64_t input;
    // A string literal is listed with its text, which may run over several lines.
    if (!take_number(&line, 0, &span.address) || !take_number(&line, 0, &span.size) ||
        !take_input_number(&line, &input) || starts_with(line, "literal string:"))
        return;
    if (input >= libraries.count)
        fail("%s: a symbol is from input %llu, which the link map does not list", parser->map->path,
             (unsigned long long)input);
    add_piece(parser, span, libraries.items[input]);
    add_symbol(parser, span.address, line, libraries.items[input]);
}

static void parse_apple(struct parser *parser) {
    enum { HEADER, INPUTS, SECTIONS, SYMBOLS } part = HEADER;
    string_vector libraries = {0};
    for (struct bytes line; take_line(&parser->text, &line);) {
        struct span span;
        uint64_t number;
        line = trimmed(line);
        if (part == HEADER && starts_with(line, "# Path:")) {
            parser->map->output = copy_of(trimmed(skip(line, strlen("# Path:"))));
        } else if (part == HEADER && starts_with(line, "# Arch:")) {
            parser->map->architecture = copy_of(trimmed(skip(line, strlen("# Arch:"))));
        } else if (part == HEADER && starts_with(line, "# Object files:")) {
            part = INPUTS;
        } else if (part == INPUTS && starts_with(line, "# Sections:")) {
            part = SECTIONS;
        } else if (part == SECTIONS && starts_with(line, "# Symbols:")) {
            part = SYMBOLS;
        } else if (part == INPUTS && take_input_number(&line, &number)) {
            if (number < libraries.count || number > libraries.count + line.size + 1024)
                fail("%s: the link map's inputs are out of order at %llu", parser->map->path,
                     (unsigned long long)number);
            while (libraries.count < number)
                APPEND(libraries, NULL);
            APPEND(libraries, library_of(copy_of(line)));
        } else if (part == SECTIONS && take_number(&line, 0, &span.address) &&
                   take_number(&line, 0, &span.size)) {
            take_word(&line); // The segment.
            struct bytes name = take_word(&line);
            add_section(parser, span, starts_with(name, "__") ? skip(name, 2) : name);
        } else if (part == SYMBOLS) {
            parse_apple_symbol(parser, line, libraries);
        }
    }
}

// ---- GNU's format: an output section, its inputs indented, and their external symbols further.
// A long name has the rest of its line on the next.
//
//     .text           0x0000000000001040      0x463
//      .text          0x0000000000001460       0x43 libChat.a(Chat.o)
//                     0x0000000000001460                start_chat

static void parse_gnu(struct parser *parser) {
    struct bytes name = {0};
    bool is_output = false;
    for (struct bytes line; take_line(&parser->text, &line);) {
        struct span span;
        if (!take_number(&line, 0, &span.address)) {
            is_output = indentation(line) == 0;
            name = trimmed(line);
            // A method's section has a space in its name.
            bool has_address = false;
            while (!has_address && take_word(&line).size) {
                name.size = line.data - name.data;
                has_address = take_number(&line, 0, &span.address);
            }
            if (!has_address)
                continue;
        }
        if (!take_number(&line, 0, &span.size)) {
            // Neither a linker script's assignment nor a remark is a symbol.
            if (!memmem(line.data, line.size, " = ", 3) && !starts_with(trimmed(line), "("))
                add_symbol(parser, span.address, trimmed(line), NULL);
        } else if (name.size && is_output) {
            add_section(parser, span, name);
        } else if (name.size && *name.data != '*') {
            add_input(parser, span, trimmed(line));
            // With -ffunction-sections, the section's name is all that names a method.
            if (starts_with(name, ".text.+[") || starts_with(name, ".text.-["))
                add_symbol(parser, span.address, skip(name, strlen(".text.")), NULL);
        }
        name.size = 0;
    }
}

// ---- lld's and mold's format: a table in which indentation tells what a row is.
//
//      VMA   LMA  Size Align Out     In      Symbol
//     1ec0  1ec0   463    64 .text
//     22e0  22e0    43    16         libChat.a(Chat.o):(.text)
//     22e0  22e0    23     1                 +[Chat load]

static void parse_table(struct parser *parser, bool is_molds) {
    enum { INPUT_INDENT = 9, SYMBOL_INDENT = 17 };
    for (struct bytes line; take_line(&parser->text, &line);) {
        struct span span;
        uint64_t unused;
        if (!take_number(&line, 16, &span.address) ||
            !(is_molds || take_number(&line, 16, &unused)) ||
            !take_number(&line, is_molds ? 10 : 16, &span.size) || !take_number(&line, 10, &unused))
            continue;
        size_t indent = indentation(line);
        line = trimmed(line);
        size_t input = without_group((const char *)line.data, line.size, '(', ')');
        if (input > 1 && input < line.size && line.data[input - 1] == ':' && indent < SYMBOL_INDENT)
            add_input(parser, span, (struct bytes){line.data, input - 1});
        else if (indent >= INPUT_INDENT)
            add_symbol(parser, span.address, line, NULL);
        else
            add_section(parser, span, line);
    }
}

// Reads up to the line that shows the format, and then the rest.
static bool parse_any(struct parser *parser) {
    struct bytes before = parser->text;
    for (struct bytes line; take_line(&parser->text, &line); before = parser->text) {
        line = trimmed(line);
        if (starts_with(line, "# Path:") || starts_with(line, "# Arch:") ||
            starts_with(line, "# Object files:")) {
            parser->text = before;
            parser->map->format = FORMAT_MACHO;
            parse_apple(parser);
            return true;
        }
        if (starts_with(line, "Linker script and memory map") || starts_with(line, "Memory map")) {
            parse_gnu(parser);
            return true;
        }
        if (starts_with(line, "VMA ")) {
            take_word(&line);
            parse_table(parser, !starts_with(take_word(&line), "LMA"));
            return true;
        }
    }
    return false;
}

struct link_map *parse_link_map(const char *path, struct bytes text) {
    struct link_map *map = NEW(struct link_map);
    *map = (struct link_map){.path = path, .format = FORMAT_ELF};
    if (!parse_any(&(struct parser){.map = map, .text = text}))
        fail("%s: %s", path,
             text.size ? "not a link map of Apple's linkers, lld, GNU ld, gold or mold"
                       : "the link map is empty");
    SORT_BY_ADDRESS(map->pieces);
    SORT_BY_ADDRESS(map->symbols);
    return map;
}

struct link_map *read_link_map(const char *path) {
    progress("reading %s", path_name(path));
    struct bytes text =
        is_pipe(path) ? pipe_read(path, MAX_MAP_SIZE) : file_read(&(struct files){0}, path);
    if (text.size > MAX_MAP_SIZE)
        fail("%s: the link map is larger than %d MiB", path, MAX_MAP_SIZE >> 20);
    if (text.size && !(text.data = (const uint8_t *)decode_text(text.data, &text.size)))
        fail("%s: not valid UTF-16", path);
    return parse_link_map(path, text);
}

const struct map_piece *map_piece_at(const struct link_map *map, uint64_t address) {
    size_t count = COUNT_UP_TO(map->pieces, address);
    const struct map_piece *piece = count ? &map->pieces.items[count - 1] : NULL;
    return piece && address - piece->span.address < piece->span.size ? piece : NULL;
}

static size_t first_symbol_from(const struct link_map *map, uint64_t address) {
    return COUNT_BELOW(map->symbols, address);
}

const struct map_symbol *map_symbol_named(const struct link_map *map, uint64_t address,
                                          const char *name) {
    for (size_t index = first_symbol_from(map, address);
         index < map->symbols.count && map->symbols.items[index].address == address; index++) {
        const struct map_symbol *symbol = &map->symbols.items[index];
        if (symbol->name.size == strlen(name) && starts_with(symbol->name, name))
            return symbol;
    }
    return NULL;
}

bool map_has_symbol_at(const struct link_map *map, uint64_t address) {
    size_t index = first_symbol_from(map, address);
    return index < map->symbols.count && map->symbols.items[index].address == address;
}

string_vector map_names_at(const struct link_map *map, uint64_t address) {
    string_vector names = {0};
    for (size_t index = first_symbol_from(map, address);
         index < map->symbols.count && map->symbols.items[index].address == address; index++) {
        struct bytes name = map->symbols.items[index].name;
        bool is_method = starts_with(name, "+[") || starts_with(name, "-[");
        if (map->format == FORMAT_MACHO && starts_with(name, "_"))
            APPEND(names, copy_of(skip(name, 1)));
        else if (is_method ||
                 (map->format == FORMAT_ELF && !starts_with(name, "$") && !starts_with(name, ".L")))
            APPEND(names, copy_of(name));
    }
    return names;
}
