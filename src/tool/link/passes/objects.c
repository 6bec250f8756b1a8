// Opens the objects for editing, and writes those that were edited.
#include "tool/link/link.h"

void read_objects(struct link *link) {
    if (link->line.has_lazy_objects)
        return;
    FOR_EACH_ITEM (input, link->line.inputs) {
        FOR_EACH_ITEM (unit, input->units) {
            if (!unit->is_loaded || !unit->summary.has_objc || unit->summary.kind != FILE_OBJECT)
                continue;
            if ((unit->object = read_object(unit->bytes, link->objects.count + 1)))
                APPEND(link->objects, unit->object);
            else
                decline_merging(link, format("%s cannot be rewritten", unit->name));
        }
    }
}

void write_objects(struct link *link) {
    FOR_EACH_ITEM (input, link->line.inputs) {
        FOR_EACH_ITEM (unit, input->units) {
            if (unit->object && unit->object->changed) {
                unit->bytes = write_object(unit->object);
                unit->is_replaced = true;
            }
        }
    }
}
