#include "analysis/fate.h"

#include "support/text.h"

#include <ctype.h>

struct name_pool {
    string_vector strings;
    struct table present, used;
};

static const struct name_pool *pool_of(struct study *study, const struct image *image) {
    void **place = table_place_number(&study->name_pools, (uintptr_t)image);
    if (*place)
        return *place;
    struct name_pool *pool = *place = NEW(struct name_pool);
    struct bytes bytes = image->name_pool;
    for (size_t at = 0, length; at < bytes.size; at += length + 1) {
        const char *text = (const char *)bytes.data + at;
        length = strnlen(text, bytes.size - at);
        if (length && at + length < bytes.size && !table_get(&pool->present, text)) {
            *table_place(&pool->present, text) = pool;
            APPEND(pool->strings, text);
        }
    }
    FOR_EACH (class_def, image->classes)
        *table_place(&pool->used, class_def->name) = pool;
    FOR_EACH (class_def, image->nonlazy_classes)
        *table_place(&pool->used, class_def->name) = pool;
    FOR_EACH (category, image->categories)
        *table_place(&pool->used, category->name) = pool;
    FOR_EACH (protocol, image->protocols)
        *table_place(&pool->used, protocol->name) = pool;
    return pool;
}

bool has_stray_name(struct study *study, const struct image *image, const char *name) {
    const struct name_pool *pool = pool_of(study, image);
    return table_get(&pool->present, name) && !table_get(&pool->used, name);
}

// The pool also holds ivar layouts, whose few bytes can happen to be letters.
static bool looks_like_name(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return !text[length] && length > 2 && !isdigit((unsigned char)*text);
}

string_vector stray_names(struct study *study, const struct image *image) {
    string_vector names = {0};
    if (!image->pool_is_only_names || image->has_method_symbols)
        return names;
    const struct name_pool *pool = pool_of(study, image);
    FOR_EACH (text, pool->strings)
        if (looks_like_name(text) && !table_get(&pool->used, text))
            APPEND(names, text);
    return names;
}

static void remember(struct study *study, const char *name, struct fate fate) {
    void **place = table_place(&study->named_categories, source_label(fate.node->name, name));
    if (!*place || ((struct fate *)*place)->kind < fate.kind)
        *place = memcpy(NEW(struct fate), &fate, sizeof fate);
}

static void index_launch(struct study *study, const struct launch *launch) {
    struct table hosts = {0};
    FOR_EACH (node, launch->nodes) {
        for (size_t index = 0; index < layer_count(node); index++) {
            struct fate *fate = NEW(struct fate);
            *fate = (struct fate){FATE_LISTED, true, launch, node, layer_at(node, index), NULL};
            const char *host = fate->layer.host;
            *table_place(&hosts, source_label(node->name, host)) = fate;
            if (*host)
                remember(study, host, *fate);
            fate->kind = FATE_FOLDED;
            string_vector parts = strchr(host, '|') ? split(host, "|") : (string_vector){0};
            FOR_EACH (part, parts) {
                fate->fold = find_fold(launch, node->name, part);
                remember(study, part, *fate);
            }
        }
    }
    FOR_EACH (module, launch->order) {
        FOR_EACH (fold, module->image->folds) {
            struct fate *fate = table_get(&hosts, source_label(fold.class_name, fold.host));
            if (fate) {
                fate->fold = &module->image->folds.items[fold_at];
                remember(study, fold.name, *fate);
            }
        }
    }
}

static void build_index(struct study *study) {
    if (study->is_indexed)
        return;
    study->is_indexed = true;
    FOR_EACH (launch, study->launches)
        index_launch(study, launch);
    FOR_EACH (object, study->program->objects)
        FOR_EACH (class_def, object->classes)
            *table_place(&study->source_classes, class_def->name) = class_def;
}

const struct class_def *source_class(struct study *study, const char *name) {
    build_index(study);
    return table_get(&study->source_classes, name);
}

bool has_linked_class(const struct study *study, const struct image *object) {
    FOR_EACH (launch, study->launches)
        FOR_EACH (class_def, object->classes)
            if (table_get(&launch->defined, class_def->name))
                return true;
    return false;
}

static void count_selectors(struct table *counts, const struct members *members, intptr_t step) {
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        FOR_EACH (method, members->methods[side]) {
            void **place = table_place(&counts[side], method.name);
            *place = (void *)((intptr_t)*place + step);
        }
    }
}

// Whether a list has each method of the category, beyond those that the class itself accounts for.
static bool could_hold(struct study *study, struct layer layer, const struct category_def *source) {
    const struct class_def *own = *layer.host ? NULL : source_class(study, source->target.name);
    void **place = table_place_number(&study->selector_counts, (uintptr_t)layer.members);
    if (!*place) {
        *place = NEW_ARRAY(struct table, SIDE_COUNT);
        count_selectors(*place, layer.members, 1);
        if (own)
            count_selectors(*place, &own->members, -1);
    }
    const struct table *counts = *place;
    for (enum side side = 0; side < SIDE_COUNT; side++)
        FOR_EACH (method, source->members.methods[side])
            if ((intptr_t)table_get(&counts[side], method.name) <= 0)
                return false;
    return true;
}

static bool has_methods(const struct category_def *category) {
    const method_vector *methods = category->members.methods;
    return methods[SIDE_INSTANCE].count || methods[SIDE_CLASS].count;
}

// Looks for a list that may have taken the category in without saying so.
static void infer(struct study *study, const struct launch *launch, const struct class_node *node,
                  const char *name, const struct category_def *source, struct fate *fate) {
    for (size_t index = layer_count(node); index-- && fate->kind == FATE_ABSENT;) {
        struct layer layer = layer_at(node, index);
        const struct image *image = layer.module->image;
        bool would_have_symbols = image->has_method_symbols && (!source || has_methods(source));
        if (image->traces == TRACES_COMPLETE || would_have_symbols ||
            (*layer.host && load_method(layer.members)) ||
            (source && !could_hold(study, layer, source)))
            continue;
        bool is_named = source ? table_get(&pool_of(study, image)->present, name) != NULL
                               : has_stray_name(study, image, name);
        bool is_folded = is_named || (source && image->traces == TRACES_UNKNOWN);
        *fate =
            (struct fate){is_folded ? FATE_FOLDED : FATE_ABSENT, false, launch, node, layer, NULL};
    }
}

struct fate category_fate(struct study *study, const char *class_name, const char *name,
                          const struct category_def *source) {
    build_index(study);
    const struct fate *known = table_get(&study->named_categories, source_label(class_name, name));
    if (known)
        return *known;
    struct fate fate = {FATE_ABSENT, .is_certain = true};
    FOR_EACH (launch, study->launches)
        for (const struct class_node *node = find_class(launch, class_name); node;
             node = node->namesake)
            infer(study, launch, node, name, source, &fate);
    return fate;
}
