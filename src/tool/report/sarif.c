#include "tool/report/sarif.h"

#include "tool/analysis/demangle.h"
#include "tool/report/rule_text.h"
#include "tool/report/summaries.h"
#include "tool/support/text.h"

#include <ctype.h>

// SARIF reads "[text](target)" in a message as a link, which a name must not become.
static json_t *message(const char *text) {
    text = with_swift_names(text);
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

// GitHub requires a whole region, so a binary, which has no lines, gets its first.
static json_t *location_json(struct finding finding) {
    struct location image = finding.image;
    int line = image.source && image.line ? (int)image.line : 1;
    return json_pack("{s{s{ss} s{si si si si}} s[{so}]}", "physicalLocation", "artifactLocation",
                     "uri", uri_of(image.source ? image.source : image.path), "region", "startLine",
                     line, "startColumn", 1, "endLine", line, "endColumn", 2, "logicalLocations",
                     "name", text_json(with_swift_names(finding.name)));
}

// Code scanning shows results with one fingerprint as one alert, so a repeat gets a number.
static const char *fingerprint_of(struct finding finding, struct table *counts) {
    const char *identity = format("%s %s", finding.rule->name, finding.name);
    void **place = table_place(counts, identity);
    size_t count = (size_t)*place + 1;
    *place = (void *)count;
    return count > 1 ? format("%s #%zu", identity, count) : identity;
}

static json_t *result_of(struct finding finding, const char *identity) {
    const char *contest = contest_text(finding);
    const char *text =
        format("%s:%s %s %s Its owner is %s.", finding.name, contest ? format(" %s.", contest) : "",
               reason_text(finding), advice_text(finding), finding.image.owner);
    return json_pack("{ss si ss so s[o] s{so so} s{so}}", "ruleId", finding.rule->name, "ruleIndex",
                     (int)(finding.rule - rules), "level", severity_name(finding.rule->severity),
                     "message", message(text), "locations", location_json(finding),
                     "partialFingerprints", "quinceFinding/v1", text_json(identity),
                     "primaryLocationLineHash", text_json(identity), "properties", "owner",
                     text_json(finding.image.owner));
}

static json_t *rule_of(const struct rule *rule) {
    const struct rule_text *text = rule_text(rule);
    return json_pack("{ss ss so so so s{ss}}", "id", rule->name, "name", rule->name,
                     "shortDescription", message(text->summary), "fullDescription",
                     message(text->description), "help", message(text->help),
                     "defaultConfiguration", "level", severity_name(rule->severity));
}

static json_t *log_of(string_vector notes, finding_vector findings, bool are_new) {
    json_t *descriptions = json_array(), *notifications = json_array(), *results = json_array();
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        json_array_append_new(descriptions, rule_of(&rules[id]));
    FOR_EACH (note, notes)
        json_array_append_new(notifications,
                              json_pack("{ss so}", "level", "note", "message", message(note)));
    struct table counts = {0};
    FOR_EACH (finding, findings) {
        json_t *result = result_of(finding, fingerprint_of(finding, &counts));
        if (are_new)
            set_field(result, "baselineState", text_json("new"));
        json_array_append_new(results, result);
    }
    json_t *run = json_pack("{s{s{ss ss ss so}} s[{sb so}] so}", "tool", "driver", "name", "quince",
                            "version", QUINCE_VERSION, "semanticVersion", QUINCE_VERSION, "rules",
                            descriptions, "invocations", "executionSuccessful", true,
                            "toolExecutionNotifications", notifications, "results", results);
    return json_pack("{ss ss s[o]}", "$schema", "https://json.schemastore.org/sarif-2.1.0.json",
                     "version", "2.1.0", "runs", run);
}

json_t *sarif_findings(const struct study *study, const struct review *review) {
    return log_of(review_notes(study, review), review->open, false);
}

json_t *sarif_changes(const struct changes *changes) {
    return log_of(change_notes(changes), changes->review.open, true);
}
