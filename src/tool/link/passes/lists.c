// Brings the lists of classes and categories up to date with the merging.
#include "tool/link/link.h"
#include "tool/support/text.h"

// The start object is linked first, so its entries lead the list.
static void list_new_nonlazy_classes(struct link *link) {
    struct object *start = link->start->object;
    struct place list = {start, find_section(start, "objc_nlclslist"), 0};
    arguments names = {0};
    FOR_EACH_ITEM (category, link->catalog.categories)
        if (category->is_merged && category->nonlazy_entry.object)
            APPEND(names, class_at(&link->catalog, category->class_place)->symbol);
    sort_strings(names);
    FOR_EACH_ITEM (name, names) {
        Elf64_Sym undefined = {.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE)};
        section_at(list)->header.sh_addralign = sizeof(void *);
        list.offset = append_bytes(&section_at(list)->data, NULL, sizeof(void *));
        add_relocation(list, POINTER_RELOCATION, add_symbol(start, *name, undefined, 0), 0);
    }
}

// Moves up the entries of the category lists over those that were cleared.
static void close_gaps(struct object *object) {
    FOR_EACH_ITEM (section, object->sections) {
        if (!is_one_of(section->name, "objc_catlist objc_nlcatlist"))
            continue;
        section->data.count = 0;
        FOR_EACH_ITEM (relocation, section->relocations) {
            if (relocation->r_info)
                relocation->r_offset = append_bytes(&section->data, NULL, sizeof(void *));
        }
        section->sorted_count = 0;
    }
}

void write_lists(struct link *link) {
    list_new_nonlazy_classes(link);
    FOR_EACH (object, link->objects)
        if (object->changed && !link->catalog.obstacle)
            close_gaps(object);
}
