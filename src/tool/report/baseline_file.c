// A baseline lives in version control. So it says nothing that depends on where the build was made,
// each entry is one line, and lists whose order means nothing are sorted.
#include "tool/report/json.h"

#include "tool/support/text.h"

#include <stdlib.h>

enum { LINE_FORMAT = JSON_ENSURE_ASCII | JSON_ENCODE_ANY };

static void cut_to_name(json_t *text) {
    if (json_is_string(text))
        json_string_set_nocheck(text, format("%s", path_name(json_string_value(text))));
}

// Source lines go too, since any edit above a method would move them.
static void remove_paths(json_t *list) {
    for (size_t index = 0; index < json_array_size(list); index++) {
        json_t *entry = json_array_get(list, index);
        cut_to_name(json_object_get(entry, "image"));
        cut_to_name(json_object_get(entry, "process"));
        json_object_del(entry, "file");
        json_object_del(entry, "line");
        json_object_del(entry, "cause");
        remove_paths(json_object_get(entry, "definitions"));
    }
}

static finding_vector without_paths_in_advice(finding_vector findings) {
    finding_vector copies = {0};
    FOR_EACH (finding, findings) {
        if (finding.advice.file)
            finding.advice.file = path_name(finding.advice.file);
        FOR_EACH_ITEM (reason, finding.reasons)
            if (reason->kind == FACT_LIBRARY_MISSING || reason->kind == FACT_LIBRARY_OUTSIDE_APP)
                reason->subject = path_name(reason->subject);
        APPEND(copies, finding);
    }
    return copies;
}

static json_t *notes_without_paths(const json_t *notes) {
    json_t *kept = json_array();
    for (size_t index = 0; index < json_array_size(notes); index++)
        if (!strchr(json_string_value(json_array_get(notes, index)), '/'))
            json_array_append(kept, json_array_get(notes, index));
    return kept;
}

static void print_list(const char *key, const json_t *list) {
    string_vector lines = {0};
    for (size_t index = 0; index < json_array_size(list); index++)
        APPEND(lines, json_dumps(json_array_get(list, index), LINE_FORMAT));
    if (is_one_of(key, "categories folded findings images unread"))
        sort_strings(lines);
    printf(lines.count ? "[\n    %s\n  ]" : "[%s]", join(lines, ",\n    "));
}

void print_baseline(const struct study *study, const struct snapshot *snapshot) {
    struct snapshot portable = *snapshot;
    portable.findings = without_paths_in_advice(snapshot->findings);
    json_t *document = document_json(study), *processes = json_object_get(document, "processes");
    add_snapshot_json(document, &portable);
    set_field(document, "notes", notes_without_paths(json_object_get(document, "notes")));
    for (size_t index = 0; index < json_array_size(processes); index++)
        cut_to_name(json_array_get(processes, index));

    const char *separator = "{\n";
    for (void *field = json_object_iter(document); field;
         field = json_object_iter_next(document, field)) {
        const char *key = json_object_iter_key(field);
        json_t *value = json_object_iter_value(field);
        printf("%s  \"%s\": ", separator, key);
        separator = ",\n";
        remove_paths(value);
        if (json_is_array(value))
            print_list(key, value);
        else
            json_dumpf(value, stdout, LINE_FORMAT);
    }
    puts("\n}");
}
