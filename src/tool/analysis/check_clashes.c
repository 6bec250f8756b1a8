// Methods that hide one another: within a class, and from a superclass's category.
#include "tool/analysis/findings.h"

#include "tool/support/text.h"

// The runtime calls every +load by its address, so none hides another (R28).
static bool can_clash(enum side side, const char *selector) {
    return side != SIDE_CLASS || !same(selector, "load");
}

static const char *clash_advice(enum side side, const char *selector) {
    if (side == SIDE_CLASS && same(selector, "initialize"))
        return "Only the winner's +initialize runs. Move the category's set-up to a method of its "
               "own that runs once.";
    if (side == SIDE_INSTANCE && same(selector, "dealloc"))
        return "Only the winner's -dealloc runs, so the other's clean-up is lost. Let an "
               "associated object's -dealloc do the category's.";
    return "Remove all but one, or give each category's method a prefix. To wrap a method on "
           "purpose, subclass or swizzle.";
}

static void report_clash(const struct launch *launch, const struct class_node *node, enum side side,
                         definition_vector definitions, finding_vector *findings) {
    const char *selector = definitions.items[0].method->name;
    if (definitions.items[0].layer.module->is_system)
        return;
    name_definitions(launch, node, definitions);
    struct verdict verdict = judge(launch, definitions);
    struct finding finding = {.rule = &rules[RULE_METHOD_CLASH],
                              .name = method_label(side, node->name, selector),
                              .reason = verdict.reason,
                              .advice = clash_advice(side, selector),
                              .is_settled = verdict.is_settled,
                              .is_merged = verdict.is_merged};
    add_contenders(&finding, definitions);
    APPEND(*findings, finding);
}

// The selectors that one side of a class has more than once, each with an empty definition_vector.
static struct table repeated_selectors(const struct class_node *node, enum side side,
                                       struct table *scratch) {
    struct table repeated = {0};
    size_t count = 0;
    for (size_t index = 0; index < layer_count(node); index++)
        count += layer_at(node, index).members->methods[side].count;
    if (count < 2)
        return repeated;
    table_reset(scratch, count);
    for (size_t index = 0; index < layer_count(node); index++) {
        method_vector methods = layer_at(node, index).members->methods[side];
        FOR_EACH (method, methods) {
            void **place = table_place(scratch, method.name);
            if (*place && can_clash(side, method.name))
                *table_place(&repeated, method.name) = NEW(definition_vector);
            *place = scratch;
        }
    }
    return repeated;
}

static void check_side(const struct launch *launch, const struct class_node *node, enum side side,
                       struct table *scratch, finding_vector *findings) {
    struct table repeated = repeated_selectors(node, side, scratch);
    VECTOR(definition_vector *) clashes = {0};
    for (size_t index = 0; repeated.count && index < layer_count(node); index++) {
        struct layer layer = layer_at(node, index);
        const method_vector *methods = &layer.members->methods[side];
        FOR_EACH (method, *methods) {
            definition_vector *definitions = table_get(&repeated, method.name);
            if (definitions && !definitions->count)
                APPEND(clashes, definitions);
            if (definitions)
                APPEND(*definitions,
                       (struct definition){.layer = layer, .method = &methods->items[method_at]});
        }
    }
    FOR_EACH (definitions, clashes)
        report_clash(launch, node, side, *definitions, findings);
}

void check_clashes(const struct launch *launch, finding_vector *findings) {
    struct table scratch = {0};
    FOR_EACH (node, launch->nodes)
        for (enum side side = 0; side < SIDE_COUNT && !node->is_absent; side++)
            check_side(launch, node, side, &scratch, findings);
}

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

// Where the ancestry is only assumed, it takes two libraries to make the hiding worth a mention.
static bool is_worth_reporting(struct layer hider, struct layer hidden, bool is_settled) {
    return !hidden.module->is_system && (is_settled || hider.module != hidden.module ||
                                         hider.file->archive != hidden.file->archive);
}

static void report_hiding(const struct launch *launch, struct addition *hider,
                          struct addition *hidden, bool is_settled, finding_vector *findings) {
    struct finding finding = {
        .rule = &rules[RULE_INHERITED_CLASH],
        .name = method_label(hider->side, hider->node->name, hider->definition.method->name),
        .advice = "If one is meant to override the other, all is well. If they are unrelated, "
                  "give one a prefix.",
        .is_settled = is_settled,
    };
    struct addition *both[] = {hider, hidden};
    for (size_t index = 0; index < COUNT_OF(both); index++) {
        definition_vector one = {&both[index]->definition, 1, 1};
        name_definitions(launch, both[index]->node, one);
        add_contenders(&finding, one);
    }
    finding.reason = format("%s %s from %s, and lookup reaches the subclass's category first.",
                            hider->node->name, is_settled ? "inherits" : "is taken to inherit",
                            hidden->node->name);
    APPEND(*findings, finding);
}

void check_inherited_clashes(const struct launch *launch, finding_vector *findings) {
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
        bool is_settled = hider->node->def;
        for (const struct class_node *node = hider->node; (node = next_in_lookup(launch, node));) {
            struct addition *hidden = table_get_number(&additions.by_key, addition_key(node, hash));
            if (hidden && hidden->node == node && same(hidden->definition.method->name, selector)) {
                if (is_worth_reporting(hider->definition.layer, hidden->definition.layer,
                                       is_settled))
                    report_hiding(launch, hider, hidden, is_settled, findings);
                break;
            }
            is_settled &= node->def != NULL;
        }
    }
}
