#include "runtime/class/category.h"

#include "runtime/class/method.h"
#include "runtime/class/method_trace.h"
#include "runtime/class/registry.h"
#include "runtime/image/image.h"

static struct table waiting; // From a class or stub to its newest category_link.

// What a category gives to a class, or to its metaclass.
struct contribution {
    struct method_list **methods;
    struct property_list *properties;
    bool is_empty;
};

static struct contribution contribution_of(const struct category_link *link, bool meta) {
    struct category *category = category_expanded(link->category);
    struct contribution part = {.methods = &category->instance_methods,
                                .properties = category->instance_properties};
    if (meta) {
        part.methods = &category->class_methods;
        part.properties = link->image->has_class_properties ? category->class_properties : NULL;
    }
    part.is_empty = !*part.methods && !part.properties && !category->protocols;
    return part;
}

static const char *path_of_code(IMP imp) {
    const struct image *image = image_containing((const void *)imp);
    return image ? image->path : "??";
}

static void log_replacements(Class cls, struct method_list *list, const char *category_name) {
    for (uint32_t i = 0; i < method_list_prepare(list)->header.count; i++) {
        Method method = &list->entries[i], old = class_find_own_method(cls, method->name);
        if (old && method->name != SELECTOR(load))
            log_line("REPLACED: %c[%s %s]  by category %s  (IMP was %p (%s), now %p (%s))",
                     cls->state & STATE_META ? '+' : '-', class_name(cls),
                     sel_getName(method->name), category_name, (void *)old->imp,
                     path_of_code(old->imp), (void *)method->imp, path_of_code(method->imp));
    }
}

static void attach_part(Class cls, const struct category_link *link) {
    bool meta = cls->state & STATE_META;
    struct contribution part = contribution_of(link, meta);
    if (part.is_empty)
        return;
    class_extend(cls); // Protocols alone extend the metaclass too (R19).
    if (*part.methods) {
        *part.methods = method_list_usable(*part.methods);
        if (option_on(PRINT_REPLACED_METHODS))
            log_replacements(cls, *part.methods, link->category->name);
        if (is_tracing())
            trace_replacements(cls, *part.methods, link->category->name);
        class_attach_methods(cls, *part.methods, link->image);
    }
    if (part.properties)
        class_attach(cls, PROPERTY_LISTS, part.properties, link->image);
    if (link->category->protocols && !meta)
        class_attach(cls, PROTOCOL_LISTS, link->category->protocols, link->image);
}

static void log_attaching(Class cls, const struct category_link *chain, bool existing) {
    for (int meta = 1; meta >= 0; meta--) {
        int count = 0;
        for (const struct category_link *link = chain; link; link = link->older)
            count += !contribution_of(link, meta).is_empty;
        if (count > 0)
            log_line("CLASS: attaching %d categories to%s class '%s'%s", count,
                     existing ? " existing" : "", class_name(cls), meta ? " (meta)" : "");
    }
}

// The oldest goes first, so that the newest ends up in front, and wins (R16).
static void attach_chain(Class cls, struct category_link *newest, bool existing) {
    if (option_on(PRINT_CLASS_SETUP))
        log_attaching(cls, newest, existing);
    struct category_link *oldest = NULL;
    while (newest) {
        struct category_link *link = newest;
        newest = link->older;
        link->older = oldest;
        oldest = link;
    }
    for (const struct category_link *link = oldest; link; link = link->older) {
        attach_part(cls, link);
        attach_part(cls->isa, link);
    }
}

void categories_attach_waiting(Class cls, Class key) {
    ASSERT_RUNTIME_LOCKED();
    struct category_link *newest = table_take(&waiting, key);
    if (newest)
        attach_chain(cls, newest, false);
}

const struct category_link *categories_waiting_for(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    return table_get(&waiting, cls);
}

static void log_found(Class cls, const struct category_link *link) {
    const char *name = link->category->name;
    if (!class_resolve(cls)) {
        log_line("CLASS: IGNORING category \?\?\?(%s) %p with missing weak-linked target class",
                 name, (void *)link->category);
        return;
    }
    for (int meta = 0; meta < 2; meta++)
        if (!contribution_of(link, meta).is_empty)
            log_line("CLASS: found category %c%s(%s)", meta ? '+' : '-',
                     class_is_stub(cls) ? "<stub>" : class_name(cls), name);
}

// It attaches at once to a realized class, and otherwise waits without realizing it (R15).
// A category on an orphan waits like any other: its class is never realized (R23).
static void register_category(struct category_link *link) {
    Class cls = class_remap(link->category->cls);
    if (option_on(PRINT_CLASS_SETUP))
        log_found(cls, link);
    if (!cls)
        return; // R22
    if (!class_is_stub(cls) && class_is_realized(cls)) {
        attach_chain(cls, link, true);
        return;
    }
    struct entry *entry = table_find(&waiting, cls);
    if (entry) {
        link->older = entry->value;
        entry->value = link;
    } else {
        table_add(&waiting, cls, link);
    }
}

void categories_register(struct image *image) {
    ASSERT_RUNTIME_LOCKED();
    if (UNLIKELY(image->is_shuffled)) { // It has its links already.
        for (size_t i = 0; i < image->category_link_count; i++)
            register_category(&image->category_links[i]);
        return;
    }
    size_t count = image->category_link_count = image_category_count(image);
    if (count == 0)
        return;
    image->category_links = allocate(count * sizeof *image->category_links);
    for (size_t i = 0; i < count; i++) {
        image->category_links[i] = (struct category_link){image_category(image, i), image, NULL};
        register_category(&image->category_links[i]);
    }
}

static bool drop_links(struct entry *entry, const void *image) {
    struct category_link *newest = entry->value;
    for (struct category_link **link = &newest; *link;) {
        if ((*link)->image == image)
            *link = (*link)->older;
        else
            link = &(*link)->older;
    }
    if (!newest || image_contains(image, entry->key))
        return true;
    entry->value = newest;
    return false;
}

void categories_unregister(struct image *image) {
    ASSERT_RUNTIME_LOCKED();
    table_remove_if(&waiting, drop_links, image);
    for (size_t i = 0; i < image->category_link_count; i++) {
        const struct category *category = image->category_links[i].category;
        if (category_is_compact(category))
            continue;
        method_list_discard(category->instance_methods);
        method_list_discard(category->class_methods);
    }
    free(image->category_links);
}
