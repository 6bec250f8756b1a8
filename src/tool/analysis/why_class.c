// When a class is realized, and what attaches to it.
#include "tool/analysis/why.h"

#include "tool/support/text.h"

static bool descends_from(const struct class_node *node, const struct class_node *ancestor) {
    while (node && node != ancestor)
        node = node->superclass;
    return node;
}

static void state_own_load(struct study *study, struct answer *answer, struct turn turn) {
    const char *name = turn.node->name;
    const struct class_def *source = study->is_predicted ? NULL : source_class(study, name);
    if (!turn.load)
        STATE(answer, FACT_NONLAZY_WITHOUT_LOAD);
    else if (turn.load->origin && *turn.load->origin)
        STATE(answer, FACT_NONLAZY_BY_MERGED_LOAD,
              .subject = source_label(name, turn.load->origin));
    else if (!turn.load->origin && source && !load_method(&source->members))
        STATE(answer, FACT_NONLAZY_BY_FOREIGN_LOAD, .file = source->file->name);
    else
        STATE(answer, FACT_NONLAZY_BY_LOAD);
    if (turn.load && !turn.load->origin && !source)
        STATE(answer, FACT_LOAD_MAY_BE_MERGED, .is_inferred = true);
}

// Says what realizes the class at launch (R5, R6). Returns false if nothing does.
static bool state_causes(struct study *study, struct answer *answer, const struct launch *launch,
                         const struct class_node *node) {
    const struct class_node *subclass = NULL;
    size_t before = answer->statements.count;
    FOR_EACH (turn, launch->turns) {
        if (turn.node != node) {
            subclass = !subclass && descends_from(turn.node, node) ? turn.node : subclass;
            continue;
        }
        if (turn.category)
            STATE(answer, FACT_NONLAZY_BY_CATEGORY, .subject = turn.category->name,
                  .file = turn.module->image->name);
        else
            state_own_load(study, answer, turn);
        state_turn(study, answer, launch,
                   turn.category ? &turn.category->members : &node->def->members);
    }
    if (subclass)
        STATE(answer, FACT_NONLAZY_BY_SUBCLASS, .subject = subclass->name);
    return answer->statements.count > before;
}

static void state_categories(struct answer *answer, const struct launch *launch,
                             const struct class_node *node) {
    string_vector attached = {0};
    for (size_t index = 0; index < node->categories.count; index++)
        APPEND(attached, layer_at(node, index).host);
    if (attached.count)
        STATE(answer, FACT_CATEGORIES_ATTACH, .names = attached);
    FOR_EACH (module, launch->order)
        FOR_EACH (fold, module->image->folds)
            if (same(fold.class_name, node->name))
                STATE(answer, FACT_MERGED_INTO, .subject = fold.name,
                      .other = source_label(node->name, fold.host));
}

static void state_definition(struct answer *answer, const struct class_node *node) {
    if (!node->def)
        STATE(answer, FACT_CLASS_UNSEEN);
    else if (node->superclass)
        STATE(answer, FACT_CLASS_DEFINED, .file = node->def->file->name,
              .other = node->superclass->name);
    else
        STATE(answer, FACT_ROOT_CLASS_DEFINED, .file = node->def->file->name);
    for (const struct class_node *other = node->namesake; other; other = other->namesake)
        STATE(answer, FACT_CLASS_HAS_NAMESAKE, .file = other->def->file->name);
}

struct answer explain_class(struct study *study, const struct launch *launch,
                            const struct class_node *node) {
    struct answer answer = {.headline = FACT(FACT_CLASS_ABSENT, .subject = node->name),
                            .verdict = "absent"};
    state_definition(&answer, node);
    if (node->is_absent)
        return answer;
    if (state_causes(study, &answer, launch, node)) {
        answer.verdict = "nonlazy";
        answer.headline.kind = FACT_CLASS_NONLAZY;
    } else if (node->def) {
        answer.verdict = "lazy";
        answer.headline.kind = FACT_CLASS_LAZY;
        STATE(&answer, FACT_NOTHING_IS_NONLAZY);
    } else {
        answer.verdict = "unseen";
        answer.headline.kind = FACT_CLASS_NOT_REALIZED;
    }
    state_categories(&answer, launch, node);
    return answer;
}
