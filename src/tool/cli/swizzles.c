// `quince swizzles`.
#include "tool/analysis/launch_code.h"
#include "tool/cli/reading.h"
#include "tool/report/summaries.h"
#include "tool/report/swizzle_list.h"
#include "tool/support/message.h"

static int run_swizzles(int argc, char **argv) {
    struct reading reading = parse_reading(&swizzles_command, argc, argv, 1);
    struct study *study = study_paths(&reading, reading.paths, DETAIL_FULL);
    FOR_EACH (launch, study->launches) {
        const struct launch_code *code = code_of(study, launch);
        FOR_EACH (image, code->unread)
            fail("%s: %s code cannot be read; only arm64, arm64e and x86-64 can", image->path,
                 image->architecture);
    }
    swizzle_vector swizzles = list_swizzles(study);
    begin_output(&reading);
    if (reading.format == OUTPUT_JSON) {
        struct coverage covers = {CURRENT_EDITION, .parts = {[PART_SWIZZLES] = true}};
        json_t *document = document_json(study);
        set_field(document, "covers", coverage_json(&covers));
        add_swizzles_json(document, study, swizzles);
        print_json(document);
    } else if (reading.format == OUTPUT_MARKDOWN) {
        print_swizzles_markdown(study, swizzles);
    } else {
        print_swizzles(study, swizzles, has_option(&reading.line, OPTION_HOW_SWIZZLED));
    }
    end_output();
    return EXIT_CLEAN;
}

const struct command swizzles_command = {
    .name = "swizzles",
    .summary = "list the methods that code replaces at run time, without running it",
    .run = run_swizzles,
    .arguments = "[OPTIONS] PATH...",
    .description =
        "Reads the machine code, stripped or not. Those that a +load or an initializer leads to\n"
        "come first, in running order. A class or selector that is computed at run time is ?.\n",
    .takes = TAKES(OPTION_HOW_SWIZZLED, OPTION_FORMAT, READING_OPTIONS),
    .formats = "text json markdown",
    .examples = "  quince swizzles MyApp.ipa\n"
                "  quince swizzles -v Pods\n",
};
