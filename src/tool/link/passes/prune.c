// Removes the metadata that compact records have replaced. A retired range that nothing uses loses
// its relocations. If it has a section to itself, as with -fdata-sections, the section goes too;
// otherwise it is zeroed, since its neighbours cannot move.
#include "tool/link/link.h"

#include <stdlib.h>
#include <string.h>

static int compare_starts(const void *a, const void *b) {
    const struct retired_range *x = a, *y = b;
    return (x->start > y->start) - (x->start < y->start);
}

// A class and its metaclass share one protocol list, so ranges can repeat.
static void sort_ranges(struct section *section) {
    struct retired_range *ranges = section->retired.items;
    if (section->retired.count < 2)
        return;
    qsort(ranges, section->retired.count, sizeof *ranges, compare_starts);
    size_t last = 0;
    for (size_t i = 1; i < section->retired.count; i++) {
        if (ranges[i].start >= ranges[last].end)
            ranges[++last] = ranges[i];
        else if (ranges[i].end > ranges[last].end)
            ranges[last].end = ranges[i].end;
    }
    section->retired.count = last + 1;
}

static int compare_with_range(const void *offset, const void *element) {
    const struct retired_range *range = element;
    return *(const uint64_t *)offset < range->start ? -1 : *(const uint64_t *)offset >= range->end;
}

static struct retired_range *unused_range_at(const struct section *section, uint64_t offset) {
    if (!section->retired.count)
        return NULL;
    struct retired_range *range = bsearch(&offset, section->retired.items, section->retired.count,
                                          sizeof *range, compare_with_range);
    return range && !range->still_used ? range : NULL;
}

static bool mark_used(struct place place) {
    struct retired_range *range = unused_range_at(section_at(place), place.offset);
    if (range)
        range->still_used = true;
    return range;
}

// Sanitizers' tables and hand-written code can still refer to the old structures.
// Returns whether it found another range in use.
static bool mark_targets(struct object *object, bool *referenced) {
    bool found = false;
    FOR_EACH_ITEM (section, object->sections) {
        bool is_x86_code =
            section->header.sh_flags & SHF_EXECINSTR && object->header.e_machine == EM_X86_64;
        FOR_EACH_ITEM (relocation, section->relocations) {
            struct place target = target_of(object, relocation);
            if (!target.object || !section_at(target)->retired.count ||
                unused_range_at(section, relocation->r_offset))
                continue;
            referenced[target.section] = true;
            found |= mark_used(target);
            // An instruction's displacement counts from its end, up to 8 bytes further on.
            if (is_x86_code)
                found |= mark_used(advanced(target, 8));
        }
    }
    return found;
}

static void prune_section(struct section *section, bool referenced) {
    uint64_t unused_bytes = 0;
    FOR_EACH_ITEM (range, section->retired)
        if (!range->still_used)
            unused_bytes += range->end - range->start;
    section->dropped = unused_bytes == section->data.count && !referenced &&
                       !(section->header.sh_flags & SHF_GROUP);
    if (section->dropped)
        return;
    FOR_EACH_ITEM (range, section->retired)
        if (!range->still_used)
            memset(section->data.items + range->start, 0, range->end - range->start);
    FOR_EACH_ITEM (relocation, section->relocations)
        if (unused_range_at(section, relocation->r_offset))
            relocation->r_info = 0;
}

static void prune_retired(struct object *object) {
    bool *referenced = NEW_ARRAY(bool, object->sections.count);
    FOR_EACH_ITEM (section, object->sections) {
        sort_ranges(section);
        referenced[section->header.sh_link] = true;
    }
    FOR_EACH_ITEM (symbol, object->symbols) {
        if (symbol->section && !is_local(symbol)) {
            referenced[symbol->section] = true;
            mark_used((struct place){object, symbol->section, symbol->entry.st_value});
        }
    }
    while (mark_targets(object, referenced))
        continue;
    for (size_t i = 0; i < object->sections.count; i++)
        if (object->sections.items[i].retired.count)
            prune_section(&object->sections.items[i], referenced[i]);
}

void prune_objects(struct link *link) {
    FOR_EACH (object, link->objects)
        if (object->changed)
            prune_retired(object);
}
