#include "tool/report/sarif.h"

#include "tool/support/text.h"

#include <ctype.h>

static const struct rule new_load = {"new-load", SEVERITY_WARNING,
                                     "A +load method is not in the baseline"};

// SARIF reads "[text](target)" in a message as a link, which a name must not become.
static json_t *message(const char *text) {
    char *safe = NEW_ARRAY(char, 2 * strlen(text) + 1), *end = safe;
    for (; *text; text++) {
        *end++ = *text;
        if (text[0] == ']' && text[1] == '(')
            *end++ = ' ';
    }
    return json_pack("{so}", "text", text_json(safe));
}

static const char *uri_of(const char *path) {
    char *uri = NEW_ARRAY(char, 3 * strlen(path) + sizeof "file://");
    char *end = *path == '/' ? stpcpy(uri, "file://") : uri;
    for (; *path; path++)
        if ((*path > 0 && isalnum(*path)) || strchr("/-._~", *path))
            *end++ = *path;
        else
            end += snprintf(end, sizeof "%00", "%%%02X", (unsigned char)*path);
    return uri;
}

static json_t *result_of(struct finding finding, bool is_new) {
    string_vector shadowed = {0};
    FOR_EACH (contender, finding.contenders)
        if (contender_at)
            APPEND(shadowed, contender.label);
    const char *contest =
        shadowed.count ? format(" %s %s over %s.", finding.contenders.items[0].label,
                                finding.is_settled ? "wins" : "likely wins", join(shadowed, ", "))
                       : "";
    // A binary has no lines, but GitHub requires one.
    json_t *location = json_pack("{s{s{ss} s{si}} s[{so}]}", "physicalLocation", "artifactLocation",
                                 "uri", uri_of(finding.image.path), "region", "startLine", 1,
                                 "logicalLocations", "name", text_json(finding.name));
    const char *identity = format("%s %s", finding.rule->name, finding.name);
    json_t *result = json_pack(
        "{ss ss so s[o] s{so so}}", "ruleId", finding.rule->name, "level",
        severity_name(finding.rule->severity), "message",
        message(format("%s:%s %s %s", finding.name, contest, finding.reason, finding.advice)),
        "locations", location, "partialFingerprints", "quinceFinding/v1", text_json(identity),
        "primaryLocationLineHash", text_json(identity));
    if (is_new)
        set_field(result, "baselineState", text_json("new"));
    return result;
}

static json_t *rule_of(const struct rule *rule) {
    return json_pack("{ss so s{ss}}", "id", rule->name, "shortDescription", message(rule->summary),
                     "defaultConfiguration", "level", severity_name(rule->severity));
}

static json_t *log_of(const struct study *study, json_t *results) {
    json_t *descriptions = json_array(), *notifications = json_array();
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        json_array_append_new(descriptions, rule_of(&rules[id]));
    json_array_append_new(descriptions, rule_of(&new_load));
    FOR_EACH (note, study->notes)
        json_array_append_new(notifications,
                              json_pack("{ss so}", "level", "note", "message", message(note)));
    json_t *run =
        json_pack("{s{s{ss ss so}} s[{sb so}] so}", "tool", "driver", "name", "quince", "version",
                  QUINCE_VERSION, "rules", descriptions, "invocations", "executionSuccessful", true,
                  "toolExecutionNotifications", notifications, "results", results);
    return json_pack("{ss ss s[o]}", "$schema", "https://json.schemastore.org/sarif-2.1.0.json",
                     "version", "2.1.0", "runs", run);
}

json_t *sarif_findings(const struct study *study, finding_vector findings) {
    json_t *results = json_array();
    FOR_EACH (finding, findings)
        json_array_append_new(results, result_of(finding, false));
    return log_of(study, results);
}

json_t *sarif_changes(const struct study *study, const struct changes *changes) {
    json_t *results = json_array();
    FOR_EACH (load, changes->added_loads) {
        struct finding finding = {
            .rule = &new_load,
            .name = load.origin ? method_label(SIDE_CLASS, load.origin, "load") : load.name,
            .image = load.image,
            .reason = "This +load is new, and runs before main at every launch.",
            .advice = "Do the work on first use instead, or accept it into the baseline.",
        };
        json_array_append_new(results, result_of(finding, true));
    }
    FOR_EACH (finding, changes->added_findings)
        json_array_append_new(results, result_of(finding, true));
    return log_of(study, results);
}
