// `quince images`.
#include "tool/cli/reading.h"
#include "tool/report/json.h"
#include "tool/report/text_print.h"

static int run_images(int argc, char **argv) {
    struct reading reading = parse_reading(&images_command, argc, argv, 1);
    struct study *study = study_paths(&reading, reading.paths, DETAIL_OUTLINE);
    begin_output(&reading);
    if (reading.format == OUTPUT_JSON) {
        json_t *document = document_json(study);
        set_field(document, "images", images_json(study));
        print_json(document);
    } else {
        print_images(study);
    }
    end_output();
    return EXIT_CLEAN;
}

const struct command images_command = {
    .name = "images",
    .summary = "list the images and their dependencies, in the order they initialize",
    .run = run_images,
    .arguments = "[OPTIONS] PATH...",
    .description =
        "Follows @rpath and DT_NEEDED as the loader would, and marks what it does not find.\n"
        "A PATH is a Mach-O or ELF file, an object, a static library, an .app, .framework,\n"
        ".xcframework, .ipa or .zip, or a folder of these.\n",
    .takes = TAKES(OPTION_FORMAT, READING_OPTIONS),
    .formats = "text json",
    .examples = "  quince images MyApp.ipa\n"
                "  quince images --arch x86_64 Chat.framework\n",
};
