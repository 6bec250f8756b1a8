// `quince loads`.
#include "tool/cli/reading.h"
#include "tool/report/json.h"
#include "tool/report/markdown.h"
#include "tool/report/swizzle_list.h"
#include "tool/report/text_print.h"
#include "tool/support/message.h"

static int run_loads(int argc, char **argv) {
    struct reading reading = parse_reading(&loads_command, argc, argv, 1);
    struct budget budget = {
        {[STEP_LOAD] = option_count(&reading.line, OPTION_MAX, -1),
         [STEP_INITIALIZER] = option_count(&reading.line, OPTION_MAX_INITIALIZERS, -1)}};
    bool is_verbose = has_option(&reading.line, OPTION_EFFECTS);
    struct study *study =
        study_paths(&reading, reading.paths, is_verbose ? DETAIL_FULL : DETAIL_OUTLINE);
    step_vector steps = list_steps(study);
    bool is_over = is_over_budget(study, steps, budget);
    const struct unread *unread = uncounted_object(study);
    if (unread && has_limit(budget) && !is_over)
        fail("%s: is %s, so the budget cannot be checked; give the linked program", unread->path,
             unread->reason);
    const struct effects *effects = is_verbose ? effects_of(study, steps) : NULL;
    begin_output(&reading);
    if (reading.format == OUTPUT_JSON) {
        struct coverage covers = {CURRENT_EDITION,
                                  .parts = {[PART_LOADS] = true, [PART_INITIALIZERS] = true}};
        json_t *document = document_json(study);
        set_field(document, "covers", coverage_json(&covers));
        add_steps_json(document, study, steps, budget);
        if (effects)
            add_effects_json(document, steps, effects);
        print_json(document);
    } else if (reading.format == OUTPUT_MARKDOWN) {
        print_steps_markdown(study, steps, budget);
    } else {
        print_steps(study, steps, budget, effects ? effect_lines(effects, steps.count) : NULL);
    }
    end_output();
    return is_over ? EXIT_FINDINGS : EXIT_CLEAN;
}

const struct command loads_command = {
    .name = "loads",
    .summary = "list every +load and initializer in running order, with its owner",
    .run = run_loads,
    .arguments = "[OPTIONS] PATH...",
    .description =
        "Covers all the images that the program loads, stripped or not. Each app extension is\n"
        "a process of its own.\n",
    .takes =
        TAKES(OPTION_MAX, OPTION_MAX_INITIALIZERS, OPTION_EFFECTS, OPTION_FORMAT, READING_OPTIONS),
    .formats = "text json markdown",
    .examples = "  quince loads MyApp.ipa\n"
                "  quince loads --max 20 MyApp.app\n"
                "  quince loads --linker ld64 main.o libChat.a\n",
};
