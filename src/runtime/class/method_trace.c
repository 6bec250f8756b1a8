#include "runtime/class/method_trace.h"

#include "runtime/image/image.h"

static struct table owners;  // From a method to its class.
static struct table origins; // From a folded implementation to its category's name.

static void trace_method(enum trace_kind kind, Class cls, SEL name, const char *detail) {
    TRACE(kind, detail, cls->state & STATE_META ? "+[" : "-[", class_name(cls), " ",
          sel_getName(name), "]");
}

void trace_method_of(Class owner, Method method) {
    table_set(&owners, method, owner);
}

void trace_method_inherited_by(Class cls, Method method) {
    while (cls && class_find_own_method(cls, method->name) != method)
        cls = cls->superclass;
    if (cls)
        trace_method_of(cls, method);
}

void trace_swizzle(Method method) {
    Class owner = table_get(&owners, method);
    if (owner)
        trace_method(TRACE_SWIZZLE, owner, method->name, "");
}

void trace_folded_method(IMP imp, const char *category) {
    // A selector is a copy that outlives an unloaded image.
    table_set(&origins, (const void *)imp, (void *)sel_registerName(category));
}

static const char *origin_of(Method method, const char *otherwise) {
    SEL origin = table_get(&origins, (const void *)method->imp);
    return origin ? sel_getName(origin) : otherwise;
}

static bool has_folded_method(struct method_list *list) {
    for (uint32_t i = 0; origins.count > 0 && i < list->header.count; i++)
        if (origin_of(&list->entries[i], NULL))
            return true;
    return false;
}

static bool is_the_systems(Method method) {
    const struct image *image = image_containing((const void *)method->imp);
    return image && image_is_system(image);
}

void trace_replacements(Class cls, struct method_list *list, const char *category) {
    if (!list || !(category || has_folded_method(list)))
        return;
    // Sorted, the entries of one selector stand together, winner first. Going backwards records
    // them in the order in which they would have attached.
    pointer_vector sorted = {0};
    method_list_gather(list, &sorted);
    for (uint32_t i = sorted.count; i-- > 0;) {
        Method method = (Method)sorted.items[i];
        const char *origin = origin_of(method, category);
        bool hides =
            (i + 1 < sorted.count && ((Method)sorted.items[i + 1])->name == method->name) ||
            (category && class_find_own_method(cls, method->name));
        if (origin && hides && method->name != SELECTOR(load) && !is_the_systems(method))
            trace_method(TRACE_REPLACE, cls, method->name, origin);
    }
    free(sorted.items);
}
