// `quince why`.
#include "tool/cli/reading.h"
#include "tool/report/json.h"
#include "tool/report/text_print.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

// The name comes last, though one such as -[Person greet] cannot be a path and may stand anywhere.
static const char *take_name(string_vector *words) {
    size_t at = 0;
    while (at < words->count - 1 && !after(words->items[at], "-["))
        at++;
    const char *name = words->items[at];
    memmove(words->items + at, words->items + at + 1, (--words->count - at) * sizeof name);
    return name;
}

static answer_vector answer_or_refuse(struct study *study, const char *path, const char *name) {
    struct question question;
    bool is_question = parse_question(name, &question);
    answer_vector answers = is_question ? answer_question(study, question) : (answer_vector){0};
    if (!answers.count)
        answers = explain_initializers(study, name);
    if (answers.count)
        return answers;
    if (!is_question)
        fail("'%s' is not a name; end with one such as Person, 'Person(Chat)' or '-[Person greet]'",
             name);
    struct suggestion suggestion = {.best = similar_class(study, question.class_name)};
    fail("%s: no class named '%s' is defined or extended here%s", path, question.class_name,
         suggestion_text(&suggestion));
}

static int run_why(int argc, char **argv) {
    struct reading reading = parse_reading(&why_command, argc, argv, 2);
    const char *name = take_name(&reading.paths);
    struct study *study = study_paths(&reading, reading.paths, DETAIL_FULL);
    answer_vector answers = answer_or_refuse(study, reading.paths.items[0], name);
    begin_output(&reading);
    if (reading.format == OUTPUT_JSON) {
        json_t *document = document_json(study);
        set_field(document, "name", text_json(name));
        set_field(document, "answers", answers_json(answers));
        print_json(document);
    } else {
        print_answers(study, answers);
    }
    end_output();
    return EXIT_CLEAN;
}

const struct command why_command = {
    .name = "why",
    .summary = "explain which method wins, when a class is realized, where a category went",
    .run = run_why,
    .arguments = "[OPTIONS] PATH... NAME",
    .description =
        "NAME is a method, a class, a category or an initializer. Each statement is certain or\n"
        "inferred. Give the object files along with a stripped program to settle more.\n",
    .takes = TAKES(OPTION_FORMAT, READING_OPTIONS),
    .formats = "text json",
    .examples = "  quince why MyApp.app '-[Person greet]'\n"
                "  quince why MyApp.app Person\n"
                "  quince why MyApp.app Person.o Chat.o 'Person(Chat)'\n",
};
