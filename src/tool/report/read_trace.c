// Reads the JSON of `quince trace`, from any release.
#include "tool/report/saved.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

static void read_steps(struct saved_trace *trace, enum part_id id) {
    saved_entries list = saved_list(trace->path, trace->document, parts[id].name);
    trace->steps[id] = read_part(list, id);
    const json_t *launch_end = json_object_get(trace->document, "launch_microseconds");
    FOR_EACH (saved, list) {
        json_t *step = (json_t *)saved.object;
        const json_t *time = json_object_get(step, "microseconds");
        bool is_untimed = id == PART_INITIALIZERS && json_is_null(time);
        if (!is_untimed && (!json_is_number(time) || json_number_value(time) < 0))
            fail("%s: entry %zu of \"%s\" lacks a time in \"microseconds\"", trace->path,
                 saved_at + 1, saved.list);
        double start = json_number_value(json_object_get(step, "start_microseconds"));
        if (!json_object_get(step, "after_main"))
            set_field(
                step, "after_main",
                json_boolean(json_is_number(launch_end) && start > json_number_value(launch_end)));
    }
}

static void add_program(struct saved_trace *trace, const json_t *path) {
    if (!json_is_string(path))
        return;
    trace->program = path_name(json_string_value(path));
    APPEND(trace->images, trace->program);
}

struct saved_trace read_trace(const char *path) {
    json_t *document = read_saved_document(path, "trace");
    struct saved_trace trace = {.path = path, .document = document};
    if (!json_object_get(document, "loads"))
        fail("%s: holds no loads; make a trace with 'quince trace --format json'", path);
    read_steps(&trace, PART_LOADS);
    if (json_object_get(document, "processes"))
        fail("%s: has no times in \"microseconds\"; make a trace with 'quince trace --format json'",
             path);
    read_steps(&trace, PART_INITIALIZERS);

    saved_entries images = saved_list(path, document, "images"),
                  executables = saved_list(path, document, "executables");
    FOR_EACH (image, images)
        APPEND(trace.images, path_name(required_text(image, "image")));
    add_program(&trace, json_object_get(document, "program"));
    FOR_EACH (executable, executables)
        add_program(&trace, executable.object);
    trace.reached_main = json_is_number(
        json_object_get(document, executables.count ? "main_microseconds" : "launch_microseconds"));
    return trace;
}
