// Where a file's functions are, and which of them run at launch.
#include "tool/object/macho/macho_reader.h"

view_initializers macho_initializers(struct view *view) {
    const struct macho *macho = macho_of(view);
    const char *what = "an initializer";
    view_initializers initializers = {0};
    if (macho->routine)
        APPEND(initializers, (struct view_initializer){.function.address = macho->routine,
                                                       .priority = PRIORITY_DEFAULT,
                                                       .is_routine = true});
    FOR_EACH (details, macho->sections) {
        bool has_offsets = details.type == TYPE_INITIALIZER_OFFSETS;
        if (!has_offsets && details.type != TYPE_INITIALIZER_POINTERS)
            continue;
        const struct view_section *section = &view->sections.items[details_at];
        unsigned size = has_offsets ? 4 : view->pointer_size;
        if (section->size % size)
            view_fail(view, "malformed: the section %s ends in the middle of an entry",
                      section->name);
        for (uint64_t at = 0; at < section->size; at += size) {
            struct view_initializer initializer = {.priority = PRIORITY_DEFAULT};
            view_charge(view, sizeof initializer);
            if (has_offsets)
                initializer.function.address =
                    view->base + view_u32(view, section->address + at, what);
            else
                initializer.function = view_pointer(view, section->address + at, what);
            APPEND(initializers, initializer);
        }
    }
    return initializers;
}

address_vector macho_function_starts(struct view *view) {
    struct macho *macho = macho_of(view);
    address_vector starts = {0};
    struct cursor cursor = {view, macho->function_starts, 0, "the function starts"};
    uint64_t address = view->base;
    for (uint64_t step; cursor.at < cursor.table.size && (step = cursor_uleb(&cursor));)
        APPEND(starts, address += step);
    if (starts.count)
        return starts;
    if (view->kind == IMAGE_OBJECT)
        starts = unwound_functions(macho);
    add_symbols_in_code(view, &starts);
    return starts;
}

span_vector macho_data_in_code(struct view *view) {
    struct cursor cursor = {view, macho_of(view)->data_in_code, 0, "the table of data in code"};
    uint64_t base = view->kind == IMAGE_OBJECT ? OBJECT_BASE : view->base;
    span_vector spans = {0};
    while (cursor.at < cursor.table.size) {
        uint64_t entry = cursor_number(&cursor, 8); // An offset, a length and a kind.
        APPEND(spans, (struct span){base + bits(entry, 0, 32), bits(entry, 32, 16)});
    }
    return spans;
}
