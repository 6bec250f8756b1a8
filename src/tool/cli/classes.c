// `quince classes`.
#include "tool/cli/reading.h"
#include "tool/report/json.h"
#include "tool/report/text.h"

static int run_classes(int argc, char **argv) {
    struct reading reading = parse_reading(&classes_command, argc, argv, 1);
    struct study *study = study_paths(&reading, reading.paths, DETAIL_FULL);
    class_entries classes = list_classes(study, reading.with_system);
    begin_output(&reading);
    if (reading.format == OUTPUT_JSON) {
        json_t *document = document_json(study);
        set_field(document, "classes", classes_json(classes, reading.is_verbose));
        print_json(document);
    } else {
        print_classes(study, classes, reading.is_verbose);
    }
    end_output();
    return EXIT_CLEAN;
}

const struct command classes_command = {
    .name = "classes",
    .summary = "list the classes, lazy or not",
    .run = run_classes,
    .arguments = "[OPTIONS] PATH...",
    .description = "A non-lazy class is realized at launch. A lazy one waits for its first use.\n",
    .options = OPTIONS_LISTING OPTION_FORMAT OPTIONS_INPUT,
    .examples = "  quince classes MyApp.app\n"
                "  quince classes -v libChat.a\n",
};
