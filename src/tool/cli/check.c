// `quince check`.
#include "tool/cli/reading.h"
#include "tool/report/sarif.h"
#include "tool/report/text.h"

static int run_check(int argc, char **argv) {
    struct reading reading = parse_reading(&check_command, argc, argv, 1);
    struct study *study = study_paths(&reading, reading.paths, DETAIL_FULL);
    finding_vector findings = without_ignored(&reading, find_all(study));
    begin_output(&reading);
    if (reading.format == OUTPUT_SARIF) {
        print_json(sarif_findings(study, findings));
    } else if (reading.format == OUTPUT_JSON) {
        json_t *document = document_json(study);
        set_field(document, "findings", findings_json(findings));
        print_json(document);
    } else {
        print_findings(study, findings);
    }
    end_output();
    return any_fails(&reading, findings) ? EXIT_FINDINGS : EXIT_CLEAN;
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
    .takes = TAKES(OPTION_IGNORE, OPTION_FAIL_ON, OPTION_FORMAT, READING_OPTIONS),
    .formats = "text json sarif",
    .examples = "  quince check MyApp.app\n"
                "  quince check MyApp.app libChat.a\n"
                "  quince check --linker ld64 --format sarif -o quince.sarif main.o libChat.a\n",
};
