#include "tool/link/archive.h"

#include "tool/object/ar.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <ar.h>
#include <stdlib.h>

unit_list read_archive(const char *path, struct bytes file) {
    ar_members members = {0};
    const char *damage = list_archive(path, file.data, file.size, &members);
    if (damage)
        fail("%s: %s", path, damage);
    unit_list units = {0};
    FOR_EACH (member, members) {
        struct unit unit = {member.name, .bytes = {file.data + member.offset, member.size}};
        if (member.file && !(unit.bytes = map_file(member.file)).data)
            fail("%s: cannot read its member %s", path, member.name);
        unit.summary = summarize(format("%s(%s)", path, member.name), unit.bytes);
        APPEND(units, unit);
    }
    return units;
}

static size_t stored_size(size_t size) {
    return sizeof(struct ar_hdr) + size + size % 2;
}

static void append_member(buffer *file, const char *name, const uint8_t *data, size_t size) {
    char *header = format("%-16s%-12d%-6d%-6d%-8d%-10zu" ARFMAG, name, 0, 0, 0, 644, size);
    append_bytes(file, header, sizeof(struct ar_hdr));
    append_bytes(file, data, size);
    append_bytes(file, "\n", size % 2);
}

static void append_number(buffer *to, uint32_t number) {
    append_bytes(to, &(uint32_t){__builtin_bswap32(number)}, sizeof number);
}

// A count, the offset of each symbol's member, and the names. `gap` lies before the first member.
static void append_index(buffer *file, new_members members, size_t gap) {
    buffer names = {0}, index = {0};
    size_t count = 0;
    FOR_EACH_ITEM (member, members) {
        count += member->definitions.count;
        FOR_EACH (name, member->definitions)
            append_bytes(&names, name, strlen(name) + 1);
    }
    size_t offset = file->count + stored_size((1 + count) * sizeof(uint32_t) + names.count) + gap;
    append_number(&index, count);
    FOR_EACH_ITEM (member, members) {
        for (size_t i = 0; i < member->definitions.count; i++)
            append_number(&index, offset);
        offset += stored_size(member->bytes.size);
    }
    append_bytes(&index, names.items, names.count);
    append_member(file, "/", index.items, index.count);
    free(names.items);
    free(index.items);
}

void write_archive(const char *path, new_members members) {
    buffer names = {0}, file = {0};
    FOR_EACH (member, members) {
        append_bytes(&names, member.name, strlen(member.name));
        append_bytes(&names, "/\n", 2);
    }
    append_bytes(&file, ARMAG, SARMAG);
    if (members.count) {
        append_index(&file, members, stored_size(names.count));
        append_member(&file, "//", names.items, names.count);
    }
    size_t name_offset = 0;
    FOR_EACH (member, members) {
        append_member(&file, format("/%zu", name_offset), member.bytes.data, member.bytes.size);
        name_offset += strlen(member.name) + 2;
    }
    write_file(path, (struct bytes){file.items, file.count});
    free(names.items);
    free(file.items);
}
