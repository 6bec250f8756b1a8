#include "tool/container/zip.h"

#include "tool/model/binary.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

// Limits. docs/commands.md states them.
enum { MAX_ENTRIES = 1000000, MAX_PATH_LENGTH = 1024, MAX_LINKS = 40, MAX_EXPANSION = 100 };
#define ALWAYS_ALLOWED (256ull << 20)
#define MAX_EXPANDED (4ull << 30)

static _Noreturn void fail_to_read(const char *path, struct archive *reader) {
    const char *cause = archive_error_string(reader);
    fail("%s: a damaged or truncated archive (%.*s)", path, cause ? (int)strcspn(cause, "\n") : 0,
         cause ? cause : "");
}

static void free_reader(void *reader) {
    archive_read_free(reader);
}

// Null at the end.
static struct archive_entry *next_header(const char *path, struct archive *reader) {
    struct archive_entry *header;
    int status = archive_read_next_header(reader, &header);
    if (status != ARCHIVE_OK && status != ARCHIVE_EOF)
        fail_to_read(path, reader);
    return status == ARCHIVE_OK ? header : NULL;
}

static const char *child_path(const struct zip_entry *folder, const char *name) {
    return folder->parent ? format("%s/%s", folder->path, name) : name;
}

static struct zip_entry *add_entry(struct zip *zip, const char *path) {
    string_vector names = split(path, "/");
    if (*path == '/' || contains(names, ".."))
        fail("%s: the entry '%s' points outside the archive", zip->path, path);
    struct zip_entry *entry = &zip->root;
    FOR_EACH (name, names) {
        if (same(name, "."))
            continue;
        const char *inner_path = child_path(entry, name);
        void **place = table_place(&zip->entries, inner_path);
        if (!*place) {
            struct zip_entry *child = *place = NEW(struct zip_entry);
            *child = (struct zip_entry){.path = inner_path, .kind = FILE_FOLDER, .parent = entry};
            APPEND(entry->children, name);
        }
        entry = *place;
    }
    if (zip->entries.count > MAX_ENTRIES)
        fail("%s: more than %d entries", zip->path, MAX_ENTRIES);
    return entry;
}

static size_t read_data(const struct zip *zip, struct archive *reader, uint8_t *into, size_t size) {
    size_t done = 0;
    while (done < size) {
        la_ssize_t count = archive_read_data(reader, into + done, size - done);
        if (count < 0)
            fail_to_read(zip->path, reader);
        if (count == 0)
            break;
        done += count;
    }
    return done;
}

// Expands an entry only if it is of use, which for most takes a look at the first bytes.
static struct bytes read_contents(const struct zip *zip, struct archive *reader, const char *path,
                                  uint64_t size, uint64_t *allowance) {
    uint8_t start[MAGIC_SIZE];
    size_t seen = read_data(zip, reader, start, size < sizeof start ? size : sizeof start);
    if (strstr(path, ".dSYM/") ||
        !(is_binary((struct bytes){start, seen}) || same(path_name(path), "Info.plist")))
        return (struct bytes){0};
    if (size > *allowance)
        fail("%s: its binaries expand to more than %d times its size, or more than %llu GiB",
             zip->path, MAX_EXPANSION, MAX_EXPANDED >> 30);
    *allowance -= size;
    progress("expanding %s", path);
    uint8_t *data = memcpy(NEW_ARRAY(uint8_t, size + 1), start, seen);
    // Asking for one byte more reaches the end, where the checksum is verified.
    if (seen + read_data(zip, reader, data + seen, size + 1 - seen) != size)
        fail("%s: the entry '%s' is not of its stated size", zip->path, path);
    return (struct bytes){data, size};
}

struct zip *read_zip(const char *path, struct bytes file) {
    struct zip *zip = NEW(struct zip);
    *zip = (struct zip){.path = path, .root = {.path = "", .kind = FILE_FOLDER}};
    uint64_t allowance = ALWAYS_ALLOWED + MAX_EXPANSION * (uint64_t)file.size;
    allowance = allowance < MAX_EXPANDED ? allowance : MAX_EXPANDED;

    setlocale(LC_CTYPE, "C.UTF-8"); // libarchive gives names in the locale's encoding.
    struct archive *reader = archive_read_new();
    if (!reader)
        fail("out of memory");
    struct resource *resource = arena_adopt(reader, free_reader);
    archive_read_support_format_zip_seekable(reader);
    if (archive_read_open_memory(reader, file.data, file.size) != ARCHIVE_OK)
        fail_to_read(path, reader);
    for (struct archive_entry *header; (header = next_header(path, reader));) {
        const char *name = archive_entry_pathname(header);
        if (!name || strlen(name) > MAX_PATH_LENGTH)
            fail("%s: an entry's name is unreadable, or longer than %d bytes", path,
                 MAX_PATH_LENGTH);
        struct zip_entry *entry = add_entry(zip, name);
        const char *link = archive_entry_symlink(header);
        if (entry == &zip->root || archive_entry_filetype(header) == AE_IFDIR)
            continue;
        entry->kind = FILE_REGULAR;
        if (link)
            entry->link = arena_copy(link, strnlen(link, MAX_PATH_LENGTH));
        else
            entry->contents =
                read_contents(zip, reader, name, archive_entry_size(header), &allowance);
    }
    arena_release(resource);
    return zip;
}

static const struct zip_entry *walk(const struct zip *zip, const struct zip_entry *entry,
                                    const char *path, int *links_left) {
    string_vector names = split(path, "/");
    FOR_EACH (name, names) {
        if (same(name, ".."))
            entry = entry->parent;
        else if (!same(name, "."))
            entry = table_get(&zip->entries, child_path(entry, name));
        if (entry && entry->link) {
            bool may_follow = *entry->link != '/' && --*links_left >= 0;
            entry = may_follow ? walk(zip, entry->parent, entry->link, links_left) : NULL;
        }
        if (!entry)
            return NULL;
    }
    return entry;
}

const struct zip_entry *zip_find(const struct zip *zip, const char *inner_path) {
    return walk(zip, &zip->root, inner_path, &(int){MAX_LINKS});
}
