// `quince categories`.
#include "tool/cli/reading.h"
#include "tool/report/json.h"
#include "tool/report/text_print.h"

static int run_categories(int argc, char **argv) {
    struct reading reading = parse_reading(&categories_command, argc, argv, 1);
    bool with_members = has_option(&reading.line, OPTION_MEMBERS);
    struct study *study = study_paths(&reading, reading.paths, DETAIL_FULL);
    category_entries categories = list_categories(study, has_option(&reading.line, OPTION_ALL));
    begin_output(&reading);
    if (reading.format == OUTPUT_JSON) {
        json_t *document = document_json(study);
        set_field(document, "covers",
                  coverage_json(&(struct coverage){CURRENT_EDITION, .categories = true}));
        set_field(document, "categories", categories_json(categories, with_members));
        set_field(document, "folded", categories_json(list_folded(study), false));
        set_field(document, "stray_names", stray_names_json(study));
        print_json(document);
    } else {
        print_categories(study, categories, with_members);
    }
    end_output();
    return EXIT_CLEAN;
}

const struct command categories_command = {
    .name = "categories",
    .summary = "list the categories, and those that the link merged away",
    .run = run_categories,
    .arguments = "[OPTIONS] PATH...",
    .description =
        "Lists categories in the order they attach, so a later one wins over an earlier one.\n",
    .takes = TAKES(OPTION_MEMBERS, OPTION_ALL, OPTION_FORMAT, READING_OPTIONS),
    .formats = "text json",
    .examples = "  quince categories MyApp.app\n"
                "  quince categories --linker ld64 Person.o Chat.o\n",
};
