// What is compared of one build, whether it was read from binaries or from a baseline.
#pragma once

#include "tool/analysis/findings.h"
#include "tool/analysis/inventory.h"
#include "tool/analysis/steps.h"

// A part is a list of things that run, any new one of which fails a diff. It has an id here, a row
// in snapshot.c, and a row of words and JSON in report/parts.c.
enum part_id { PART_LOADS, PART_INITIALIZERS, PART_SWIZZLES, PART_COUNT };

// What all that is compared has in common.
struct entry {
    const char *name;
    struct location image;
    const char *process;
    const void *item; // The thing itself: for a +load or an initializer, a struct step_facts.
};
typedef VECTOR(struct entry) entry_vector;

// How far apart two entries may stand and yet be the same thing. The nearest are paired first, so
// that the image with the new copy of a name is the one to be blamed.
enum reach { SAME_IMAGE_AND_OWNER, SAME_IMAGE, SAME_OWNER, ANYWHERE };

// One way to pair the old entries with the new. A key function gives null to sit a round out.
typedef const char *key_function(const struct entry *entry);
struct round {
    key_function *old_key, *new_key;
    enum reach reach;
};
key_function by_name;

struct part {
    const char *name;  // Its key in JSON.
    enum rule_id rule; // That a new entry breaks.
    entry_vector (*list)(struct study *study);
    const struct round *rounds; // Ends with an empty one.
    bool is_ordered;
};
extern const struct part parts[PART_COUNT];

struct entry step_entry(const struct step_facts *step);

// What a snapshot can speak for. Nothing else is compared with it.
struct coverage {
    unsigned edition;
    bool parts[PART_COUNT];
    bool categories, findings, costs;
    bool rules[RULE_COUNT];
};

struct snapshot {
    const struct study *study; // Null for a baseline.
    const char *main_process;  // It matches the other build's, whatever the two are called.
    const char *architecture;
    bool mixes_prediction; // It has both linked libraries and a predicted link.
    struct coverage covers;
    entry_vector parts[PART_COUNT];
    category_entries categories, folded;
    finding_vector findings;
    cost_vector costs;
};

struct snapshot take_snapshot(struct study *study);
struct snapshot snapshot_of_findings(struct study *study); // It covers nothing else.
