// What `quince check` finds. Each rule has a function in check_*.c.
#pragma once

#include "tool/analysis/lookup.h"

enum severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR };
const char *severity_name(enum severity severity);

enum rule_id {
    RULE_SWIFT_CATEGORY_LOAD,
    RULE_UNLINKED_CATEGORY,
    RULE_UNLINKED_LOAD,
    RULE_DUPLICATE_CLASS,
    RULE_METHOD_CLASH,
    RULE_MISSING_ACCESSOR,
    RULE_MERGE_CHANGES_WINNER,
    RULE_MERGE_CHANGES_LOAD_ORDER,
    RULE_UNREAD_MEMBER,
    RULE_INHERITED_CLASH,
    RULE_COUNT
};

struct rule {
    const char *name;
    enum severity severity;
    const char *summary;
};
extern const struct rule rules[RULE_COUNT];
const struct rule *find_rule(const char *name); // Null if there is none.

// One of the things that compete in a finding.
struct contender {
    const char *label;
    struct location image;
    bool is_named; // The label is where it was written, not only where it stands.
};

struct finding {
    const struct rule *rule;
    const char *name; // With the rule, this is what tells one finding from another.
    const char *process;
    struct location image;
    VECTOR(struct contender) contenders; // The winner, then the shadowed. Often none.
    const char *reason, *advice;
    const char *flag; // For the linker, where one mends it.
    bool is_settled;
    bool is_merged;
};
typedef VECTOR(struct finding) finding_vector;

// In the order of the rules. What several processes share is listed once.
finding_vector find_all(struct study *study);

void add_contenders(struct finding *finding, definition_vector definitions);

void check_clashes(const struct launch *launch, finding_vector *findings);
void check_inherited_clashes(const struct launch *launch, finding_vector *findings);
void check_duplicate_classes(const struct launch *launch, finding_vector *findings);
void check_swift_loads(const struct launch *launch, finding_vector *findings);
void check_accessors(const struct launch *launch, finding_vector *findings);
void check_unlinked(struct study *study, finding_vector *findings);
void check_merging(const struct study *study, finding_vector *findings);
