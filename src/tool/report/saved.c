#include "tool/report/saved.h"

#include "tool/container/files.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

enum { MAX_SAVED_SIZE = 256 << 20 }; // docs/commands.md states it.

static struct bytes read_text(const char *path) {
    struct bytes file =
        is_pipe(path) ? pipe_read(path, MAX_SAVED_SIZE) : file_read(&(struct files){0}, path);
    if (file.size && file.size <= MAX_SAVED_SIZE &&
        !(file.data = (const uint8_t *)decode_text(file.data, &file.size)))
        fail("%s: not valid UTF-16", path);
    return file;
}

bool is_saved_json(const char *path) {
    if (file_kind(&(struct files){0}, path) != FILE_REGULAR)
        return false;
    struct bytes text = read_text(path);
    size_t at = 0;
    while (at < text.size && text.data[at] && strchr(" \t\r\n", text.data[at]))
        at++;
    return ends_with(path, ".json") || (at < text.size && text.data[at] == '{');
}

const char *read_saved_text(const char *path, const char *kind, size_t *size) {
    struct bytes text = read_text(path);
    if (text.size > MAX_SAVED_SIZE)
        fail("%s: the %s is larger than %d MiB", path, kind, MAX_SAVED_SIZE >> 20);
    *size = text.size;
    return text.size ? arena_copy((const char *)text.data, text.size) : "";
}

json_t *read_saved_document(const char *path, const char *kind) {
    size_t size;
    const char *text = read_saved_text(path, kind, &size);
    if (!size)
        fail("%s: the %s is empty", path, kind);
    json_error_t error;
    json_t *document = json_loadb(text, size, JSON_REJECT_DUPLICATES, &error);
    if (!document)
        fail("%s:%d: not valid JSON: %s", path, error.line, error.text);
    double schema = json_number_value(json_object_get(document, "schema"));
    if (schema > JSON_SCHEMA)
        fail("%s: a %s from a newer quince (schema %g; this one reads %d); update quince", path,
             kind, schema, JSON_SCHEMA);
    if (schema != JSON_SCHEMA)
        fail("%s: not a %s that quince wrote: it lacks \"schema\": %d", path, kind, JSON_SCHEMA);
    return document;
}

saved_entries saved_list(const char *path, const json_t *parent, const char *key) {
    const json_t *array = json_object_get(parent, key);
    if (array && !json_is_array(array))
        fail("%s: \"%s\" is not a list", path, key);
    saved_entries entries = {0};
    for (size_t index = 0; index < json_array_size(array); index++)
        APPEND(entries, (struct saved_entry){path, key, index, json_array_get(array, index)});
    return entries;
}

const char *optional_text(struct saved_entry entry, const char *key) {
    return json_string_value(json_object_get(entry.object, key));
}

const char *required_text(struct saved_entry entry, const char *key) {
    const char *value = optional_text(entry, key);
    if (!value)
        fail("%s: entry %zu of \"%s\" lacks \"%s\"", entry.path, entry.index + 1, entry.list, key);
    return value;
}

bool saved_flag(struct saved_entry entry, const char *key) {
    return json_is_true(json_object_get(entry.object, key));
}
