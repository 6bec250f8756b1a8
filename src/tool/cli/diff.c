// `quince diff`.
#include "tool/cli/reading.h"
#include "tool/report/markdown.h"
#include "tool/report/sarif.h"
#include "tool/report/text_print.h"

static int run_diff(int argc, char **argv) {
    struct reading reading = parse_reading(&diff_command, argc, argv, 2);
    string_vector paths = reading.paths;
    struct snapshot before;
    struct study *study = study_with_old(
        &reading, (string_vector){paths.items + 1, paths.count - 1, 0}, paths.items[0], &before);
    struct snapshot snapshot = take_snapshot(study);
    struct changes changes = compare_builds(&before, &snapshot, &reading.policy);
    begin_output(&reading);
    if (reading.format == OUTPUT_SARIF) {
        print_json(sarif_changes(&changes));
    } else if (reading.format == OUTPUT_JSON) {
        json_t *document = document_json(study);
        add_changes_json(document, &changes);
        print_json(document);
    } else if (reading.format == OUTPUT_MARKDOWN) {
        print_changes_markdown(&changes);
    } else {
        print_changes(&changes, has_option(&reading.line, OPTION_LONG_LISTS));
    }
    end_output();
    return review_fails(&changes.review) ? EXIT_FINDINGS : EXIT_CLEAN;
}

const struct command diff_command = {
    .name = "diff",
    .summary = "show what changed between two builds, or since a baseline",
    .run = run_diff,
    .arguments = "[OPTIONS] OLD NEW...",
    .description =
        "OLD is a build, or JSON saved by baseline, loads, swizzles, categories or check. Exits\n"
        "with 1 if a +load, an initializer, a swizzle or a finding is new. A changed order is\n"
        "reported, and passes.\n",
    .takes = TAKES(OPTION_IGNORE, OPTION_ACCEPT, OPTION_FAIL_ON, OPTION_LONG_LISTS, OPTION_FORMAT,
                   READING_OPTIONS),
    .formats = "text json sarif markdown",
    .examples = "  quince diff old/MyApp.app MyApp.app\n"
                "  quince diff launch-baseline.json MyApp.app --format sarif -o quince.sarif\n",
};
