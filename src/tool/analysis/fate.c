// A class and a name do not identify a category: two vendors may choose one name, and Swift gives
// all of a module's extensions the module's. So a category's fate is found in two steps.
//
// 1. The program names some categories: in its category list, in lld's "A|B", and in the symbols
//    or records that tell of merging. One of these is the category if it has all of its methods.
// 2. Otherwise a link may have merged it and stripping hidden that. Then some list of the class has
//    all of its methods with nothing else to account for them, and its name is among the strings.
#include "tool/analysis/fate.h"

#include "tool/support/text.h"

#include <ctype.h>

// Each table is filled when it is first needed.
struct fate_index {
    struct table named;                // A fate_vector for each "Class(Category)".
    struct table source_classes;       // By name.
    bool is_built;                     // The two above.
    struct table name_pools;           // By the address of the image.
    struct table entries, unexplained; // By the address of a list's members.
};

static struct fate_index *index_of(struct study *study) {
    return study->fates ? study->fates : (study->fates = NEW(struct fate_index));
}

struct name_pool {
    string_vector strings;
    struct table present, used;
};

static const struct name_pool *pool_of(struct study *study, const struct image *image) {
    void **place = table_place_number(&index_of(study)->name_pools, (uintptr_t)image);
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
    void **place = table_place(&index_of(study)->named, source_label(fate.node->name, name));
    if (!*place)
        *place = NEW(fate_vector);
    APPEND(*(fate_vector *)*place, fate);
}

static const char *host_key(const struct module *module, const char *class_name, const char *host) {
    return format("%zu %s(%s)", module->index, class_name, host);
}

static void index_launch(struct study *study, const struct launch *launch) {
    struct table hosts = {0}; // Each a fate_vector.
    FOR_EACH (node, launch->nodes) {
        for (size_t index = 0; index < layer_count(node); index++) {
            struct fate fate = {FATE_LISTED, true, launch, node, layer_at(node, index), NULL};
            const char *host = fate.layer.host;
            if (*host)
                remember(study, host, fate);
            fate.kind = FATE_FOLDED;
            if (fate.layer.module->image->folds.count) {
                void **place = table_place(&hosts, host_key(fate.layer.module, node->name, host));
                *place = *place ? *place : NEW(fate_vector);
                APPEND(*(fate_vector *)*place, fate);
            }
            string_vector parts = strchr(host, '|') ? split(host, "|") : (string_vector){0};
            FOR_EACH (part, parts)
                if (!find_fold(launch, node->name, part))
                    remember(study, part, fate);
        }
    }
    FOR_EACH (module, launch->order) {
        FOR_EACH_ITEM (fold, module->image->folds) {
            fate_vector *fates = table_get(&hosts, host_key(module, fold->class_name, fold->host));
            // Of hosts with one name, a link merges into the one that was linked first.
            if (fates) {
                struct fate fate = fates->items[fates->count - 1];
                fate.fold = fold;
                remember(study, fold->name, fate);
            }
        }
    }
}

static void build_index(struct study *study) {
    if (index_of(study)->is_built)
        return;
    index_of(study)->is_built = true;
    FOR_EACH (launch, study->launches)
        index_launch(study, launch);
    FOR_EACH (object, study->program->objects)
        FOR_EACH (class_def, object->classes)
            *table_place(&index_of(study)->source_classes, class_def->name) = class_def;
}

const struct class_def *source_class(struct study *study, const char *name) {
    build_index(study);
    return table_get(&index_of(study)->source_classes, name);
}

bool has_linked_class(const struct study *study, const struct image *object) {
    FOR_EACH (launch, study->launches)
        FOR_EACH (class_def, object->classes) {
            const struct class_node *node = find_class(launch, class_def->name);
            if (node && node->def)
                return true;
        }
    return false;
}

// For each side of a list, how many entries of each selector nothing accounts for: neither a
// symbol, nor the class's own object. Libraries are often stripped before they are linked, so one
// image can have entries both with and without symbols.
static const struct table *unexplained(struct study *study, const struct class_node *node,
                                       struct layer layer) {
    void **cached = table_place_number(&index_of(study)->unexplained, (uintptr_t)layer.members);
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

static struct fate infer_anywhere(struct study *study, const char *class_name, const char *name,
                                  const struct category_def *source) {
    build_index(study);
    struct fate fate = {FATE_ABSENT, .is_certain = true};
    FOR_EACH (launch, study->launches)
        for (const struct class_node *node = find_class(launch, class_name); node;
             node = node->namesake)
            infer(study, launch, node, name, source, &fate);
    return fate;
}

struct fate guess_fate(struct study *study, const char *class_name, const char *name) {
    return infer_anywhere(study, class_name, name, NULL);
}

fate_vector named_fates(struct study *study, const char *class_name, const char *name) {
    build_index(study);
    const fate_vector *fates = table_get(&index_of(study)->named, source_label(class_name, name));
    return fates ? *fates : (fate_vector){0};
}

// Whether the list has each of the category's methods, in an entry that is not known to be
// another's.
static bool holds(struct study *study, struct layer layer, const struct category_def *source) {
    void **cached = table_place_number(&index_of(study)->entries, (uintptr_t)layer.members);
    if (!*cached) {
        struct table *entries = *cached = NEW(struct table);
        for (enum side side = 0; side < SIDE_COUNT; side++)
            FOR_EACH (method, layer.members->methods[side])
                *table_place(entries, method_label(side, method.origin ? method.origin : "?",
                                                   method.name)) = entries;
    }
    const struct table *entries = *cached;
    for (enum side side = 0; side < SIDE_COUNT; side++)
        FOR_EACH (method, source->members.methods[side])
            if (!table_get(entries, method_label(side, source->name, method.name)) &&
                !table_get(entries, method_label(side, "?", method.name)))
                return false;
    return true;
}

struct fate category_fate(struct study *study, const struct category_def *source) {
    fate_vector named = named_fates(study, source->target.name, source->name);
    struct fate best = {FATE_ABSENT, .is_certain = true};
    FOR_EACH (fate, named) {
        if (!holds(study, fate.layer, source))
            continue;
        if (fate.fold ? fate.fold->source == source
                      : fate.layer.file == source->file) // In a predicted link.
            return fate;
        if (fate.kind > best.kind)
            best = fate;
    }
    return best.kind != FATE_ABSENT
               ? best
               : infer_anywhere(study, source->target.name, source->name, source);
}
