#include "tool/model/counts.h"

#include "tool/support/map.h"
#include "tool/support/text.h"

// The images that have views: itself, or the objects of a predicted link.
static image_vector files_of(const struct image *image) {
    image_vector files = image->objects;
    if (image->view)
        APPEND(files, (struct image *)image);
    return files;
}

string_vector referenced_selectors(const struct image *image) {
    string_vector selectors = {0};
    struct table seen = {0};
    image_vector files = files_of(image);
    FOR_EACH (file, files) {
        struct view *view = file->view;
        FOR_EACH (span, file->selector_references) {
            for (uint64_t at = 0; at < span.size; at += view->pointer_size) {
                uint64_t text = view_pointer(view, span.address + at, "a selector").address;
                const char *name = view_probe_string(view, text);
                void **place = text && name ? table_place(&seen, name) : NULL;
                if (place && !*place)
                    APPEND(selectors, *place = (void *)name);
            }
        }
        if (view->kind == IMAGE_OBJECT)
            view_rest(view);
    }
    return selectors;
}

struct image_counts count_image(const struct image *image) {
    struct image_counts counts = {.classes = image->classes.count,
                                  .categories = image->categories.count};
    image_vector files = files_of(image);
    FOR_EACH (file, files)
        FOR_EACH (section, file->view->sections)
            if (is_one_of(section.name, "swift5_proto swift5_protocol_conformances"))
                counts.swift_conformances += section.size / sizeof(int32_t);
    if (!image->view) { // A linker keeps one reference to each.
        counts.selectors = referenced_selectors(image).count;
        return counts;
    }
    FOR_EACH (span, image->selector_references)
        counts.selectors += span.size / image->view->pointer_size;
    struct fixup_counts fixups = view_count_fixups(image->view);
    counts.fixups = fixups.rebases + fixups.binds;
    return counts;
}
