#include "tool/analysis/findings.h"

#include "tool/support/message.h"
#include "tool/support/text.h"

const struct rule rules[RULE_COUNT] = {
    [RULE_SWIFT_CATEGORY_LOAD] = {"swift-category-load", SEVERITY_ERROR,
                                  "A category on a Swift class has +load"},
    [RULE_UNLINKED_CATEGORY] = {"unlinked-category", SEVERITY_ERROR,
                                "A static library's category was not linked"},
    [RULE_UNLINKED_LOAD] = {"unlinked-load", SEVERITY_WARNING,
                            "A static library's class with +load was not linked"},
    [RULE_DUPLICATE_CLASS] = {"duplicate-class", SEVERITY_WARNING,
                              "A class is defined more than once"},
    [RULE_METHOD_CLASH] = {"method-clash", SEVERITY_WARNING,
                           "A class has more than one definition of a method"},
    [RULE_MISSING_ACCESSOR] = {"missing-accessor", SEVERITY_WARNING,
                               "A category's property has no accessor and is not @dynamic"},
    [RULE_MERGE_CHANGES_WINNER] = {"merge-changes-winner", SEVERITY_WARNING,
                                   "Merging categories changes which method wins"},
    [RULE_MERGE_CHANGES_LOAD_ORDER] = {"merge-changes-load-order", SEVERITY_WARNING,
                                       "Merging categories changes the order of +load"},
    [RULE_UNREAD_MEMBER] = {"unread-member", SEVERITY_WARNING,
                            "An object or archive member could not be read"},
    [RULE_INHERITED_CLASH] = {"inherited-clash", SEVERITY_NOTE,
                              "A category hides a method that a superclass's category added"},
};

const char *severity_name(enum severity severity) {
    return severity == SEVERITY_ERROR ? "error" : severity == SEVERITY_WARNING ? "warning" : "note";
}

const struct rule *find_rule(const char *name) {
    for (enum rule_id id = 0; id < RULE_COUNT; id++)
        if (same(rules[id].name, name))
            return &rules[id];
    return NULL;
}

void add_contenders(struct finding *finding, definition_vector definitions) {
    FOR_EACH (definition, definitions)
        APPEND(finding->contenders,
               (struct contender){definition.label, definition.image, definition.is_named});
    finding->image = finding->contenders.items[0].image;
}

static void check_unread(const struct program *program, finding_vector *findings) {
    FOR_EACH (unread, program->unread)
        APPEND(*findings,
               (struct finding){
                   .rule = &rules[RULE_UNREAD_MEMBER],
                   .name = path_name(unread.path),
                   .image = {unread.path, path_name(unread.path)},
                   .reason = format("It is %s, so any categories, +load methods and clashes in it "
                                    "are unknown.",
                                    unread.reason),
                   .advice = "Check the linked program, or a build of this made without -flto.",
                   .is_settled = true,
               });
}

static const char *fingerprint(struct finding finding) {
    string_vector parts = {0};
    APPEND(parts, finding.name);
    APPEND(parts, finding.image.path);
    FOR_EACH (contender, finding.contenders)
        APPEND(parts, contender.image.path);
    return join(parts, "\n");
}

finding_vector find_all(struct study *study) {
    finding_vector found = {0}, sorted = {0};
    FOR_EACH (launch, study->launches) {
        progress("checking %s", launch->process->name);
        size_t first = found.count;
        check_swift_loads(launch, &found);
        check_duplicate_classes(launch, &found);
        check_clashes(launch, &found);
        check_accessors(launch, &found);
        check_inherited_clashes(launch, &found);
        for (; first < found.count; first++)
            found.items[first].process = launch->process->name;
    }
    if (study->is_predicted)
        check_merging(study, &found);
    else
        check_unlinked(study, &found);
    check_unread(study->program, &found);

    for (enum rule_id id = 0; id < RULE_COUNT; id++) {
        struct table seen = {0};
        FOR_EACH (finding, found) {
            void **place =
                finding.rule == &rules[id] ? table_place(&seen, fingerprint(finding)) : NULL;
            if (!place || *place)
                continue;
            *place = study;
            if (!finding.process)
                finding.process = study->launches.items[0]->process->name;
            APPEND(sorted, finding);
        }
    }
    return sorted;
}
