// The JSON of the commands that judge or explain: check, why and diff.
#include "tool/report/parts.h"
#include "tool/report/rule_text.h"
#include "tool/report/sentences.h"
#include "tool/support/text.h"

static void add_contest(json_t *object, contender_vector contenders, bool is_settled) {
    json_t *shadowed = json_array(), *definitions = json_array();
    FOR_EACH (contender, contenders) {
        if (contender_at)
            json_array_append_new(shadowed, text_json(contender.label));
        json_t *definition = add_named(definitions, contender.label);
        add_location(definition, contender.image);
        set_field(definition, "traced", json_boolean(contender.is_named));
    }
    set_field(object, "winner", text_json(contenders.count ? contenders.items[0].label : NULL));
    set_field(object, "shadowed", shadowed);
    set_field(object, "definitions", definitions);
    set_field(object, "settled", json_boolean(is_settled));
}

static void add_finding_json(json_t *array, struct finding finding) {
    json_t *object = add_named(array, finding.name);
    add_location(object, finding.image);
    set_field(object, "rule", text_json(finding.rule->name));
    set_field(object, "severity", text_json(severity_name(finding.rule->severity)));
    set_field(object, "process", text_json(finding.process));
    add_contest(object, finding.contenders, finding.is_settled);
    set_field(object, "merged", json_boolean(finding.is_merged));
    set_field(object, "reason", text_json(reason_text(finding)));
    set_field(object, "advice", text_json(advice_text(finding)));
    set_field(object, "flag", text_json(finding.flag));
    set_field(object, "cause", text_json(sentence(finding.cause)));
    if (finding.accepted_because)
        set_field(object, "accepted_because", text_json(finding.accepted_because));
    if (finding.before) {
        json_t *was = json_object();
        add_contest(was, finding.before->contenders, finding.before->is_settled);
        set_field(object, "was", was);
    }
}

static json_t *findings_json(finding_vector findings) {
    json_t *array = json_array();
    FOR_EACH (finding, findings)
        add_finding_json(array, finding);
    return array;
}

json_t *answers_json(answer_vector answers) {
    json_t *array = json_array();
    FOR_EACH (answer, answers) {
        json_t *object = json_object(), *statements = json_array();
        set_field(object, "process", text_json(answer.process));
        set_field(object, "verdict", text_json(answer.verdict));
        set_field(object, "headline", text_json(sentence(answer.headline)));
        if (answer.definitions.count)
            add_contest(object, contenders_of(answer.definitions), !answer.is_unsettled);
        FOR_EACH (statement, answer.statements)
            json_array_append_new(statements,
                                  json_pack("{so sb}", "text", text_json(sentence(statement)),
                                            "certain", !statement.is_inferred));
        set_field(object, "statements", statements);
        set_field(object, "advice", text_json(sentence(answer.advice)));
        json_array_append_new(array, object);
    }
    return array;
}

json_t *coverage_json(const struct coverage *covers) {
    return json_pack("{si so so}", "edition", (int)covers->edition, "parts",
                     texts_json(covered_parts(covers, true)), "rules",
                     texts_json(covered_rules(covers, true)));
}

static void add_policy(json_t *document, const struct review *review) {
    json_t *ignored = json_array(), *stale = json_array();
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        if (review->policy->ignored[id])
            json_array_append_new(ignored, json_pack("{ss so}", "rule", rules[id].name, "count",
                                                     count_json(review->ignored_counts[id])));
    FOR_EACH (entry, review->stale) {
        json_t *object = add_named(stale, entry.name);
        set_field(object, "rule", text_json(entry.rule->name));
        set_field(object, "accepted_because", text_json(entry.reason));
        set_field(object, "line", count_json(entry.line));
    }
    set_field(document, "accepted", findings_json(review->accepted));
    set_field(document, "stale", stale);
    set_field(document, "ignored", ignored);
    set_field(document, "fails", json_boolean(review_fails(review)));
}

static json_t *finding_owners_json(finding_vector findings) {
    json_t *array = json_array();
    owner_tallies owners = tally_by_owner(findings);
    FOR_EACH (owner, owners)
        set_field(add_named(array, owner.name), "findings", count_json(owner.findings.count));
    return array;
}

void add_review_json(json_t *document, const struct study *study, const struct review *review) {
    set_field(document, "notes", texts_json(review_notes(study, review)));
    set_field(document, "findings", findings_json(review->open));
    set_field(document, "owners", finding_owners_json(review->open));
    add_policy(document, review);
    set_field(document, "summary", text_json(review_summary(review)));
}

static json_t *moves_json(const struct changes *changes) {
    entry_vector entries = {0};
    FOR_EACH_ITEM (move, changes->moved_loads)
        APPEND(entries, step_entry(&move->to));
    json_t *array = entries_json(PART_LOADS, entries);
    FOR_EACH (move, changes->moved_loads)
        set_field(json_array_get(array, move_at), "was", text_json(move.from.name));
    return array;
}

static json_t *reorderings_json(enum part_id part, reordering_vector reordered) {
    entry_vector entries = {0};
    FOR_EACH (change, reordered)
        APPEND(entries, change.entry);
    json_t *array = entries_json(part, entries);
    FOR_EACH (change, reordered)
        set_field(json_array_get(array, change_at),
                  change.is_now_before ? "now_before" : "now_after", text_json(change.other.name));
    return array;
}

static json_t *counts_json(const struct image_cost *cost) {
    json_t *counts = cost ? json_object() : json_null();
    for (enum count_id id = 0; cost && id < COUNT_ID_COUNT; id++)
        set_field(counts, count_keys[id], count_json(cost->counts[id]));
    return counts;
}

static json_t *cost_changes_json(const struct changes *changes) {
    json_t *array = json_array();
    FOR_EACH (change, changes->costs) {
        json_t *object = add_named(array, change.image.name);
        set_field(object, "image", text_json(change.image.path));
        set_field(object, "old", counts_json(change.old));
        set_field(object, "new", counts_json(change.new));
    }
    return array;
}

void add_changes_json(json_t *document, const struct changes *changes) {
    json_t *added = json_object(), *removed = json_object(), *reordered = json_object();
    for (enum part_id id = 0; id < PART_COUNT; id++) {
        set_field(added, parts[id].name, entries_json(id, changes->parts[id].added));
        set_field(removed, parts[id].name, entries_json(id, changes->parts[id].removed));
        if (parts[id].is_ordered)
            set_field(reordered, parts[id].name,
                      reorderings_json(id, changes->parts[id].reordered));
    }
    set_field(added, "categories", categories_json(changes->added_categories, false));
    set_field(removed, "categories", categories_json(changes->removed_categories, false));
    set_field(added, "findings", findings_json(added_findings(changes)));
    set_field(removed, "findings", findings_json(changes->removed_findings));

    set_field(document, "notes", texts_json(change_notes(changes)));
    set_field(document, "compared", texts_json(covered_parts(&changes->compared, true)));
    set_field(document, "not_compared", texts_json(covered_parts(&changes->compared, false)));
    set_field(document, "rules_not_compared", texts_json(covered_rules(&changes->compared, false)));
    set_field(document, "set_aside", count_json(changes->set_aside));
    set_field(document, "added", added);
    set_field(document, "removed", removed);
    set_field(document, "moved", moves_json(changes));
    set_field(document, "reordered", reordered);
    set_field(document, "images", cost_changes_json(changes));
    add_policy(document, &changes->review);
    set_field(document, "summary", text_json(changes_summary(changes)));
}

void add_snapshot_json(json_t *document, const struct snapshot *snapshot) {
    set_field(document, "covers", coverage_json(&snapshot->covers));
    for (enum part_id id = 0; id < PART_COUNT; id++)
        set_field(document, parts[id].name, entries_json(id, snapshot->parts[id]));
    set_field(document, "categories", categories_json(snapshot->categories, false));
    set_field(document, "folded", categories_json(snapshot->folded, false));
    set_field(document, "findings", findings_json(snapshot->findings));
    set_field(document, "images", costs_json(snapshot->costs));
}
