// What a link leaves out, and what its merging changes.
#include "tool/analysis/fate.h"
#include "tool/analysis/findings.h"
#include "tool/support/text.h"

static struct finding unlinked(enum rule_id rule, const struct image *member, const char *name,
                               const char *consequence) {
    return (struct finding){
        .rule = &rules[rule],
        .name = name,
        .image = location_of(member),
        .reason = format("%s is not in the program: a linker takes an archive member only for a "
                         "symbol that something needs, and %s.",
                         member->name, consequence),
        .advice = format("Link with -ObjC, or with -force_load %s for this library alone.",
                         shell_word(member->archive)),
        .flag = "-ObjC",
        .is_settled = true,
    };
}

static void check_member(struct study *study, const struct image *member,
                         finding_vector *findings) {
    FOR_EACH (category, member->categories) {
        struct fate fate = category_fate(study, category->target.name, category->name, category);
        if (fate.kind != FATE_ABSENT)
            continue;
        struct finding finding = unlinked(
            RULE_UNLINKED_CATEGORY, member, source_label(category->target.name, category->name),
            load_method(&category->members)
                ? "a category defines none. Its methods are missing and its +load never runs"
                : "a category defines none. Its methods are missing at run time");
        finding.is_settled = fate.is_certain;
        if (!fate.is_certain)
            finding.reason = format("%s This is inferred: the class has methods of these names, "
                                    "but the category's name is nowhere in the stripped file.",
                                    finding.reason);
        APPEND(*findings, finding);
    }
    FOR_EACH (class_def, member->nonlazy_classes)
        if (load_method(&class_def->members))
            APPEND(*findings, unlinked(RULE_UNLINKED_LOAD, member,
                                       method_label(SIDE_CLASS, class_def->name, "load"),
                                       "nothing names this class. Its +load never runs"));
}

void check_unlinked(struct study *study, finding_vector *findings) {
    FOR_EACH (object, study->program->objects)
        if (object->archive && !has_linked_class(study, object))
            check_member(study, object, findings);
}

static const char *switch_off(enum linker linker) {
    return linker == LINKER_LD64
               ? "link with -no_objc_category_merging -no_objc_relative_method_lists"
               : "link without -objc_category_merging";
}

static void check_winners(const struct study *study, const struct launch *unmerged,
                          finding_vector *findings) {
    finding_vector before = {0}, now = {0};
    check_clashes(unmerged, &before);
    check_clashes(study->launches.items[0], &now);
    struct table winners = {0};
    FOR_EACH (clash, before)
        *table_place(&winners, clash.name) = (void *)clash.contenders.items[0].label;
    FOR_EACH (clash, now) {
        const char *was = table_get(&winners, clash.name), *is = clash.contenders.items[0].label;
        if (!was || same(was, is))
            continue;
        clash.rule = &rules[RULE_MERGE_CHANGES_WINNER];
        clash.reason = format("Without merging %s wins. After %s has merged categories, %s does.",
                              was, linker_name(study->link.linker), is);
        clash.advice = format("Resolve the clash, so that no linker decides it; or %s.",
                              switch_off(study->link.linker));
        APPEND(*findings, clash);
    }
}

static const char *source_name(struct load load) {
    return load.origin ? method_label(SIDE_CLASS, load.origin, "load") : load.name;
}

// Reports each +load that overtakes another.
static void check_load_order(const struct study *study, const struct launch *unmerged,
                             finding_vector *findings) {
    load_vector before = launch_loads(unmerged), now = launch_loads(study->launches.items[0]);
    struct table old_places = {0}; // Counted from 1.
    FOR_EACH (load, before)
        *table_place(&old_places, source_name(load)) = (void *)(load_at + 1);
    size_t *old_place = NEW_ARRAY(size_t, now.count);
    size_t *earliest = NEW_ARRAY(size_t, now.count + 1); // The least old place from here on.
    earliest[now.count] = SIZE_MAX;
    for (size_t index = now.count; index--;) {
        size_t place = old_place[index] =
            (size_t)table_get(&old_places, source_name(now.items[index]));
        earliest[index] = place && place < earliest[index + 1] ? place : earliest[index + 1];
    }

    FOR_EACH (load, now) {
        if (old_place[load_at] <= earliest[load_at])
            continue;
        bool is_folded = !same(source_name(load), load.name);
        APPEND(*findings,
               (struct finding){
                   .rule = &rules[RULE_MERGE_CHANGES_LOAD_ORDER],
                   .name = source_name(load),
                   .image = load.image,
                   .reason = format("Without merging it runs after %s. %s, and it then runs "
                                    "before: as number %zu instead of %zu.",
                                    source_name(before.items[earliest[load_at] - 1]),
                                    is_folded ? "ld64 makes it its class's own +load"
                                              : "ld64 moves a subclass to the front of the list",
                                    load_at + 1, old_place[load_at]),
                   .advice = format("Do not rely on this order. To keep a category's +load in its "
                                    "place, give its class a +load too; or %s.",
                                    switch_off(study->link.linker)),
                   .is_settled = true,
               });
    }
}

void check_merging(const struct study *study, finding_vector *findings) {
    if (!study->launches.items[0]->folds.count)
        return;
    struct link_options options = study->link;
    options.merging = options.relative_lists = CHOICE_OFF;
    const struct launch *unmerged = plan_launch(predict_link(study->program->objects, options));
    check_winners(study, unmerged, findings);
    check_load_order(study, unmerged, findings);
}
