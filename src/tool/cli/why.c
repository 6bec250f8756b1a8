// `quince why`.
#include "tool/cli/reading.h"
#include "tool/report/json.h"
#include "tool/report/text.h"
#include "tool/support/text.h"

static int run_why(int argc, char **argv) {
    // A name such as -[Person greet] would read as an option, so it is taken out first.
    const char *name = NULL;
    int kept = 0;
    for (int index = 0; index < argc; index++) {
        if (!name && after(argv[index], "-["))
            name = argv[index];
        else
            argv[kept++] = argv[index];
    }
    argv[kept] = NULL;
    struct reading reading = parse_reading(&why_command, kept, argv, name ? 1 : 2);
    if (!name)
        name = reading.paths.items[--reading.paths.count];

    struct question question = parse_question(name);
    struct study *study = study_paths(&reading, reading.paths, DETAIL_FULL);
    answer_vector answers = answer_question(study, question);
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
        "NAME is a method, a class or a category. Each statement is marked as certain or\n"
        "inferred. Give the object files along with a stripped program to settle more.\n",
    .options = OPTION_FORMAT OPTIONS_INPUT,
    .examples = "  quince why MyApp.app '-[Person greet]'\n"
                "  quince why MyApp.app Person\n"
                "  quince why MyApp.app Person.o Chat.o 'Person(Chat)'\n",
};
