// quince-ld, which clang runs in place of the linker. It adds the runtime, settles which objects
// take part, hands the real linker edited copies of them, and never changes the user's files.
#include "tool/link/link.h"

#include <stdio.h>
#include <time.h>

// A partial link is not an image yet. As with ld64, the final link does the merging.
enum occasion { ALWAYS, FOR_AN_IMAGE, WHEN_MERGING };

static const struct pass {
    const char *name;
    void (*run)(struct link *link);
    enum occasion occasion;
} passes[] = {
    {"read the line", read_line, ALWAYS},
    {"add the runtime", add_runtime, FOR_AN_IMAGE},
    {"settle forms", settle_forms, ALWAYS},
    {"choose members", choose_members, ALWAYS},
    {"export from a program", export_from_program, FOR_AN_IMAGE},
    {"run LTO", run_lto, ALWAYS},
    {"read objects", read_objects, ALWAYS},
    {"bind in a library", bind_in_library, FOR_AN_IMAGE},
    {"share literals", share_literals, FOR_AN_IMAGE},
    {"make the catalog", make_catalog, ALWAYS},
    {"restore link order", restore_order, ALWAYS},
    {"index names", index_names, WHEN_MERGING},
    {"make compact", make_compact, WHEN_MERGING},
    {"read libraries", read_libraries, WHEN_MERGING},
    {"merge categories", merge_categories, WHEN_MERGING},
    {"write lists", write_lists, ALWAYS},
    {"prune objects", prune_objects, FOR_AN_IMAGE},
    {"join sections", join_sections, WHEN_MERGING},
    {"write objects", write_objects, ALWAYS},
    {"run the linker", run_linker, ALWAYS},
};

void decline_merging(struct link *link, const char *reason) {
    if (!link->obstacle)
        link->obstacle = reason;
}

static bool applies(const struct pass *pass, const struct link *link) {
    if (pass->occasion == ALWAYS)
        return true;
    if (link->line.is_partial)
        return false;
    return pass->occasion == FOR_AN_IMAGE || link->settings.merge != MERGE_OFF;
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void run_passes(struct link *link) {
    for (const struct pass *pass = passes; pass < passes + COUNT_OF(passes); pass++) {
        if (link->status != 0 || !applies(pass, link))
            continue;
        double start = milliseconds();
        pass->run(link);
        if (link->settings.verbose)
            fprintf(stderr, "quince: %8.1f ms  %s\n", milliseconds() - start, pass->name);
    }
}

int main(int argc, char **argv) {
    fail_as_a_compiler();
    arguments words = expand_response_files(argc - 1, argv + 1);
    struct link link = {.settings = import_link_settings(), .given = split_options(&words)};
    run_passes(&link);
    if (link.must_start_again) {
        link = (struct link){link.settings, link.given, .stand_ins = link.stand_ins,
                             .obstacle = link.obstacle};
        run_passes(&link);
    }
    return link.status;
}
