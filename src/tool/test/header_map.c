#include "tool/test/header_map.h"

#include "tool/support/text.h"

#include <ctype.h>
#include <strings.h>

// The buckets follow this, and the strings follow them.
struct map_header {
    uint32_t magic;
    uint16_t version, reserved;
    uint32_t strings_offset, entry_count, bucket_count, longest_path;
};

enum { MAP_MAGIC = 0x686d6170, MAP_VERSION = 1 };

// Offsets among the strings. The path is `prefix` and then `suffix`. Key 0 marks an empty bucket.
struct bucket {
    uint32_t key, prefix, suffix;
};

struct entry {
    const char *key, *path;
};

static uint32_t hash_ignoring_case(const char *key) {
    uint32_t hash = 0;
    for (; *key; key++)
        hash += (uint32_t)(tolower(*key) * 13);
    return hash;
}

static uint32_t add_string(char *strings, uint32_t *size, const char *text) {
    uint32_t offset = *size;
    *size = (uint32_t)(stpcpy(strings + offset, text) + 1 - strings);
    return offset;
}

struct bytes header_map(string_vector headers) {
    VECTOR(struct entry) entries = {0};
    FOR_EACH (path, headers) {
        APPEND(entries, (struct entry){path_name(path), path});
        string_vector folders = split(path_folder(path), "/");
        FOR_EACH (folder, folders)
            APPEND(entries, (struct entry){format("%s/%s", folder, path_name(path)), path});
    }
    size_t room = 1, bucket_count = 1;
    FOR_EACH (entry, entries)
        room += strlen(entry.key) + strlen(entry.path) + 2;
    while (bucket_count <= 2 * entries.count)
        bucket_count *= 2;
    size_t strings_offset = sizeof(struct map_header) + bucket_count * sizeof(struct bucket);
    struct map_header *map = arena_allocate(1, strings_offset + room);
    *map = (struct map_header){MAP_MAGIC, MAP_VERSION, .strings_offset = (uint32_t)strings_offset,
                               .bucket_count = (uint32_t)bucket_count};
    struct bucket *buckets = (struct bucket *)(map + 1);
    char *strings = (char *)map + strings_offset;
    uint32_t size = 1; // The empty string comes first.
    FOR_EACH (entry, entries) {
        size_t at = hash_ignoring_case(entry.key) % bucket_count;
        while (buckets[at].key && strcasecmp(strings + buckets[at].key, entry.key) != 0)
            at = (at + 1) % bucket_count;
        if (buckets[at].key)
            continue;
        buckets[at].key = add_string(strings, &size, entry.key);
        buckets[at].suffix = add_string(strings, &size, entry.path);
        map->entry_count++;
    }
    return (struct bytes){(uint8_t *)map, strings_offset + size};
}
