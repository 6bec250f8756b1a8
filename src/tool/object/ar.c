#include "tool/object/ar.h"

#include "tool/support/text.h"

#include <ar.h>

#define THIN_MAGIC "!<thin>\n"

enum { MAX_NAME_LENGTH = 4096 }; // docs/commands.md states it.

bool is_archive(const uint8_t *data, size_t size) {
    return size >= SARMAG && (!memcmp(data, ARMAG, SARMAG) || !memcmp(data, THIN_MAGIC, SARMAG));
}

// Fields are decimal, padded with spaces and not terminated.
static size_t number_in(const char *field, size_t width) {
    size_t value = 0;
    for (size_t i = 0; i < width && field[i] >= '0' && field[i] <= '9'; i++)
        value = value * 10 + (field[i] - '0');
    return value;
}

// Null if it is too long.
static const char *name_in(const char *text, size_t room) {
    size_t length = 0;
    for (; length < room && text[length] && text[length] != '\n'; length++)
        if (length == MAX_NAME_LENGTH)
            return NULL;
    while (length && text[length - 1] == ' ')
        length--;
    if (length && text[length - 1] == '/')
        length--;
    return arena_copy(text, length);
}

// Null if the name is not where the header says.
static const char *take_name(const char *text, const struct ar_hdr *header,
                             struct ar_member long_names, struct ar_member *member) {
    const char *field = header->ar_name;
    if (memcmp(field, "#1/", 3) == 0) { // BSD's form, where the name leads the contents.
        size_t length = number_in(field + 3, sizeof header->ar_name - 3);
        if (length > member->size)
            return NULL;
        member->offset += length;
        member->size -= length;
        return name_in(text + member->offset - length, length);
    }
    if (field[0] != '/')
        return name_in(field, sizeof header->ar_name);
    size_t at = number_in(field + 1, sizeof header->ar_name - 1);
    return at < long_names.size ? name_in(text + long_names.offset + at, long_names.size - at)
                                : NULL;
}

const char *list_archive(const char *path, const uint8_t *data, size_t size, ar_members *members) {
    bool is_thin = memcmp(data, THIN_MAGIC, SARMAG) == 0;
    struct ar_member long_names = {0};
    for (size_t at = SARMAG; at < size;) {
        const struct ar_hdr *header = (const struct ar_hdr *)(data + at);
        if (size - at < sizeof *header)
            return "truncated: the archive ends in a member's header";
        if (memcmp(header->ar_fmag, ARFMAG, sizeof header->ar_fmag) != 0)
            return format("a damaged archive: no member's header at byte %zu", at);
        const char *field = header->ar_name;
        bool is_table = field[0] == '/' && (field[1] < '0' || field[1] > '9');
        struct ar_member member = {.offset = at + sizeof *header};
        if (is_table || !is_thin)
            member.size = number_in(header->ar_size, sizeof header->ar_size);
        if (member.size > size - member.offset)
            return format("truncated: the archive ends in the member at byte %zu", at);
        at = member.offset + member.size + member.size % 2;
        if (is_table) {
            long_names = field[1] == '/' ? member : long_names;
            continue;
        }
        if (!(member.name = take_name((const char *)data, header, long_names, &member)))
            return format("a damaged archive: a member's name is out of range, or longer than %d "
                          "bytes",
                          MAX_NAME_LENGTH);
        if (is_thin)
            member.file = format("%.*s%s", *member.name == '/' ? 0 : (int)(path_name(path) - path),
                                 path, member.name);
        if (!after(member.name, "__.SYMDEF"))
            APPEND(*members, member);
    }
    return NULL;
}
