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

static json_t *read_document(const char *path, const char *kind) {
    struct bytes text = read_text(path);
    if (!text.size)
        fail("%s: the %s is empty", path, kind);
    if (text.size > MAX_SAVED_SIZE)
        fail("%s: the %s is larger than %d MiB", path, kind, MAX_SAVED_SIZE >> 20);
    json_error_t error;
    json_t *document =
        json_loadb((const char *)text.data, text.size, JSON_REJECT_DUPLICATES, &error);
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

// One of a document's lists.
struct list {
    const char *path, *key;
    json_t *array; // Null if the document lacks it.
};

static struct list list_of(const char *path, const json_t *document, const char *key) {
    json_t *array = json_object_get(document, key);
    if (array && !json_is_array(array))
        fail("%s: \"%s\" is not a list", path, key);
    return (struct list){path, key, array};
}

static const char *optional(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static const char *required(struct list list, size_t index, const char *key) {
    const char *value = optional(json_array_get(list.array, index), key);
    if (!value)
        fail("%s: entry %zu of \"%s\" lacks \"%s\"", list.path, index + 1, list.key, key);
    return value;
}

static struct location location_in(const json_t *object) {
    const char *path = optional(object, "image");
    return path ? (struct location){path, path_name(path)} : (struct location){"", ""};
}

// The name alone is enough, so that an entry can be added by hand.
static struct load read_load(struct list list, size_t index) {
    const json_t *object = json_array_get(list.array, index);
    struct load load = {.name = required(list, index, "name"),
                        .origin = optional(object, "origin"),
                        .image = location_in(object),
                        .process = optional(object, "process")};
    const char *owner = after(load.name, "+[");
    if (!owner || !ends_with(owner, " load]"))
        fail("%s: '%s' is not the name of a +load method", list.path, load.name);
    owner = arena_copy(owner, strlen(owner) - strlen(" load]"));
    const char *open = ends_with(owner, ")") ? strchr(owner, '(') : NULL;
    load.class_name = open ? arena_copy(owner, open - owner) : owner;
    if (open) {
        load.category = arena_copy(open + 1, strlen(open) - 2);
        load.origin = owner;
    }
    return load;
}

static category_entries read_categories(struct list list) {
    category_entries entries = {0};
    for (size_t index = 0; index < json_array_size(list.array); index++) {
        const json_t *object = json_array_get(list.array, index);
        APPEND(entries, (struct category_entry){
                            .class_name = required(list, index, "class"),
                            .name = required(list, index, "name"),
                            .image = location_in(object),
                            .folded_into = optional(object, "into"),
                            .had_load = json_is_true(json_object_get(object, "load")),
                        });
    }
    return entries;
}

static struct finding read_finding(struct list list, size_t index) {
    const json_t *object = json_array_get(list.array, index);
    struct finding finding = {.rule = find_rule(required(list, index, "rule")),
                              .name = required(list, index, "name"),
                              .process = optional(object, "process"),
                              .image = location_in(object),
                              .reason = optional(object, "reason"),
                              .advice = optional(object, "advice"),
                              .flag = optional(object, "flag"),
                              .is_settled = json_is_true(json_object_get(object, "settled")),
                              .is_merged = json_is_true(json_object_get(object, "merged"))};
    if (!finding.rule)
        fail("%s: the rule '%s' is unknown; the baseline may be from a newer quince", list.path,
             optional(object, "rule"));
    struct list definitions = list_of(list.path, object, "definitions");
    for (size_t at = 0; at < json_array_size(definitions.array); at++) {
        const json_t *definition = json_array_get(definitions.array, at);
        APPEND(finding.contenders,
               (struct contender){required(definitions, at, "name"), location_in(definition),
                                  json_is_true(json_object_get(definition, "traced"))});
    }
    return finding;
}

struct snapshot read_baseline(const char *path) {
    const json_t *document = read_document(path, "baseline");
    struct list loads = list_of(path, document, "loads");
    struct list categories = list_of(path, document, "categories");
    struct list findings = list_of(path, document, "findings");
    struct snapshot snapshot = {
        .main_process =
            json_string_value(json_array_get(json_object_get(document, "processes"), 0)),
        .architecture = optional(document, "architecture"),
        .categories = read_categories(categories),
        .folded = read_categories(list_of(path, document, "folded")),
        .has_loads = loads.array,
        .has_categories = categories.array,
        .has_findings = findings.array,
    };
    if (!loads.array && !categories.array && !findings.array)
        fail("%s: holds no loads, categories or findings; make one with 'quince baseline'", path);
    for (size_t index = 0; index < json_array_size(loads.array); index++)
        APPEND(snapshot.loads, read_load(loads, index));
    for (size_t index = 0; index < json_array_size(findings.array); index++)
        APPEND(snapshot.findings, read_finding(findings, index));
    return snapshot;
}

struct saved_trace read_trace(const char *path) {
    const json_t *document = read_document(path, "trace");
    struct list loads = list_of(path, document, "loads"), notes = list_of(path, document, "notes");
    if (!loads.array)
        fail("%s: holds no loads; make a trace with 'quince trace --format json'", path);
    for (size_t index = 0; index < json_array_size(loads.array); index++) {
        required(loads, index, "name");
        const json_t *time = json_object_get(json_array_get(loads.array, index), "microseconds");
        if (!json_is_number(time) || json_number_value(time) < 0)
            fail("%s: entry %zu of \"loads\" lacks a time in \"microseconds\"", path, index + 1);
    }
    struct saved_trace trace = {.loads = loads.array};
    for (size_t index = 0; index < json_array_size(notes.array); index++) {
        const char *note = json_string_value(json_array_get(notes.array, index));
        if (note)
            APPEND(trace.notes, note);
    }
    return trace;
}
