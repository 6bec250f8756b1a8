// `quince baseline`.
#include "tool/cli/reading.h"
#include "tool/report/json.h"

static int run_baseline(int argc, char **argv) {
    struct reading reading = parse_reading(&baseline_command, argc, argv, 1);
    struct study *study = study_paths(&reading, reading.paths, DETAIL_FULL);
    struct snapshot snapshot = take_snapshot(study);
    begin_output(&reading);
    print_baseline(study, &snapshot);
    end_output();
    return EXIT_CLEAN;
}

const struct command baseline_command = {
    .name = "baseline",
    .summary = "save a build's launch work, swizzles, categories and findings, for diff",
    .run = run_baseline,
    .arguments = "[OPTIONS] PATH...",
    .description =
        "Writes JSON to keep in version control. 'quince diff' then fails only on what is new.\n",
    .takes = TAKES(READING_OPTIONS),
    .examples = "  quince baseline MyApp.app -o launch-baseline.json\n",
};
