// Which definition of a method runs.
#include "tool/analysis/why.h"

#include "tool/analysis/system_classes.h"
#include "tool/support/text.h"

static struct answer explain_load(struct study *study, const struct launch *launch,
                                  const struct class_node *node) {
    definition_vector definitions = find_definitions(study, node, SIDE_CLASS, "load");
    struct answer answer = {.verdict = "load",
                            .headline = FACT(FACT_LOADS_NEVER_CLASH, .subject = node->name,
                                             .number = definitions.count)};
    for (size_t index = definitions.count; index--;) {
        struct definition definition = definitions.items[index];
        state_turn(study, &answer, launch, definition.layer.members);
        if (!same(definition.label, definition.list))
            STATE(&answer, FACT_LOAD_WRITTEN_IN, .subject = definition.label,
                  .other = definition.list);
    }
    return answer;
}

static const char *similar_selector(const struct launch *launch, const struct class_node *node,
                                    struct question question) {
    struct suggestion suggestion = {.typed = question.selector};
    for (; node; node = next_in_lookup(launch, node))
        for (size_t index = 0; index < layer_count(node); index++) {
            const struct members *members = layer_at(node, index).members;
            FOR_EACH (method, members->methods[question.side])
                suggestion_offer(&suggestion, method.name);
        }
    return suggestion.best;
}

static void state_unlinked_definitions(const struct study *study, struct question question,
                                       struct answer *answer) {
    FOR_EACH (object, study->program->objects) {
        FOR_EACH (category, object->categories) {
            if (!same(category->target.name, question.class_name))
                continue;
            FOR_EACH (method, category->members.methods[question.side]) {
                if (!same(method.name, question.selector))
                    continue;
                answer->headline.kind = FACT_METHOD_UNLINKED;
                STATE(answer, FACT_METHOD_IN_UNLINKED_FILE, .file = object->name,
                      .subject = source_label(question.class_name, category->name));
                if (object->archive)
                    answer->advice = FACT(FACT_ADVICE_FORCE_LOAD, .file = object->archive);
            }
        }
    }
}

static void explain_missing_method(struct study *study, const struct launch *launch,
                                   const struct class_node *node, struct question question,
                                   struct answer *answer) {
    answer->verdict = "undefined";
    answer->headline = FACT(FACT_METHOD_UNDEFINED, .subject = question.text);
    state_unlinked_definitions(study, question, answer);
    const char *similar = similar_selector(launch, node, question);
    if (!similar) { // Perhaps only the sign is wrong.
        question.side = question.side == SIDE_CLASS ? SIDE_INSTANCE : SIDE_CLASS;
        similar = similar_selector(launch, node, question);
    }
    if (similar && !answer->advice.kind)
        answer->advice = FACT(FACT_ADVICE_SIMILAR_NAME,
                              .subject = method_label(question.side, node->name, similar));
}

// Whether the system's definition stands nearer in lookup than the next class that the launch has.
static bool stops_lookup(const char *definer, const struct class_node *next) {
    for (const char *name = next ? next->name : NULL; name; name = system_superclass(name))
        if (same(name, definer))
            return false;
    return true;
}

// Follows lookup to the class whose definitions it finds. Null if those are not in these files.
static const struct class_node *look_up(struct study *study, const struct launch *launch,
                                        const struct class_node *node, struct question question,
                                        struct answer *answer) {
    for (enum side side = question.side; node;) {
        answer->definitions = find_definitions(study, node, side, question.selector);
        if (answer->definitions.count)
            return node;
        const struct class_node *next = next_in_lookup(launch, node);
        const char *definer =
            node->def ? NULL : system_definer(node->name, side, question.selector);
        if (definer && stops_lookup(definer, next)) {
            STATE(answer, FACT_METHOD_OF_SYSTEM, .subject = definer);
            return NULL;
        }
        if (!node->def && !answer->statements.count)
            STATE(answer, FACT_UNSEEN_MAY_DEFINE, .is_inferred = true, .subject = node->name);
        if (!next && side == SIDE_CLASS) // R42: on to the root class's instance methods.
            side = SIDE_INSTANCE;
        else
            node = next;
    }
    return NULL;
}

static void explain_winner(const struct launch *launch, const struct class_node *node,
                           const struct class_node *owner, struct question question,
                           struct answer *answer) {
    struct definition winner = answer->definitions.items[0];
    answer->verdict = owner == node ? "single" : "inherited";
    answer->headline = FACT(FACT_METHOD_RUNS, .subject = question.text, .other = winner.label);
    if (owner != node)
        STATE(answer, FACT_METHOD_INHERITED, .is_inferred = answer->statements.count > 0,
              .subject = node->name, .other = owner->name);
    if (answer->definitions.count > 1) {
        struct verdict verdict = judge(launch, answer->definitions);
        FOR_EACH (reason, verdict.reasons)
            APPEND(answer->statements, reason);
        answer->verdict = "clash";
        answer->is_unsettled = !verdict.is_settled;
        if (answer->is_unsettled)
            answer->headline.kind = FACT_METHOD_LIKELY_RUNS;
    } else {
        STATE(answer, FACT_METHOD_IS_ALONE, .subject = owner->name);
    }
    if (!same(winner.label, winner.list) && winner.is_named)
        STATE(answer, FACT_MERGED_INTO, .subject = winner.label, .other = winner.list);
    if (owner->def)
        return;
    const char *definer = system_definer(owner->name, question.side, question.selector);
    if (definer)
        STATE(answer,
              same(definer, owner->name) ? FACT_REPLACES_SYSTEM_METHOD : FACT_HIDES_SYSTEM_METHOD,
              .subject = winner.label, .other = owner->name, .file = definer);
    else
        STATE(answer, FACT_UNSEEN_MAY_BE_HIDDEN, .is_inferred = true, .subject = owner->name);
}

// The story is told in the order in which it happens: the class and its categories come first, and
// whatever replaces the method at run time belongs at the end.
struct answer explain_method(struct study *study, const struct launch *launch,
                             const struct class_node *node, struct question question) {
    if (!can_clash(question.side, question.selector))
        return explain_load(study, launch, node);
    struct answer answer = {0};
    const struct class_node *owner = look_up(study, launch, node, question, &answer);
    if (owner)
        explain_winner(launch, node, owner, question, &answer);
    else
        explain_missing_method(study, launch, node, question, &answer);
    state_swizzles(study, launch, question,
                   owner ? owner->name
                         : system_definer(node->name, question.side, question.selector),
                   &answer);
    return answer;
}
