// `quince check`.
#include "tool/cli/reading.h"
#include "tool/report/markdown.h"
#include "tool/report/sarif.h"
#include "tool/report/text_print.h"

static int run_check(int argc, char **argv) {
    struct reading reading = parse_reading(&check_command, argc, argv, 1);
    struct study *study = study_paths(&reading, reading.paths, DETAIL_FULL);
    struct snapshot snapshot = snapshot_of_findings(study);
    struct review review = review_findings(&reading.policy, &snapshot, snapshot.findings);
    begin_output(&reading);
    if (reading.format == OUTPUT_SARIF) {
        print_json(sarif_findings(study, &review));
    } else if (reading.format == OUTPUT_JSON) {
        for (enum rule_id id = 0; id < RULE_COUNT; id++)
            snapshot.covers.rules[id] &= !reading.policy.ignored[id];
        json_t *document = document_json(study);
        set_field(document, "covers", coverage_json(&snapshot.covers));
        add_review_json(document, study, &review);
        print_json(document);
    } else if (reading.format == OUTPUT_MARKDOWN) {
        print_findings_markdown(study, &review);
    } else {
        print_findings(study, &review, has_option(&reading.line, OPTION_LONG_LISTS));
    }
    end_output();
    return review_fails(&review) ? EXIT_FINDINGS : EXIT_CLEAN;
}

const struct command check_command = {
    .name = "check",
    .summary = "find method clashes, duplicate classes, unlinked categories and more",
    .run = run_check,
    .arguments = "[OPTIONS] PATH...",
    .description =
        "Exits with 1 if there are findings. Give static libraries along with the program to\n"
        "learn what the link left out. Give only objects and --linker to learn what merging\n"
        "would change.\n",
    .takes = TAKES(OPTION_IGNORE, OPTION_ACCEPT, OPTION_FAIL_ON, OPTION_LONG_LISTS, OPTION_FORMAT,
                   READING_OPTIONS),
    .formats = "text json sarif markdown",
    .examples = "  quince check MyApp.app\n"
                "  quince check MyApp.app libChat.a\n"
                "  quince check --linker ld64 --format sarif -o quince.sarif main.o libChat.a\n",
};
