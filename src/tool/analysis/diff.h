// What changed between two builds.
#pragma once

#include "tool/analysis/pairing.h"
#include "tool/analysis/policy.h"

struct part_changes {
    entry_vector added, removed;
    reordering_vector reordered;
};

// A +load that went between a category and its class because the link merged differently.
struct move {
    struct step_facts from, to;
};

// An image whose counts differ. One side is null if the image came or went.
struct cost_change {
    struct location image;
    const struct image_cost *old, *new;
};

struct changes {
    const struct study *study; // Of the new build.
    struct coverage compared;  // What both sides cover.
    size_t set_aside;          // What the new build has that the old side could not have shown.
    const char *old_architecture;

    struct part_changes parts[PART_COUNT];
    VECTOR(struct move) moved_loads;
    category_entries added_categories, removed_categories;
    finding_vector removed_findings;
    VECTOR(struct cost_change) costs;

    // Of all that can fail a gate: the added entries of each part, and the findings that are new or
    // have changed.
    struct review review;
};

struct changes compare_builds(const struct snapshot *old, const struct snapshot *new,
                              const struct policy *policy);

// The open findings of `changes->review`, without those that stand for added entries.
finding_vector added_findings(const struct changes *changes);
