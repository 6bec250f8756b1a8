#include "tool/analysis/fate.h"

#include "tool/support/text.h"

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
    FOR_EACH (fold, image->folds)
        *table_place(&pool->used, fold.name) = pool;
    FOR_EACH (protocol, image->protocols)
        *table_place(&pool->used, protocol->name) = pool;
    return pool;
}

bool has_stray_name(struct study *study, const struct image *image, const char *name) {
    const struct name_pool *pool = pool_of(study, image);
    return table_get(&pool->present, name) && !table_get(&pool->used, name);
}

// The pool also holds ivar layouts, whose few bytes can happen to be letters, and the names of
// Swift classes that are made at run time.
static bool looks_like_name(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return !text[length] && length > 2 && !isdigit((unsigned char)*text) && !after(text, "_Tt");
}

string_vector stray_names(struct study *study, const struct image *image) {
    string_vector names = {0};
    if (!image->pool_is_only_names)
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

// For each side of a list, how many entries of each selector nothing accounts for: neither a
// symbol, nor the class's own object. Libraries are often stripped before they are linked, so one
// image can have entries both with and without symbols.
static const struct table *unexplained(struct study *study, const struct class_node *node,
                                       struct layer layer) {
    void **cached = table_place_number(&study->selector_counts, (uintptr_t)layer.members);
    if (*cached)
        return *cached;
    struct table *counts = *cached = NEW_ARRAY(struct table, SIDE_COUNT);
    const struct class_def *own = *layer.host ? NULL : source_class(study, node->name);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        FOR_EACH (method, layer.members->methods[side]) {
            if (method.origin && (*method.origin || !own))
                continue;
            void **place = table_place(&counts[side], method.name);
            *place = (void *)((intptr_t)*place + 1);
        }
        for (size_t index = 0; own && index < own->members.methods[side].count; index++) {
            void **place = table_place(&counts[side], own->members.methods[side].items[index].name);
            *place = (void *)((intptr_t)*place - 1);
        }
    }
    return counts;
}

static bool could_hold(const struct table *counts, const struct category_def *source) {
    for (enum side side = 0; side < SIDE_COUNT; side++)
        FOR_EACH (method, source->members.methods[side])
            if ((intptr_t)table_get(&counts[side], method.name) <= 0)
                return false;
    return true;
}

// Looks for a list that may have taken the category in without saying so.
static void infer(struct study *study, const struct launch *launch, const struct class_node *node,
                  const char *name, const struct category_def *source, struct fate *fate) {
    for (size_t index = layer_count(node); index-- && fate->kind == FATE_ABSENT;) {
        struct layer layer = layer_at(node, index);
        const struct image *image = layer.module->image;
        if (image->traces == TRACES_COMPLETE || (*layer.host && load_method(layer.members)))
            continue;
        const struct table *counts = unexplained(study, node, layer);
        bool is_folded = has_stray_name(study, image, name);
        if (source ? !could_hold(counts, source)
                   : !is_folded && !counts[SIDE_INSTANCE].count && !counts[SIDE_CLASS].count)
            continue;
        if (source) // Its name may be another category's too.
            is_folded =
                table_get(&pool_of(study, image)->present, name) || image->traces == TRACES_UNKNOWN;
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
