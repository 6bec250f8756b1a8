// The libraries that an image needs are loaded ahead of it, so their categories on its classes
// belong between each class and the image's own categories. This pass finds those classes. If it
// cannot find or read a library, any class could be one of them.
#include "abi/note.h"
#include "tool/link/link.h"
#include "tool/loader/frameworks.h"
#include "tool/loader/loader.h"
#include "tool/model/image.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

static string_vector folders_in(arguments lists) {
    string_vector all = {0};
    FOR_EACH (list, lists) {
        string_vector folders = split_search_path(list, ":");
        append_arguments(&all, &folders);
    }
    return all;
}

static struct process *plan_process(const struct link *link) {
    const struct link_line *line = &link->line;
    struct loader *loader = NEW(struct loader);
    loader->fallback_folders = folders_in(line->link_paths);
    append_arguments(&loader->fallback_folders, &line->folders);
    struct planned_image planned = {.path = line->output,
                                    .format = FORMAT_ELF,
                                    .architecture = line->is_for_aarch64 ? "aarch64" : "x86_64",
                                    .is_library = line->is_shared,
                                    .run_paths = folders_in(line->run_paths),
                                    .has_old_run_paths = line->has_old_run_paths};
    FOR_EACH (path, line->libraries) {
        struct source *library = open_library(loader, path, FORMAT_ELF, planned.architecture);
        if (library)
            APPEND(planned.libraries, library);
    }
    return load_planned(loader, planned);
}

static bool may_have_categories(const struct view *view) {
    FOR_EACH (note, view->notes)
        if (same(note.owner, IMAGE_NOTE_OWNER))
            return true;
    return view_section_named(view, "objc_catlist");
}

static void find_extended_classes(void *context) {
    struct link *link = context;
    struct process *process = plan_process(link);
    FOR_EACH (module, process->modules) {
        if (!module->loader || is_quince_library(module->view->name))
            continue;
        FOR_EACH (need, module->needs)
            if (!need.module && !is_quince_library(path_name(need.dependency.name)))
                fail("cannot find %s, which %s needs", need.dependency.name, module->view->path);
        if (!may_have_categories(module->view))
            continue;
        const struct image *image = read_image(module->view, DETAIL_OUTLINE);
        FOR_EACH (category, image->categories)
            if (category->target.name)
                *table_place(&link->extended_classes,
                             format(CLASS_SYMBOL_PREFIX "%s", category->target.name)) = link;
    }
}

// ld64 merges whatever the libraries have.
void read_libraries(struct link *link) {
    if (link->settings.merge == MERGE_SAFE && link->catalog.categories.count &&
        link->line.libraries.count)
        decline_merging(link, attempt(find_extended_classes, link));
}
