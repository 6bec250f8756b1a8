#include "tool/analysis/inventory.h"

#include "tool/support/text.h"

struct location location_of(const struct image *image) {
    return (struct location){image->path, image->name};
}

struct load describe_turn(const struct launch *launch, struct turn turn) {
    const char *class_name = turn.node->name;
    const char *host = turn.category ? turn.category->name : ORIGIN_CLASS;
    const struct image *file = turn.category ? turn.category->file : turn.node->def->file;
    struct load load = {.name = source_label(class_name, host),
                        .class_name = class_name,
                        .category = turn.category ? host : NULL,
                        .process = launch->process->name};
    if (turn.load) {
        load.name = method_label(SIDE_CLASS, load.name, "load");
        // No linker merges one category's +load into another category.
        const char *origin = turn.category ? host : turn.load->origin;
        load.origin = origin ? source_label(class_name, origin) : NULL;
        const struct fold *fold =
            origin && !same(origin, host) ? find_fold(launch, class_name, origin) : NULL;
        file = fold ? fold->file : file;
    }
    load.image = location_of(file);
    return load;
}

load_vector launch_loads(const struct launch *launch) {
    load_vector loads = {0};
    FOR_EACH (turn, launch->turns)
        if (turn.load)
            APPEND(loads, describe_turn(launch, turn));
    return loads;
}

// Where a stripped program's class has a +load, its own object says whether it wrote it. If it did
// not, its only non-lazy category did: no linker merges a +load where there are two.
static struct table origins_in_objects(image_vector objects) {
    static const char none[] = "";
    struct table candidates = {0}, origins = {0};
    FOR_EACH (object, objects) {
        FOR_EACH (category, object->nonlazy_categories) {
            void **place = table_place(&candidates, category->target.name);
            *place = (void *)(*place || !load_method(&category->members) ? none : category->name);
        }
    }
    FOR_EACH (object, objects) {
        FOR_EACH (class_def, object->classes) {
            const char *name = class_def->name, *category = table_get(&candidates, name);
            if (load_method(&class_def->members))
                *table_place(&origins, name) = (void *)name;
            else if (category && category != none)
                *table_place(&origins, name) = (void *)source_label(name, category);
        }
    }
    return origins;
}

load_vector list_loads(const struct study *study) {
    load_vector loads = {0};
    struct table origins = origins_in_objects(study->program->objects);
    FOR_EACH (launch, study->launches) {
        load_vector more = launch_loads(launch);
        FOR_EACH (load, more) {
            if (!load.origin)
                load.origin = table_get(&origins, load.class_name);
            APPEND(loads, load);
        }
    }
    return loads;
}

load_vector list_nonlazy_without_load(const struct study *study) {
    load_vector entries = {0};
    FOR_EACH (launch, study->launches)
        FOR_EACH (turn, launch->turns)
            if (!turn.load && !turn.module->is_system)
                APPEND(entries, describe_turn(launch, turn));
    return entries;
}

class_entries list_classes(const struct study *study, bool with_system) {
    class_entries entries = {0};
    module_vector modules = distinct_modules(study);
    FOR_EACH (module, modules)
        if (with_system || !module->is_system)
            FOR_EACH (def, module->image->classes)
                APPEND(entries, (struct class_entry){def, location_of(def->file)});
    return entries;
}

category_entries list_categories(const struct study *study, bool with_system) {
    category_entries entries = {0};
    module_vector modules = distinct_modules(study);
    FOR_EACH (module, modules)
        if (with_system || !module->is_system)
            FOR_EACH (def, module->image->categories)
                APPEND(entries,
                       (struct category_entry){def->target.name, def->name, location_of(def->file),
                                               def, NULL, load_method(&def->members) != NULL});
    return entries;
}

category_entries list_folded(const struct study *study) {
    category_entries entries = {0};
    module_vector modules = distinct_modules(study);
    FOR_EACH (module, modules)
        FOR_EACH (fold, module->image->folds)
            APPEND(entries, (struct category_entry){
                                fold.class_name, fold.name, location_of(fold.file), NULL,
                                source_label(fold.class_name, fold.host), fold.had_load});
    return entries;
}
