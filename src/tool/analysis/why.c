// Reads a question, and hands it to the part that answers its kind.
#include "tool/analysis/why.h"

#include "tool/analysis/demangle.h"
#include "tool/analysis/steps.h"
#include "tool/analysis/system_classes.h"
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

bool parse_question(const char *text, struct question *question) {
    *question = (struct question){.text = text};
    struct method_symbol method;
    if (parse_method_symbol(text, &method)) {
        *question =
            (struct question){QUESTION_METHOD, text,       method.class_name, method.category,
                              method.selector, method.side};
        return *method.class_name && *method.selector && !strchr(method.selector, ' ');
    }
    if (strpbrk(text, "[]/") || !parse_owner(question, text))
        return false;
    question->kind = question->category ? QUESTION_CATEGORY : QUESTION_CLASS;
    return true;
}

void state_turn(struct study *study, struct answer *answer, const struct launch *launch,
                const struct members *members) {
    const struct method_def *load = load_method(members);
    struct fact position = FACT(FACT_LOAD_POSITION);
    FOR_EACH (turn, launch->turns) {
        position.total += turn.load && !turn.module->is_system;
        if (load && turn.load == load && !turn.module->is_system) {
            position.subject = describe_turn(study, launch, turn).name;
            position.number = position.total;
        }
    }
    if (position.subject)
        APPEND(answer->statements, position);
}

// Every class that the files define or extend, whether or not it is in the program.
static string_vector mentioned_classes(const struct study *study) {
    string_vector names = {0};
    FOR_EACH (launch, study->launches)
        FOR_EACH (node, launch->nodes)
            APPEND(names, node->name);
    FOR_EACH (object, study->program->objects) {
        FOR_EACH (class_def, object->classes)
            APPEND(names, class_def->name);
        FOR_EACH (category, object->categories)
            APPEND(names, category->target.name);
    }
    return names;
}

// The classes that a typed name stands for. Private Swift classes of one module may share theirs.
static string_vector classes_named(const struct study *study, const char *typed) {
    string_vector all = mentioned_classes(study), meant = {0};
    FOR_EACH (name, all)
        if ((same(name, typed) || same(demangled(name), typed)) && !contains(meant, name))
            APPEND(meant, name);
    return meant;
}

const char *similar_class(const struct study *study, const char *name) {
    struct suggestion suggestion = {.typed = name};
    const char *without_module = format(".%s", name);
    string_vector all = mentioned_classes(study);
    FOR_EACH (candidate, all) {
        const char *readable = demangled(candidate);
        if (ends_with(readable, without_module))
            return readable;
        suggestion_offer(&suggestion, readable);
    }
    return suggestion.best;
}

static struct answer explain_unlinked_class(const struct study *study,
                                            const struct class_def *source) {
    struct answer answer = {.process = study->launches.items[0]->process->name,
                            .verdict = "unlinked",
                            .headline = FACT(FACT_CLASS_UNLINKED, .subject = source->name)};
    if (source->file->archive)
        answer.advice = FACT(FACT_ADVICE_REFER_TO_CLASS);
    STATE(&answer, FACT_CLASS_IN_UNLINKED_FILE, .file = source->file->name);
    return answer;
}

static void answer_in(struct study *study, const struct launch *launch,
                      const struct class_node *node, struct question question,
                      answer_vector *answers) {
    struct answer answer = question.kind == QUESTION_CLASS
                               ? explain_class(study, launch, node)
                               : explain_method(study, launch, node, question);
    answer.process = launch->process->name;
    APPEND(*answers, answer);
}

static void answer_for_class(struct study *study, struct question question,
                             answer_vector *answers) {
    size_t before = answers->count;
    if (question.kind == QUESTION_CATEGORY) {
        answer_vector more = explain_category(study, question);
        FOR_EACH (answer, more)
            APPEND(*answers, answer);
        return;
    }
    FOR_EACH (launch, study->launches) {
        const struct class_node *node = find_class(launch, question.class_name);
        if (node)
            answer_in(study, launch, node, question, answers);
    }
    if (answers->count > before)
        return;
    const struct class_def *source = source_class(study, question.class_name);
    struct class_node unseen = {.name = question.class_name};
    if (source)
        APPEND(*answers, explain_unlinked_class(study, source));
    else
        answer_in(study, study->launches.items[0], &unseen, question, answers);
}

answer_vector answer_question(struct study *study, struct question question) {
    answer_vector answers = {0};
    string_vector names = classes_named(study, question.class_name);
    // A system class has its methods, and inherits its superclasses' categories, unmentioned.
    if (!names.count && question.kind == QUESTION_METHOD &&
        (is_known_system_class(question.class_name) || is_swizzled(study, question.class_name)))
        APPEND(names, question.class_name);
    FOR_EACH (name, names) {
        question.class_name = name;
        answer_for_class(study, question, &answers);
    }
    return answers;
}

answer_vector explain_initializers(struct study *study, const char *name) {
    answer_vector answers = {0};
    const char *with_parameters = format("%s()", name);
    step_vector steps = steps_of_kind(list_steps(study), STEP_INITIALIZER);
    FOR_EACH (step, steps) {
        if (!same(step.name, name) && !same(step.name, with_parameters) && !same(step.symbol, name))
            continue;
        struct answer answer = {
            .process = step.process,
            .verdict = "initializer",
            .headline = FACT(FACT_IS_INITIALIZER, .subject = step.name, .file = step.image.name)};
        STATE(&answer, FACT_STEP_POSITION, .number = step.position);
        if (!same(step.image.owner, step.image.name))
            STATE(&answer, FACT_COMES_FROM_LIBRARY, .file = step.image.owner);
        if (step.image.line)
            STATE(&answer, FACT_WRITTEN_AT, .file = step.image.source, .number = step.image.line);
        APPEND(answers, answer);
    }
    return answers;
}
