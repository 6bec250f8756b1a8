// Where a link puts each category of one class. The link step carries this plan out, and the
// reading commands predict with it.
#pragma once

#include "tool/support/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum merge_rule {
    RULE_SAFE, // Quince's, which changes no result.
    RULE_LD64,
    RULE_LD64_AMONG_CATEGORIES, // With merging switched off, but relative method lists on.
    RULE_LLD,
};

#define MERGE_STAYS SIZE_MAX
#define MERGE_INTO_CLASS (SIZE_MAX - 1)

struct merge_part {
    bool is_nonlazy;
    bool is_fixed;     // RULE_SAFE: it cannot be rewritten, so is neither merged nor a host.
    bool avoids_class; // RULE_SAFE: it would behave differently as a part of the class.
    size_t host;       // The answer: one of the two above, or the index of an earlier part.
};

struct merge_family {
    bool has_class; // The class is in this image, and can take categories in.
    bool class_is_nonlazy;
    VECTOR(struct merge_part) parts; // The class's categories, in link order.
};

void plan_merges(enum merge_rule rule, struct merge_family *family);
