// Things are matched by name, so that moving or renaming a file changes nothing.
#include "tool/analysis/diff.h"

#include "tool/support/text.h"

struct comparison {
    const struct snapshot *old, *new;
    struct changes changes;
    finding_vector to_review;
};

// Given libraries both linked and static, the first edition left the static ones out.
static bool missed_objects(const struct comparison *comparison) {
    return comparison->old->covers.edition == FIRST_EDITION && comparison->new->mixes_prediction;
}

static void find_moves(struct changes *changes, const struct pairing *pairing) {
    FOR_EACH (entry, pairing->new.entries) {
        const struct entry *partner = pairing->new.partners[entry_at];
        const struct step_facts *to = entry.item, *from = partner ? partner->item : NULL;
        if (from && !from->category != !to->category)
            APPEND(changes->moved_loads, (struct move){*from, *to});
    }
}

static void compare_part(struct comparison *comparison, enum part_id id) {
    const struct snapshot *old = comparison->old, *new = comparison->new;
    struct part_changes *changes = &comparison->changes.parts[id];
    struct pairing pairing = pair_up(old, old->parts[id], new, new->parts[id], parts[id].rounds);
    FOR_EACH (entry, new->parts[id]) {
        if (pairing.new.partners[entry_at])
            continue;
        if (entry.image.is_object && missed_objects(comparison)) {
            comparison->changes.set_aside++;
            continue;
        }
        APPEND(changes->added, entry);
        APPEND(comparison->to_review, finding_for_entry(id, entry));
    }
    FOR_EACH (entry, old->parts[id])
        if (!pairing.old.partners[entry_at])
            APPEND(changes->removed, entry);
    if (parts[id].is_ordered)
        changes->reordered = find_reorderings(&pairing);
    if (id == PART_LOADS)
        find_moves(&comparison->changes, &pairing);
}

static void add_category(entry_vector *entries, struct category_entry category, const char *name) {
    struct category_entry *copy = NEW(struct category_entry);
    *copy = category;
    copy->name = name;
    APPEND(*entries,
           (struct entry){source_label(category.class_name, name), category.image, NULL, copy});
}

// Listed or merged. lld's "A|B" counts as its parts, unless those are known to be merged anyway.
static entry_vector all_categories(const struct snapshot *snapshot) {
    entry_vector entries = {0};
    struct table merged = {0};
    FOR_EACH (category, snapshot->folded) {
        add_category(&entries, category, category.name);
        *table_place(&merged, format("%s %s", category.folded_into ? category.folded_into : "",
                                     category.name)) = &merged;
    }
    FOR_EACH (category, snapshot->categories) {
        string_vector names = split(category.name, "|");
        const char *label = source_label(category.class_name, category.name);
        FOR_EACH (name, names)
            if (names.count == 1 || !table_get(&merged, format("%s %s", label, name)))
                add_category(&entries, category, name);
    }
    return entries;
}

static const char *by_contents(const struct entry *entry) {
    const struct category_entry *category = entry->item;
    return category->contents ? format("%s %s", entry->name, category->contents) : NULL;
}

// The category of a +load that merging moved is still there, though a stripped file hides it.
static category_entries unpaired_categories(const struct pairing_side *side, bool is_new,
                                            const struct comparison *comparison) {
    struct table moved = {0};
    FOR_EACH (move, comparison->changes.moved_loads) {
        struct step_facts load = move.from.category ? move.from : move.to;
        *table_place(&moved, comparable(source_label(load.class_name, load.category))) = &moved;
    }
    // The first edition read fewer of the symbols that name merged categories.
    bool skips_merged = comparison->old->covers.edition == FIRST_EDITION && is_new;
    category_entries unpaired = {0};
    FOR_EACH (entry, side->entries) {
        const struct category_entry *category = entry.item;
        bool was_unseen = (skips_merged && category->folded_into) ||
                          (entry.image.is_object && missed_objects(comparison));
        if (!side->partners[entry_at] && !table_get(&moved, comparable(entry.name)) && !was_unseen)
            APPEND(unpaired, *category);
    }
    return unpaired;
}

static void compare_categories(struct comparison *comparison) {
    static const struct round rounds[] = {
        {by_contents, by_contents, ANYWHERE}, {by_name, by_name, ANYWHERE}, {0}};
    const struct snapshot *old = comparison->old, *new = comparison->new;
    struct pairing pairing = pair_up(old, all_categories(old), new, all_categories(new), rounds);
    comparison->changes.added_categories = unpaired_categories(&pairing.new, true, comparison);
    comparison->changes.removed_categories = unpaired_categories(&pairing.old, false, comparison);
}

static entry_vector finding_entries(const struct snapshot *snapshot) {
    entry_vector entries = {0};
    FOR_EACH_ITEM (finding, snapshot->findings)
        APPEND(entries, (struct entry){format("%s %s", finding->rule->name, finding->name),
                                       finding->image, finding->process, finding});
    return entries;
}

static bool spans_images(const struct finding *finding) {
    FOR_EACH (contender, finding->contenders)
        if (!same(contender.image.path, finding->image.path) && !contender.image.is_object)
            return true;
    return false;
}

static bool has_namesake_of_winner(const struct finding *finding) {
    FOR_EACH (contender, finding->contenders)
        if (contender_at && same(contender.label, finding->contenders.items[0].label))
            return true;
    return false;
}

static bool winner_changed(const struct comparison *comparison, const struct finding *old,
                           const struct finding *new) {
    struct contender was = old->contenders.items[0], is = new->contenders.items[0];
    bool is_first_edition = comparison->old->covers.edition == FIRST_EDITION;
    if (is_first_edition && spans_images(new)) // It had the order of images wrong.
        return false;
    // Without symbols a method goes by the name of its list, which holds only while none is merged.
    bool are_lists = !was.is_named && !is.is_named && !old->is_merged &&
                     !new->is_merged &&new->rule == &rules[RULE_METHOD_CLASH];
    if (!(was.is_named && is.is_named) && !are_lists)
        return false;
    if (!same(comparable(was.label), comparable(is.label)))
        return true;
    return has_namesake_of_winner(new) && spans_images(new) &&
           !same(comparable(image_key(comparison->old->main_process, was.image.name)),
                 comparable(image_key(comparison->new->main_process, is.image.name)));
}

// An accepted clash is new again if one more definition joins it, or another one wins.
static fact_vector how_worse(const struct comparison *comparison, const struct finding *old,
                             const struct finding *new) {
    fact_vector facts = {0};
    if (!old->contenders.count || !new->contenders.count)
        return facts;
    if (new->contenders.count > old->contenders.count)
        APPEND(facts, FACT(FACT_MORE_DEFINITIONS, .number = old->contenders.count,
                           .total = new->contenders.count));
    if (winner_changed(comparison, old, new))
        APPEND(facts, FACT(FACT_WINNER_WAS, .subject = old->contenders.items[0].label,
                           .file = old->contenders.items[0].image.name));
    return facts;
}

static bool could_have_found(const struct comparison *comparison, const struct finding *finding) {
    const struct coverage *covers = &comparison->old->covers;
    return covers->rules[finding->rule - rules] && finding->edition <= covers->edition &&
           !missed_objects(comparison);
}

static void compare_findings(struct comparison *comparison, const struct policy *policy) {
    static const struct round rounds[] = {{by_name, by_name, ANYWHERE}, {0}};
    const struct snapshot *old = comparison->old, *new = comparison->new;
    struct pairing pairing = pair_up(old, finding_entries(old), new, finding_entries(new), rounds);
    FOR_EACH (finding, new->findings) {
        const struct entry *partner = pairing.new.partners[finding_at];
        if (partner) {
            fact_vector reasons = how_worse(comparison, partner->item, &finding);
            if (!reasons.count)
                continue;
            FOR_EACH (reason, finding.reasons)
                APPEND(reasons, reason);
            finding.reasons = reasons;
            finding.before = partner->item;
            finding.cause = FACT(FACT_NONE);
        }
        if (could_have_found(comparison, &finding))
            APPEND(comparison->to_review, finding);
        else
            comparison->changes.set_aside++;
    }
    FOR_EACH (finding, old->findings)
        if (!pairing.old.partners[finding_at] && !policy->ignored[finding.rule - rules] &&
            !missed_objects(comparison))
            APPEND(comparison->changes.removed_findings, finding);
}

static entry_vector cost_entries(const struct snapshot *snapshot) {
    entry_vector entries = {0};
    FOR_EACH_ITEM (cost, snapshot->costs)
        APPEND(entries, (struct entry){"", cost->image, NULL, cost});
    return entries;
}

static void compare_costs(struct comparison *comparison) {
    static const struct round rounds[] = {{by_name, by_name, SAME_IMAGE}, {0}};
    const struct snapshot *old = comparison->old, *new = comparison->new;
    struct pairing pairing = pair_up(old, cost_entries(old), new, cost_entries(new), rounds);
    FOR_EACH (entry, pairing.new.entries) {
        const struct entry *partner = pairing.new.partners[entry_at];
        struct cost_change change = {entry.image, partner ? partner->item : NULL, entry.item};
        if (!change.old ||
            memcmp(change.old->counts, change.new->counts, sizeof change.new->counts) != 0)
            APPEND(comparison->changes.costs, change);
    }
    FOR_EACH (entry, pairing.old.entries)
        if (!pairing.old.partners[entry_at])
            APPEND(comparison->changes.costs, (struct cost_change){entry.image, entry.item, NULL});
}

// The new side is a build, which covers everything.
struct changes compare_builds(const struct snapshot *old, const struct snapshot *new,
                              const struct policy *policy) {
    struct comparison comparison = {old, new,
                                    .changes = {.study = new->study,
                                                .compared = old->covers,
                                                .old_architecture = old->architecture}};
    for (enum part_id id = 0; id < PART_COUNT; id++)
        if (old->covers.parts[id])
            compare_part(&comparison, id);
    if (old->covers.categories)
        compare_categories(&comparison);
    if (old->covers.findings)
        compare_findings(&comparison, policy);
    if (old->covers.costs)
        compare_costs(&comparison);
    comparison.changes.review = review_findings(policy, new, comparison.to_review);
    return comparison.changes;
}

finding_vector added_findings(const struct changes *changes) {
    finding_vector findings = {0};
    FOR_EACH (finding, changes->review.open)
        if (!finding.rule->is_of_diff)
            APPEND(findings, finding);
    return findings;
}
