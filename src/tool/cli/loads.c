// `quince loads`.
#include "tool/cli/reading.h"
#include "tool/report/json.h"
#include "tool/report/text.h"

static int run_loads(int argc, char **argv) {
    struct reading reading = parse_reading(&loads_command, argc, argv, 1);
    long budget = option_count(&reading.line, OPTION_MAX, -1);
    struct study *study = study_paths(&reading, reading.paths, DETAIL_OUTLINE);
    load_vector loads = list_loads(study);
    bool is_over = false;
    FOR_EACH (launch, study->launches)
        is_over |= budget >= 0 && launch_loads(launch).count > (size_t)budget;

    begin_output(&reading);
    if (reading.format == OUTPUT_JSON) {
        json_t *document = document_json(study);
        set_field(document, "loads", loads_json(loads));
        set_field(document, "nonlazy_without_load", loads_json(list_nonlazy_without_load(study)));
        set_field(document, "budget", budget < 0 ? json_null() : json_integer(budget));
        set_field(document, "over_budget", json_boolean(is_over));
        print_json(document);
    } else {
        print_loads(study, loads, budget);
    }
    end_output();
    return is_over ? EXIT_FINDINGS : EXIT_CLEAN;
}

const struct command loads_command = {
    .name = "loads",
    .summary = "list every +load, in running order",
    .run = run_loads,
    .arguments = "[OPTIONS] PATH...",
    .description =
        "Covers all the images that the program loads, stripped or not. Each app extension is\n"
        "a process of its own.\n",
    .takes = TAKES(OPTION_MAX, OPTION_FORMAT, READING_OPTIONS),
    .formats = "text json",
    .examples = "  quince loads MyApp.ipa\n"
                "  quince loads --max 20 MyApp.app\n"
                "  quince loads --linker ld64 main.o libChat.a\n",
};
