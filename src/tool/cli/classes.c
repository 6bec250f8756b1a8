// `quince classes`.
#include "tool/cli/reading.h"
#include "tool/report/json.h"
#include "tool/report/text_print.h"

static int run_classes(int argc, char **argv) {
    struct reading reading = parse_reading(&classes_command, argc, argv, 1);
    bool with_members = has_option(&reading.line, OPTION_MEMBERS);
    struct study *study = study_paths(&reading, reading.paths, DETAIL_FULL);
    class_entries classes = list_classes(study, has_option(&reading.line, OPTION_ALL));
    begin_output(&reading);
    if (reading.format == OUTPUT_JSON) {
        json_t *document = document_json(study);
        set_field(document, "classes", classes_json(classes, with_members));
        print_json(document);
    } else {
        print_classes(study, classes, with_members);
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
    .takes = TAKES(OPTION_MEMBERS, OPTION_ALL, OPTION_FORMAT, READING_OPTIONS),
    .formats = "text json",
    .examples = "  quince classes MyApp.app\n"
                "  quince classes -v libChat.a\n",
};
