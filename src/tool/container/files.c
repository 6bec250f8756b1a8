#include "tool/container/files.h"

#include "tool/container/zip.h"
#include "tool/model/binary.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8proc.h>

// Where a path leads, if it leads into a zip.
struct place {
    const struct zip *zip;
    const struct zip_entry *entry;
};

static struct place locate(const struct files *files, const char *path) {
    FOR_EACH (zip, files->zips) {
        const char *inner_path = after(path, zip->path);
        if (inner_path && (*inner_path == '/' || !*inner_path))
            return (struct place){zip, zip_find(zip, inner_path)};
    }
    return (struct place){0};
}

enum file_kind file_kind(const struct files *files, const char *path) {
    struct place place = locate(files, path);
    if (place.zip)
        return place.entry ? place.entry->kind : FILE_MISSING;
    struct stat status;
    if (stat(path, &status) != 0)
        return FILE_MISSING;
    if (S_ISDIR(status.st_mode))
        return FILE_FOLDER;
    return S_ISREG(status.st_mode) ? FILE_REGULAR : FILE_MISSING;
}

const char *file_identity(const struct files *files, const char *path) {
    struct place place = locate(files, path);
    if (place.zip)
        return place.entry ? format("%s/%s", place.zip->path, place.entry->path) : NULL;
    char real[PATH_MAX], current[PATH_MAX];
    if (!realpath(path, real))
        return NULL;
    const char *below = getcwd(current, sizeof current) ? after(real, current) : NULL;
    return format("%s", below && *below == '/' ? below + 1 : real);
}

static void unmap(void *mapping) {
    const struct bytes *file = mapping;
    munmap((void *)file->data, file->size);
}

struct bytes file_read(const struct files *files, const char *path) {
    struct place place = locate(files, path);
    if (place.zip) {
        if (!place.entry)
            fail("%s: %s", path, strerror(ENOENT));
        return place.entry->contents;
    }
    int descriptor = open(path, O_RDONLY | O_NONBLOCK); // Opening a pipe must not wait.
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        fail("%s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        fail("%s: not a regular file", path);
    struct bytes *file = NEW(struct bytes);
    if (status.st_size) {
        void *data = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
        if (data == MAP_FAILED)
            fail("%s: %s", path, strerror(errno));
        *file = (struct bytes){data, status.st_size};
        arena_adopt(file, unmap);
    }
    close(descriptor);
    return *file;
}

bool is_pipe(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

struct bytes pipe_read(const char *path, size_t limit) {
    int descriptor = open(path, O_RDONLY | O_NONBLOCK);
    if (descriptor < 0 || fcntl(descriptor, F_SETFL, 0) != 0)
        fail("%s: %s", path, strerror(errno));
    VECTOR(uint8_t) text = {0};
    for (ssize_t count = 1; count && text.count <= limit; text.count += count) {
        text.items = vector_with_room(text.items, text.count, &text.capacity, 1);
        if ((count = read(descriptor, text.items + text.count, text.capacity - text.count)) < 0)
            fail("%s: %s", path, strerror(errno));
    }
    close(descriptor);
    return (struct bytes){text.items, text.count};
}

bool file_is_binary(const struct files *files, const char *path) {
    if (locate(files, path).zip)
        return is_binary(file_read(files, path));
    uint8_t start[MAGIC_SIZE];
    int descriptor = open(path, O_RDONLY);
    ssize_t size = descriptor < 0 ? -1 : read(descriptor, start, sizeof start);
    if (size < 0)
        fail("%s: %s", path, strerror(errno));
    close(descriptor);
    return is_binary((struct bytes){start, size});
}

string_vector folder_list(const struct files *files, const char *path) {
    string_vector paths = {0};
    if (file_kind(files, path) != FILE_FOLDER)
        return paths;
    struct place place = locate(files, path);
    if (place.entry) {
        FOR_EACH (name, place.entry->children)
            APPEND(paths, format("%s/%s", path, name));
    } else {
        DIR *folder = opendir(path);
        if (!folder)
            fail("%s: %s", path, strerror(errno));
        for (const struct dirent *entry; (entry = readdir(folder));)
            if (!same(entry->d_name, ".") && !same(entry->d_name, ".."))
                APPEND(paths, format("%s/%s", path, entry->d_name));
        closedir(folder);
    }
    sort_strings(paths);
    return paths;
}

// The key in `spellings` for a name in a folder.
static const char *spelling_key(const char *identity, const char *name) {
    utf8proc_uint8_t *composed = utf8proc_NFC((const utf8proc_uint8_t *)name);
    const char *key = format("%s/%s", identity, composed ? (const char *)composed : name);
    free(composed);
    return key;
}

static bool is_ascii(const char *text) {
    while (*text && !(*text & 0x80))
        text++;
    return !*text;
}

// Null if there is no such file. Only the last `levels` components may be spelled otherwise.
static const char *respell(struct files *files, const char *path, int levels) {
    if (file_kind(files, path) != FILE_MISSING)
        return path;
    const char *folder =
        levels && !is_ascii(path) ? respell(files, path_folder(path), levels - 1) : NULL;
    const char *identity = folder ? file_identity(files, folder) : NULL, *name = path_name(path);
    if (!identity)
        return NULL;
    if (is_ascii(name))
        return format("%s/%s", folder, name);
    if (!table_get(&files->spellings, spelling_key(identity, ""))) { // It marks a listed folder.
        *table_place(&files->spellings, spelling_key(identity, "")) = files;
        string_vector entries = folder_list(files, folder);
        FOR_EACH (entry, entries)
            *table_place(&files->spellings, spelling_key(identity, path_name(entry))) =
                (void *)path_name(entry);
    }
    name = table_get(&files->spellings, spelling_key(identity, name));
    return name ? format("%s/%s", folder, name) : NULL;
}

const char *apple_spelling(struct files *files, const char *path) {
    enum { FRAMEWORK_LEVELS = 4 }; // Kit.framework/Versions/A/Kit
    const char *found = is_ascii(path) ? NULL : respell(files, path, FRAMEWORK_LEVELS);
    return found ? found : path;
}

bool is_zip(struct bytes file) {
    return file.size >= 4 && (!memcmp(file.data, "PK\3\4", 4) || !memcmp(file.data, "PK\5\6", 4));
}

void mount_zip(struct files *files, const char *path, struct bytes file) {
    APPEND(files->zips, read_zip(path, file));
}
