// What `quince check` finds. A rule has an id here, a row in findings.c that names its function in
// a check_*.c, and a row of words in report/rule_text.c.
#pragma once

#include "tool/analysis/lookup.h"

enum severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR };
const char *severity_name(enum severity severity);

// Findings are listed in this order.
enum rule_id {
    RULE_MISSING_LIBRARY,
    RULE_SWIFT_CATEGORY_LOAD,
    RULE_UNLINKED_CATEGORY,
    RULE_UNLINKED_LOAD,
    RULE_DUPLICATE_CLASS,
    RULE_DUPLICATE_CATEGORY,
    RULE_SYSTEM_OVERRIDE,
    RULE_METHOD_CLASH,
    RULE_SWIZZLE_CLASH,
    RULE_SUPER_LOAD,
    RULE_MISSING_ACCESSOR,
    RULE_MERGE_CHANGES_WINNER,
    RULE_MERGE_CHANGES_LOAD_ORDER,
    RULE_UNREAD_MEMBER,
    RULE_INHERITED_CLASH,
    RULE_NEW_LOAD,
    RULE_NEW_INITIALIZER,
    RULE_NEW_SWIZZLE,
    RULE_COUNT
};

// A baseline records which edition of the checks made it. What only a later edition can find is
// not held against it, so an update of Quince alone never fails a gate.
enum { FIRST_EDITION = 1, SECOND_EDITION, CURRENT_EDITION = SECOND_EDITION };

// One of the things that compete in a finding.
struct contender {
    const char *label;
    struct location image;
    bool is_named; // The label is where it was written, not only where it stands.
};
typedef VECTOR(struct contender) contender_vector;

struct finding {
    const struct rule *rule;
    const char *name; // With the rule, this is what tells one finding from another.
    const char *process;
    struct location image;
    contender_vector contenders; // The winner, then the shadowed. Often none.
    fact_vector reasons;
    struct fact advice;
    struct fact cause; // Findings with equal causes are shown together. FACT_NONE stands alone.
    const char *flag;  // For the linker, where one mends it.
    unsigned edition;  // The first to find it, if that is later than its rule's.
    string_vector swizzlers; // The owners that swizzle the method, in launch order.
    bool is_settled;
    bool is_merged;

    const struct finding *before; // In a diff: the old finding, if it has changed.
    const char *accepted_because;
};
typedef VECTOR(struct finding) finding_vector;

typedef void process_check(struct study *study, const struct launch *launch,
                           finding_vector *findings);
typedef void study_check(struct study *study, finding_vector *findings);

struct rule {
    const char *name;
    enum severity severity;
    unsigned edition;
    // A function may make findings of several rules, and then stands in the row of just one.
    process_check *check_process;
    study_check *check_study;
    bool is_of_diff; // It takes a baseline to break it.
};
extern const struct rule rules[RULE_COUNT];
const struct rule *find_rule(const char *name); // Null if there is none.

// In the order of the rules. What several processes share is listed once.
finding_vector find_all(struct study *study);

// Appends a finding that is settled, and returns it to be filled in before the next is added.
struct finding *add_finding(finding_vector *findings, enum rule_id rule, const char *name,
                            struct location image, struct fact reason, enum fact_kind advice);
contender_vector contenders_of(definition_vector definitions);
// The cause of findings in which the same code, or else the same names, come from these places.
struct fact shared_cause(enum fact_kind kind, contender_vector contenders);

process_check check_libraries, check_swift_loads, check_duplicate_classes,
    check_duplicate_categories, check_system_overrides, check_clashes, check_accessors,
    check_inherited_clashes, check_swizzles, check_super_loads;
study_check check_unlinked, check_embedded, check_merging, check_unread;

// Whether two of a class's categories are one category that was linked twice.
bool are_copies(struct layer a, struct layer b);
