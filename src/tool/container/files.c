#include "tool/container/files.h"

#include "tool/container/zip.h"
#include "tool/object/magic.h"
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

const char *file_key(const struct files *files, const char *path) {
    struct stat status;
    if (!locate(files, path).zip && stat(path, &status) == 0)
        return format(":%jx:%jx", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    const char *identity = file_identity(files, path);
    return identity ? identity : path;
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
        if (place.entry->fault)
            fail("%s: %s", path, place.entry->fault);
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

static bool is_named_as_binary(const char *path) {
    const char *extension = path_extension(path);
    return !*extension || is_one_of(extension, ".a .o .dylib .so") ||
           strstr(path_name(path), ".so.");
}

bool file_is_binary(const struct files *files, const char *path) {
    struct place place = locate(files, path);
    if (place.entry && place.entry->fault) // Reading it will say what is wrong.
        return is_binary(place.entry->contents) || is_named_as_binary(path);
    if (place.zip)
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
static const char *spelling_key(const char *folder_key, const char *name) {
    utf8proc_uint8_t *folded = NULL;
    utf8proc_map((const utf8proc_uint8_t *)name, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
    const char *key = format("%s/%s", folder_key, folded ? (const char *)folded : name);
    free(folded);
    return key;
}

static void learn_spellings(struct files *files, const char *folder, const char *key) {
    void **mark = table_place(&files->spellings, spelling_key(key, ""));
    if (*mark)
        return;
    *mark = files;
    if (!locate(files, folder).zip && access(folder, R_OK) != 0)
        return;
    string_vector entries = folder_list(files, folder);
    FOR_EACH (entry, entries)
        *table_place(&files->spellings, spelling_key(key, path_name(entry))) =
            (void *)path_name(entry);
}

// Null if there is no such file. Only the last `levels` components may be spelled otherwise.
static const char *respell(struct files *files, const char *path, int levels) {
    if (file_kind(files, path) != FILE_MISSING)
        return path;
    const char *folder = levels ? respell(files, path_folder(path), levels - 1) : NULL;
    if (!folder)
        return NULL;
    const char *as_given = format("%s/%s", folder, path_name(path)), *key = file_key(files, folder);
    if (file_kind(files, as_given) != FILE_MISSING)
        return as_given;
    learn_spellings(files, folder, key);
    const char *name = table_get(&files->spellings, spelling_key(key, path_name(path)));
    return name && *path_name(path) ? format("%s/%s", folder, name) : NULL;
}

const char *apple_spelling(struct files *files, const char *path) {
    enum { MAX_LEVELS = 12 };
    const char *found = respell(files, path, MAX_LEVELS);
    return found ? found : path;
}
