// Indexes the image's classes by name (abi/prepared.h). Without that, a program's first look-up by
// name must read every class that it has.
#include "abi/metadata.h"
#include "abi/prepared.h"
#include "tool/link/link.h"
#include "tool/support/text.h"

// The runtime reads this few in less time than the index would cost it.
enum { MIN_INDEXED_CLASSES = 16 };

// Null unless the class is as clang writes it, with its name in the same object.
static const char *name_of(struct place cls) {
    struct place ro = follow_pointer(advanced(cls, offsetof(struct compiled_class, data)));
    if (ro.offset & CLASS_DATA_BITS)
        return NULL;
    return text_at(follow_pointer(advanced(ro, offsetof(struct class_ro, name))));
}

// In the order in which the linker will list the classes. Empty if any name is out of reach, or is
// used twice, which the runtime must see for itself in order to report it.
static arguments class_names(const struct link *link) {
    arguments names = {0};
    struct table seen = {0};
    FOR_EACH (object, link->objects) {
        for (uint32_t i = 1; i < object->sections.count; i++) {
            const struct section *section = &object->sections.items[i];
            if (!same(section->name, "objc_classlist"))
                continue;
            for (size_t offset = 0; offset < section->data.count; offset += sizeof(void *)) {
                const char *name = name_of(follow_pointer((struct place){object, i, offset}));
                if (!name || table_get(&seen, name))
                    return (arguments){0};
                *table_place(&seen, name) = object;
                APPEND(names, name);
            }
        }
    }
    return names;
}

void index_names(struct link *link) {
    arguments names = class_names(link);
    if (names.count < MIN_INDEXED_CLASSES)
        return;
    struct name_index header = name_index_header(names.count);
    struct name_index *index = (void *)NEW_ARRAY(uint32_t, name_index_size(&header) / 4);
    *index = header;
    for (size_t i = 0; i < names.count; i++)
        name_index_add(index, names.items[i], i);

    struct object *start = link->start->object;
    struct section *section = &start->sections.items[find_section(start, "objc_prepared")];
    section->header.sh_addralign = _Alignof(struct name_index);
    append_bytes(&section->data, index, name_index_size(index));
    start->changed = true;
}
