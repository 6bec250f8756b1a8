// Our own JSON, whose fields docs/tracing.md lists, and Chrome's trace events.
#include "tool/report/json.h"
#include "tool/report/trace_print.h"
#include "tool/support/text.h"

static json_t *microseconds(uint64_t nanoseconds) {
    return json_real((double)nanoseconds / 1e3);
}

// Fifteen digits keep 12.345 from printing as 12.345000000000001.
static void print_document(const json_t *document, size_t flags) {
    json_dumpf(document, stdout, flags | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    putchar('\n');
}

static json_t *event_json(const struct event *event) {
    json_t *object = json_object();
    set_field(object, "name", text_json(event->name));
    if (*event->detail)
        set_field(object, event->kind == TRACE_REPLACE ? "category" : "image",
                  text_json(event->detail));
    set_field(object, "start_microseconds", microseconds(event->start));
    if (is_span(event->kind)) {
        set_field(object, "microseconds", microseconds(event->total));
        set_field(object, "own_microseconds", microseconds(event->own));
        set_field(object, "finished", json_boolean(!event->is_unfinished));
    }
    set_field(object, "thread", json_integer(event->thread));
    set_field(object, "after_main", json_boolean(event->is_after_main));
    return object;
}

// The lists of what a +load or an initializer caused, or with null, of what no +load did.
static void add_effects(json_t *object, event_vector events, const struct event *step) {
    static const char *const fields[TRACE_KIND_COUNT] = {[TRACE_INITIALIZE] = "initializes",
                                                         [TRACE_REALIZE] = "realizations",
                                                         [TRACE_SWIZZLE] = "swizzles"};
    for (size_t kind = 0; kind < TRACE_KIND_COUNT; kind++)
        if (fields[kind])
            set_field(object, fields[kind], json_array());
    FOR_EACH (event, events)
        if (fields[event->kind] && (step ? event->step == step : !is_within_load(event)))
            json_array_append_new(json_object_get(object, fields[event->kind]), event_json(event));
}

static json_t *image_times_json(const struct image_times *image) {
    json_t *object = json_object();
    set_field(object, "image", text_json(image->path));
    set_field(object, "mapping_microseconds", microseconds(image->mapping));
    set_field(object, "categories_microseconds", microseconds(image->categories));
    set_field(object, "loads_microseconds", microseconds(image->loading));
    set_field(object, "load_count", json_integer((json_int_t)image->load_count));
    set_field(object, "initializers_microseconds", microseconds(image->initializing));
    set_field(object, "initializer_count", json_integer((json_int_t)image->initializer_count));
    return object;
}

static json_t *initializers_json(const struct timeline *timeline) {
    json_t *list = json_array();
    FOR_EACH (untimed, timeline->untimed)
        json_array_append_new(list, json_pack("{so so so sn sb}", "name", text_json(untimed->name),
                                              "symbol", text_json(untimed->symbol), "image",
                                              text_json(untimed->image), "microseconds",
                                              "after_main", false));
    event_vector events = events_of_kind(timeline->events, TRACE_CONSTRUCTOR);
    FOR_EACH (event, events) {
        json_t *object = event_json(event);
        set_field(object, "symbol", text_json(event->symbol));
        add_effects(object, event->caused, event);
        json_array_append_new(list, object);
    }
    return list;
}

void print_trace_json(const struct timeline *timeline) {
    json_t *document = json_object(), *images = json_array(), *loads = json_array(),
           *replaced = json_array();
    FOR_EACH (image, timeline->images)
        json_array_append_new(images, image_times_json(image));
    FOR_EACH (event, timeline->events) {
        if (event->kind == TRACE_LOAD) {
            json_t *load = event_json(event);
            add_effects(load, event->caused, event);
            json_array_append_new(loads, load);
        } else if (event->kind == TRACE_REPLACE) {
            json_array_append_new(replaced, event_json(event));
        }
    }
    int signal = timeline->recording.signal;
    set_field(document, "schema", json_integer(JSON_SCHEMA));
    set_field(document, "program", text_json(timeline->program));
    set_field(document, "exit_status", json_integer(timeline->recording.exit_status));
    set_field(document, "signal", signal ? json_integer(signal) : json_null());
    set_field(document, "complete", json_boolean(timeline->is_complete));
    set_field(document, "notes", texts_json(trace_notes(timeline)));
    set_field(document, "loading_microseconds", microseconds(timeline->loading));
    set_field(document, "runtime_start_microseconds", microseconds(timeline->runtime_start));
    set_field(document, "launch_microseconds",
              timeline->launch_end ? microseconds(timeline->launch_end) : json_null());
    set_field(document, "main_microseconds",
              timeline->main_start ? microseconds(timeline->main_start) : json_null());
    set_field(document, "initializers_microseconds", microseconds(timeline->initializing));
    set_field(document, "before_main_microseconds", microseconds(timeline->before_main));
    set_field(document, "executables", texts_json(timeline->executables));
    set_field(document, "images", images);
    set_field(document, "loads", loads);
    set_field(document, "initializers", initializers_json(timeline));
    set_field(document, "replaced", replaced);
    add_effects(document, timeline->events, NULL);
    print_document(document, JSON_INDENT(2));
}

static json_t *chrome_event(const struct event *event, uint32_t process) {
    static const char *const kinds[TRACE_KIND_COUNT] = {[TRACE_ARRIVAL] = "map images",
                                                        [TRACE_MAP] = "map",
                                                        [TRACE_CATEGORIES] = "categories",
                                                        [TRACE_TURN] = "load",
                                                        [TRACE_LOAD] = "+load",
                                                        [TRACE_CONSTRUCTOR] = "initializer",
                                                        [TRACE_INITIALIZE] = "+initialize",
                                                        [TRACE_REALIZE] = "realize",
                                                        [TRACE_SWIZZLE] = "swizzle",
                                                        [TRACE_REPLACE] = "replace"};
    const char *kind = kinds[event->kind], *name = event->name;
    if (*kind != '+') {
        const char *subject = *name ? name : path_name(event->detail);
        name = *subject ? format("%s %s", kind, subject) : kind;
    }
    json_t *arguments = json_object();
    if (*event->detail)
        set_field(arguments, event->kind == TRACE_REPLACE ? "category" : "image",
                  text_json(event->detail));
    if (event->is_unfinished)
        set_field(arguments, "finished", json_false());
    json_t *object =
        json_pack("{so ss ss so sI sI so}", "name", text_json(name), "cat", kind, "ph",
                  is_span(event->kind) ? "X" : "i", "ts", microseconds(event->start), "pid",
                  (json_int_t)process, "tid", (json_int_t)event->thread, "args", arguments);
    if (is_span(event->kind))
        set_field(object, "dur", microseconds(event->total));
    return object;
}

void print_trace_chrome(const struct timeline *timeline) {
    uint32_t process = timeline->recording.header->process;
    json_t *events = json_pack("[{ss ss sI s{so}}]", "name", "process_name", "ph", "M", "pid",
                               (json_int_t)process, "args", "name", text_json(timeline->program));
    if (timeline->events.count) {
        struct event loader = {.kind = TRACE_TURN,
                               .name = "the program, until the runtime starts",
                               .detail = "",
                               .thread = timeline->events.items[0]->thread,
                               .total = timeline->runtime_start};
        json_array_append_new(events, chrome_event(&loader, process));
    }
    FOR_EACH (event, timeline->events)
        json_array_append_new(events, chrome_event(event, process));
    print_document(json_pack("{so s{so}}", "traceEvents", events, "otherData", "notes",
                             texts_json(trace_notes(timeline))),
                   JSON_COMPACT);
}
