// Reads a baseline of any edition into a snapshot.
#include "tool/report/parts.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

static struct location read_location(struct saved_entry saved) {
    const char *path = optional_text(saved, "image"), *owner = optional_text(saved, "owner");
    path = path ? path : "";
    return (struct location){.path = path,
                             .name = path_name(path),
                             .owner = owner ? owner : path_name(path),
                             .is_object = ends_with(path, ")") || ends_with(path, ".o")};
}

entry_vector read_part(saved_entries list, enum part_id id) {
    entry_vector entries = {0};
    FOR_EACH (saved, list) {
        struct entry entry = {required_text(saved, "name"), read_location(saved),
                              optional_text(saved, "process"), NULL};
        part_formats[id].read(saved, &entry);
        APPEND(entries, entry);
    }
    return entries;
}

static category_entries read_categories(saved_entries list) {
    category_entries entries = {0};
    FOR_EACH (saved, list)
        APPEND(entries, (struct category_entry){
                            .class_name = required_text(saved, "class"),
                            .name = required_text(saved, "name"),
                            .image = read_location(saved),
                            .folded_into = optional_text(saved, "into"),
                            .had_load = saved_flag(saved, "load"),
                            .contents = optional_text(saved, "contents"),
                        });
    return entries;
}

static struct fact read_words(struct saved_entry saved, const char *key) {
    const char *text = optional_text(saved, key);
    return FACT(text ? FACT_SAVED_TEXT : FACT_NONE, .subject = text);
}

static struct finding read_finding(struct saved_entry saved) {
    struct finding finding = {.rule = find_rule(required_text(saved, "rule")),
                              .name = required_text(saved, "name"),
                              .process = optional_text(saved, "process"),
                              .image = read_location(saved),
                              .advice = read_words(saved, "advice"),
                              .flag = optional_text(saved, "flag"),
                              .is_settled = saved_flag(saved, "settled"),
                              .is_merged = saved_flag(saved, "merged")};
    if (!finding.rule)
        fail("%s: the rule '%s' is unknown; the baseline may be from a newer quince", saved.path,
             optional_text(saved, "rule"));
    if (optional_text(saved, "reason"))
        APPEND(finding.reasons, read_words(saved, "reason"));
    saved_entries definitions = saved_list(saved.path, saved.object, "definitions");
    FOR_EACH (definition, definitions)
        APPEND(finding.contenders,
               (struct contender){required_text(definition, "name"), read_location(definition),
                                  saved_flag(definition, "traced")});
    return finding;
}

static cost_vector read_costs(saved_entries list) {
    cost_vector costs = {0};
    FOR_EACH (saved, list) {
        struct image_cost cost = {.image = read_location(saved)};
        for (enum count_id id = 0; id < COUNT_ID_COUNT; id++) {
            double count = json_number_value(json_object_get(saved.object, count_keys[id]));
            if (count < 0 || count > UINT32_MAX)
                fail("%s: entry %zu of \"images\" has an impossible count of %s", saved.path,
                     saved_at + 1, count_keys[id]);
            cost.counts[id] = (size_t)count;
        }
        APPEND(costs, cost);
    }
    return costs;
}

// A part is covered if its list is there. The first edition wrote no "covers", and checked every
// rule that it had.
static struct coverage read_coverage(const char *path, const json_t *document) {
    const json_t *stated = json_object_get(document, "covers");
    double edition = stated ? json_number_value(json_object_get(stated, "edition")) : FIRST_EDITION;
    if (edition < FIRST_EDITION || edition > UINT16_MAX)
        fail("%s: \"covers\" lacks an \"edition\"", path);
    struct coverage covers = {.edition = (unsigned)edition,
                              .categories = json_object_get(document, "categories"),
                              .findings = json_object_get(document, "findings"),
                              .costs = stated && json_object_get(document, "images")};
    bool has_any = covers.categories || covers.findings;
    for (enum part_id id = 0; id < PART_COUNT; id++)
        has_any |= covers.parts[id] = json_object_get(document, parts[id].name);
    if (!has_any)
        fail(
            "%s: holds no loads, swizzles, categories or findings; make one with 'quince baseline'",
            path);

    // A list that a bad merge lost must not pass for one that was never there.
    saved_entries promised = saved_list(path, stated, "parts");
    FOR_EACH (part, promised)
        if (json_is_string(part.object) &&
            !json_object_get(document, json_string_value(part.object)))
            fail("%s: says that it covers \"%s\", but lacks that list", path,
                 json_string_value(part.object));

    for (enum rule_id id = 0; id < RULE_COUNT && !stated; id++)
        covers.rules[id] = covers.findings && rules[id].edition == FIRST_EDITION;
    saved_entries checked = saved_list(path, stated, "rules");
    FOR_EACH (name, checked) {
        const struct rule *rule = find_rule(json_string_value(name.object));
        if (rule)
            covers.rules[rule - rules] = true;
    }
    return covers;
}

struct snapshot read_baseline(const char *path) {
    const json_t *document = read_saved_document(path, "baseline");
    struct snapshot snapshot = {
        .main_process =
            json_string_value(json_array_get(json_object_get(document, "processes"), 0)),
        .architecture = json_string_value(json_object_get(document, "architecture")),
        .covers = read_coverage(path, document),
        .categories = read_categories(saved_list(path, document, "categories")),
        .folded = read_categories(saved_list(path, document, "folded")),
    };
    for (enum part_id id = 0; id < PART_COUNT; id++)
        snapshot.parts[id] = read_part(saved_list(path, document, parts[id].name), id);
    if (snapshot.covers.costs)
        snapshot.costs = read_costs(saved_list(path, document, "images"));
    static const char *const finding_lists[] = {"findings", "accepted"};
    for (size_t index = 0; index < COUNT_OF(finding_lists); index++) {
        saved_entries list = saved_list(path, document, finding_lists[index]);
        FOR_EACH (saved, list)
            APPEND(snapshot.findings, read_finding(saved));
    }
    return snapshot;
}
