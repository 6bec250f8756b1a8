// Methods that hide one another within a class.
#include "tool/analysis/findings.h"

#include "tool/support/text.h"

#include <ctype.h>

static enum fact_kind clash_advice(enum side side, const char *selector) {
    if (side == SIDE_CLASS && same(selector, "initialize"))
        return FACT_ADVICE_ONE_INITIALIZE;
    if (side == SIDE_INSTANCE && same(selector, "dealloc"))
        return FACT_ADVICE_ONE_DEALLOC;
    return FACT_ADVICE_ONE_METHOD;
}

struct checker {
    struct study *study;
    const struct launch *launch;
    struct table scratch;
    struct table copies; // By a pair of lists: 1 if they are copies of one category, 2 if not.
    // A vendor who builds one library of several modules often compiles a category into more than
    // one of them. Its own prefix on a shared method shows that, and none of those clashes matter.
    struct table shared_sources; // By rivals_key().
    finding_vector *findings;
};

static bool are_known_copies(struct checker *checker, struct layer a, struct layer b) {
    if (!*a.host || !same(a.host, b.host))
        return false;
    void **place = table_place(&checker->copies,
                               format("%p %p", (const void *)a.members, (const void *)b.members));
    if (!*place)
        *place = (void *)(uintptr_t)(are_copies(a, b) ? 1 : 2);
    return (uintptr_t)*place == 1;
}

// Copies of the winner have a rule of their own, and so has a definition in Apple's system.
static bool has_rival(struct checker *checker, definition_vector definitions) {
    struct layer winner = definitions.items[0].layer;
    for (size_t index = 1; index < definitions.count && !winner.module->is_system; index++) {
        struct layer other = definitions.items[index].layer;
        bool is_apples = other.module->is_system && other.module->image->format == FORMAT_MACHO;
        if (!is_apples && !are_known_copies(checker, winner, other))
            return true;
    }
    return false;
}

// As in "sd_cancel" and "setSd_cancelled:".
static bool has_vendor_prefix(const char *selector) {
    size_t letters = 0;
    while (isalpha((unsigned char)selector[letters]))
        letters++;
    return letters > 1 && selector[letters] == '_';
}

static bool are_categories_of_one_library(definition_vector definitions) {
    struct location first = definitions.items[0].image;
    enum image_kind kind = definitions.items[0].layer.file->kind;
    bool is_library = kind == IMAGE_LIBRARY || !same(first.owner, first.name);
    FOR_EACH (definition, definitions)
        if (!strchr(definition.label, '(') || !same_owner(definition.image, first))
            return false;
    return is_library;
}

static const char *rivals_key(contender_vector contenders) {
    string_vector parts = {0};
    FOR_EACH (contender, contenders)
        APPEND(parts, format("%s %s", contender.image.owner, contender.label));
    return join(parts, "\n");
}

static void report_clash(struct checker *checker, const struct class_node *node, enum side side,
                         definition_vector definitions) {
    if (!has_rival(checker, definitions))
        return;
    const char *selector = definitions.items[0].method->name;
    name_definitions(checker->study, node, definitions);
    if (are_categories_of_one_library(definitions) && has_vendor_prefix(selector)) {
        *table_place(&checker->shared_sources, rivals_key(contenders_of(definitions))) = checker;
        return;
    }
    struct verdict verdict = judge(checker->launch, definitions);
    struct finding *finding =
        add_finding(checker->findings, RULE_METHOD_CLASH, method_label(side, node->name, selector),
                    definitions.items[0].image, FACT(FACT_NONE), clash_advice(side, selector));
    finding->reasons = verdict.reasons;
    finding->contenders = contenders_of(definitions);
    finding->cause = shared_cause(FACT_CAUSE_RIVALS, finding->contenders);
    finding->is_settled = verdict.is_settled;
    finding->is_merged = verdict.is_merged;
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

static void check_side(struct checker *checker, const struct class_node *node, enum side side) {
    struct table repeated = repeated_selectors(node, side, &checker->scratch);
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
        report_clash(checker, node, side, *definitions);
}

void check_clashes(struct study *study, const struct launch *launch, finding_vector *findings) {
    finding_vector clashes = {0};
    struct checker checker = {.study = study, .launch = launch, .findings = &clashes};
    FOR_EACH (node, launch->nodes)
        for (enum side side = 0; side < SIDE_COUNT && !node->is_absent; side++)
            check_side(&checker, node, side);
    FOR_EACH (clash, clashes)
        if (!checker.shared_sources.count ||
            !table_get(&checker.shared_sources, rivals_key(clash.contenders)))
            APPEND(*findings, clash);
}
