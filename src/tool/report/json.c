#include "tool/report/json.h"

#include "tool/analysis/demangle.h"
#include "tool/report/summaries.h"
#include "tool/support/text.h"

static void *allocate(size_t size) {
    return arena_allocate(size, 1);
}

static void keep(void *memory) {
    (void)memory;
}

void keep_json_in_arena(void) {
    json_set_alloc_funcs(allocate, keep);
}

json_t *text_json(const char *text) {
    return text ? json_string_nocheck(valid_utf8(text)) : json_null();
}

json_t *texts_json(string_vector texts) {
    json_t *array = json_array();
    FOR_EACH (text, texts)
        json_array_append_new(array, text_json(text));
    return array;
}

void set_field(json_t *object, const char *key, json_t *value) {
    json_object_set_new_nocheck(object, key, value);
}

void print_json(const json_t *document) {
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    putchar('\n');
}

json_t *count_json(size_t count) {
    return json_integer((json_int_t)count);
}

json_t *add_named(json_t *array, const char *name) {
    json_t *object = json_object();
    set_field(object, "name", text_json(name));
    const char *shown = with_swift_names(name);
    if (shown != name)
        set_field(object, "display_name", text_json(shown));
    json_array_append_new(array, object);
    return object;
}

void add_location(json_t *object, struct location location) {
    set_field(object, "image", text_json(location.path));
    set_field(object, "owner", text_json(location.owner));
    if (location.source) {
        set_field(object, "file", text_json(location.source));
        set_field(object, "line", count_json(location.line));
    }
}

json_t *document_json(const struct study *study) {
    json_t *document = json_object(), *processes = json_array(), *unread = json_array();
    FOR_EACH (launch, study->launches)
        json_array_append_new(processes, text_json(launch->process->name));
    FOR_EACH (file, study->program->unread) {
        json_t *object = add_named(unread, path_name(file.path));
        set_field(object, "image", text_json(file.path));
        set_field(object, "reason", text_json(file.reason));
    }
    set_field(document, "schema", json_integer(JSON_SCHEMA));
    set_field(document, "architecture", text_json(study->program->architecture));
    set_field(document, "predicted", json_boolean(study->is_predicted));
    set_field(document, "processes", processes);
    set_field(document, "notes", texts_json(input_notes(study)));
    set_field(document, "unread", unread);
    return document;
}
