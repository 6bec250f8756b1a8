// The page's source is in page/. Its data are the JSON of the commands, so that it shows what they
// say. Names reach it only as that data, which its script shows as text.
#include "tool/report/html.h"

#include "tool/analysis/demangle.h"
#include "tool/report/html_data.h"
#include "tool/report/parts.h"
#include "tool/report/rule_text.h"
#include "tool/report/swizzle_list.h"
#include "tool/support/text.h"

extern const char report_page[]; // Made by CMake.
static const char data_mark[] = "QUINCE_DATA";

static json_t *changes_json(const struct changes *changes) {
    json_t *object = json_object(), *rows = json_array();
    add_changes_json(object, changes);
    change_sections sections = list_change_sections(changes);
    FOR_EACH (section, sections) {
        FOR_EACH (row, section.rows) {
            json_t *entry = add_named(rows, row.name);
            set_field(entry, "section", text_json(section.heading));
            set_field(entry, "kind", text_json(change_word(row.kind)));
            set_field(entry, "place", text_json(row.place));
            set_field(entry, "remark", text_json(row.remark));
        }
    }
    set_field(object, "rows", rows);
    return object;
}

static json_t *rule_titles_json(void) {
    json_t *titles = json_object();
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        set_field(titles, rules[id].name, text_json(rule_text(&rules[id])->summary));
    return titles;
}

// JSON spells a Swift class as the runtime does, in sentences too. The page looks each one up here.
static void collect_swift_names(json_t *names, json_t *value) {
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    const char *key, *text = json_string_value(value);
    json_t *member;
    for (size_t length; text && (text = strstr(text, "_Tt")); text += length) {
        const char *name = arena_copy(text, length = strspn(text, letters));
        set_field(names, name, text_json(demangled(name)));
    }
    for (size_t index = 0; index < json_array_size(value); index++)
        collect_swift_names(names, json_array_get(value, index));
    json_object_foreach(value, key, member) {
        collect_swift_names(names, member);
    }
}

json_t *page_data(struct study *study, const struct snapshot *snapshot, const struct policy *policy,
                  const struct changes *changes, const struct saved_trace *trace) {
    step_vector steps = list_steps(study);
    const struct effects *effects = effects_of(study, steps);
    swizzle_vector swizzles = list_swizzles(study);
    struct review review = review_findings(policy, snapshot, snapshot->findings);

    json_t *data = document_json(study), *check = json_object();
    set_field(data, "title",
              text_json(study->is_predicted ? "Predicted link" : snapshot->main_process));
    set_field(data, "version", text_json(QUINCE_VERSION));
    add_steps_json(data, study, steps, (struct budget){{-1, -1}});
    add_effects_json(data, steps, effects);
    add_swizzles_json(data, study, swizzles);
    add_review_json(check, study, &review);
    set_field(data, "check", check);
    set_field(data, "rules", rule_titles_json());
    set_field(data, "images", costs_json(snapshot->costs));
    set_field(data, "classes", class_table_json(study));
    if (changes)
        set_field(data, "changes", changes_json(changes));
    if (trace)
        add_trace_json(data, snapshot, trace);
    json_t *swift_names = json_object();
    collect_swift_names(swift_names, data);
    set_field(data, "swift_names", swift_names);
    return data;
}

// No '<' may stand in a script element. In JSON it occurs only in strings, which can escape it.
static int put_script_data(const char *text, size_t size, void *unused) {
    (void)unused;
    for (const char *bracket; (bracket = memchr(text, '<', size));) {
        fwrite(text, 1, bracket - text, stdout);
        fputs("\\u003c", stdout);
        size -= bracket + 1 - text;
        text = bracket + 1;
    }
    fwrite(text, 1, size, stdout);
    return 0;
}

void print_page(const json_t *data) {
    const char *mark = strstr(report_page, data_mark);
    fwrite(report_page, 1, mark - report_page, stdout);
    json_dump_callback(data, put_script_data, NULL, JSON_COMPACT | JSON_ENSURE_ASCII);
    fputs(mark + strlen(data_mark), stdout);
}
