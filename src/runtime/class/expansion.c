#include "runtime/class/expansion.h"

#include "runtime/class/method_trace.h"
#include "runtime/image/shuffle.h"

// Where the entries of one list come from: its host, and the categories merged into that.
struct sources {
    const struct compact_list *own;
    const struct compact_folds *folds;
    size_t field; // The list's place in a compact_category.
    enum { NEWEST_FIRST, OLDEST_FIRST, OWN_FIRST } order;
};

#define FIELD(name) offsetof(struct compact_category, name)

static uint32_t source_count(const struct sources *sources) {
    return 1 + (sources->folds ? sources->folds->count : 0);
}

// May be null.
static const struct compact_list *source_at(const struct sources *sources, uint32_t position) {
    uint32_t last = source_count(sources) - 1;
    if (position == (sources->order == OWN_FIRST ? 0 : last))
        return sources->own;
    uint32_t index = sources->order == NEWEST_FIRST ? last - 1 - position
                                                    : position - (sources->order == OWN_FIRST);
    const char *category = compact_target(&sources->folds->categories[index]);
    return compact_target((const compact_offset *)(category + sources->field));
}

static void *allocate_for(struct image *image, size_t size) {
    return bump_take(&image->expansions, size);
}

// A method, property or protocol is nothing but pointers, and its compact form the same number of
// offsets. Returns the size of a list_header and the entries.
INLINE size_t expanded_size(const struct sources *sources, size_t entry_size) {
    size_t size = sizeof(struct list_header);
    for (uint32_t i = 0; i < source_count(sources); i++) {
        const struct compact_list *list = source_at(sources, i);
        size += list ? list->count * entry_size : 0;
    }
    return size;
}

INLINE void expand_into(struct list_header *header, const struct sources *sources,
                        size_t entry_size) {
    *header = (struct list_header){entry_size, 0};
    void **pointer = (void **)(header + 1);
    for (uint32_t i = 0; i < source_count(sources); i++) {
        const struct compact_list *list = source_at(sources, i);
        if (!list)
            continue;
        header->count += list->count;
        const compact_offset *offset = (const compact_offset *)(list + 1);
        for (void **end = pointer + list->count * (entry_size / sizeof *end); pointer < end;)
            *pointer++ = compact_target(offset++);
    }
}

// Null if there are no entries.
INLINE struct list_header *expand_list(struct image *image, const struct sources *sources,
                                       size_t entry_size) {
    size_t size = expanded_size(sources, entry_size);
    if (size == sizeof(struct list_header))
        return NULL;
    struct list_header *header = allocate_for(image, size);
    expand_into(header, sources, entry_size);
    return header;
}

static void trace_folded_methods(const struct compact_folds *folds, size_t field) {
    for (uint32_t i = 0; folds && i < folds->count; i++) {
        const struct compact_category *category = compact_target(&folds->categories[i]);
        const struct compact_list *list =
            compact_target((const compact_offset *)((const char *)category + field));
        for (uint32_t k = 0; list && k < list->count; k++)
            trace_folded_method(
                (IMP)compact_target(&((const struct compact_method *)(list + 1))[k].imp),
                compact_target(&category->name));
    }
}

static struct method_list *expand_methods(struct image *image, struct sources sources,
                                          const compact_offset *own, size_t field) {
    sources = (struct sources){compact_target(own), sources.folds, field, NEWEST_FIRST};
    if (is_tracing())
        trace_folded_methods(sources.folds, field);
    return (struct method_list *)expand_list(image, &sources, sizeof(struct objc_method));
}

static struct property_list *expand_properties(struct image *image, struct sources sources,
                                               const compact_offset *own, size_t field) {
    sources = (struct sources){compact_target(own), sources.folds, field, sources.order};
    return (struct property_list *)expand_list(image, &sources, sizeof(struct objc_property));
}

static struct protocol_list *expand_protocols(struct image *image, struct sources sources,
                                              const compact_offset *own) {
    sources = (struct sources){compact_target(own), sources.folds, FIELD(protocols), sources.order};
    struct list_header *header = expand_list(image, &sources, sizeof(struct protocol *));
    struct protocol_list *list = (struct protocol_list *)header;
    if (list)
        list->count = header->count;
    return list;
}

static struct ivar_list *expand_ivars(struct image *image, const struct compact_list *compact) {
    if (!compact)
        return NULL;
    struct ivar_list *list =
        allocate_for(image, sizeof *list + compact->count * sizeof *list->entries);
    list->header = (struct list_header){sizeof *list->entries, compact->count};
    const struct compact_ivar *ivar = (const struct compact_ivar *)(compact + 1);
    for (uint32_t i = 0; i < compact->count; i++, ivar++)
        list->entries[i] =
            (struct objc_ivar){compact_target(&ivar->offset), compact_target(&ivar->name),
                               compact_target(&ivar->type), ivar->alignment_log2, ivar->size};
    return list;
}

static bool is_as_ld64(const struct compact_folds *folds) {
    return folds && folds->flags & FOLDS_AS_LD64;
}

static const struct compact_folds *folds_to_expand(const struct image *image,
                                                   const compact_offset *field) {
    const struct compact_folds *folds = compact_target(field);
    return shuffle_separates(image, folds) ? NULL : folds;
}

// See ro_merged_properties. What was merged as by ld64 makes one list with the class's own.
static void expand_class_properties(struct image *image, struct class_ro *ro,
                                    const struct compact_ro *record, struct sources merged) {
    const size_t entry_size = sizeof(struct objc_property);
    merged.field = ro->flags & RO_META ? FIELD(class_properties) : FIELD(instance_properties);
    size_t merged_size = expanded_size(&merged, entry_size);
    if (merged_size == sizeof(struct list_header) || is_as_ld64(merged.folds)) {
        ro->properties = expand_properties(image, merged, &record->properties, merged.field);
        return;
    }
    struct sources own = {.own = compact_target(&record->properties)};
    char *lists = allocate_for(image, merged_size + expanded_size(&own, entry_size));
    ro->reserved = merged_size;
    ro->properties = (struct property_list *)(lists + merged_size);
    expand_into((struct list_header *)lists, &merged, entry_size);
    expand_into(&ro->properties->header, &own, entry_size);
}

struct class_ro *record_expand_ro(const struct compact_ro *record) {
    struct image *image = image_containing(record);
    struct sources sources = {.folds = folds_to_expand(image, &record->folds)};
    sources.order = is_as_ld64(sources.folds) ? OLDEST_FIRST : NEWEST_FIRST;
    struct class_ro *ro = allocate_for(image, sizeof *ro);
    *ro = (struct class_ro){.flags = record->flags,
                            .instance_start = record->instance_start,
                            .instance_size = record->instance_size};
    ro->ivar_layout = compact_target(&record->ivar_layout);
    ro->weak_ivar_layout = compact_target(&record->weak_ivar_layout);
    ro->name = compact_target(&record->name);
    ro->ivars = expand_ivars(image, compact_target(&record->ivars));
    expand_class_properties(image, ro, record, sources);
    // The runtime gives a category's protocols to the class alone (R19); ld64 gives them to both.
    if (record->flags & RO_META && !is_as_ld64(sources.folds))
        sources.folds = NULL;
    ro->protocols = expand_protocols(image, sources, &record->protocols);
    return ro;
}

static size_t methods_field(const struct compact_ro *record) {
    return record->flags & RO_META ? FIELD(class_methods) : FIELD(instance_methods);
}

static struct method_list *record_expand_methods(const struct compact_ro *record) {
    struct image *image = image_containing(record);
    struct sources sources = {.folds = folds_to_expand(image, &record->folds)};
    return expand_methods(image, sources, &record->methods, methods_field(record));
}

// The stores come last, as names, flags and layouts are read without the lock.
struct class_ro *class_expand_ro(Class cls) {
    const struct compact_ro *record = record_in_data(cls->data);
    struct class_ro *ro = record_expand_ro(record);
    if (class_is_realized(cls)) {
        STORE_RELEASE(class_rw(cls)->ro, ro);
    } else {
        ro->methods = record_expand_methods(record);
        STORE_RELEASE(cls->data, (uintptr_t)ro);
    }
    return ro;
}

struct class_ro *class_lock_and_expand_ro(Class cls) {
    HOLD_RUNTIME_LOCK();
    return class_ro(cls);
}

struct method_list *class_expand_methods(Class cls) {
    struct class_rw *rw = class_rw(cls);
    return rw->methods = record_expand_methods(rw->record);
}

// Categories that a shuffle has set apart are among these, which changes no result.
static struct sources method_sources(const struct compact_ro *record) {
    return (struct sources){compact_target(&record->methods), compact_target(&record->folds),
                            methods_field(record), NEWEST_FIRST};
}

INLINE const char *method_name_at(const struct compact_list *list, uint32_t index) {
    const compact_offset *name = &((const struct compact_method *)(list + 1))[index].name;
    return (const char *)name + *name;
}

bool record_may_have_method(const struct compact_ro *record, const char *name) {
    struct sources sources = method_sources(record);
    for (uint32_t i = 0; i < source_count(&sources); i++) {
        const struct compact_list *list = source_at(&sources, i);
        for (uint32_t k = 0; list && k < list->count; k++)
            if (is_same_name(method_name_at(list, k), name))
                return true;
    }
    return false;
}

unsigned record_overridden_shortcuts(const struct compact_ro *record) {
    struct sources sources = method_sources(record);
    unsigned shortcuts = 0;
    for (uint32_t i = 0; i < source_count(&sources); i++) {
        const struct compact_list *list = source_at(&sources, i);
        for (uint32_t k = 0; list && k < list->count; k++)
            shortcuts |= name_shortcut(method_name_at(list, k));
    }
    return shortcuts;
}

void category_expand(struct category *category) {
    ASSERT_RUNTIME_LOCKED();
    const struct compact_category *compact =
        (const struct compact_category *)((uintptr_t)category->instance_methods - COMPACT_TAG);
    struct image *image = image_containing(compact);
    struct sources sources = {.folds = folds_to_expand(image, &compact->folds)};
    sources.order = is_as_ld64(sources.folds) ? OWN_FIRST : NEWEST_FIRST;
    category->instance_methods =
        expand_methods(image, sources, &compact->instance_methods, FIELD(instance_methods));
    category->class_methods =
        expand_methods(image, sources, &compact->class_methods, FIELD(class_methods));
    category->instance_properties = expand_properties(image, sources, &compact->instance_properties,
                                                      FIELD(instance_properties));
    category->class_properties =
        expand_properties(image, sources, &compact->class_properties, FIELD(class_properties));
    category->protocols = expand_protocols(image, sources, &compact->protocols);
}
