#include "tool/report/summaries.h"

#include "tool/report/notes.h"
#include "tool/report/parts.h"
#include "tool/report/rule_text.h"
#include "tool/report/swizzle_list.h"
#include "tool/support/text.h"

#include <inttypes.h>

void word_notes(struct study *study) {
    study->notes = study_notes(study);
    if (study->link.linker != LINKER_UNSTATED && !study->is_predicted)
        APPEND(study->notes, format("--linker has no effect on %s, which is already linked.",
                                    study->launches.items[0]->process->name));
}

string_vector input_notes(const struct study *study) {
    string_vector notes = {0}, of_code = code_notes(study);
    FOR_EACH (note, study->notes)
        APPEND(notes, note);
    FOR_EACH (note, of_code)
        APPEND(notes, note);
    return notes;
}

string_vector review_notes(const struct study *study, const struct review *review) {
    string_vector notes = input_notes(study), ignored = {0};
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        if (review->policy->ignored[id])
            APPEND(ignored, format("%s (%zu)", rules[id].name, review->ignored_counts[id]));
    if (ignored.count)
        APPEND(notes, format("Findings of these rules are ignored: %s.", join(ignored, ", ")));
    FOR_EACH (entry, review->stale)
        APPEND(notes,
               format("%s:%zu is stale: the build has no %s %s. Remove the line.",
                      review->policy->accept_path, entry.line, entry.rule->name, entry.name));
    return notes;
}

string_vector covered_parts(const struct coverage *covers, bool are_covered) {
    string_vector names = {0};
    for (enum part_id id = 0; id < PART_COUNT; id++)
        if (covers->parts[id] == are_covered)
            APPEND(names, parts[id].name);
    if (covers->categories == are_covered)
        APPEND(names, "categories");
    if (covers->findings == are_covered)
        APPEND(names, "findings");
    if (covers->costs == are_covered)
        APPEND(names, "images");
    return names;
}

string_vector covered_rules(const struct coverage *covers, bool are_covered) {
    string_vector names = {0};
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        if (!rules[id].is_of_diff && covers->rules[id] == are_covered)
            APPEND(names, rules[id].name);
    return names;
}

string_vector change_notes(const struct changes *changes) {
    const struct study *study = changes->study;
    string_vector notes = review_notes(study, &changes->review);
    const char *architecture = study->program->architecture;
    if (changes->old_architecture && !same(changes->old_architecture, architecture))
        APPEND(notes, format("This compares %s code with the old side's %s code.", architecture,
                             changes->old_architecture));
    string_vector lacking = covered_parts(&changes->compared, false);
    string_vector unchecked = covered_rules(&changes->compared, false);
    if (changes->compared.findings && unchecked.count)
        APPEND(lacking, format("findings of %s", join(unchecked, ", ")));
    if (lacking.count)
        APPEND(notes, format("Not compared, since the baseline does not cover them: %s. 'quince "
                             "baseline' makes one that does.",
                             join(lacking, "; ")));
    if (changes->set_aside)
        APPEND(notes, format("This build has %s that the baseline could not have held. 'quince "
                             "check' and 'quince loads' show all.",
                             count_of(changes->set_aside, "finding or +load",
                                      "findings or +load methods")));
    return notes;
}

const char *count_of_steps(size_t count, enum step_kind kind) {
    return kind == STEP_LOAD ? count_of(count, "+load method", "+load methods")
                             : count_of(count, "initializer", "initializers");
}

static const char *share_text(const struct study *study, struct share share, struct budget budget) {
    string_vector counts = {0}, excesses = {0};
    for (enum step_kind kind = 0; kind < STEP_KIND_COUNT; kind++) {
        if (kind == STEP_LOAD || share.counts[kind] || budget.limits[kind] >= 0)
            APPEND(counts, count_of_steps(share.counts[kind], kind));
    }
    for (enum step_kind kind = 0; kind < STEP_KIND_COUNT; kind++) {
        size_t over = excess(share, budget, kind);
        if (over)
            APPEND(excesses,
                   format(", %s over the budget of %ld",
                          counts.count > 1 ? count_of_steps(over, kind) : format("%zu", over),
                          budget.limits[kind]));
    }
    const char *where = study->launches.count > 1 ? format(" in %s", share.process) : "";
    return format("%s%s%s", join(counts, " and "), where, join(excesses, ""));
}

const char *steps_summary(const struct study *study, step_vector steps, struct budget budget) {
    enum { MOST_PROCESSES = 8 };
    string_vector clauses = {0}, limits = {0};
    share_vector shares = shares_by_process(study, steps);
    size_t unnamed = 0;
    FOR_EACH (share, shares) {
        bool is_over = excess(share, budget, STEP_LOAD) || excess(share, budget, STEP_INITIALIZER);
        if (share_at < MOST_PROCESSES || is_over)
            APPEND(clauses, share_text(study, share, budget));
        else
            unnamed++;
    }
    if (unnamed)
        APPEND(clauses, count_of(unnamed, "more process", "more processes"));
    bool has_initializers =
        steps_of_kind(steps, STEP_INITIALIZER).count || budget.limits[STEP_INITIALIZER] >= 0;
    for (enum step_kind kind = 0; kind < STEP_KIND_COUNT; kind++)
        if (budget.limits[kind] >= 0)
            APPEND(limits, has_initializers ? count_of_steps(budget.limits[kind], kind)
                                            : format("%ld", budget.limits[kind]));
    if (limits.count && !is_over_budget(study, steps, budget))
        APPEND(clauses, format("within the budget of %s", join(limits, " and ")));
    return join(clauses, "; ");
}

static void add_review_counts(string_vector *clauses, const struct review *review) {
    if (review->accepted.count)
        APPEND(*clauses, format("%zu accepted", review->accepted.count));
    if (review->stale.count)
        APPEND(*clauses, count_of(review->stale.count, "stale acceptance", "stale acceptances"));
}

const char *review_summary(const struct review *review) {
    finding_vector open = review->open;
    string_vector clauses = {0};
    APPEND(clauses, open.count ? format("%s: %s", count_of(open.count, "finding", "findings"),
                                        tally_by_rule(open))
                               : "No findings");
    add_review_counts(&clauses, review);
    return join(clauses, "; ");
}

static const char *tally(const char *what, size_t added, size_t removed, size_t others,
                         const char *how) {
    return format("%s: %zu added, %zu removed%s", what, added, removed,
                  others ? format(", %zu %s", others, how) : "");
}

const char *changes_summary(const struct changes *changes) {
    string_vector clauses = {0};
    for (enum part_id id = 0; id < PART_COUNT; id++) {
        struct part_changes part = changes->parts[id];
        bool has_changed = part.added.count || part.removed.count || part.reordered.count;
        if (changes->compared.parts[id] && (has_changed || id == PART_LOADS))
            APPEND(clauses, tally(part_formats[id].plural, part.added.count, part.removed.count,
                                  part.reordered.count, "reordered"));
    }
    if (changes->compared.categories)
        APPEND(clauses, tally("categories", changes->added_categories.count,
                              changes->removed_categories.count, 0, ""));
    finding_vector added = added_findings(changes);
    size_t changed = 0;
    FOR_EACH (finding, added)
        changed += finding.before != NULL;
    if (changes->compared.findings)
        APPEND(clauses, tally("findings", added.count - changed, changes->removed_findings.count,
                              changed, "changed"));
    add_review_counts(&clauses, &changes->review);
    return clauses.count ? join(clauses, "; ") : "No changes";
}

const char *place_text(struct location location) {
    if (location.is_object || same(location.owner, location.name))
        return location.name;
    return format("%s in %s", location.owner, location.name);
}

const char *source_text(struct location location) {
    return location.source && location.line ? format("%s:%u", location.source, location.line)
                                            : location.source;
}

const char *step_text(const struct step_facts *step) {
    if (same(step->name, UNNAMED) && step->address && !step->image.is_object)
        return format("<unnamed at 0x%" PRIx64 ">", step->address);
    return step->name;
}

const char *merged_from(const struct step_facts *step) {
    return !step->category && !same(step->origin, step->class_name) ? step->origin : NULL;
}

const char *reordering_text(struct reordering reordering) {
    return format("now runs %s %s", reordering.is_now_before ? "before" : "after",
                  reordering.other.name);
}

const char *const count_keys[COUNT_ID_COUNT] = {
    [COUNT_FIXUPS] = "fixups",
    [COUNT_CLASSES] = "classes",
    [COUNT_CATEGORIES] = "categories",
    [COUNT_SELECTORS] = "selectors",
    [COUNT_SWIFT_CONFORMANCES] = "swift_conformances",
    [COUNT_INITIALIZERS] = "initializers",
};

const char *count_text(size_t count, enum count_id id) {
    static const char *const words[COUNT_ID_COUNT][2] = {
        [COUNT_FIXUPS] = {"fixup", "fixups"},
        [COUNT_CLASSES] = {"class", "classes"},
        [COUNT_CATEGORIES] = {"category", "categories"},
        [COUNT_SELECTORS] = {"selector", "selectors"},
        [COUNT_SWIFT_CONFORMANCES] = {"Swift conformance", "Swift conformances"},
        [COUNT_INITIALIZERS] = {"initializer", "initializers"},
    };
    return count_of(count, words[id][0], words[id][1]);
}

const char *cost_change_text(struct cost_change change) {
    string_vector counts = {0};
    for (enum count_id id = 0; id < COUNT_ID_COUNT; id++) {
        size_t old = change.old ? change.old->counts[id] : 0,
               new = change.new ? change.new->counts[id] : 0;
        if (old == new)
            continue;
        if (change.old && change.new)
            APPEND(counts, format("%s (%+td)", count_text(new, id), (ptrdiff_t)(new - old)));
        else
            APPEND(counts, count_text(old + new, id));
    }
    return join(counts, ", ");
}
