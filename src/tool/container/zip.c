#include "tool/container/zip.h"

#include "tool/support/text.h"

enum { MAX_LINKS = 40 };

const char *zip_child_path(const struct zip_entry *folder, const char *name) {
    return folder->parent ? format("%s/%s", folder->path, name) : name;
}

static const struct zip_entry *walk(const struct zip *zip, const struct zip_entry *entry,
                                    const char *path, int *links_left) {
    string_vector names = split(path, "/");
    FOR_EACH (name, names) {
        if (same(name, ".."))
            entry = entry->parent;
        else if (!same(name, "."))
            entry = table_get(&zip->entries, zip_child_path(entry, name));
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
