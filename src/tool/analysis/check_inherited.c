// Categories that hide what another owner's category added to a superclass.
#include "tool/analysis/findings.h"

#include "tool/analysis/system_classes.h"
#include "tool/support/text.h"

// The winning definition of a selector in one class, where a category wrote it.
struct addition {
    const struct class_node *node;
    enum side side;
    struct definition definition;
};

struct additions {
    VECTOR(struct addition *) list;
    struct table by_key;
    struct table users; // How many classes have a selector from a category, by its hash.
};

static uint64_t selector_hash(enum side side, const char *selector) {
    return table_hash(selector, strlen(selector)) + side;
}

static uint64_t addition_key(const struct class_node *node, uint64_t hash) {
    return hash ^ (uintptr_t)node * 0x9e3779b97f4a7c15u;
}

static void add_additions(struct additions *additions, const struct class_node *node,
                          struct layer layer, enum side side) {
    const method_vector *methods = &layer.members->methods[side];
    FOR_EACH (method, *methods) {
        if (!*(method.origin ? method.origin : layer.host) || !can_clash(side, method.name))
            continue;
        uint64_t hash = selector_hash(side, method.name);
        void **place = table_place_number(&additions->by_key, addition_key(node, hash));
        if (*place)
            continue;
        struct addition *addition = *place = NEW(struct addition);
        *addition =
            (struct addition){node, side, {.layer = layer, .method = &methods->items[method_at]}};
        APPEND(additions->list, addition);
        place = table_place_number(&additions->users, hash);
        *place = (void *)((uintptr_t)*place + 1);
    }
}

static void report_hiding(struct study *study, struct addition *hider, struct addition *hidden,
                          bool is_settled, finding_vector *findings) {
    definition_vector both = {0};
    APPEND(both, hider->definition);
    APPEND(both, hidden->definition);
    name_definitions(study, hider->node, (definition_vector){&both.items[0], 1, 1});
    name_definitions(study, hidden->node, (definition_vector){&both.items[1], 1, 1});
    // One author who writes both means the subclass's to override.
    if (hidden->definition.layer.module->is_system ||
        same_owner(both.items[0].image, both.items[1].image))
        return;
    struct finding *finding = add_finding(
        findings, RULE_INHERITED_CLASH,
        method_label(hider->side, hider->node->name, hider->definition.method->name),
        both.items[0].image,
        FACT(is_settled ? FACT_SUBCLASS_CATEGORY_FIRST : FACT_SUBCLASS_CATEGORY_LIKELY_FIRST,
             .subject = hider->node->name, .other = hidden->node->name),
        FACT_ADVICE_PREFIX_IF_UNRELATED);
    finding->contenders = contenders_of(both);
    finding->cause = shared_cause(FACT_CAUSE_RIVALS, finding->contenders);
    finding->is_settled = is_settled;
    // The first edition knew neither the system's hierarchy nor owners within an image.
    if (!hidden->node->def)
        finding->edition = SECOND_EDITION;
}

static bool has_known_superclass(const struct class_node *node) {
    return node->def || is_known_system_class(node->name);
}

void check_inherited_clashes(struct study *study, const struct launch *launch,
                             finding_vector *findings) {
    struct additions additions = {0};
    FOR_EACH (node, launch->nodes)
        for (size_t index = 0; index < layer_count(node) && !node->is_absent; index++)
            for (enum side side = 0; side < SIDE_COUNT; side++)
                add_additions(&additions, node, layer_at(node, index), side);

    FOR_EACH (hider, additions.list) {
        const char *selector = hider->definition.method->name;
        uint64_t hash = selector_hash(hider->side, selector);
        if ((uintptr_t)table_get_number(&additions.users, hash) < 2 ||
            hider->definition.layer.module->is_system)
            continue;
        bool is_settled = has_known_superclass(hider->node);
        for (const struct class_node *node = hider->node; (node = next_in_lookup(launch, node));) {
            struct addition *hidden = table_get_number(&additions.by_key, addition_key(node, hash));
            if (hidden && hidden->node == node && same(hidden->definition.method->name, selector)) {
                report_hiding(study, hider, hidden, is_settled, findings);
                break;
            }
            is_settled &= has_known_superclass(node);
        }
    }
}
