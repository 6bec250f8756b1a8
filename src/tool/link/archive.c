#include "tool/link/archive.h"

#include "tool/link/error.h"
#include "tool/object/ar.h"
#include "tool/support/text.h"

#include <ar.h>
#include <stdlib.h>
#include <string.h>

unit_list read_archive(const char *path, struct bytes file) {
    ar_members members = {0};
    const char *damage = list_archive(path, file.data, file.size, &members);
    if (damage)
        die("%s: %s", path, damage);
    unit_list units = {0};
    FOR_EACH (member, members) {
        struct unit unit = {member.name, .bytes = {file.data + member.offset, member.size}};
        if (member.file) {
            if (!(unit.real_path = realpath(member.file, NULL)))
                die("%s: cannot find its member %s", path, member.name);
            unit.bytes = map_file(unit.real_path);
        }
        unit.summary = summarize(unit.bytes);
        APPEND(units, unit);
    }
    return units;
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
