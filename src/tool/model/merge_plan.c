#include "tool/model/merge_plan.h"

#include "abi/ld64.h"

static bool is_plain(const struct merge_part *part) {
    return !part->is_nonlazy && !part->is_fixed;
}

// The runtime attaches a class's categories in link order, each in front of the last. Merging
// only neighbours in that sequence keeps the order of every method, property and protocol, and
// leaving the non-lazy ones alone keeps every +load.
static void plan_safely(struct merge_family *family) {
    size_t host = family->has_class ? MERGE_INTO_CLASS : MERGE_STAYS;
    for (size_t i = 0; i < family->parts.count; i++) {
        struct merge_part *part = &family->parts.items[i];
        if (!is_plain(part) || (host == MERGE_INTO_CLASS && part->avoids_class))
            host = MERGE_STAYS;
        part->host = host;
        if (host == MERGE_STAYS && is_plain(part))
            host = i;
    }
}

static enum ld64_fate fate_of(enum merge_rule rule, const struct merge_family *family,
                              size_t nonlazy_entries, const struct merge_part *part) {
    // lld leaves non-lazy categories alone, and so never has to count them.
    if (rule == RULE_LLD)
        return part->is_nonlazy ? LD64_STAYS : ld64_fate(family->has_class, 0, false);
    enum ld64_fate fate = ld64_fate(family->has_class, nonlazy_entries, part->is_nonlazy);
    return fate == LD64_INTO_CLASS && rule == RULE_LD64_AMONG_CATEGORIES ? LD64_STAYS : fate;
}

static void plan_for_apple(enum merge_rule rule, struct merge_family *family) {
    size_t nonlazy_entries = family->has_class && family->class_is_nonlazy;
    FOR_EACH_ITEM (part, family->parts)
        nonlazy_entries += part->is_nonlazy;
    size_t first_plain = MERGE_STAYS;
    for (size_t i = 0; i < family->parts.count; i++) {
        struct merge_part *part = &family->parts.items[i];
        switch (fate_of(rule, family, nonlazy_entries, part)) {
        case LD64_INTO_CLASS:
            part->host = MERGE_INTO_CLASS;
            break;
        case LD64_INTO_FIRST_PLAIN:
            part->host = first_plain;
            if (first_plain == MERGE_STAYS)
                first_plain = i;
            break;
        case LD64_STAYS:
            part->host = MERGE_STAYS;
            break;
        }
    }
}

void plan_merges(enum merge_rule rule, struct merge_family *family) {
    if (rule == RULE_SAFE)
        plan_safely(family);
    else
        plan_for_apple(rule, family);
}
