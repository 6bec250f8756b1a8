// Questions, and the answers for methods and classes.
#include "tool/analysis/why.h"

#include "tool/support/message.h"
#include "tool/support/text.h"

static bool parse_owner(struct question *question, const char *text) {
    string_vector parts = split(text, "() ");
    const char *open = strchr(text, '(');
    if (parts.count != (open ? 2 : 1) || open == text)
        return false;
    question->class_name = parts.items[0];
    question->category = open ? parts.items[1] : NULL;
    return true;
}

struct question parse_question(const char *text) {
    struct question question = {.text = text};
    bool is_method = after(text, "-[") || after(text, "+[");
    const char *space = strrchr(text, ' ');
    if (is_method && space && ends_with(text, "]") && space[1] != ']' &&
        parse_owner(&question, arena_copy(text + 2, space - text - 2))) {
        question.kind = QUESTION_METHOD;
        question.side = *text == '+' ? SIDE_CLASS : SIDE_INSTANCE;
        question.selector = arena_copy(space + 1, strlen(space) - 2);
    } else if (!strpbrk(text, "[]/") && parse_owner(&question, text)) {
        question.kind = question.category ? QUESTION_CATEGORY : QUESTION_CLASS;
    } else {
        fail("'%s' is not a name; end with one such as Person, 'Person(Chat)' or '-[Person greet]'",
             text);
    }
    return question;
}

void state(struct answer *answer, bool is_certain, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    APPEND(answer->statements, (struct statement){format_list(pattern, arguments), is_certain});
    va_end(arguments);
}

void state_turn(struct answer *answer, const struct launch *launch, const struct members *members) {
    const struct method_def *load = load_method(members);
    const char *name = NULL;
    size_t count = 0, place = 0;
    FOR_EACH (turn, launch->turns) {
        count += turn.load != NULL;
        if (load && turn.load == load) {
            name = describe_turn(launch, turn).name;
            place = count;
        }
    }
    if (name)
        state(answer, true, "%s runs as number %zu of %zu.", name, place, count);
}

static struct answer explain_load(const struct launch *launch, const struct class_node *node) {
    struct answer answer = {.verdict = "load"};
    definition_vector definitions = find_definitions(launch, node, SIDE_CLASS, "load");
    answer.headline = format("%s has %s. The runtime calls each by its address, so none hides "
                             "another.",
                             node->name, count_of(definitions.count, "+load", "+load methods"));
    for (size_t index = definitions.count; index--;) {
        struct definition definition = definitions.items[index];
        state_turn(&answer, launch, definition.layer.members);
        if (!same(definition.label, definition.list))
            state(&answer, true, "It was written in %s, which the link merged into %s.",
                  definition.label, definition.list);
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

static void explain_missing_method(struct study *study, const struct launch *launch,
                                   const struct class_node *node, struct question question,
                                   struct answer *answer) {
    answer->verdict = "undefined";
    answer->headline = format("Nothing in these files defines %s.", question.text);
    FOR_EACH (object, study->program->objects)
        FOR_EACH (category, object->categories)
            if (same(category->target.name, node->name))
                FOR_EACH (method, category->members.methods[question.side])
                    if (same(method.name, question.selector)) {
                        answer->headline = format("The program lacks %s.", question.text);
                        state(answer, true, "%s defines it in %s, which was not linked.",
                              source_label(node->name, category->name), object->name);
                        answer->advice = object->archive ? "Link with -ObjC." : NULL;
                    }
    const char *similar = similar_selector(launch, node, question);
    if (!similar) { // Perhaps only the sign is wrong.
        question.side = question.side == SIDE_CLASS ? SIDE_INSTANCE : SIDE_CLASS;
        similar = similar_selector(launch, node, question);
    }
    if (similar && !answer->advice)
        answer->advice =
            format("Did you mean %s?", method_label(question.side, node->name, similar));
}

static struct answer explain_method(struct study *study, const struct launch *launch,
                                    const struct class_node *node, struct question question) {
    if (question.side == SIDE_CLASS && same(question.selector, "load"))
        return explain_load(launch, node);
    struct answer answer = {0};
    const struct class_node *owner = node;
    for (enum side side = question.side; owner;) {
        answer.definitions = find_definitions(launch, owner, side, question.selector);
        if (answer.definitions.count)
            break;
        if (!owner->def)
            state(&answer, false, "%s was not seen. It or a superclass may define the method.",
                  owner->name);
        const struct class_node *next = next_in_lookup(launch, owner);
        if (!next && side == SIDE_CLASS) // R42: on to the root class's instance methods.
            side = SIDE_INSTANCE;
        else
            owner = next;
    }
    if (!owner) {
        answer.statements.count = answer.statements.count > 0;
        explain_missing_method(study, launch, node, question, &answer);
        return answer;
    }

    struct definition winner = answer.definitions.items[0];
    answer.verdict = answer.definitions.count > 1 ? "clash"
                     : owner != node              ? "inherited"
                                                  : "single";
    answer.headline = format("%s runs the definition in %s.", question.text, winner.label);
    if (owner != node)
        state(&answer, !answer.statements.count, "%s inherits it from %s.", node->name,
              owner->name);
    if (answer.definitions.count > 1) {
        struct verdict verdict = judge(launch, answer.definitions);
        state(&answer, verdict.is_settled, "%s", verdict.reason);
        answer.is_unsettled = !verdict.is_settled;
        if (answer.is_unsettled)
            answer.headline =
                format("%s likely runs the definition in %s.", question.text, winner.label);
    } else {
        state(&answer, true, "That is the only definition on %s in these files.", owner->name);
    }
    if (!same(winner.label, winner.list) && winner.is_named)
        state(&answer, true, "The link merged %s into %s.", winner.label, winner.list);
    if (!owner->def)
        state(&answer, false, "%s was not seen. If it has such a method, a category hides it.",
              owner->name);
    return answer;
}

static bool descends_from(const struct class_node *node, const struct class_node *ancestor) {
    while (node && node != ancestor)
        node = node->superclass;
    return node;
}

static void state_own_load(struct study *study, struct answer *answer, struct turn turn) {
    const char *name = turn.node->name;
    const struct class_def *source = study->is_predicted ? NULL : source_class(study, name);
    if (!turn.load)
        state(answer, true,
              "It is on the non-lazy list with no +load, as objc_nonlazy_class makes it.");
    else if (turn.load->origin && *turn.load->origin)
        state(answer, true, "Its +load was written in %s(%s), which the link merged into it.", name,
              turn.load->origin);
    else if (!turn.load->origin && source && !load_method(&source->members))
        state(answer, true, "It has a +load that %s lacks, so the link merged in a category's.",
              source->file->name);
    else
        state(answer, true, "It has a +load, which puts it on the non-lazy list.");
    if (turn.load && !turn.load->origin && !source)
        state(answer, false,
              "That may be a category's +load which the link merged in. Without "
              "symbols the file does not say; give the objects too.");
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
            state(answer, true,
                  "Its category %s is non-lazy, which realizes the class in %s's turn.",
                  turn.category->name, turn.module->image->name);
        else
            state_own_load(study, answer, turn);
        state_turn(answer, launch, turn.category ? &turn.category->members : &node->def->members);
    }
    if (subclass)
        state(answer, true, "Its subclass %s is realized at launch, and that realizes it.",
              subclass->name);
    return answer->statements.count > before;
}

static void state_categories(struct answer *answer, const struct launch *launch,
                             const struct class_node *node) {
    string_vector attached = {0}, folded = {0};
    for (size_t index = 0; index < node->categories.count; index++)
        APPEND(attached, layer_at(node, index).host);
    FOR_EACH (module, launch->order)
        FOR_EACH (fold, module->image->folds)
            if (same(fold.class_name, node->name))
                APPEND(folded,
                       format("%s into %s", fold.name, source_label(node->name, fold.host)));
    if (attached.count)
        state(answer, true, "Its categories attach when it is realized. In lookup order: %s.",
              join(attached, ", "));
    if (folded.count)
        state(answer, true, "The link merged %s.", join(folded, ", "));
}

static struct answer explain_class(struct study *study, const struct launch *launch,
                                   const struct class_node *node) {
    struct answer answer = {0};
    if (node->def)
        state(&answer, true, "It is defined in %s, as a %s%s.", node->def->file->name,
              node->superclass ? "subclass of " : "root class",
              node->superclass ? node->superclass->name : "");
    else
        state(&answer, true, "It is defined in an image that was not seen.");
    for (const struct class_node *other = node->namesake; other; other = other->namesake)
        state(&answer, true, "%s defines another class of this name.", other->def->file->name);

    if (node->is_absent) {
        answer.verdict = "absent";
        answer.headline = format("%s is never realized: it or a superclass is weakly linked and "
                                 "missing, so its categories and +load are ignored.",
                                 node->name);
        return answer;
    }
    if (state_causes(study, &answer, launch, node)) {
        answer.verdict = "nonlazy";
        answer.headline = format("%s is realized at launch, before main.", node->name);
    } else if (node->def) {
        answer.verdict = "lazy";
        answer.headline = format("%s is lazy: it is realized at its first use.", node->name);
        state(&answer, true,
              "Neither it, a category of it nor a subclass is non-lazy. It waits "
              "for a message or a lookup by name, which a +load may yet make.");
    } else {
        answer.verdict = "unseen";
        answer.headline = format("Nothing in these files realizes %s at launch.", node->name);
    }
    state_categories(&answer, launch, node);
    return answer;
}

static bool is_in_objects(const struct study *study, const char *class_name) {
    FOR_EACH (object, study->program->objects)
        FOR_EACH (category, object->categories)
            if (same(category->target.name, class_name))
                return true;
    return false;
}

static struct answer explain_unknown_class(struct study *study, struct question question) {
    const struct class_def *source = source_class(study, question.class_name);
    if (!source) {
        struct suggestion suggestion = {.typed = question.class_name};
        FOR_EACH (launch, study->launches)
            FOR_EACH (node, launch->nodes)
                suggestion_offer(&suggestion, node->name);
        fail("%s: no class named '%s' is defined or extended here%s",
             study->is_predicted ? study->program->objects.items[0]->path
                                 : study->launches.items[0]->process->modules.items[0]->image->path,
             question.class_name, suggestion_text(&suggestion));
    }
    struct answer answer = {
        .process = study->launches.items[0]->process->name,
        .verdict = "unlinked",
        .headline = format("%s is not in the program.", source->name),
        .advice = source->file->archive ? "Link with -ObjC, or refer to the class." : NULL};
    state(&answer, true, "It is in %s, which was not linked.", source->file->name);
    return answer;
}

answer_vector answer_question(struct study *study, struct question question) {
    answer_vector answers = {0};
    bool is_known = false;
    FOR_EACH (launch, study->launches) {
        const struct class_node *node = find_class(launch, question.class_name);
        is_known |= node != NULL;
        if (!node || question.kind == QUESTION_CATEGORY)
            continue;
        struct answer answer = question.kind == QUESTION_CLASS
                                   ? explain_class(study, launch, node)
                                   : explain_method(study, launch, node, question);
        answer.process = launch->process->name;
        APPEND(answers, answer);
    }
    if (question.kind == QUESTION_CATEGORY &&
        (is_known || is_in_objects(study, question.class_name)))
        APPEND(answers, explain_category(study, question));
    if (!answers.count)
        APPEND(answers, explain_unknown_class(study, question));
    return answers;
}
