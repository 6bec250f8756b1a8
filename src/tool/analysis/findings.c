#include "tool/analysis/findings.h"

#include "tool/support/message.h"
#include "tool/support/text.h"

const struct rule rules[RULE_COUNT] = {
    [RULE_MISSING_LIBRARY] = {"missing-library", SEVERITY_ERROR, SECOND_EDITION,
                              .check_process = check_libraries},
    [RULE_SWIFT_CATEGORY_LOAD] = {"swift-category-load", SEVERITY_ERROR, FIRST_EDITION,
                                  .check_process = check_swift_loads},
    [RULE_UNLINKED_CATEGORY] = {"unlinked-category", SEVERITY_ERROR, FIRST_EDITION,
                                .check_study = check_unlinked},
    [RULE_UNLINKED_LOAD] = {"unlinked-load", SEVERITY_WARNING, .edition = FIRST_EDITION},
    [RULE_DUPLICATE_CLASS] = {"duplicate-class", SEVERITY_WARNING, FIRST_EDITION,
                              .check_process = check_duplicate_classes},
    [RULE_DUPLICATE_CATEGORY] = {"duplicate-category", SEVERITY_WARNING, SECOND_EDITION,
                                 .check_process = check_duplicate_categories},
    [RULE_SYSTEM_OVERRIDE] = {"system-override", SEVERITY_WARNING, SECOND_EDITION,
                              .check_process = check_system_overrides},
    [RULE_METHOD_CLASH] = {"method-clash", SEVERITY_WARNING, FIRST_EDITION,
                           .check_process = check_clashes},
    [RULE_SWIZZLE_CLASH] = {"swizzle-clash", SEVERITY_WARNING, SECOND_EDITION,
                            .check_process = check_swizzles},
    [RULE_SUPER_LOAD] = {"super-load", SEVERITY_WARNING, SECOND_EDITION,
                         .check_process = check_super_loads},
    [RULE_MISSING_ACCESSOR] = {"missing-accessor", SEVERITY_WARNING, FIRST_EDITION,
                               .check_process = check_accessors},
    [RULE_MERGE_CHANGES_WINNER] = {"merge-changes-winner", SEVERITY_WARNING, FIRST_EDITION,
                                   .check_study = check_merging},
    [RULE_MERGE_CHANGES_LOAD_ORDER] = {"merge-changes-load-order", SEVERITY_WARNING,
                                       .edition = FIRST_EDITION},
    [RULE_UNREAD_MEMBER] = {"unread-member", SEVERITY_WARNING, FIRST_EDITION,
                            .check_study = check_unread},
    [RULE_INHERITED_CLASH] = {"inherited-clash", SEVERITY_NOTE, FIRST_EDITION,
                              .check_process = check_inherited_clashes},
    [RULE_NEW_LOAD] = {"new-load", SEVERITY_WARNING, FIRST_EDITION, .is_of_diff = true},
    [RULE_NEW_INITIALIZER] = {"new-initializer", SEVERITY_WARNING, SECOND_EDITION,
                              .is_of_diff = true},
    [RULE_NEW_SWIZZLE] = {"new-swizzle", SEVERITY_WARNING, SECOND_EDITION, .is_of_diff = true},
};

const char *severity_name(enum severity severity) {
    static const char *const names[] = {
        [SEVERITY_NOTE] = "note", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};
    return names[severity];
}

const struct rule *find_rule(const char *name) {
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        if (same(rules[id].name, name))
            return &rules[id];
    return NULL;
}

struct finding *add_finding(finding_vector *findings, enum rule_id rule, const char *name,
                            struct location image, struct fact reason, enum fact_kind advice) {
    struct finding finding = {.rule = &rules[rule],
                              .name = name,
                              .image = image,
                              .advice = FACT(advice),
                              .is_settled = true};
    APPEND(finding.reasons, reason);
    APPEND(*findings, finding);
    return &findings->items[findings->count - 1];
}

contender_vector contenders_of(definition_vector definitions) {
    contender_vector contenders = {0};
    FOR_EACH (definition, definitions)
        APPEND(contenders,
               (struct contender){definition.label, definition.image, definition.is_named});
    return contenders;
}

static const char *image_of(struct contender contender) {
    return contender.image.is_object ? contender.image.owner : contender.image.name;
}

static const char *owner_of(struct contender contender) {
    return contender.image.owner;
}

static const char *file_of(struct contender contender) {
    return contender.image.archive ? contender.image.archive : contender.image.path;
}

static const char *label_of(struct contender contender) {
    return contender.label;
}

static const char *path_of(struct contender contender) {
    return contender.image.path;
}

// The places are named in the coarsest way that tells at least two of them apart.
struct fact shared_cause(enum fact_kind kind, contender_vector contenders) {
    const char *(*const namings[])(struct contender) = {image_of, owner_of, file_of, label_of,
                                                        path_of};
    for (size_t index = 0; index < COUNT_OF(namings); index++) {
        string_vector names = {0};
        struct table seen = {0};
        FOR_EACH (contender, contenders) {
            const char *name = namings[index](contender);
            void **place = table_place(&seen, name);
            if (!*place)
                APPEND(names, name);
            *place = &seen;
        }
        sort_strings(names);
        if (names.count > 1)
            return FACT(kind, .names = names);
    }
    return FACT(FACT_NONE);
}

static const char *fingerprint(struct finding finding) {
    string_vector parts = {0};
    APPEND(parts, finding.name);
    APPEND(parts, finding.image.path);
    FOR_EACH (contender, finding.contenders)
        APPEND(parts, contender.image.path);
    return join(parts, "\n");
}

static finding_vector run_checks(struct study *study) {
    finding_vector found = {0};
    FOR_EACH (launch, study->launches) {
        progress("checking %s", launch->process->name);
        size_t first = found.count;
        for (enum rule_id id = 0; id < RULE_COUNT; id++)
            if (rules[id].check_process)
                rules[id].check_process(study, launch, &found);
        for (; first < found.count; first++)
            found.items[first].process = launch->process->name;
    }
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        if (rules[id].check_study)
            rules[id].check_study(study, &found);
    return found;
}

// Where two files hold copies of classes, what else they both define is more of the same. Merging
// and stripping may have left those methods in categories of different names.
static void blame_copies(finding_vector findings) {
    struct table copies = {0};
    FOR_EACH_ITEM (finding, findings)
        if (finding->cause.kind == FACT_CAUSE_COPIES)
            *table_place(&copies, join(finding->cause.names, "\n")) = &copies;
    FOR_EACH_ITEM (finding, findings)
        if (copies.count && finding->cause.kind == FACT_CAUSE_RIVALS &&
            table_get(&copies, join(finding->cause.names, "\n")))
            finding->cause.kind = FACT_CAUSE_COPIES;
}

finding_vector find_all(struct study *study) {
    finding_vector found = run_checks(study), sorted = {0};
    blame_copies(found);
    for (enum rule_id id = 0; id < RULE_COUNT; id++) {
        struct table seen = {0};
        FOR_EACH_ITEM (finding, found) {
            void **place =
                finding->rule == &rules[id] ? table_place(&seen, fingerprint(*finding)) : NULL;
            if (!place || *place)
                continue;
            *place = study;
            if (!finding->process)
                finding->process = study->launches.items[0]->process->name;
            APPEND(sorted, *finding);
        }
    }
    return sorted;
}
