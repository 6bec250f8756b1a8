// The page's table of classes, each with its categories in lookup order.
#include "tool/report/html_data.h"
#include "tool/report/names.h"
#include "tool/support/text.h"

// The methods that one class or category wrote.
struct tier {
    const char *origin;
    string_vector methods;
    uint64_t address; // Of one of them.
};

struct place {
    struct study *study;
    const struct launch *launch;
    const struct class_node *node;
    const struct table *folds; // fold_vectors, by host_key.
};

typedef VECTOR(const struct fold *) fold_vector;

static const char *host_key(const struct image *image, const char *class_name, const char *host) {
    return format("%p %s", (const void *)image, source_label(class_name, host));
}

static struct table folds_by_host(const struct study *study) {
    struct table folds = {0};
    module_vector modules = distinct_modules(study);
    FOR_EACH (module, modules) {
        FOR_EACH_ITEM (fold, module->image->folds) {
            void **slot =
                table_place(&folds, host_key(module->image, fold->class_name, fold->host));
            if (!*slot)
                *slot = NEW(fold_vector);
            APPEND(*(fold_vector *)*slot, fold);
        }
    }
    return folds;
}

static json_t *tier_json(struct place place, struct layer layer, const struct tier *tier) {
    const char *class_name = place.node->name;
    bool is_merged = !same(tier->origin, layer.host);
    const struct fold *fold = is_merged ? find_fold(place.launch, class_name, tier->origin) : NULL;
    struct location image;
    if (fold && (fold->file != layer.file || !tier->methods.count))
        image = location_of(fold->file);
    else if (is_merged)
        image = locate(place.study, layer.file, tier->address);
    else
        image = locate_members(place.study, layer.file, layer.members);
    json_t *object = json_pack("{so so so so}", "category", text_json(tier->origin), "image",
                               text_json(image.name), "owner", text_json(image.owner), "methods",
                               texts_json(tier->methods));
    if (is_merged)
        set_field(object, "into", text_json(source_label(class_name, layer.host)));
    return object;
}

// A merged list is shown as the categories that it was made of, where the file tells them.
static void add_tiers(json_t *array, struct place place, struct layer layer,
                      struct table *scratch) {
    VECTOR(struct tier *) merged = {0};
    struct tier own = {.origin = layer.host};
    table_reset(scratch, 1);
    *table_place(scratch, layer.host) = &own;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        FOR_EACH (method, layer.members->methods[side]) {
            void **slot = table_place(scratch, method.origin ? method.origin : layer.host);
            if (!*slot) {
                struct tier *tier = *slot = NEW(struct tier);
                *tier = (struct tier){.origin = method.origin, .address = method.implementation};
                APPEND(merged, tier);
            }
            APPEND(((struct tier *)*slot)->methods, signed_selector(side, method.name));
        }
    }
    // A file may name a merged category without telling which methods were its.
    const fold_vector *folds =
        layer.module->image->folds.count
            ? table_get(place.folds, host_key(layer.module->image, place.node->name, layer.host))
            : NULL;
    for (size_t index = 0; folds && index < folds->count; index++) {
        const struct tier untraced = {.origin = folds->items[index]->name};
        if (!table_get(scratch, untraced.origin))
            json_array_append_new(array, tier_json(place, layer, &untraced));
    }
    FOR_EACH (tier, merged)
        json_array_append_new(array, tier_json(place, layer, tier));
    json_array_append_new(array, tier_json(place, layer, &own));
}

// Processes may share a node, which then counts as realized if any of them realizes it.
static struct table realized_at_launch(const struct study *study) {
    struct table realized = {0};
    FOR_EACH (launch, study->launches)
        FOR_EACH (turn, launch->turns)
            if (!is_opened_later(launch, turn.module))
                for (const struct class_node *node = turn.node; node; node = node->superclass)
                    *table_place_number(&realized, (uintptr_t)node) = (void *)node;
    return realized;
}

static bool is_defined(const struct class_node *node) {
    return node->def && !node->module->is_system;
}

static bool is_extended(const struct class_node *node) {
    FOR_EACH (attachment, node->categories)
        if (!attachment.module->is_system)
            return true;
    return false;
}

json_t *class_table_json(struct study *study) {
    json_t *array = json_array();
    struct table scratch = {0}, realized = realized_at_launch(study), folds = folds_by_host(study);
    FOR_EACH (launch, study->launches) {
        FOR_EACH (node, launch->nodes) {
            if (!is_defined(node) && !is_extended(node))
                continue;
            json_t *object = add_named(array, node->name), *tiers = json_array();
            for (size_t index = 0; index < layer_count(node); index++)
                add_tiers(tiers, (struct place){study, launch, node, &folds}, layer_at(node, index),
                          &scratch);
            if (node->superclass)
                set_field(object, "superclass", text_json(node->superclass->name));
            set_field(object, "process", text_json(launch->process->name));
            set_field(object, "defined", json_boolean(is_defined(node)));
            set_field(object, "seen", json_boolean(node->def));
            set_field(object, "realized",
                      json_boolean(table_get_number(&realized, (uintptr_t)node)));
            set_field(object, "tiers", tiers);
        }
    }
    return array;
}
