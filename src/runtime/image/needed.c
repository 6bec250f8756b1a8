// The loader does not say what it took for a name, and dlopen with RTLD_NOLOAD would run the
// library's constructors out of turn. So its rules are replayed over the objects in load order: a
// name means the object that has it as its soname or path, or that an earlier request for the name
// got, or else the file that a search finds, whatever name that file was loaded under.
#include "runtime/image/needed.h"

#include "runtime/support/table.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

struct matcher {
    loaded_vector objects;
    struct table by_name; // From the hash of a name to its object.
};

static const void *hash_of(const char *name) {
    return hash_name(name, strlen(name));
}

// The first object to have a name keeps it.
static void add_name(struct matcher *matcher, const char *name, struct loaded *object) {
    if (name && !table_find(&matcher->by_name, hash_of(name)))
        table_add(&matcher->by_name, hash_of(name), object);
}

static bool is_file(struct loaded *object, const struct stat *file) {
    struct stat status;
    if (!object->has_been_examined && stat(object->path, &status) == 0) {
        object->device = status.st_dev;
        object->inode = status.st_ino;
    }
    object->has_been_examined = true;
    return object->device == file->st_dev && object->inode == file->st_ino;
}

// The object that was loaded from `folder`, of that length, followed by `rest`.
static struct loaded *loaded_from(const struct matcher *matcher, const char *folder, size_t length,
                                  const char *rest) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%.*s%s%s", (int)length, folder, length ? "/" : "", rest) >=
        (int)sizeof path)
        return NULL;
    struct loaded *object = table_get(&matcher->by_name, hash_of(path));
    struct stat file;
    if (object || stat(path, &file) != 0)
        return object;
    for (uint32_t i = 0; i < matcher->objects.count; i++)
        if (is_file(&matcher->objects.items[i], &file))
            return &matcher->objects.items[i];
    return NULL;
}

static struct loaded *find_by_path(const struct matcher *matcher, const struct loaded *user,
                                   const char *path) {
    static const char *const origins[] = {"$ORIGIN/", "${ORIGIN}/"};
    for (size_t i = 0; i < LENGTH_OF(origins); i++) {
        if (strncmp(path, origins[i], strlen(origins[i])) != 0)
            continue;
        char buffer[PATH_MAX];
        const char *own = loaded_path(user, buffer), *slash = strrchr(own, '/');
        return loaded_from(matcher, own, slash ? slash - own : 0, path + strlen(origins[i]));
    }
    return loaded_from(matcher, "", 0, path);
}

// The loader lists its folders for us: run paths, LD_LIBRARY_PATH and the system's.
static struct loaded *find_in_folders(const struct matcher *matcher, const struct loaded *user,
                                      const char *name) {
    Dl_serinfo size;
    if (dlinfo(user->link_map, RTLD_DI_SERINFOSIZE, &size) != 0 || size.dls_cnt == 0)
        return NULL;
    Dl_serinfo *folders = allocate(size.dls_size);
    folders->dls_size = size.dls_size;
    folders->dls_cnt = size.dls_cnt;
    struct loaded *found = NULL;
    if (dlinfo(user->link_map, RTLD_DI_SERINFO, folders) == 0) {
        const Dl_serpath *folder = folders->dls_serpath;
        for (unsigned i = 0; !found && i < folders->dls_cnt; i++, folder++)
            found = loaded_from(matcher, folder->dls_name, strlen(folder->dls_name), name);
    }
    free(folders);
    return found;
}

// That list leaves out glibc-hwcaps and ld.so.cache, and a path may hold $LIB or $PLATFORM. A file
// found in those ways was opened for this very request: it comes after its user and after what
// earlier requests brought, and its path ends in the same word.
static struct loaded *find_among_later(const struct matcher *matcher, struct loaded *latest,
                                       const char *name) {
    const struct loaded *end = matcher->objects.items + matcher->objects.count;
    for (struct loaded *object = latest + 1; object < end; object++)
        if (strcmp(basename(object->path), basename(name)) == 0)
            return object;
    return NULL;
}

static struct loaded *find_needed(struct matcher *matcher, const struct loaded *user,
                                  struct loaded *latest, const char *name) {
    struct loaded *found = table_get(&matcher->by_name, hash_of(name));
    if (found)
        return found;
    found = strchr(name, '/') ? find_by_path(matcher, user, name)
                              : find_in_folders(matcher, user, name);
    if (!found)
        found = find_among_later(matcher, latest, name);
    if (found && !strchr(name, '$')) // That means something else to each user.
        add_name(matcher, name, found);
    return found;
}

void find_dependencies(loaded_vector objects) {
    struct matcher matcher = {.objects = objects};
    table_reserve(&matcher.by_name, 2 * (size_t)objects.count);
    for (uint32_t i = 0; i < objects.count; i++) {
        add_name(&matcher, objects.items[i].path, &objects.items[i]);
        add_name(&matcher, objects.items[i].soname, &objects.items[i]);
    }
    struct loaded *latest = objects.items; // The last that is known to be loaded by now.
    for (struct loaded *user = objects.items; user < objects.items + objects.count; user++) {
        latest = user > latest ? user : latest;
        for (const ElfW(Dyn) *entry = user->dynamic; (entry = dynamic_find(entry, DT_NEEDED));
             entry++) {
            const char *name = user->strings + entry->d_un.d_val;
            struct loaded *found = find_needed(&matcher, user, latest, name);
            if (found)
                VECTOR_PUSH(user->dependencies, found);
            latest = found && found > latest ? found : latest;
        }
    }
    table_clear(&matcher.by_name);
}
