#include "runtime/memory/object.h"

#include "runtime/class/initialize.h"
#include "runtime/class/ivar.h"
#include "runtime/class/realize.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/memory/association.h"
#include "runtime/memory/count.h"
#include "runtime/memory/weak.h"

static id fail_to_allocate(Class cls) {
    fatal("out of memory: attempt to allocate object of class '%s' failed", class_name(cls));
}

static id (*bad_alloc_handler)(Class) = fail_to_allocate;

void _objc_setBadAllocHandler(id (*handler)(Class)) {
    STORE_RELEASE(bad_alloc_handler, handler);
}

// From `cls` to the root.
static void destruct_ivars(id object, Class cls) {
    for (; cls && class_state(cls) & STATE_CXX_DESTRUCTOR; cls = LOAD_RELAXED(cls->superclass)) {
        IMP destructor = lookup_structor(cls, false);
        if (destructor)
            ((void (*)(id, SEL))destructor)(object, SELECTOR(cxx_destruct));
    }
}

// From the root to `cls`. If one fails, those before it are destructed.
static bool construct_ivars(id object, Class cls) {
    if (!cls || !(class_state(cls) & STATE_CXX_CONSTRUCTOR))
        return true;
    Class superclass = LOAD_RELAXED(cls->superclass);
    if (!construct_ivars(object, superclass))
        return false;
    IMP constructor = lookup_structor(cls, true);
    if (!constructor || ((id(*)(id, SEL))constructor)(object, SELECTOR(cxx_construct)))
        return true;
    destruct_ivars(object, superclass);
    return false;
}

// An object does not record the size of its memory. The class's size serves, until the class gets
// an instance whose memory has another.
static void note_other_size(Class cls) {
    if (class_state(cls) & STATE_SIZES_VARY)
        return;
    HOLD_RUNTIME_LOCK();
    class_change_state(cls, STATE_SIZES_VARY, 0);
}

static id allocate_of_any_size(Class cls, size_t size) {
    uint32_t state = class_state(cls);
    uintptr_t isa = isa_of_new_instance(cls, state);
    if (size == cls->instance_size && !(state & STATE_UNREGISTERED)) // Or it may yet gain ivars.
        return storage_allocate(isa, storage_size(size));
    note_other_size(cls);
    return storage_allocate_slowly(isa, storage_size(size));
}

INLINE size_t size_of_storage(id object) {
    uintptr_t isa = LOAD_RELAXED(ISA_OF(object));
    if (UNLIKELY(isa_is_raw(isa) || class_state(isa_class(isa)) & STATE_SIZES_VARY))
        return UNKNOWN_STORAGE_SIZE;
    return storage_size(isa_class(isa)->instance_size);
}

NOINLINE static id create_and_construct(Class cls, size_t size) {
    id object = allocate_of_any_size(cls, size);
    if (!object || construct_ivars(object, cls))
        return object;
    object_release_belongings(object);
    storage_free(object, UNKNOWN_STORAGE_SIZE);
    return nil;
}

INLINE id create_instance(Class cls, uint32_t state) {
    if (UNLIKELY(state & (STATE_CXX_CONSTRUCTOR | STATE_UNREGISTERED)))
        return create_and_construct(cls, cls->instance_size);
    return storage_allocate(isa_of_new_instance(cls, state), storage_size(cls->instance_size));
}

// As +[NSObject allocWithZone:], for a realized class.
INLINE id alloc_in_state(Class cls, uint32_t state) {
    id object = create_instance(cls, state);
    return LIKELY(object) ? object : LOAD_ACQUIRE(bad_alloc_handler)(cls);
}

INLINE id alloc_by_default(Class cls) {
    return alloc_in_state(cls, class_state(cls));
}

static size_t size_with(Class cls, size_t extra_bytes) {
    size_t size;
    return __builtin_add_overflow(cls->instance_size, extra_bytes, &size) ? SIZE_MAX : size;
}

id class_createInstance(Class cls, size_t extra_bytes) {
    if (!cls)
        return nil;
    cls = class_ensure_realized(cls);
    if (extra_bytes > 0)
        return create_and_construct(cls, size_with(cls, extra_bytes));
    return create_instance(cls, class_state(cls));
}

unsigned class_createInstances(Class cls, size_t extra_bytes, id *results, unsigned count) {
    unsigned made = 0;
    while (made < count && (results[made] = class_createInstance(cls, extra_bytes)))
        made++;
    return made;
}

id objc_constructInstance(Class cls, void *bytes) {
    if (!cls || !bytes)
        return nil;
    id object = bytes;
    object->isa = class_ensure_realized(cls);
    return construct_ivars(object, object->isa) ? object : nil;
}

id object_copy(id original, size_t extra_bytes) {
    if (!is_in_memory(original))
        return original;
    Class cls = class_ensure_realized(object_class(original));
    size_t size = size_with(cls, extra_bytes);
    id copy = allocate_of_any_size(cls, size);
    if (copy && size > sizeof *copy) {
        memcpy(copy + 1, original + 1, size - sizeof *copy);
        ivars_adopt_copy(copy, original);
    }
    return copy;
}

id _objc_rootAllocWithZone(Class cls, objc_zone_t zone __attribute__((unused))) {
    return alloc_by_default(class_ensure_realized(cls));
}

// The compiler goes by the type of the receiver, which may hold nil, or a mock that is no class.
INLINE bool allocs_by_default(Class cls) {
    return LIKELY(is_in_memory(cls) && class_state(object_class((id)cls)) & SHORTCUT_ALLOC);
}

id _objc_rootAlloc(Class cls) {
    if (allocs_by_default(cls))
        return alloc_by_default(cls);
    return SEND_WITH(id, cls, SELECTOR(allocWithZone), NULL);
}

id objc_allocWithZone(Class cls) {
    return _objc_rootAlloc(cls);
}

id objc_alloc(Class cls) {
    return allocs_by_default(cls) ? alloc_by_default(cls) : SEND(id, cls, SELECTOR(alloc));
}

id objc_alloc_init(Class cls) {
    if (!allocs_by_default(cls))
        return SEND(id, SEND(id, cls, SELECTOR(alloc)), SELECTOR(init));
    uint32_t state = class_state(cls);
    id object = alloc_in_state(cls, state);
    return state & SHORTCUT_INIT ? object : SEND(id, object, SELECTOR(init));
}

void object_release_belongings(id object) {
    uintptr_t isa = LOAD_RELAXED(ISA_OF(object));
    if (isa_may_have(isa, ISA_ASSOCIATED))
        associations_release_all(object);
    if (isa_may_have(LOAD_RELAXED(ISA_OF(object)), ISA_WEAK))
        weak_zero_all(object);
    if (isa_is_raw(isa) || isa_is_spilled(isa))
        count_forget(object);
}

void *objc_destructInstance(id object) {
    if (is_in_memory(object)) {
        destruct_ivars(object, object_class(object));
        object_release_belongings(object);
    }
    return object;
}

id object_dispose(id object) {
    if (!is_in_memory(object))
        return nil;
    // First, because releasing what the object owns may dispose of its class.
    size_t size = size_of_storage(object);
    storage_free(objc_destructInstance(object), size);
    return nil;
}

void _objc_rootDealloc(id object) {
    if (is_in_memory(object) && !object_free_if_simple(object, LOAD_RELAXED(ISA_OF(object))))
        object_dispose(object);
}

static bool has_same_sizes(Class old, Class cls) {
    return old->instance_size == cls->instance_size && !(class_state(old) & STATE_SIZES_VARY) &&
           !(class_state(cls) & STATE_UNREGISTERED);
}

Class object_setClass(id object, Class cls) {
    if (!is_in_memory(object) || !cls)
        return object_class(object);
    if (!(class_state(cls) & STATE_FUTURE))
        cls = class_ensure_initialized(cls); // R33
    uintptr_t isa = LOAD_RELAXED(ISA_OF(object)), changed;
    if (!isa_is_raw(isa) && !has_same_sizes(isa_class(isa), cls))
        note_other_size(cls);
    do {
        changed = (isa & ~(ISA_CLASS_MASK | ISA_PLAIN)) | (uintptr_t)cls;
        if (isa_is_small(isa) && class_state(cls) & SHORTCUT_COUNTING)
            changed |= ISA_PLAIN;
    } while (!COMPARE_AND_SWAP(ISA_OF(object), isa, changed));
    return isa_class(isa);
}
