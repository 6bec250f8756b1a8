// Unlike src/binary/archive.c this does not use libarchive, which cannot read thin archives.
#include "link/archive.h"

#include "link/error.h"
#include "support/text.h"

#include <ar.h>
#include <stdlib.h>
#include <string.h>

// Fields are decimal, padded with spaces and not terminated.
static size_t number_in(const char *field, size_t width) {
    size_t value = 0;
    for (size_t i = 0; i < width && field[i] >= '0' && field[i] <= '9'; i++)
        value = value * 10 + (field[i] - '0');
    return value;
}

static char *name_in(const char *text, size_t room) {
    const char *newline = memchr(text, '\n', room);
    size_t length = newline ? (size_t)(newline - text) : room;
    while (length && text[length - 1] == ' ')
        length--;
    if (length && text[length - 1] == '/')
        length--;
    return format("%.*s", (int)length, text);
}

// Null for the index and the table of long names.
static const char *member_name(const char *path, const struct ar_hdr *header,
                               struct bytes long_names, struct bytes *contents) {
    const char *field = header->ar_name;
    if (memcmp(field, "#1/", 3) == 0) { // BSD's form, where the name leads the contents.
        size_t length = number_in(field + 3, sizeof header->ar_name - 3);
        if (length > contents->size)
            die("%s: a member's name is longer than the member", path);
        const char *name = format("%.*s", (int)length, contents->data);
        *contents = (struct bytes){contents->data + length, contents->size - length};
        return after(name, "__.SYMDEF") ? NULL : name;
    }
    if (field[0] != '/')
        return name_in(field, sizeof header->ar_name);
    if (field[1] < '0' || field[1] > '9')
        return NULL;
    size_t offset = number_in(field + 1, sizeof header->ar_name - 1);
    if (offset >= long_names.size)
        die("%s: a member's name lies outside the table of names", path);
    return name_in((const char *)long_names.data + offset, long_names.size - offset);
}

static void open_thin_member(const char *path, struct unit *member) {
    int folder_length = member->name[0] == '/' ? 0 : (int)(path_name(path) - path);
    member->real_path = realpath(format("%.*s%s", folder_length, path, member->name), NULL);
    if (!member->real_path)
        die("%s: cannot find its member %s", path, member->name);
    member->bytes = map_file(member->real_path);
}

unit_list read_archive(const char *path, struct bytes file) {
    bool is_thin = begins_with_bytes(file, "!<thin>\n");
    struct bytes long_names = {0};
    unit_list members = {0};
    for (size_t at = SARMAG; at < file.size;) {
        const struct ar_hdr *header = (const struct ar_hdr *)(file.data + at);
        if (file.size - at < sizeof *header || memcmp(header->ar_fmag, ARFMAG, 2) != 0)
            die("%s: damaged archive: no member header at byte %zu", path, at);
        at += sizeof *header;
        bool is_table = header->ar_name[0] == '/' && strchr("/ S", header->ar_name[1]);
        size_t size = is_thin && !is_table ? 0 : number_in(header->ar_size, sizeof header->ar_size);
        if (size > file.size - at)
            die("%s: damaged archive: it ends inside the member at byte %zu", path, at);
        struct unit member = {.bytes = {file.data + at, size}};
        at += size + size % 2;
        if (memcmp(header->ar_name, "//", 2) == 0)
            long_names = member.bytes;
        member.name = member_name(path, header, long_names, &member.bytes);
        if (!member.name)
            continue;
        if (is_thin)
            open_thin_member(path, &member);
        member.summary = summarize(member.bytes);
        APPEND(members, member);
    }
    return members;
}

static void append_member(buffer *file, const char *name, const uint8_t *data, size_t size) {
    char *header = format("%-16s%-12d%-6d%-6d%-8d%-10zu" ARFMAG, name, 0, 0, 0, 644, size);
    append_bytes(file, header, sizeof(struct ar_hdr));
    append_bytes(file, data, size);
    append_bytes(file, "\n", size % 2);
}

void write_archive(const char *path, const unit_list *members) {
    buffer names = {0}, file = {0};
    FOR_EACH_ITEM (member, *members) {
        if (member->is_loaded) {
            append_bytes(&names, path_name(member->name), strlen(path_name(member->name)));
            append_bytes(&names, "/\n", 2);
        }
    }
    append_bytes(&file, ARMAG, SARMAG);
    append_member(&file, "//", names.items, names.count);
    size_t name_offset = 0;
    FOR_EACH_ITEM (member, *members) {
        if (member->is_loaded) {
            append_member(&file, format("/%zu", name_offset), member->bytes.data,
                          member->bytes.size);
            name_offset += strlen(path_name(member->name)) + 2;
        }
    }
    write_file(path, (struct bytes){file.items, file.count});
    free(names.items);
    free(file.items);
}
