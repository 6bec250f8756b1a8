// `quince report`.
#include "tool/cli/reading.h"
#include "tool/report/html.h"
#include "tool/report/saved.h"
#include "tool/support/message.h"

#include <unistd.h>

static int run_report(int argc, char **argv) {
    struct reading reading = parse_reading(&report_command, argc, argv, 1);
    if (!reading.output && isatty(STDOUT_FILENO))
        fail("report writes a page; name its file, as in -o report.html");
    struct saved_trace trace = reading.trace ? read_trace(reading.trace) : (struct saved_trace){0};
    struct study *study = study_paths(&reading, reading.paths, DETAIL_FULL);
    FOR_EACH (note, trace.notes)
        APPEND(study->notes, format("In the traced run, %s.", note));
    struct snapshot snapshot = take_snapshot(study);
    struct changes changes;
    if (reading.baseline)
        changes = changes_since(&reading, reading.baseline, study, &snapshot);
    snapshot.findings = review_findings(&reading.policy, &snapshot, snapshot.findings).open;
    begin_output(&reading);
    print_page(study, &snapshot, reading.baseline ? &changes : NULL, trace.loads);
    end_output();
    return EXIT_CLEAN;
}

const struct command report_command = {
    .name = "report",
    .summary = "write it all as one HTML page",
    .run = run_report,
    .arguments = "[OPTIONS] PATH... -o FILE.html",
    .description =
        "The page holds the launch order, the findings and every class with its categories. It\n"
        "needs no other file and no network.\n",
    .takes = TAKES(OPTION_BASELINE, OPTION_TRACE, OPTION_IGNORE, READING_OPTIONS),
    .examples = "  quince report MyApp.ipa -o report.html\n"
                "  quince report MyApp.app --baseline launch-baseline.json -o report.html\n",
};
