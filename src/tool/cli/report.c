// `quince report`.
#include "tool/cli/reading.h"
#include "tool/report/html.h"
#include "tool/support/message.h"

#include <unistd.h>

static int run_report(int argc, char **argv) {
    struct reading reading = parse_reading(&report_command, argc, argv, 1);
    if (!reading.output && isatty(STDOUT_FILENO))
        fail("report writes a page; name its file, as in -o report.html");
    struct saved_trace trace = reading.trace ? read_trace(reading.trace) : (struct saved_trace){0};
    struct snapshot before;
    struct study *study = reading.baseline
                              ? study_with_old(&reading, reading.paths, reading.baseline, &before)
                              : study_paths(&reading, reading.paths, DETAIL_FULL);
    struct snapshot snapshot = take_snapshot(study);
    struct changes changes;
    if (reading.baseline)
        changes = compare_builds(&before, &snapshot, &reading.policy);
    json_t *data = page_data(study, &snapshot, &reading.policy, reading.baseline ? &changes : NULL,
                             reading.trace ? &trace : NULL);
    begin_output(&reading);
    print_page(data);
    end_output();
    return EXIT_CLEAN;
}

const struct command report_command = {
    .name = "report",
    .summary = "write it all as one HTML page",
    .run = run_report,
    .arguments = "[OPTIONS] PATH... -o FILE.html",
    .description = "The page holds what runs before main, the swizzles, the findings and every "
                   "class with its\n"
                   "categories. It needs no other file and no network.\n",
    .takes = TAKES(OPTION_BASELINE, OPTION_TRACE, OPTION_IGNORE, OPTION_ACCEPT, READING_OPTIONS),
    .examples = "  quince report MyApp.ipa -o report.html\n"
                "  quince report MyApp.app --baseline launch-baseline.json -o report.html\n",
};
