// What a team has decided about findings: which rules it ignores, which single findings it accepts,
// and what fails its gate.
#pragma once

#include "tool/analysis/snapshot.h"

struct acceptance {
    const struct rule *rule;
    const char *name, *reason;
    size_t line;
};
typedef VECTOR(struct acceptance) acceptance_vector;

struct policy {
    bool ignored[RULE_COUNT];
    enum severity fail_on;
    const char *accept_path;
    acceptance_vector acceptances;
};

struct review {
    const struct policy *policy;
    finding_vector open, accepted;
    size_t ignored_counts[RULE_COUNT];
    acceptance_vector stale; // They match nothing in the build.
};

// `findings` are those to be judged: all of the build's, or the new ones.
struct review review_findings(const struct policy *policy, const struct snapshot *build,
                              finding_vector findings);
bool review_fails(const struct review *review);

// An entry as a finding of the rule that it breaks by being new.
struct finding finding_for_entry(enum part_id part, struct entry entry);
