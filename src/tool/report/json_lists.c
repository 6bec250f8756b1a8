// The JSON of the commands that list things.
#include "tool/analysis/demangle.h"
#include "tool/report/names.h"
#include "tool/report/parts.h"
#include "tool/support/text.h"

#include <inttypes.h>

static json_t *add_cost(json_t *array, struct image_cost cost) {
    json_t *object = add_named(array, cost.image.name);
    set_field(object, "image", text_json(cost.image.path));
    for (enum count_id id = 0; id < COUNT_ID_COUNT; id++)
        set_field(object, count_keys[id], count_json(cost.counts[id]));
    return object;
}

json_t *costs_json(cost_vector costs) {
    json_t *array = json_array();
    FOR_EACH (cost, costs)
        add_cost(array, cost);
    return array;
}

static json_t *add_image(json_t *array, const struct image *image, const char *process) {
    json_t *object = add_cost(array, cost_of(image)), *dependencies = json_array();
    set_field(object, "process", text_json(process));
    set_field(object, "kind", text_json(image_kind_name(image->kind)));
    set_field(object, "architecture", text_json(image->architecture));
    set_field(object, "install_name", text_json(image->install_name));
    set_field(object, "dependencies", dependencies);
    return dependencies;
}

static void add_need(json_t *array, struct need need, bool has_versions) {
    struct dependency dependency = need.dependency;
    json_t *object = add_named(array, dependency.name);
    set_field(object, "image", text_json(need.module ? need.module->image->path : NULL));
    set_field(object, "status", text_json(need_status(need)));
    set_field(object, "kind", text_json(dependency_kind_name(dependency.kind)));
    if (!has_versions)
        return;
    set_field(object, "compatibility_version",
              text_json(version_text(dependency.compatibility_version)));
    set_field(object, "current_version", text_json(version_text(dependency.current_version)));
}

json_t *images_json(const struct study *study) {
    json_t *array = json_array();
    FOR_EACH (launch, study->launches) {
        FOR_EACH (module, launch->order) {
            if (module->image->kind == IMAGE_PREDICTED)
                continue;
            json_t *dependencies = add_image(array, module->image, launch->process->name);
            FOR_EACH (need, module->needs)
                add_need(dependencies, need, module->image->format == FORMAT_MACHO);
        }
    }
    FOR_EACH (object, study->program->objects)
        add_image(array, object, NULL);
    return array;
}

static void add_members(json_t *object, const struct members *members, const char *class_name) {
    json_t *methods = json_array(), *properties = json_array(), *protocols = json_array();
    for (enum side side = SIDE_COUNT; side--;) {
        FOR_EACH (method, members->methods[side])
            set_field(add_named(methods, signed_selector(side, method.name)), "origin",
                      text_json(method.origin ? source_label(class_name, method.origin) : NULL));
        FOR_EACH (property, members->properties[side])
            set_field(add_named(properties, signed_property(side, property.name)), "attributes",
                      text_json(property.attributes));
    }
    FOR_EACH (protocol, members->protocols)
        json_array_append_new(protocols, text_json(protocol->name));
    set_field(object, "methods", methods);
    set_field(object, "properties", properties);
    set_field(object, "protocols", protocols);
}

json_t *classes_json(class_entries classes, bool is_verbose) {
    json_t *array = json_array();
    FOR_EACH (entry, classes) {
        const struct class_def *def = entry.def;
        json_t *object = add_named(array, def->name);
        add_location(object, entry.image);
        set_field(object, "lazy", json_boolean(!def->is_nonlazy));
        set_field(object, "load", json_boolean(def->is_nonlazy && load_method(&def->members)));
        set_field(object, "superclass", text_json(def->superclass.name));
        set_field(object, "swift", json_boolean(def->is_swift));
        if (is_verbose)
            add_members(object, &def->members, def->name);
    }
    return array;
}

json_t *categories_json(category_entries categories, bool is_verbose) {
    json_t *array = json_array();
    FOR_EACH (entry, categories) {
        json_t *object = add_named(array, entry.name);
        add_location(object, entry.image);
        set_field(object, "class", text_json(entry.class_name));
        if (demangled(entry.class_name) != entry.class_name)
            set_field(object, "display_class", text_json(demangled(entry.class_name)));
        set_field(object, "load", json_boolean(entry.had_load));
        if (entry.contents)
            set_field(object, "contents", text_json(entry.contents));
        if (entry.folded_into)
            set_field(object, "into", text_json(entry.folded_into));
        if (entry.def)
            set_field(object, "lazy", json_boolean(!entry.def->is_nonlazy));
        if (entry.def && is_verbose)
            add_members(object, &entry.def->members, entry.class_name);
    }
    return array;
}

json_t *stray_names_json(struct study *study) {
    json_t *array = json_array();
    module_vector modules = distinct_modules(study);
    FOR_EACH (module, modules) {
        string_vector names = stray_names(study, module->image);
        FOR_EACH (name, names)
            set_field(add_named(array, name), "image", text_json(module->image->path));
    }
    return array;
}

static json_t *add_entry(json_t *array, enum part_id part, struct entry entry) {
    json_t *object = add_named(array, entry.name);
    add_location(object, entry.image);
    part_formats[part].write(object, &entry);
    set_field(object, "process", text_json(entry.process));
    return object;
}

json_t *entries_json(enum part_id part, entry_vector entries) {
    json_t *array = json_array();
    FOR_EACH (entry, entries)
        add_entry(array, part, entry);
    return array;
}

static json_t *steps_json(step_vector steps) {
    json_t *array = json_array();
    FOR_EACH_ITEM (step, steps) {
        json_t *object = add_entry(array, step->kind == STEP_LOAD ? PART_LOADS : PART_INITIALIZERS,
                                   step_entry(step));
        set_field(object, "at_launch", json_boolean(!step->is_after_main));
        if (step->position)
            set_field(object, "position", count_json(step->position));
        if (step->address && !step->image.is_object)
            set_field(object, "address", text_json(format("0x%" PRIx64, step->address)));
    }
    return array;
}

static json_t *owners_json(step_vector steps) {
    json_t *array = json_array();
    share_vector shares = shares_by_owner(steps);
    FOR_EACH (share, shares) {
        json_t *object = add_named(array, share.owner);
        set_field(object, "process", text_json(share.process));
        set_field(object, "loads", count_json(share.counts[STEP_LOAD]));
        set_field(object, "initializers", count_json(share.counts[STEP_INITIALIZER]));
    }
    return array;
}

static json_t *limit_json(long limit) {
    return limit < 0 ? json_null() : json_integer(limit);
}

void add_steps_json(json_t *document, struct study *study, step_vector steps,
                    struct budget budget) {
    set_field(document, "loads", steps_json(steps_of_kind(steps, STEP_LOAD)));
    set_field(document, "initializers", steps_json(steps_of_kind(steps, STEP_INITIALIZER)));
    set_field(document, "owners", owners_json(steps));
    set_field(document, "nonlazy_without_load", steps_json(list_nonlazy_without_load(study)));
    set_field(document, "budget", limit_json(budget.limits[STEP_LOAD]));
    set_field(document, "initializer_budget", limit_json(budget.limits[STEP_INITIALIZER]));
    set_field(document, "over_budget", json_boolean(is_over_budget(study, steps, budget)));
}
