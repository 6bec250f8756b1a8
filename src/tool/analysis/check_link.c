// What a link leaves out, and what its merging changes.
#include "tool/analysis/fate.h"
#include "tool/analysis/findings.h"
#include "tool/analysis/steps.h"
#include "tool/support/text.h"

static struct finding *report_member(finding_vector *findings, enum rule_id rule, const char *name,
                                     const struct image *member, enum fact_kind reason) {
    struct finding *finding =
        add_finding(findings, rule, name, location_of(member), FACT(reason, .file = member->name),
                    FACT_ADVICE_FORCE_LOAD);
    finding->advice.file = member->archive;
    finding->cause = FACT(FACT_CAUSE_MEMBERS_UNLINKED, .subject = finding->image.owner);
    finding->flag = "-ObjC";
    return finding;
}

// Nothing can send to a category whose class stayed in a library too.
static bool class_is_left_out(struct study *study, const char *name) {
    FOR_EACH (launch, study->launches)
        if (find_class(launch, name))
            return false;
    return source_class(study, name);
}

static void check_member(struct study *study, const struct image *member,
                         finding_vector *findings) {
    FOR_EACH (category, member->categories) {
        const char *class_name = category->target.name;
        struct fate fate = category_fate(study, category);
        if (fate.kind != FATE_ABSENT || class_is_left_out(study, class_name))
            continue;
        struct finding *finding = report_member(findings, RULE_UNLINKED_CATEGORY,
                                                source_label(class_name, category->name), member,
                                                FACT_MEMBER_WITH_CATEGORY_UNLINKED);
        finding->is_settled = fate.is_certain;
        if (named_fates(study, class_name, category->name).count)
            finding->edition = SECOND_EDITION; // The first went by names alone.
        if (load_method(&category->members))
            APPEND(finding->reasons, FACT(FACT_LOAD_NEVER_RUNS));
        if (!fate.is_certain)
            APPEND(finding->reasons, FACT(FACT_ABSENCE_IS_INFERRED));
    }
    FOR_EACH (class_def, member->nonlazy_classes) {
        if (!load_method(&class_def->members))
            continue;
        struct finding *finding = report_member(findings, RULE_UNLINKED_LOAD,
                                                method_label(SIDE_CLASS, class_def->name, "load"),
                                                member, FACT_MEMBER_WITH_CLASS_UNLINKED);
        APPEND(finding->reasons, FACT(FACT_LOAD_NEVER_RUNS));
    }
}

void check_unlinked(struct study *study, finding_vector *findings) {
    check_embedded(study, findings);
    if (study->is_predicted)
        return;
    FOR_EACH (object, study->program->objects)
        if (object->archive && !has_linked_class(study, object))
            check_member(study, object, findings);
}

static void blame_merging(const struct study *study, struct finding *finding) {
    enum linker linker = study->link.linker;
    finding->advice.subject = linker == LINKER_LLD
                                  ? "-no_objc_category_merging"
                                  : "-no_objc_category_merging -no_objc_relative_method_lists";
    if (linker == LINKER_APPLE) // No flag is known to switch its merging off.
        finding->advice = FACT(FACT_NONE);
    finding->cause = FACT(FACT_CAUSE_MERGING, .subject = linker_name(linker));
}

static void check_winners(struct study *study, const struct launch *unmerged,
                          finding_vector *findings) {
    finding_vector before = {0}, now = {0};
    check_clashes(study, unmerged, &before);
    check_clashes(study, study->launches.items[0], &now);
    struct table winners = {0};
    FOR_EACH (clash, before)
        *table_place(&winners, clash.name) = (void *)clash.contenders.items[0].label;
    FOR_EACH (clash, now) {
        const char *was = table_get(&winners, clash.name), *is = clash.contenders.items[0].label;
        if (!was || same(was, is))
            continue;
        struct finding *finding =
            add_finding(findings, RULE_MERGE_CHANGES_WINNER, clash.name, clash.image,
                        FACT(FACT_MERGING_CHANGES_WINNER, .subject = was, .other = is,
                             .file = linker_name(study->link.linker)),
                        FACT_ADVICE_RESOLVE_CLASH);
        finding->contenders = clash.contenders;
        finding->is_settled = clash.is_settled;
        finding->is_merged = clash.is_merged;
        blame_merging(study, finding);
    }
}

// Two categories may have one name, but no two +load methods have one file and address.
static const char *identity_of(struct step_facts load) {
    return format("%p %llx", (const void *)load.file, (unsigned long long)load.address);
}

// Reports each +load that overtakes another.
static void check_load_order(struct study *study, const struct launch *unmerged,
                             finding_vector *findings) {
    step_vector before = launch_loads(study, unmerged);
    step_vector now = launch_loads(study, study->launches.items[0]);
    struct table old_places = {0}; // Counted from 1.
    FOR_EACH (load, before)
        *table_place(&old_places, identity_of(load)) = (void *)(load_at + 1);
    size_t *old_place = NEW_ARRAY(size_t, now.count);
    size_t *earliest = NEW_ARRAY(size_t, now.count + 1); // The least old place from here on.
    earliest[now.count] = SIZE_MAX;
    for (size_t index = now.count; index--;) {
        size_t place = old_place[index] =
            (size_t)table_get(&old_places, identity_of(now.items[index]));
        earliest[index] = place && place < earliest[index + 1] ? place : earliest[index + 1];
    }

    FOR_EACH (load, now) {
        if (old_place[load_at] <= earliest[load_at])
            continue;
        bool is_merged = !same(written_name(load), load.name);
        struct fact reason =
            FACT(is_merged ? FACT_LOAD_BECOMES_CLASS_LOAD : FACT_LOAD_FOLLOWS_SUBCLASS,
                 .other = written_name(before.items[earliest[load_at] - 1]), .number = load_at + 1,
                 .total = old_place[load_at]);
        blame_merging(study,
                      add_finding(findings, RULE_MERGE_CHANGES_LOAD_ORDER, written_name(load),
                                  load.image, reason, FACT_ADVICE_KEEP_LOAD_IN_PLACE));
    }
}

void check_merging(struct study *study, finding_vector *findings) {
    if (!study->is_predicted ||
        !study->launches.items[0]->process->modules.items[0]->image->folds.count)
        return;
    struct link_options options = study->link;
    options.merging = options.relative_lists = CHOICE_OFF;
    const struct launch *unmerged = plan_launch(predict_process(study->program, options));
    check_winners(study, unmerged, findings);
    check_load_order(study, unmerged, findings);
}
