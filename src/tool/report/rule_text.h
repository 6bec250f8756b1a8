// What each rule means, and findings gathered by their causes.
#pragma once

#include "tool/analysis/diff.h"

struct rule_text {
    const char *summary;     // A title.
    const char *description; // What is found and why it matters.
    const char *help;        // What to do about it.
};
const struct rule_text *rule_text(const struct rule *rule);

// A finding with no facts of its own speaks in the words of its rule.
const char *reason_text(struct finding finding);
const char *advice_text(struct finding finding);
// "Person(Chat) wins over Person". Null without at least two contenders.
const char *contest_text(struct finding finding);

// In the order of their first members.
struct finding_group {
    const char *cause; // Null for a finding that stands alone.
    enum severity severity;
    finding_vector findings;
};
typedef VECTOR(struct finding_group) finding_groups;
finding_groups group_findings(finding_vector findings);

// A finding counts for the owner of its winner.
struct owner_tally {
    const char *name;
    finding_vector findings;
};
typedef VECTOR(struct owner_tally) owner_tallies;
owner_tallies tally_by_owner(finding_vector findings);

// "2 duplicate-class, 1 method-clash".
const char *tally_by_rule(finding_vector findings);
// The different texts that the findings give.
string_vector distinct_texts(finding_vector findings, const char *(*text_of)(struct finding));
