#include "runtime/class/registry.h"

#include "runtime/class/name_index.h"
#include "runtime/class/recall.h"
#include "runtime/class/storage.h"
#include "runtime/dispatch/cache.h"
#include "runtime/image/image.h"

struct table moved_classes, dynamic_classes;
static struct table named_classes; // Apart from those that name_index.c finds.
static struct table future_classes;

static const char *name_of(const void *cls) {
    return class_name((Class)cls);
}

static const void *hash_of(const char *name) {
    return hash_name(name, strlen(name));
}

static struct entry *find_name(const struct table *table, const char *name) {
    return table_find_name(table, name, hash_of(name), name_of);
}

void class_move(Class cls, Class place) {
    *place = *cls;
    place->state = STATE_MOVED_HERE;
    table_set(&moved_classes, cls, place);
    class_add_dynamic(place);
}

bool class_is_orphan(Class cls) {
    for (int depth = 0; !class_is_realized(cls); depth++) {
        if (depth > MAX_CLASS_DEPTH)
            class_fail_on_cycle(cls);
        if (!cls->superclass)
            return !(class_ro_flags(cls) & RO_ROOT);
        cls = cls->superclass;
    }
    return false;
}

Class class_resolve(Class reference) {
    if (!reference)
        return Nil;
    Class cls = class_remap(reference);
    return class_is_stub(cls) || !class_is_orphan(cls) ? cls : Nil;
}

void class_add_dynamic(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    table_set(&dynamic_classes, cls, cls);
}

bool class_is_known(Class cls) {
    return image_containing(cls) || table_find(&dynamic_classes, cls);
}

void class_require_known(Class cls) {
    if (UNLIKELY(!class_is_known(cls)))
        fatal("Attempt to use unknown class %p.", (void *)cls);
}

// The name settles it unless it is missing or shared.
Class class_with_metaclass(Class meta) {
    Class named = class_named(class_name(meta));
    if (named && named->isa == meta)
        return named;
    const struct image *image = image_containing(meta);
    for (size_t i = 0; image && i < image_count(image, SECTION_CLASSES); i++)
        if (image_class(image, SECTION_CLASSES, i)->isa == meta)
            return image_class(image, SECTION_CLASSES, i);
    FOR_EACH_ENTRY (entry, &dynamic_classes)
        if (((Class)entry->value)->isa == meta && !class_is_meta(entry->value))
            return entry->value;
    fatal("no class has the metaclass %s (%p)", class_name(meta), (void *)meta);
}

static const char *path_of(Class cls) {
    const struct image *image = image_of_class(cls);
    return image ? image->path : "??";
}

// Returns the class at its final address.
static Class fulfil_future(Class cls, const char *name) {
    struct entry *promise = future_classes.count ? find_name(&future_classes, name) : NULL;
    if (!promise)
        return cls;
    if (class_is_swift(cls))
        fatal("Swift class %s cannot be a future class", name);
    Class place = promise->value;
    table_remove(&future_classes, promise);
    class_move(cls, place);
    return place;
}

INLINE Class first_with_name(const char *name, const void *hash) {
    struct entry *entry = table_find_name(&named_classes, name, hash, name_of);
    return entry ? entry->value : class_remap(name_index_find(name, (uintptr_t)hash));
}

// The first class keeps a name (R81).
void class_add_name(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    const char *name = class_ro_name(cls);
    if (!name)
        return;
    const void *hash = hash_of(name);
    Class first = first_with_name(name, hash);
    if (!first)
        table_add(&named_classes, hash, class_is_realized(cls) ? cls : fulfil_future(cls, name));
    else if (first != cls)
        REPORT_IF(DEBUG_DUPLICATE_CLASSES,
                  "Class %s is implemented in both %s (%p) and %s (%p). This may cause spurious "
                  "casting failures and mysterious crashes. One of the duplicates must be removed "
                  "or renamed.",
                  name, path_of(first), (void *)first, path_of(cls), (void *)cls);
}

static void add_names_of(struct image *image) {
    size_t count = image_count(image, SECTION_CLASSES);
    table_reserve(&named_classes, count);
    for (size_t i = 0; i < count; i++) {
        Class cls = image_class(image, SECTION_CLASSES, i);
        if (!class_is_orphan(cls))
            class_add_name(class_remap(cls));
        else
            LOG_IF(PRINT_CLASS_SETUP,
                   "CLASS: IGNORING class '%s' with missing weak-linked superclass",
                   class_name(cls));
    }
}

bool class_names_are_watched(void) {
    return future_classes.count > 0 || option_on(PRINT_CLASS_SETUP) ||
           option_levels[DEBUG_DUPLICATE_CLASSES] >= OPTION_ON;
}

NOINLINE static void add_names_of_new_images(void) {
    FOR_EACH_IMAGE (image) {
        if (image->has_named_classes)
            continue;
        if (class_names_are_watched() || !name_index_adopt(image, &named_classes))
            add_names_of(image);
        image->has_named_classes = true;
    }
}

// Images are taken in order, so if the last is done then all are.
void class_names_update(void) {
    ASSERT_RUNTIME_LOCKED();
    if (UNLIKELY(!images.items[images.count - 1]->has_named_classes))
        add_names_of_new_images();
}

Class class_with_name(const struct hashed_name *name) {
    class_names_update();
    return first_with_name(name->text, (const void *)name->hash);
}

Class class_named(const char *name) {
    struct hashed_name hashed = hash_text(name);
    return class_with_name(&hashed);
}

static bool leads_to(struct entry *entry, const void *cls) {
    return entry->value == cls;
}

void class_unregister(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    struct entry *entry = find_name(&named_classes, class_name(cls));
    if (entry && entry->value == cls)
        table_remove(&named_classes, entry);
    recall_forget(class_name(cls));
    table_take(&dynamic_classes, cls);
    if (cls->state & STATE_MOVED_HERE || class_is_swift(cls))
        table_remove_if(&moved_classes, leads_to, cls);
}

Class objc_getFutureClass(const char *name) {
    if (!name)
        return Nil;
    HOLD_RUNTIME_LOCK();
    Class existing = class_named(name);
    if (existing)
        return existing;
    struct entry *promise = find_name(&future_classes, name);
    if (promise)
        return promise->value;
    struct placeholder {
        struct objc_class cls;
        struct class_ro ro;
        char name[];
    } *future = (void *)class_allocate(sizeof(struct class_ro) + strlen(name) + 1);
    future->ro.name = memcpy(future->name, name, strlen(name) + 1);
    future->cls = (struct objc_class){
        .cache = EMPTY_CACHE, .state = STATE_FUTURE, .data = (uintptr_t)&future->ro};
    table_add(&future_classes, hash_of(name), &future->cls);
    class_add_dynamic(&future->cls);
    return &future->cls;
}
