// What changed between two builds.
#pragma once

#include "tool/analysis/findings.h"

// What is compared of one build. A baseline may have only some of the parts.
struct snapshot {
    const char *main_process; // It matches the other build's, whatever the two are called.
    const char *architecture;
    load_vector loads;
    category_entries categories, folded;
    finding_vector findings;
    bool has_loads, has_categories, has_findings;
};

struct snapshot take_snapshot(struct study *study);

// A +load that went between a category and its class because the link merged differently.
struct move {
    struct load from, to;
};

struct changes {
    load_vector added_loads, removed_loads;
    VECTOR(struct move) moved_loads;
    category_entries added_categories, removed_categories;
    finding_vector added_findings, removed_findings;
    bool compares_loads, compares_categories, compares_findings;
};

struct changes compare(const struct snapshot *old, const struct snapshot *new);
