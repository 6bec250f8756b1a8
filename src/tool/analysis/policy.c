#include "tool/analysis/policy.h"

#include "tool/analysis/demangle.h"
#include "tool/analysis/pairing.h"
#include "tool/support/text.h"

struct finding finding_for_entry(enum part_id part, struct entry entry) {
    const char *name =
        part == PART_LOADS ? written_name(*(const struct step_facts *)entry.item) : entry.name;
    return (struct finding){.rule = &rules[parts[part].rule],
                            .name = name,
                            .process = entry.process,
                            .image = entry.image,
                            .is_settled = true};
}

// A name is accepted as text shows it or as JSON does.
static const char *key_of(const struct rule *rule, const char *name) {
    return comparable(format("%s %s", rule->name, printable(with_swift_names(name))));
}

// One acceptance must not cover every initializer without a name, so that takes its owner too.
static const char *finding_key(struct finding finding) {
    if (same(finding.name, UNNAMED))
        return key_of(finding.rule, format("%s in %s", finding.name, finding.image.owner));
    return key_of(finding.rule, finding.name);
}

// `check` does not list what runs, so it cannot call an accepted +load stale.
static acceptance_vector find_stale(const struct policy *policy, const struct snapshot *build) {
    struct table present = {0};
    bool is_covered[RULE_COUNT];
    memcpy(is_covered, build->covers.rules, sizeof is_covered);
    FOR_EACH (finding, build->findings)
        *table_place(&present, finding_key(finding)) = &present;
    for (enum part_id id = 0; id < PART_COUNT; id++) {
        is_covered[parts[id].rule] = build->covers.parts[id];
        FOR_EACH (entry, build->parts[id])
            *table_place(&present, finding_key(finding_for_entry(id, entry))) = &present;
    }
    acceptance_vector stale = {0};
    FOR_EACH (acceptance, policy->acceptances)
        if (is_covered[acceptance.rule - rules] &&
            !table_get(&present, key_of(acceptance.rule, acceptance.name)))
            APPEND(stale, acceptance);
    return stale;
}

struct review review_findings(const struct policy *policy, const struct snapshot *build,
                              finding_vector findings) {
    struct review review = {.policy = policy};
    struct table reasons = {0};
    FOR_EACH (acceptance, policy->acceptances)
        *table_place(&reasons, key_of(acceptance.rule, acceptance.name)) =
            (void *)acceptance.reason;
    FOR_EACH (finding, findings) {
        finding.accepted_because = reasons.count ? table_get(&reasons, finding_key(finding)) : NULL;
        if (policy->ignored[finding.rule - rules])
            review.ignored_counts[finding.rule - rules]++;
        else if (finding.accepted_because)
            APPEND(review.accepted, finding);
        else
            APPEND(review.open, finding);
    }
    if (reasons.count)
        review.stale = find_stale(policy, build);
    return review;
}

bool review_fails(const struct review *review) {
    FOR_EACH (finding, review->open)
        if (finding.rule->is_of_diff || finding.rule->severity >= review->policy->fail_on)
            return true;
    return false;
}
