#include "binary/archive.h"

#include "support/message.h"
#include "support/table.h"
#include "support/text.h"

#include <archive_entry.h>

enum { SIGNATURE_SIZE = 8 };

static bool starts_with(struct bytes file, const char *signature) {
    return file.size >= SIGNATURE_SIZE && memcmp(file.data, signature, SIGNATURE_SIZE) == 0;
}

bool is_archive(struct bytes file) {
    return starts_with(file, "!<arch>\n") || starts_with(file, "!<thin>\n");
}

void archive_fail(const char *path, struct archive *reader) {
    const char *cause = archive_error_string(reader);
    fail("%s: a damaged or truncated archive (%.*s)", path, cause ? (int)strcspn(cause, "\n") : 0,
         cause ? cause : "");
}

static void free_reader(void *reader) {
    archive_read_free(reader);
}

struct archive *archive_begin(const char *path, struct bytes file,
                              int (*support_format)(struct archive *), struct resource **resource) {
    struct archive *reader = archive_read_new();
    if (!reader)
        fail("out of memory");
    *resource = arena_adopt(reader, free_reader);
    support_format(reader);
    if (archive_read_open_memory(reader, file.data, file.size) != ARCHIVE_OK)
        archive_fail(path, reader);
    return reader;
}

struct archive_entry *archive_next(const char *path, struct archive *reader) {
    struct archive_entry *entry;
    int status = archive_read_next_header(reader, &entry);
    if (status != ARCHIVE_OK && status != ARCHIVE_EOF)
        archive_fail(path, reader);
    return status == ARCHIVE_OK ? entry : NULL;
}

static bool is_index(const char *name) {
    return after(name, "__.SYMDEF") || same(name, "/") || same(name, "//") || after(name, "/SYM64");
}

member_vector archive_members(const char *path, struct bytes file) {
    if (starts_with(file, "!<thin>\n"))
        fail("%s: a thin archive holds no objects; give the object files themselves", path);
    member_vector members = {0};
    struct table name_counts = {0};
    struct resource *resource;
    struct archive *reader = archive_begin(path, file, archive_read_support_format_ar, &resource);
    uint64_t end = SIGNATURE_SIZE;
    for (struct archive_entry *entry; (entry = archive_next(path, reader));) {
        const char *stored_name = archive_entry_pathname(entry);
        const char *name = format("%s", stored_name ? stored_name : "");
        // The reader stands at the member's data, which can so be used where it lies.
        uint64_t offset = archive_filter_bytes(reader, 0), size = archive_entry_size(entry);
        if (offset > file.size || size > file.size - offset)
            fail("%s: truncated: the file ends before the end of the member %s", path, name);
        end = offset + size;
        if (is_index(name))
            continue;
        void **place = table_place(&name_counts, name);
        size_t count = (size_t)*place + 1;
        *place = (void *)count;
        APPEND(members, (struct member){count > 1 ? format("%s#%zu", name, count) : name,
                                        {file.data + offset, size}});
    }
    if (file.size - end > 1) // libarchive takes half a header for the end. One byte is padding.
        fail("%s: truncated: the file ends in a member's header", path);
    arena_release(resource);
    return members;
}
