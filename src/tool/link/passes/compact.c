// Replaces the metadata of every class and category with compact records.
#include "abi/compact.h"
#include "abi/metadata.h"
#include "tool/link/link.h"
#include "tool/link/records.h"
#include "tool/support/text.h"

#include <string.h>

static struct place compact_class(struct place cls) {
    if (!bytes_at(cls, sizeof(struct compiled_class)))
        return (struct place){0};
    struct place data = advanced(cls, offsetof(struct compiled_class, data));
    struct place record = compact_class_ro(follow_pointer(data));
    if (record.object)
        point_at_record(data, record);
    return record;
}

static bool is_empty_cache(struct place field) {
    const Elf64_Rela *pointer = relocation_at(field);
    return pointer && same(symbol_of(field.object, pointer)->name, "_objc_empty_cache");
}

// The runtime can fill in these pointers for far less than the loader takes to relocate them: the
// two caches, and the metaclass's isa and superclass, which follow from the class's superclass.
static void drop_implied_pointers(struct place cls) {
    struct place meta = follow_pointer(cls);
    const size_t cache = offsetof(struct compiled_class, cache);
    if (is_empty_cache(advanced(cls, cache)) && is_empty_cache(advanced(meta, cache))) {
        clear_pointer(advanced(cls, cache));
        clear_pointer(advanced(meta, cache));
    }
    const size_t superclass = offsetof(struct compiled_class, superclass);
    if (relocation_at(advanced(cls, superclass))) {
        clear_pointer(meta);
        clear_pointer(advanced(meta, superclass));
    }
}

// Every class is written to at launch. Side by side they dirty fewer pages than they would among
// the other data, much of which is never written to.
static void gather(struct place cls) {
    if (after(section_at(cls)->name, ".data.OBJC_"))
        rename_section(cls.object, cls.section, "objc_data");
}

static bool has_class_properties(struct object *object) {
    struct place start = {object, find_section(object, "objc_imageinfo"), 0};
    struct image_info info = {0};
    if (bytes_at(start, sizeof info))
        memcpy(&info, bytes_at(start, sizeof info), sizeof info);
    return info.flags & IMAGE_HAS_CATEGORY_CLASS_PROPERTIES;
}

static bool has_class_method(struct place category, const char *name) {
    struct place list =
        follow_pointer(advanced(category, offsetof(struct category, class_methods)));
    struct list_header header = {0};
    if (bytes_at(list, sizeof header))
        memcpy(&header, bytes_at(list, sizeof header), sizeof header);
    struct place entry = advanced(list, sizeof header);
    for (uint32_t i = 0; i < header.count && bytes_at(entry, sizeof(struct objc_method)); i++) {
        const uint8_t *text = bytes_at(follow_pointer(entry), strlen(name) + 1);
        if (text && memcmp(text, name, strlen(name) + 1) == 0)
            return true;
        entry.offset += sizeof(struct objc_method);
    }
    return false;
}

void make_compact(struct link *link) {
    if (link->catalog.obstacle)
        return;
    FOR_EACH_ITEM (cls, link->catalog.classes) {
        cls->record = compact_class(cls->place);
        if (cls->record.object)
            cls->meta_record = compact_class(follow_pointer(cls->place));
        if (!cls->meta_record.object)
            continue;
        link->compact_classes++;
        gather(cls->place);
        gather(follow_pointer(cls->place));
        drop_implied_pointers(cls->place);
    }
    FOR_EACH_ITEM (object, link->objects)
        (*object)->has_long_categories = has_class_properties(*object);
    FOR_EACH_ITEM (category, link->catalog.categories) {
        struct place place = category->place;
        category->has_initialize = has_class_method(place, "initialize");
        if (place.object->has_long_categories)
            category->record = compact_category(place, category->nonlazy_entry.object);
        if (!category->record.object)
            continue;
        size_t first_list = offsetof(struct category, instance_methods);
        for (size_t field = first_list; field < sizeof(struct category); field += sizeof(void *))
            clear_pointer(advanced(place, field));
        point_at_record(advanced(place, first_list), category->record);
    }
}
