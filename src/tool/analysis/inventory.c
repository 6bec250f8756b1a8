#include "tool/analysis/inventory.h"

#include "tool/analysis/lookup.h"
#include "tool/model/counts.h"
#include "tool/support/text.h"

class_entries list_classes(struct study *study, bool with_system) {
    class_entries entries = {0};
    module_vector modules = distinct_modules(study);
    FOR_EACH (module, modules)
        if (with_system || !module->is_system)
            FOR_EACH (def, module->image->classes)
                APPEND(entries,
                       (struct class_entry){def, locate_members(study, def->file, &def->members)});
    return entries;
}

// FNV-1a of each name, summed so that their order does not matter. Baselines store it.
static const char *digest_of(const struct members *members) {
    uint32_t sum = 0;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        FOR_EACH (method, members->methods[side]) {
            uint32_t hash = 2166136261u + side;
            for (const char *at = method.name; *at; at++)
                hash = (hash ^ (unsigned char)*at) * 16777619u;
            sum += hash;
        }
    }
    return format("%08x", sum);
}

category_entries list_categories(struct study *study, bool with_system) {
    category_entries entries = {0};
    module_vector modules = distinct_modules(study);
    FOR_EACH (module, modules)
        if (with_system || !module->is_system)
            FOR_EACH (def, module->image->categories)
                APPEND(entries, (struct category_entry){
                                    .class_name = def->target.name,
                                    .name = def->name,
                                    .image = locate_members(study, def->file, &def->members),
                                    .def = def,
                                    .had_load = load_method(&def->members),
                                    .contents = digest_of(&def->members),
                                });
    return entries;
}

category_entries list_folded(const struct study *study) {
    category_entries entries = {0};
    module_vector modules = distinct_modules(study);
    FOR_EACH (module, modules)
        FOR_EACH (fold, module->image->folds)
            APPEND(entries, (struct category_entry){
                                .class_name = fold.class_name,
                                .name = fold.name,
                                .image = location_of(fold.file),
                                .folded_into = source_label(fold.class_name, fold.host),
                                .had_load = fold.had_load,
                                .contents = fold.source ? digest_of(&fold.source->members) : NULL,
                            });
    return entries;
}

static void add_counts(struct image_cost *cost, const struct image *image) {
    struct image_counts counts = count_image(image);
    cost->counts[COUNT_FIXUPS] += counts.fixups;
    cost->counts[COUNT_CLASSES] += counts.classes;
    cost->counts[COUNT_CATEGORIES] += counts.categories;
    cost->counts[COUNT_SELECTORS] += counts.selectors;
    cost->counts[COUNT_SWIFT_CONFORMANCES] += counts.swift_conformances;
    cost->counts[COUNT_INITIALIZERS] += image->initializers.count;
}

struct image_cost cost_of(const struct image *image) {
    struct image_cost cost = {.image = location_of(image)};
    add_counts(&cost, image);
    return cost;
}

static const char *path_as_given(const struct image *object) {
    return object->archive ? object->archive : object->path;
}

cost_vector list_costs(const struct study *study) {
    cost_vector costs = {0};
    module_vector modules = distinct_modules(study);
    FOR_EACH (module, modules)
        if (!module->is_system && module->image->kind != IMAGE_PREDICTED)
            APPEND(costs, cost_of(module->image));
    if (!study->is_predicted)
        return costs;
    struct table places = {0}; // Counted from 1.
    FOR_EACH (object, study->program->objects) {
        const char *path = path_as_given(object);
        void **place = table_place(&places, path);
        if (!*place) {
            const char *name = path_name(path);
            APPEND(costs,
                   (struct image_cost){
                       .image = {.path = path, .name = name, .owner = name, .is_object = true}});
            *place = (void *)costs.count;
        }
        add_counts(&costs.items[(size_t)*place - 1], object);
    }
    FOR_EACH (module, modules)
        FOR_EACH (fold, module->image->folds)
            if (fold.source) { // Merged by the prediction, and not before.
                size_t place = (size_t)table_get(&places, path_as_given(fold.source->file));
                costs.items[place - 1].counts[COUNT_CATEGORIES]--;
            }
    return costs;
}
