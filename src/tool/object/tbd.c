// JSON is YAML too, so one parser reads every version. A scalar's meaning is given by the two keys
// above it, whatever lists lie between.
#include "tool/object/tbd.h"

#include "tool/support/message.h"
#include "tool/support/text.h"

#include <strings.h>
#include <yaml.h>

enum { MAX_DEPTH = 32 }; // docs/inputs.md states it.

struct stub_reader {
    const char *path;
    yaml_parser_t parser;
    yaml_event_t event;
    text_stub_vector stubs;
    bool has_underscores; // Versions 1 and 2 put one before each class's name.
};

bool is_named_as_stub(const char *path) {
    return strcasecmp(path_extension(path), ".tbd") == 0;
}

static void end_reading(void *context) {
    struct stub_reader *reader = context;
    yaml_event_delete(&reader->event);
    yaml_parser_delete(&reader->parser);
}

static yaml_event_type_t next_event(struct stub_reader *reader) {
    yaml_event_delete(&reader->event);
    if (!yaml_parser_parse(&reader->parser, &reader->event))
        fail("%s: not a .tbd stub (line %zu: %s)", reader->path,
             reader->parser.problem_mark.line + 1,
             reader->parser.problem ? reader->parser.problem : "out of memory");
    return reader->event.type;
}

static const char *scalar(const struct stub_reader *reader) {
    return (const char *)reader->event.data.scalar.value;
}

static void take_scalar(struct stub_reader *reader, const char *outer, const char *key) {
    if (!reader->stubs.count || is_one_of(outer, "undefineds undefined_symbols"))
        return;
    struct text_stub *stub = &reader->stubs.items[reader->stubs.count - 1];
    const char *text = scalar(reader), *class_name = after(text, "_OBJC_CLASS_$_");
    if (class_name)
        APPEND(stub->classes, format("%s", class_name));
    else if (same(key, "objc-classes") || same(key, "objc_class"))
        APPEND(stub->classes, format("%s", text + (reader->has_underscores && *text == '_')));
    else if (same(key, "install-name") || (same(outer, "install_names") && same(key, "name")))
        stub->install_name = format("%s", text);
    else if (same(key, "re-exports") ||
             (same(outer, "reexported-libraries") && same(key, "libraries")) ||
             (same(outer, "reexported_libraries") && same(key, "names")))
        APPEND(stub->reexports, format("%s", text));
}

static void read_value(struct stub_reader *reader, const char *outer, const char *key,
                       unsigned depth);

static void read_mapping(struct stub_reader *reader, const char *outer, const char *key,
                         unsigned depth) {
    if (!depth) {
        const char *tag = (const char *)reader->event.data.mapping_start.tag;
        bool is_json = reader->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
        reader->has_underscores = !is_json && (!tag || is_one_of(tag, "!tapi-tbd-v1 !tapi-tbd-v2"));
        if (!is_json)
            APPEND(reader->stubs, (struct text_stub){0});
    } else if (!*outer && is_one_of(key, "main_library libraries")) {
        APPEND(reader->stubs, (struct text_stub){0});
    }
    // Version 5 sorts symbols into text and data, which says nothing of what they are.
    const char *above = is_one_of(key, "text data") ? outer : key;
    while (next_event(reader) == YAML_SCALAR_EVENT) {
        const char *inner = format("%s", scalar(reader));
        next_event(reader);
        read_value(reader, above, inner, depth + 1);
    }
    if (reader->event.type != YAML_MAPPING_END_EVENT)
        fail("%s: not a .tbd stub: a key is no text", reader->path);
}

// Reads the value that the current event starts.
static void read_value(struct stub_reader *reader, const char *outer, const char *key,
                       unsigned depth) {
    if (depth > MAX_DEPTH)
        fail("%s: nested more than %d deep", reader->path, MAX_DEPTH);
    if (reader->event.type == YAML_SCALAR_EVENT)
        take_scalar(reader, outer, key);
    else if (reader->event.type == YAML_MAPPING_START_EVENT)
        read_mapping(reader, outer, key, depth);
    else if (reader->event.type == YAML_SEQUENCE_START_EVENT)
        while (next_event(reader) != YAML_SEQUENCE_END_EVENT)
            read_value(reader, outer, key, depth + 1);
}

text_stub_vector read_text_stubs(const char *path, struct bytes file) {
    if (!file.size)
        fail("%s: the file is empty", path);
    if (!(file.data = (const uint8_t *)decode_text(file.data, &file.size)))
        fail("%s: not valid UTF-16", path);
    struct stub_reader *reader = NEW(struct stub_reader);
    reader->path = path;
    if (!yaml_parser_initialize(&reader->parser))
        fail("out of memory");
    struct resource *resource = arena_adopt(reader, end_reading);
    yaml_parser_set_input_string(&reader->parser, file.data, file.size);
    while (next_event(reader) != YAML_STREAM_END_EVENT)
        read_value(reader, "", "", 0);
    arena_release(resource);

    bool is_whole = reader->stubs.count;
    FOR_EACH (stub, reader->stubs)
        is_whole &= stub.install_name != NULL;
    if (!is_whole)
        fail("%s: not a .tbd stub: it gives no install name", path);
    return reader->stubs;
}
