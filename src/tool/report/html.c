// The page's source is in page/. Names reach it only as JSON data, which its script shows as text.
#include "tool/report/html.h"

#include "tool/report/names.h"
#include "tool/report/rule_text.h"
#include "tool/support/text.h"

extern const char report_page[]; // Made by CMake.
static const char data_mark[] = "QUINCE_DATA";

// The methods that one class or category wrote, and where they stand.
struct tier {
    const char *origin;
    string_vector methods;
};

static json_t *tier_of(const struct launch *launch, const struct class_node *node,
                       struct layer layer, const struct tier *tier) {
    bool is_merged = !same(tier->origin, layer.host);
    const struct fold *fold = is_merged ? find_fold(launch, node->name, tier->origin) : NULL;
    json_t *object = json_pack("{so so so}", "category", text_json(tier->origin), "image",
                               text_json((fold ? fold->file : layer.file)->name), "methods",
                               texts_json(tier->methods));
    if (is_merged)
        set_field(object, "into", text_json(source_label(node->name, layer.host)));
    return object;
}

// A merged list is shown as the categories that it was made of, where the file tells them.
static void add_tiers(json_t *array, const struct launch *launch, const struct class_node *node,
                      struct layer layer, struct table *scratch) {
    VECTOR(struct tier *) tiers = {0};
    struct tier own = {.origin = layer.host};
    table_reset(scratch, 1);
    *table_place(scratch, layer.host) = &own;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        FOR_EACH (method, layer.members->methods[side]) {
            void **place = table_place(scratch, method.origin ? method.origin : layer.host);
            if (!*place) {
                *place = NEW(struct tier);
                ((struct tier *)*place)->origin = method.origin;
                APPEND(tiers, *place);
            }
            APPEND(((struct tier *)*place)->methods, signed_selector(side, method.name));
        }
    }
    FOR_EACH (tier, tiers)
        json_array_append_new(array, tier_of(launch, node, layer, tier));
    json_array_append_new(array, tier_of(launch, node, layer, &own));
}

static void add_stacks(json_t *array, const struct launch *launch) {
    struct table scratch = {0}, realized = {0};
    FOR_EACH (turn, launch->turns)
        for (const struct class_node *node = turn.node; node; node = node->superclass)
            *table_place_number(&realized, (uintptr_t)node) = &realized;
    FOR_EACH (node, launch->nodes) {
        if (!node->categories.count && (!node->def || node->module->is_system))
            continue;
        json_t *tiers = json_array();
        for (size_t index = 0; index < layer_count(node); index++)
            add_tiers(tiers, launch, node, layer_at(node, index), &scratch);
        json_array_append_new(
            array, json_pack("{so so so so sb so}", "name", text_json(node->name), "superclass",
                             text_json(node->superclass ? node->superclass->name : NULL), "image",
                             text_json(node->def ? node->def->file->name : NULL), "process",
                             text_json(launch->process->name), "realized",
                             table_get_number(&realized, (uintptr_t)node) != NULL, "tiers", tiers));
    }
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

void print_page(struct study *study, const struct snapshot *snapshot, const struct changes *changes,
                json_t *trace) {
    json_t *data = document_json(study), *stacks = json_array(), *summaries = json_object();
    FOR_EACH (launch, study->launches)
        add_stacks(stacks, launch);
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        set_field(summaries, rules[id].name, text_json(rule_text(&rules[id])->summary));
    add_snapshot_json(data, snapshot);
    set_field(data, "title",
              text_json(study->is_predicted ? "Predicted link" : snapshot->main_process));
    set_field(data, "version", text_json(QUINCE_VERSION));
    set_field(data, "images", images_json(study));
    set_field(data, "classes", stacks);
    set_field(data, "rules", summaries);
    if (trace)
        set_field(data, "trace", trace);
    if (changes) {
        set_field(data, "changes", json_object());
        add_changes_json(json_object_get(data, "changes"), changes);
    }

    const char *mark = strstr(report_page, data_mark);
    fwrite(report_page, 1, mark - report_page, stdout);
    json_dump_callback(data, put_script_data, NULL, JSON_COMPACT | JSON_ENSURE_ASCII);
    fputs(mark + strlen(data_mark), stdout);
}
