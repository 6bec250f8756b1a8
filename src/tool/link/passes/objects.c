// Opens the objects for editing, and writes those that were edited.
#include "tool/link/linker_command.h"
#include "tool/support/message.h"

#include <inttypes.h>
#include <stdlib.h>

static void edit_unit(void *context) {
    struct unit *unit = context;
    unit->object = edit_object(unit->summary.view);
}

// Several partial links can meet in one image, so there a number would not be unique.
static const char *tag_for(const struct link *link, const struct unit *unit) {
    if (!link->line.is_partial)
        return format("%zu", unit->object->number);
    return format("%zu.%" PRIx64, unit->object->number,
                  table_hash((const char *)unit->bytes.data, unit->bytes.size));
}

void read_objects(struct link *link) {
    FOR_EACH_UNIT(unit, link->line) {
        if (!unit->is_loaded || !needs_link_step(unit) || unit->summary.kind != INPUT_OBJECT)
            continue;
        decline_merging(link, attempt(edit_unit, unit));
        if (!unit->object)
            continue;
        APPEND(link->objects, unit->object);
        unit->object->number = link->objects.count;
        unit->object->tag = tag_for(link, unit);
        if (unit->summary.has_arc_calls)
            define_arc_calls(unit->object);
    }
}

void write_objects(struct link *link) {
    FOR_EACH_ITEM (input, link->line.inputs) {
        FOR_EACH_ITEM (unit, input->units) {
            if (!unit->object || !unit->object->changed)
                continue;
            unit->bytes = write_object(unit->object);
            unit->is_replaced = true;
            // The next object can then use the same memory. A member waits for the rest of its
            // archive.
            if (input->summary.kind != INPUT_ARCHIVE) {
                write_unit(link, input);
                free((void *)unit->bytes.data);
                unit->bytes = (struct bytes){0};
            }
        }
    }
}
