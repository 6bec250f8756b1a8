#include "runtime/image/compact.h"

#include "runtime/class/method_trace.h"
#include "runtime/class/shortcuts.h"
#include "runtime/image/shuffle.h"

// Where the entries of one list come from: its host, and the categories folded into that.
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

// Blocks double up to a limit, so a small image wastes little. `size` is a multiple of 8.
static void *allocate_for(struct image *image, size_t size) {
    struct expansions *heap = &image->expansions;
    if (size > heap->room) {
        size_t block_size = (size_t)1024 << (heap->blocks.count < 6 ? heap->blocks.count : 6);
        heap->room = size > block_size ? size : block_size;
        heap->next = allocate_unfilled(heap->room);
        VECTOR_PUSH(heap->blocks, heap->next);
    }
    heap->room -= size;
    heap->next += size;
    return heap->next - size;
}

void compact_free_expansions(struct image *image) {
    for (uint32_t i = 0; i < image->expansions.blocks.count; i++)
        free(image->expansions.blocks.items[i]);
    free(image->expansions.blocks.items);
}

// Metaclasses of one tree share their isa, so the nearest ancestor that has one can tell it.
void compact_complete_metaclasses(struct image *image) {
    if (image->note->version < IMAGE_NOTE_VERSION_COMPACT)
        return;
    Class *classes = image_section(image, SECTION_CLASSES);
    for (size_t i = 0, count = image_count(image, SECTION_CLASSES); i < count; i++) {
        Class meta = classes[i]->isa;
        if (meta->isa)
            continue;
        Class ancestor = meta->superclass;
        for (int depth = 0; ancestor && !ancestor->isa && depth < MAX_CLASS_DEPTH; depth++)
            ancestor = ancestor->superclass;
        // A class whose ancestor is missing, or is itself, is refused when it is first used.
        meta->isa = ancestor && ancestor->isa ? ancestor->isa : root_class.isa;
    }
}

// A method, property or protocol is nothing but pointers, and its compact form the same number of
// offsets. Returns a list_header and the entries, or null if there are none.
INLINE struct list_header *expand_list(struct image *image, const struct sources *sources,
                                       size_t entry_size) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < source_count(sources); i++) {
        const struct compact_list *list = source_at(sources, i);
        count += list ? list->count : 0;
    }
    if (count == 0)
        return NULL;
    struct list_header *header = allocate_for(image, sizeof *header + count * entry_size);
    *header = (struct list_header){entry_size, count};
    void **pointer = (void **)(header + 1);
    for (uint32_t i = 0; i < source_count(sources); i++) {
        const struct compact_list *list = source_at(sources, i);
        if (!list)
            continue;
        const compact_offset *offset = (const compact_offset *)(list + 1);
        for (void **end = pointer + list->count * (entry_size / sizeof *end); pointer < end;)
            *pointer++ = compact_target(offset++);
    }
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

struct class_ro *compact_expand_class(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    const struct compact_ro *compact = (const struct compact_ro *)(cls->data - COMPACT_TAG);
    struct image *image = image_containing(compact);
    struct sources sources = {.folds = folds_to_expand(image, &compact->folds)};
    sources.order = is_as_ld64(sources.folds) ? OLDEST_FIRST : NEWEST_FIRST;
    bool meta = compact->flags & RO_META;
    struct class_ro *ro = allocate_for(image, sizeof *ro);
    *ro = (struct class_ro){.flags = compact->flags,
                            .instance_start = compact->instance_start,
                            .instance_size = compact->instance_size};
    ro->ivar_layout = compact_target(&compact->ivar_layout);
    ro->weak_ivar_layout = compact_target(&compact->weak_ivar_layout);
    ro->name = compact_target(&compact->name);
    ro->ivars = expand_ivars(image, compact_target(&compact->ivars));
    ro->methods = expand_methods(image, sources, &compact->methods,
                                 meta ? FIELD(class_methods) : FIELD(instance_methods));
    ro->properties = expand_properties(image, sources, &compact->properties,
                                       meta ? FIELD(class_properties) : FIELD(instance_properties));
    // The runtime gives a category's protocols to the class alone (R19); ld64 gives them to both.
    if (meta && !is_as_ld64(sources.folds))
        sources.folds = NULL;
    ro->protocols = expand_protocols(image, sources, &compact->protocols);
    // Last, as names and flags are read without the lock.
    STORE_RELEASE(cls->data, (uintptr_t)ro);
    return ro;
}

void compact_expand_category(struct category *category) {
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
