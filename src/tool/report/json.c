#include "tool/report/json.h"

#include "tool/report/names.h"
#include "tool/support/text.h"

static void *allocate(size_t size) {
    return arena_allocate(size, 1);
}

static void keep(void *memory) {
    (void)memory;
}

void keep_json_in_arena(void) {
    json_set_alloc_funcs(allocate, keep);
}

json_t *text_json(const char *text) {
    return text ? json_string_nocheck(valid_utf8(text)) : json_null();
}

json_t *texts_json(string_vector texts) {
    json_t *array = json_array();
    FOR_EACH (text, texts)
        json_array_append_new(array, text_json(text));
    return array;
}

void set_field(json_t *object, const char *key, json_t *value) {
    json_object_set_new_nocheck(object, key, value);
}

void print_json(const json_t *document) {
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    putchar('\n');
}

static json_t *add_object(json_t *array, const char *name, const char *image_path) {
    json_t *object = json_object();
    set_field(object, "name", text_json(name));
    if (image_path)
        set_field(object, "image", text_json(image_path));
    json_array_append_new(array, object);
    return object;
}

json_t *document_json(const struct study *study) {
    json_t *document = json_object(), *processes = json_array(), *unread = json_array();
    FOR_EACH (launch, study->launches)
        json_array_append_new(processes, text_json(launch->process->name));
    FOR_EACH (file, study->program->unread)
        set_field(add_object(unread, path_name(file.path), file.path), "reason",
                  text_json(file.reason));
    set_field(document, "schema", json_integer(JSON_SCHEMA));
    set_field(document, "architecture", text_json(study->program->architecture));
    set_field(document, "predicted", json_boolean(study->is_predicted));
    set_field(document, "processes", processes);
    set_field(document, "notes", texts_json(study->notes));
    set_field(document, "unread", unread);
    return document;
}

static json_t *add_image(json_t *array, const struct image *image, const char *process) {
    json_t *object = add_object(array, image->name, image->path), *dependencies = json_array();
    set_field(object, "process", text_json(process));
    set_field(object, "kind", text_json(image_kind_name(image->kind)));
    set_field(object, "architecture", text_json(image->architecture));
    set_field(object, "install_name", text_json(image->install_name));
    set_field(object, "classes", json_integer((json_int_t)image->classes.count));
    set_field(object, "categories", json_integer((json_int_t)image->categories.count));
    set_field(object, "dependencies", dependencies);
    return dependencies;
}

static void add_need(json_t *array, struct need need, bool has_versions) {
    struct dependency dependency = need.dependency;
    json_t *object = add_object(array, dependency.name, NULL);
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
    for (size_t index = 0; index < study->program->processes.count; index++) {
        const struct launch *launch = study->launches.items[index];
        FOR_EACH (module, launch->order) {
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
            set_field(add_object(methods, signed_selector(side, method.name), NULL), "origin",
                      text_json(method.origin ? source_label(class_name, method.origin) : NULL));
        FOR_EACH (property, members->properties[side])
            set_field(add_object(properties, signed_property(side, property.name), NULL),
                      "attributes", text_json(property.attributes));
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
        json_t *object = add_object(array, def->name, entry.image.path);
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
        json_t *object = add_object(array, entry.name, entry.image.path);
        set_field(object, "class", text_json(entry.class_name));
        set_field(object, "load", json_boolean(entry.had_load));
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
            add_object(array, name, module->image->path);
    }
    return array;
}

static json_t *add_load(json_t *array, struct load load) {
    json_t *object = add_object(array, load.name, load.image.path);
    set_field(object, "class", text_json(load.class_name));
    set_field(object, "category", text_json(load.category));
    set_field(object, "origin", text_json(load.origin));
    set_field(object, "process", text_json(load.process));
    return object;
}

json_t *loads_json(load_vector loads) {
    json_t *array = json_array();
    FOR_EACH (load, loads)
        add_load(array, load);
    return array;
}

static void add_contest(json_t *object, struct finding finding) {
    json_t *shadowed = json_array(), *definitions = json_array();
    FOR_EACH (contender, finding.contenders) {
        if (contender_at)
            json_array_append_new(shadowed, text_json(contender.label));
        set_field(add_object(definitions, contender.label, contender.image.path), "traced",
                  json_boolean(contender.is_named));
    }
    set_field(object, "winner",
              text_json(finding.contenders.count ? finding.contenders.items[0].label : NULL));
    set_field(object, "shadowed", shadowed);
    set_field(object, "definitions", definitions);
    set_field(object, "settled", json_boolean(finding.is_settled));
}

json_t *findings_json(finding_vector findings) {
    json_t *array = json_array();
    FOR_EACH (finding, findings) {
        json_t *object = add_object(array, finding.name, finding.image.path);
        set_field(object, "rule", text_json(finding.rule->name));
        set_field(object, "severity", text_json(severity_name(finding.rule->severity)));
        set_field(object, "process", text_json(finding.process));
        add_contest(object, finding);
        set_field(object, "merged", json_boolean(finding.is_merged));
        set_field(object, "reason", text_json(finding.reason));
        set_field(object, "advice", text_json(finding.advice));
        set_field(object, "flag", text_json(finding.flag));
    }
    return array;
}

json_t *answers_json(answer_vector answers) {
    json_t *array = json_array();
    FOR_EACH (answer, answers) {
        json_t *object = json_object(), *statements = json_array();
        set_field(object, "process", text_json(answer.process));
        set_field(object, "verdict", text_json(answer.verdict));
        set_field(object, "headline", text_json(answer.headline));
        if (answer.definitions.count) {
            struct finding contest = {.is_settled = !answer.is_unsettled};
            add_contenders(&contest, answer.definitions);
            add_contest(object, contest);
        }
        FOR_EACH (statement, answer.statements)
            json_array_append_new(statements,
                                  json_pack("{so sb}", "text", text_json(statement.text), "certain",
                                            statement.is_certain));
        set_field(object, "statements", statements);
        set_field(object, "advice", text_json(answer.advice));
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *parts_json(load_vector loads, category_entries categories, finding_vector findings) {
    return json_pack("{so so so}", "loads", loads_json(loads), "categories",
                     categories_json(categories, false), "findings", findings_json(findings));
}

void add_changes_json(json_t *object, const struct changes *changes) {
    string_vector compared = {0};
    if (changes->compares_loads)
        APPEND(compared, "loads");
    if (changes->compares_categories)
        APPEND(compared, "categories");
    if (changes->compares_findings)
        APPEND(compared, "findings");
    json_t *moved = json_array();
    FOR_EACH (move, changes->moved_loads)
        set_field(add_load(moved, move.to), "was", text_json(move.from.name));
    set_field(object, "compared", texts_json(compared));
    set_field(object, "added",
              parts_json(changes->added_loads, changes->added_categories, changes->added_findings));
    set_field(
        object, "removed",
        parts_json(changes->removed_loads, changes->removed_categories, changes->removed_findings));
    set_field(object, "moved", moved);
}

void add_snapshot_json(json_t *object, const struct snapshot *snapshot) {
    json_object_update(object,
                       parts_json(snapshot->loads, snapshot->categories, snapshot->findings));
    set_field(object, "folded", categories_json(snapshot->folded, false));
}
