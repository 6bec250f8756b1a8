// Classes made at run time (R70).
#include "runtime/class/method_list.h"
#include "runtime/class/property.h"
#include "runtime/class/protocol.h"
#include "runtime/class/realize.h"
#include "runtime/class/registry.h"
#include "runtime/class/storage.h"
#include "runtime/dispatch/cache.h"
#include "runtime/image/image.h"

static struct class_ro *create_ro(const char *name, uint32_t flags, uint32_t start, uint32_t size) {
    struct class_ro ro = {.flags = flags,
                          .instance_start = start,
                          .instance_size = size,
                          .name = duplicate_string(name)};
    return duplicate(&ro, sizeof ro);
}

static void build_pair(Class superclass, const char *name, Class cls, Class meta, uint32_t state) {
    uint32_t flags = superclass ? 0 : RO_ROOT;
    uint32_t start = superclass ? class_ivars_end(superclass) : 0;
    uint32_t meta_size = superclass ? class_ivars_end(superclass->isa) : sizeof *cls;
    *cls = (struct objc_class){.isa = meta, .superclass = superclass, .cache = EMPTY_CACHE};
    *meta = (struct objc_class){.isa = superclass ? superclass->isa->isa : meta,
                                .superclass = superclass ? superclass->isa : cls,
                                .cache = EMPTY_CACHE};
    state |= STATE_BUILT | STATE_UNREGISTERED;
    class_install_rw(cls, create_ro(name, flags, start, superclass ? start : sizeof(Class)), Nil,
                     state);
    class_install_rw(meta, create_ro(name, flags | RO_META, meta_size, meta_size), cls, state);
    class_add_dynamic(cls);
    class_add_dynamic(meta);
}

// Looks the name up as a user would first, so that a hook can claim it.
static bool lock_to_build(Class *superclass, const char *name) {
    if (!name || objc_lookUpClass(name))
        return false;
    runtime_lock();
    if (*superclass)
        *superclass = class_realize(*superclass);
    if (!class_named(name) && !(*superclass && (*superclass)->state & STATE_UNREGISTERED))
        return true;
    runtime_unlock();
    return false;
}

Class objc_allocateClassPair(Class superclass, const char *name, size_t extra_bytes) {
    if (extra_bytes > INT32_MAX || !lock_to_build(&superclass, name))
        return Nil;
    Class cls = class_allocate(extra_bytes), meta = class_allocate(extra_bytes);
    build_pair(superclass, name, cls, meta, STATE_ALLOCATED);
    runtime_unlock();
    return cls;
}

Class objc_initializeClassPair(Class superclass, const char *name, Class cls, Class meta) {
    if (!lock_to_build(&superclass, name))
        return Nil;
    class_require_untagged(cls, name);
    class_require_untagged(meta, name);
    build_pair(superclass, name, cls, meta, 0);
    runtime_unlock();
    return cls;
}

void objc_registerClassPair(Class cls) {
    if (!cls)
        return;
    HOLD_RUNTIME_LOCK();
    class_require_known(cls);
    if ((cls->state & (STATE_BUILT | STATE_META)) != STATE_BUILT) {
        log_line(
            "objc_registerClassPair: class '%s' was not allocated with objc_allocateClassPair!",
            class_name(cls));
    } else if (!(cls->state & STATE_UNREGISTERED)) {
        log_line("objc_registerClassPair: class '%s' was already registered!", class_name(cls));
    } else {
        class_change_state(cls, 0, STATE_UNREGISTERED);
        class_change_state(cls->isa, 0, STATE_UNREGISTERED);
        class_names_update();
        class_add_name(cls);
    }
}

static struct method_list *copy_methods(struct method_list *list) {
    struct method_list *copy =
        method_list_create(method_list_prepare(list)->entries, list->header.count);
    // Types that lie in an image are shared, as on a Mac, unless that image can be unloaded.
    for (uint32_t i = 0; i < list->header.count; i++) {
        const struct image *image = image_containing(list->entries[i].types);
        if (image && !image->is_bundle)
            copy->entries[i].types = list->entries[i].types;
    }
    return copy;
}

static void *copy_list(enum list_kind kind, void *list) {
    if (kind == METHOD_LISTS)
        return copy_methods(list);
    if (kind == PROPERTY_LISTS)
        return property_list_copy(list);
    struct protocol_list *protocols = list, *copy = NULL;
    for (size_t i = 0; i < protocols->count; i++)
        copy = protocol_list_append(copy, protocol_canonical(protocols->entries[i]));
    return copy;
}

static void copy_lists(Class copy, Class original) {
    for (enum list_kind kind = 0; kind < LIST_KIND_COUNT; kind++) {
        uint32_t count = 0;
        while (class_list_at(original, kind, count))
            count++;
        while (count-- > 0) {
            void *list = class_list_at(original, kind, count);
            if (list != class_ro(copy)->properties && (list = copy_list(kind, list)))
                class_attach(copy, kind, list, NULL);
        }
    }
}

// The copy has methods of its own, and shares the original's metaclass, ivars and own properties.
Class objc_duplicateClass(Class original, const char *name, size_t extra_bytes) {
    if (!original || !name || extra_bytes > INT32_MAX)
        return Nil;
    HOLD_RUNTIME_LOCK();
    original = class_realize(original);
    struct class_ro *ro = duplicate(class_ro(original), sizeof *ro);
    ro->name = (const char *)sel_registerName(name);
    ro->reserved = 0; // Merged properties are copied, like those of any other category.
    ro->methods = NULL;
    ro->protocols = NULL;
    Class copy = class_allocate(extra_bytes);
    *copy = (struct objc_class){
        .isa = original->isa, .superclass = original->superclass, .cache = EMPTY_CACHE};
    class_install_rw(copy, ro, Nil, STATE_RO_COPIED);
    const struct class_rwe *rwe = class_rw(original)->rwe;
    class_extend(copy)->version = rwe ? rwe->version : 0;
    copy_lists(copy, original);
    class_add_dynamic(copy);
    class_names_update();
    class_add_name(copy);
    return copy;
}
