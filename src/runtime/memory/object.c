#include "runtime/memory/object.h"

#include "runtime/class/initialize.h"
#include "runtime/class/ivar.h"
#include "runtime/class/realize.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/memory/association.h"
#include "runtime/memory/count.h"
#include "runtime/memory/weak.h"

enum { MIN_INSTANCE_SIZE = 16 };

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

// Not calloc, which in glibc skips the thread's cache of small blocks.
INLINE id allocate_instance(Class cls, uint32_t state, size_t size) {
    uintptr_t *words = malloc(size < MIN_INSTANCE_SIZE ? MIN_INSTANCE_SIZE : size);
    if (UNLIKELY(!words))
        return nil;
    if (size > MIN_INSTANCE_SIZE)
        memset(&words[2], 0, size - MIN_INSTANCE_SIZE);
    words[0] = (uintptr_t)cls + ISA_COUNTED + ISA_ONE + (state & SHORTCUT_COUNTING) * ISA_PLAIN;
    words[1] = 0;
    return (id)words;
}

NOINLINE static id create_and_construct(Class cls, size_t size) {
    id object = allocate_instance(cls, class_state(cls), size);
    if (!object || construct_ivars(object, cls))
        return object;
    object_release_belongings(object);
    free(object);
    return nil;
}

INLINE id create_instance(Class cls, uint32_t state, size_t size) {
    return UNLIKELY(state & STATE_CXX_CONSTRUCTOR) ? create_and_construct(cls, size)
                                                   : allocate_instance(cls, state, size);
}

// As +[NSObject allocWithZone:], for a realized class.
INLINE id alloc_in_state(Class cls, uint32_t state) {
    id object = create_instance(cls, state, cls->instance_size);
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
    return create_instance(cls, class_state(cls), size_with(cls, extra_bytes));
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
    id copy = allocate_instance(cls, class_state(cls), size);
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
    return allocs_by_default(cls) ? alloc_by_default(cls)
                                  : SEND_WITH(id, cls, SELECTOR(allocWithZone), NULL);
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
    bool is_raw = !(isa & ISA_COUNTED);
    if (is_raw || isa & ISA_ASSOCIATED)
        associations_release_all(object);
    if (is_raw || LOAD_RELAXED(ISA_OF(object)) & ISA_WEAK)
        weak_zero_all(object);
    if (is_raw || (intptr_t)isa < 0)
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
    if (is_in_memory(object))
        free(objc_destructInstance(object));
    return nil;
}

void _objc_rootDealloc(id object) {
    if (!is_in_memory(object))
        return;
    uintptr_t isa = LOAD_RELAXED(ISA_OF(object));
    if (LIKELY((isa & (ISA_COUNTED | ISA_ASSOCIATED | ISA_WEAK)) == ISA_COUNTED &&
               !(class_state(isa_class(isa)) & STATE_CXX_DESTRUCTOR)))
        free(object);
    else
        object_dispose(object);
}

Class object_setClass(id object, Class cls) {
    if (!is_in_memory(object) || !cls)
        return object_class(object);
    if (!(class_state(cls) & STATE_FUTURE))
        cls = class_ensure_initialized(cls); // R33
    uintptr_t isa = LOAD_RELAXED(ISA_OF(object)), changed;
    do {
        changed = (isa & ~(ISA_CLASS_MASK | ISA_PLAIN)) | (uintptr_t)cls;
        if (isa_has_small_count(isa) && class_state(cls) & SHORTCUT_COUNTING)
            changed |= ISA_PLAIN;
    } while (!COMPARE_AND_SWAP(ISA_OF(object), isa, changed));
    return isa_class(isa);
}
