// Categories that replace what the system defines.
#include "tool/analysis/findings.h"

#include "tool/analysis/system_classes.h"
#include "tool/support/text.h"

// Any class may have these, and only the first definition that lookup finds is called.
static bool is_life_cycle(enum side side, const char *selector) {
    return same(selector, side == SIDE_CLASS ? "initialize" : "dealloc");
}

struct checker {
    struct study *study;
    const struct launch *launch;
    struct table
        system_methods; // By the address of a node: the set of its methods, if it was read.
    finding_vector *findings;
};

static const struct table *system_methods_of(struct checker *checker,
                                             const struct class_node *node) {
    void **place = table_place_number(&checker->system_methods, (uintptr_t)node);
    if (*place)
        return *place;
    struct table *methods = *place = NEW_ARRAY(struct table, SIDE_COUNT);
    for (size_t index = 0; index < layer_count(node); index++) {
        struct layer layer = layer_at(node, index);
        for (enum side side = 0; side < SIDE_COUNT && layer.module->is_system; side++)
            FOR_EACH (method, layer.members->methods[side])
                *table_place(&methods[side], method.name) = methods;
    }
    return methods;
}

// A system class that was read says for itself what it defines. The table speaks for the others.
static const char *find_definer(struct checker *checker, const struct class_node *node,
                                enum side side, const char *selector) {
    for (; node; node = node->superclass) {
        if (table_get(&system_methods_of(checker, node)[side], selector))
            return node->name;
        if (!node->def)
            return system_definer(node->name, side, selector);
    }
    return NULL;
}

static void check_method(struct checker *checker, const struct class_node *node, enum side side,
                         struct definition definition) {
    const char *selector = definition.method->name;
    const char *definer = find_definer(checker, node, side, selector);
    if (node->def && node->module->image->format == FORMAT_ELF && same(definer, node->name))
        return; // Both definitions are in the program's own files, which makes it a method-clash.
    enum fact_kind kind;
    if (same(definer, node->name))
        kind = FACT_REPLACES_SYSTEM_METHOD;
    else if (is_life_cycle(side, selector))
        kind = FACT_REPLACES_LIFE_CYCLE;
    else if (definer)
        kind = FACT_HIDES_SYSTEM_METHOD;
    else
        return;
    definition_vector one = {&definition, 1, 1};
    name_definitions(checker->study, node, one);
    struct finding *finding =
        add_finding(checker->findings, RULE_SYSTEM_OVERRIDE,
                    method_label(side, node->name, selector), definition.image,
                    FACT(kind, .subject = definition.label, .other = node->name, .file = definer),
                    FACT_ADVICE_LEAVE_SYSTEM);
    finding->contenders = contenders_of(one);
    finding->cause = FACT(FACT_CAUSE_SYSTEM_OVERRIDES, .subject = definition.image.owner);
}

void check_system_overrides(struct study *study, const struct launch *launch,
                            finding_vector *findings) {
    struct checker checker = {.study = study, .launch = launch, .findings = findings};
    FOR_EACH (node, launch->nodes) {
        if (!node->categories.count || node->is_absent || !is_system_class(launch, node))
            continue;
        struct table seen[SIDE_COUNT] = {0}; // Of several definitions, the winner is reported.
        for (size_t index = 0; index < node->categories.count; index++) {
            struct layer layer = layer_at(node, index);
            for (enum side side = 0; side < SIDE_COUNT && !layer.module->is_system; side++) {
                FOR_EACH_ITEM (method, layer.members->methods[side]) {
                    void **place = table_place(&seen[side], method->name);
                    if (!*place && can_clash(side, method->name))
                        check_method(&checker, node, side,
                                     (struct definition){.layer = layer, .method = method});
                    *place = seen;
                }
            }
        }
    }
}
