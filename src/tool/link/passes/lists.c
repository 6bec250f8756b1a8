// Brings the lists of classes and categories up to date: merged categories leave them, and the
// others stand in link order.
#include "tool/link/link.h"
#include "tool/support/text.h"

#include <stdlib.h>

#define NONLAZY_CLASSES "objc_nlclslist"
#define CATEGORIES "objc_catlist"
#define NONLAZY_CATEGORIES "objc_nlcatlist"

struct entry {
    size_t position;
    struct place place, target;
    const char *name; // Of a class.
};
typedef VECTOR(struct entry) entries;

static int by_position(const void *a, const void *b) {
    const struct entry *x = a, *y = b;
    if (x->position != y->position)
        return x->position < y->position ? -1 : 1;
    return compare_places(&x->place, &y->place);
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const struct entry *)a)->name, ((const struct entry *)b)->name);
}

static void append_entries(struct object *host, const char *name, entries added) {
    struct place list = {host, find_section(host, name), 0};
    if (!list.section && added.count)
        list.section = add_section(
            host, name, (Elf64_Shdr){.sh_type = SHT_PROGBITS, .sh_flags = SHF_ALLOC | SHF_WRITE});
    FOR_EACH (entry, added) {
        section_at(list)->header.sh_addralign = sizeof(void *);
        list.offset = append_bytes(&section_at(list)->data, NULL, sizeof(void *));
        add_relocation(list, POINTER_RELOCATION,
                       symbol_for(host, &(struct shared_place){.place = entry.target}), 0);
    }
}

// If the objects would give these in another order, takes them all out and returns them.
static entries take_if_out_of_order(entries all) {
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, by_position);
    bool is_in_order = true;
    for (size_t i = 1; i < all.count; i++)
        is_in_order &= compare_places(&all.items[i - 1].place, &all.items[i].place) < 0;
    if (is_in_order)
        return (entries){0};
    FOR_EACH (entry, all) {
        relocation_at(entry.place)->r_info = 0;
        entry.place.object->changed = true;
    }
    return all;
}

// Moves up the entries of the lists over those that were cleared.
static void close_gaps(struct object *object) {
    FOR_EACH_ITEM (section, object->sections) {
        if (!after(section->name, "objc_") ||
            !is_one_of(section->name, NONLAZY_CLASSES " " CATEGORIES " " NONLAZY_CATEGORIES))
            continue;
        size_t kept = 0;
        section->data.count = 0;
        FOR_EACH (relocation, section->relocations) {
            if (!relocation.r_info)
                continue;
            relocation.r_offset = append_bytes(&section->data, NULL, sizeof(void *));
            section->relocations.items[kept++] = relocation;
        }
        section->sorted_count = section->relocations.count = kept;
    }
}

void write_lists(struct link *link) {
    if (link->catalog.obstacle || !link->objects.count)
        return;
    entries classes = {0}, promoted = {0}, categories = {0}, nonlazy_categories = {0};
    FOR_EACH_ITEM (cls, link->catalog.classes)
        if (cls->nonlazy_entry.object)
            APPEND(classes,
                   (struct entry){cls->position, cls->nonlazy_entry, cls->place, cls->name});
    FOR_EACH_ITEM (category, link->catalog.categories) {
        struct entry entry = {category->position, category->entry, category->place, NULL};
        if (!category->is_merged)
            APPEND(categories, entry);
        entry.place = category->nonlazy_entry;
        if (entry.place.object && !category->is_merged) {
            APPEND(nonlazy_categories, entry);
        } else if (entry.place.object) {
            const struct linked_class *cls = class_at(&link->catalog, category->class_place);
            APPEND(promoted, (struct entry){.target = cls->place, .name = cls->name});
        }
    }
    classes = take_if_out_of_order(classes);
    categories = take_if_out_of_order(categories);
    nonlazy_categories = take_if_out_of_order(nonlazy_categories);
    FOR_EACH (object, link->objects)
        if (object->changed)
            close_gaps(object);

    struct object *host = link->objects.items[0];
    append_entries(host, NONLAZY_CLASSES, classes);
    append_entries(host, CATEGORIES, categories);
    append_entries(host, NONLAZY_CATEGORIES, nonlazy_categories);
    // As by ld64, a class that took in a non-lazy category goes ahead of all others.
    if (promoted.count) {
        qsort(promoted.items, promoted.count, sizeof *promoted.items, by_name);
        append_entries(link->start->object, NONLAZY_CLASSES, promoted);
    }
}
