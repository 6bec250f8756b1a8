// Classes that are defined twice, and +load where Swift forbids it.
#include "tool/analysis/findings.h"

#include "tool/support/text.h"

// R81: the class that is mapped first keeps the name, and images are mapped dependencies first.
static void report_duplicate(const struct launch *launch, const struct class_node *first,
                             const size_t *positions, finding_vector *findings) {
    const struct class_node *keeper = first;
    for (const struct class_node *node = first; node; node = node->namesake)
        if (positions[node->module->index] < positions[keeper->module->index])
            keeper = node;

    struct finding finding = {.rule = &rules[RULE_DUPLICATE_CLASS],
                              .name = first->name,
                              .image = location_of(keeper->def->file),
                              .is_settled = true};
    APPEND(finding.contenders, (struct contender){finding.image.name, finding.image, false});
    for (const struct class_node *node = first; node; node = node->namesake) {
        if (node == keeper)
            continue;
        struct location image = location_of(node->def->file);
        APPEND(finding.contenders, (struct contender){image.name, image, false});
        finding.is_settled &= order_is_settled(launch, node->module, keeper->module);
    }
    if (first->module->image->kind == IMAGE_PREDICTED) {
        finding.is_settled = false;
        finding.reason = "A link that takes more than one of these objects fails on duplicate "
                         "symbols, and the files do not settle which of them it takes otherwise.";
        finding.advice = "Keep one copy, or rename one of the classes.";
    } else {
        finding.reason =
            format("Each image uses its own copy, with its own +load, categories and "
                   "state, and lookup by name finds the one that is mapped first.%s",
                   finding.is_settled ? "" : " The files do not settle which that is.");
        finding.advice = "Link the class into one image and have the others link to that, or "
                         "rename one. A static library linked into both is the usual cause.";
    }
    APPEND(*findings, finding);
}

void check_duplicate_classes(const struct launch *launch, finding_vector *findings) {
    size_t *positions = NEW_ARRAY(size_t, launch->order.count);
    FOR_EACH (module, launch->order)
        positions[module->index] = module_at;
    FOR_EACH (node, launch->nodes)
        if (node->namesake && table_get(&launch->defined, node->name) == node)
            report_duplicate(launch, node, positions, findings);
}

// R25.
void check_swift_loads(const struct launch *launch, finding_vector *findings) {
    FOR_EACH (turn, launch->turns) {
        if (!turn.category || !turn.load || !turn.node->is_swift)
            continue;
        const char *owner = source_label(turn.node->name, turn.category->name);
        APPEND(*findings,
               (struct finding){
                   .rule = &rules[RULE_SWIFT_CATEGORY_LOAD],
                   .name = method_label(SIDE_CLASS, owner, "load"),
                   .image = location_of(turn.category->file),
                   .reason = format("%s is a Swift class, and the runtime aborts at launch on a "
                                    "category of one that has +load.",
                                    turn.node->name),
                   .advice = "Move the +load to an Objective-C class, or use a C constructor.",
                   .is_settled = true,
               });
    }
}
