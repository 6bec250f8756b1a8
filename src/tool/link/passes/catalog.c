// Reads the lists of classes and categories in all the objects.
#include "abi/metadata.h"
#include "tool/link/link.h"
#include "tool/support/text.h"

#include <stdlib.h>
#include <string.h>

struct definition {
    const char *name;
    struct place place;
};

typedef VECTOR(struct definition) definitions;
typedef VECTOR(struct place) places;

#define SORT(vector, compare)                                                       \
    do {                                                                            \
        if ((vector).count)                                                         \
            qsort((vector).items, (vector).count, sizeof *(vector).items, compare); \
    } while (0)
#define SEARCH(vector, key, compare)                                                     \
    ((vector).count                                                                      \
         ? bsearch(key, (vector).items, (vector).count, sizeof *(vector).items, compare) \
         : NULL)

// For structures that begin with a place, or with a name.
static int by_place(const void *a, const void *b) {
    return compare_places(a, b);
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int compare_classes_of(const struct linked_category *a, const struct linked_category *b) {
    int order = compare_places(&a->class_place, &b->class_place);
    return order ? order : strcmp(a->class_symbol, b->class_symbol);
}

static int by_class_and_order(const void *a, const void *b) {
    const struct linked_category *x = a, *y = b;
    int order = compare_classes_of(x, y);
    if (order)
        return order;
    if (x->position != y->position)
        return x->position < y->position ? -1 : 1;
    return compare_places(&x->entry, &y->entry);
}

void sort_categories(struct catalog *catalog) {
    SORT(catalog->categories, by_class_and_order);
}

bool have_same_class(const struct linked_category *a, const struct linked_category *b) {
    return compare_classes_of(a, b) == 0;
}

struct linked_class *class_at(const struct catalog *catalog, struct place place) {
    return SEARCH(catalog->classes, &place, by_place);
}

// The entries of every section of this name, in link order.
static places list_entries(struct catalog *catalog, const object_list *objects, const char *name) {
    places entries = {0};
    FOR_EACH_ITEM (object, *objects) {
        for (uint32_t i = 1; i < (*object)->sections.count; i++) {
            const struct section *section = &(*object)->sections.items[i];
            if (!same(section->name, name))
                continue;
            for (struct place entry = {*object, i, 0}; entry.offset < section->data.count;
                 entry.offset += sizeof(void *)) {
                if (follow_pointer(entry).object)
                    APPEND(entries, entry);
                else
                    catalog->obstacle = format("an entry of %s leaves its object", name);
            }
        }
    }
    return entries;
}

static definitions class_definitions(struct catalog *catalog, const object_list *objects) {
    definitions found = {0};
    FOR_EACH_ITEM (object, *objects)
        FOR_EACH_ITEM (symbol, (*object)->symbols)
            if (symbol->section && !is_local(symbol) && after(symbol->name, CLASS_SYMBOL_PREFIX))
                APPEND(found,
                       (struct definition){symbol->name,
                                           {*object, symbol->section, symbol->entry.st_value}});
    SORT(found, by_name);
    for (size_t i = 1; i < found.count; i++)
        if (same(found.items[i - 1].name, found.items[i].name))
            catalog->obstacle = format("%s is defined twice", found.items[i].name);
    return found;
}

static void scan_classes(struct catalog *catalog, const object_list *objects) {
    places entries = list_entries(catalog, objects, "objc_classlist");
    FOR_EACH_ITEM (entry, entries)
        APPEND(catalog->classes, (struct linked_class){.place = follow_pointer(*entry)});
    SORT(catalog->classes, by_place);

    struct linked_class *cls;
    entries = list_entries(catalog, objects, "objc_nlclslist");
    FOR_EACH_ITEM (entry, entries) {
        if ((cls = class_at(catalog, follow_pointer(*entry)))) {
            cls->nonlazy_entry = *entry;
            cls->is_nonlazy = true;
        }
    }
    FOR_EACH (object, *objects) {
        FOR_EACH_ITEM (symbol, object->symbols) {
            struct place place = {object, symbol->section, symbol->entry.st_value};
            if (!symbol->section || !after(symbol->name, CLASS_SYMBOL_PREFIX) ||
                !(cls = class_at(catalog, place)))
                continue;
            cls->name = symbol->name;
            cls->symbol = is_local(symbol) ? NULL : symbol->name;
        }
    }
}

static bool find_class_of(struct linked_category *category, const definitions *symbols) {
    struct place field = advanced(category->place, offsetof(struct category, cls));
    const Elf64_Rela *relocation = bytes_at(field, sizeof(void *)) ? relocation_at(field) : NULL;
    if (!relocation)
        return false;
    category->class_place = target_of(field.object, relocation);
    if (category->class_place.object)
        return true;
    const char *name = symbol_of(field.object, relocation)->name;
    const struct definition *definition = SEARCH(*symbols, &name, by_name);
    if (definition)
        category->class_place = definition->place;
    else
        category->class_symbol = name;
    return relocation->r_addend == 0;
}

static void scan_categories(struct catalog *catalog, const object_list *objects,
                            const definitions *symbols) {
    places entries = list_entries(catalog, objects, "objc_catlist");
    FOR_EACH_ITEM (entry, entries) {
        struct linked_category category = {
            .place = follow_pointer(*entry), .entry = *entry, .class_symbol = ""};
        if (!find_class_of(&category, symbols))
            catalog->obstacle = "a category does not name its class";
        APPEND(catalog->categories, category);
    }

    SORT(catalog->categories, by_place);
    for (size_t i = 1; i < catalog->categories.count; i++)
        if (by_place(&catalog->categories.items[i - 1], &catalog->categories.items[i]) == 0)
            catalog->obstacle = "a category is listed twice";
    entries = list_entries(catalog, objects, "objc_nlcatlist");
    FOR_EACH_ITEM (entry, entries) {
        struct place place = follow_pointer(*entry);
        struct linked_category *category = SEARCH(catalog->categories, &place, by_place);
        if (category)
            category->nonlazy_entry = *entry;
    }
    sort_categories(catalog);
}

void make_catalog(struct link *link) {
    definitions symbols = class_definitions(&link->catalog, &link->objects);
    scan_classes(&link->catalog, &link->objects);
    scan_categories(&link->catalog, &link->objects, &symbols);
    decline_merging(link, link->catalog.obstacle);
}
