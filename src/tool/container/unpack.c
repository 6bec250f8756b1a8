// Reads a zip or tar file into a tree. Only this file needs libarchive, so the link step does not.
// An entry that cannot be read is kept with its fault, which comes out only if the entry is needed.
#include "tool/container/zip.h"

#include "tool/object/magic.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <strings.h>

// Limits. docs/inputs.md states them.
enum { MAX_ENTRIES = 1000000, MAX_PATH_LENGTH = 1024, MAX_EXPANSION = 100 };
#define ALWAYS_ALLOWED (256ull << 20)
#define MAX_EXPANDED (4ull << 30)

// A tar file can only be read from end to end, so all that is in it costs time.
enum { TAR_EXPANSION_FACTOR = 4 };

struct unpacker {
    struct zip *zip;
    struct archive *reader;
    uint64_t allowance;     // For what is kept.
    uint64_t tar_allowance; // For what is passed over too.
};

static bool starts_with(struct bytes file, size_t offset, const char *magic, size_t size) {
    return file.size >= offset + size && memcmp(file.data + offset, magic, size) == 0;
}

static bool is_tar(struct bytes file) {
    enum { TAR_MAGIC_AT = 257 };
    return starts_with(file, 0, "\x1f\x8b", 2) || starts_with(file, 0, "BZh", 3) ||
           starts_with(file, 0, "\3757zXZ", 5) ||
           (starts_with(file, TAR_MAGIC_AT, "ustar", 5) && !is_binary(file));
}

bool is_zip(struct bytes file) {
    return starts_with(file, 0, "PK\3\4", 4) || starts_with(file, 0, "PK\5\6", 4) || is_tar(file);
}

static const char *damage(struct archive *reader) {
    const char *cause = archive_error_string(reader);
    if (!cause)
        cause = "no cause is known";
    return format("a damaged or truncated archive, or of a kind that is not read (%.*s)",
                  (int)strcspn(cause, "\n"), cause);
}

static void free_reader(void *reader) {
    archive_read_free(reader);
}

static struct zip_entry *add_entry(struct zip *zip, const char *path) {
    string_vector names = split(path, "/");
    struct zip_entry *entry = &zip->root;
    FOR_EACH (name, names) {
        if (same(name, "."))
            continue;
        const char *inner_path = zip_child_path(entry, name);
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

static size_t read_data(struct archive *reader, uint8_t *into, size_t size, const char **fault) {
    size_t done = 0;
    while (done < size) {
        la_ssize_t count = archive_read_data(reader, into + done, size - done);
        if (count < 0)
            *fault = damage(reader);
        if (count <= 0)
            break;
        done += count;
    }
    return done;
}

// Expands an entry only if it is of use, which for most takes a look at the first bytes.
static struct bytes read_contents(struct unpacker *unpacker, const char *path, uint64_t size,
                                  const char **fault) {
    uint8_t start[MAGIC_SIZE];
    size_t seen =
        read_data(unpacker->reader, start, size < sizeof start ? size : sizeof start, fault);
    if (*fault || strcasestr(path, ".dSYM/") ||
        !(is_binary((struct bytes){start, seen}) || !strcasecmp(path_name(path), "Info.plist")))
        return (struct bytes){0};
    if (size > unpacker->allowance) {
        *fault = format("the archive's binaries expand to more than %d times its size, or more "
                        "than %llu GiB",
                        MAX_EXPANSION, MAX_EXPANDED >> 30);
        return (struct bytes){(const uint8_t *)arena_copy((const char *)start, seen), seen};
    }
    unpacker->allowance -= size;
    progress("expanding %s", path);
    uint8_t *data = memcpy(NEW_ARRAY(uint8_t, size + 1), start, seen);
    // Asking for one byte more reaches the end, where the checksum is verified.
    if (seen + read_data(unpacker->reader, data + seen, size + 1 - seen, fault) != size && !*fault)
        *fault = "the entry is not of its stated size";
    return (struct bytes){data, *fault ? seen : size};
}

// Why an entry can have no place in the tree, or null.
static const char *misplacement(const char *name) {
    if (!name || strlen(name) > MAX_PATH_LENGTH)
        return format("an entry's name is unreadable, or longer than %d bytes", MAX_PATH_LENGTH);
    if (*name == '/' || contains(split(name, "/"), ".."))
        return format("the entry '%s' points outside the archive", name);
    return NULL;
}

static void unpack_entry(struct unpacker *unpacker, struct archive_entry *header,
                         const char *fault) {
    struct zip *zip = unpacker->zip;
    const char *name = archive_entry_pathname(header), *misplaced = misplacement(name);
    const char *link = archive_entry_symlink(header), *twin = archive_entry_hardlink(header);
    bool is_folder = archive_entry_filetype(header) == AE_IFDIR;
    uint64_t size = archive_entry_size(header);
    if (size > unpacker->tar_allowance)
        fail("%s: expands to more than %d times its size, or more than %llu GiB", zip->path,
             TAR_EXPANSION_FACTOR * MAX_EXPANSION, TAR_EXPANSION_FACTOR * MAX_EXPANDED >> 30);
    if (unpacker->tar_allowance != UINT64_MAX)
        unpacker->tar_allowance -= size;

    struct bytes contents = {0};
    if (!fault && !is_folder && !link && !twin)
        contents = read_contents(unpacker, name ? name : "", size, &fault);
    if (misplaced && is_binary(contents))
        fail("%s: %s", zip->path, misplaced);
    struct zip_entry *entry = misplaced ? &zip->root : add_entry(zip, name);
    if (entry == &zip->root || is_folder)
        return;
    const struct zip_entry *original = twin ? zip_find(zip, twin) : NULL;
    entry->kind = FILE_REGULAR;
    entry->contents = original ? original->contents : contents;
    entry->fault = original ? original->fault : fault;
    entry->link = link ? arena_copy(link, strnlen(link, MAX_PATH_LENGTH)) : NULL;
}

static struct zip *read_zip(const char *path, struct bytes file) {
    struct zip *zip = NEW(struct zip);
    *zip = (struct zip){.path = path, .root = {.path = "", .kind = FILE_FOLDER}};
    uint64_t allowance = ALWAYS_ALLOWED + MAX_EXPANSION * (uint64_t)file.size;
    allowance = allowance < MAX_EXPANDED ? allowance : MAX_EXPANDED;

    setlocale(LC_CTYPE, "C.UTF-8"); // libarchive gives names in the locale's encoding.
    struct archive *reader = archive_read_new();
    if (!reader)
        fail("out of memory");
    struct resource *resource = arena_adopt(reader, free_reader);
    struct unpacker unpacker = {zip, reader, allowance, UINT64_MAX};
    if (is_tar(file)) {
        unpacker.tar_allowance = TAR_EXPANSION_FACTOR * allowance;
        archive_read_support_format_tar(reader);
        archive_read_support_filter_gzip(reader);
        archive_read_support_filter_bzip2(reader);
        archive_read_support_filter_xz(reader);
    } else {
        archive_read_support_format_zip_seekable(reader);
    }
    if (archive_read_open_memory(reader, file.data, file.size) != ARCHIVE_OK)
        fail("%s: %s", path, damage(reader));
    struct archive_entry *header;
    size_t count = 0;
    for (int status; (status = archive_read_next_header(reader, &header)) != ARCHIVE_EOF;) {
        if (status == ARCHIVE_FATAL || status == ARCHIVE_RETRY)
            fail("%s: %s", path, damage(reader));
        if (++count > MAX_ENTRIES)
            fail("%s: more than %d entries", path, MAX_ENTRIES);
        // A warning is about a name's encoding, a time or an owner.
        unpack_entry(&unpacker, header, status == ARCHIVE_FAILED ? damage(reader) : NULL);
    }
    arena_release(resource);
    return zip;
}

void mount_zip(struct files *files, const char *path, struct bytes file) {
    APPEND(files->zips, read_zip(path, file));
}
