#include "runtime/class/realize.h"

#include "runtime/class/category.h"
#include "runtime/class/expansion.h"
#include "runtime/class/method.h"
#include "runtime/class/method_trace.h"
#include "runtime/class/registry.h"
#include "runtime/class/swift.h"
#include "runtime/dispatch/cache.h"

static void empty_initialize(id self __attribute__((unused)), SEL sel __attribute__((unused))) {}

static size_t ivar_alignment(const struct objc_ivar *ivar) {
    return ivar->alignment_log2 == UINT32_MAX ? sizeof(void *) : (size_t)1 << ivar->alignment_log2;
}

// Makes an ro of the runtime's own start after the superclass's ivars (R9).
static void slide_ivars(struct class_ro *ro, uint32_t superclass_size) {
    LOG_IF(PRINT_IVAR_SETUP, "IVARS: sliding ivars for class %s (superclass was %u bytes, now %u)",
           ro->name, ro->instance_start, superclass_size);
    uint32_t count = ro->ivars ? ro->ivars->header.count : 0;
    size_t alignment = 1;
    for (uint32_t i = 0; i < count; i++) {
        const struct objc_ivar *ivar = &ro->ivars->entries[i];
        if (ivar->offset && ivar_alignment(ivar) > alignment)
            alignment = ivar_alignment(ivar);
    }
    uint32_t distance = round_up(superclass_size - ro->instance_start, alignment);
    for (uint32_t i = 0; i < count; i++)
        if (ro->ivars->entries[i].offset)
            *ro->ivars->entries[i].offset += (int32_t)distance;
    ro->instance_start += distance;
    ro->instance_size += distance;
}

static uint32_t state_from_flags(uint32_t flags) {
    uint32_t state = flags & RO_META ? STATE_META : 0;
    if (flags & RO_HAS_CXX_STRUCTORS)
        state |= STATE_CXX_DESTRUCTOR;
    if (flags & RO_HAS_CXX_STRUCTORS && !(flags & RO_HAS_CXX_DESTRUCTOR_ONLY))
        state |= STATE_CXX_CONSTRUCTOR;
    if (flags & RO_FORBIDS_ASSOCIATED_OBJECTS)
        state |= STATE_FORBIDS_ASSOCIATIONS;
    return state;
}

INLINE void install(Class cls, struct class_rw contents, uint32_t state) {
    struct class_rw *rw = rw_allocate();
    *rw = contents;
    if (cls->superclass && !rw->owner)
        state |= cls->superclass->state & INHERITED_STATE;
    uint32_t size = rw->ro ? rw->ro->instance_size : rw->record->instance_size;
    state |= state_from_flags(rw->ro ? rw->ro->flags : rw->record->flags);
    STORE_RELAXED(cls->cache, EMPTY_CACHE); // Its image's may be of another layout.
    cls->instance_size = round_up(size, sizeof(void *));
    class_change_state(cls, state, 0);
    // Last, as a thread that sees this bit goes on to read the rest without the lock.
    uintptr_t swift_bits = cls->data & CLASS_DATA_BITS;
    STORE_RELEASE(cls->data, (uintptr_t)rw | swift_bits | DATA_IS_REALIZED);
    class_link_to_superclass(cls);
}

void class_install_rw(Class cls, struct class_ro *ro, Class owner, uint32_t state) {
    struct method_list *methods = method_list_usable(ro->methods);
    install(cls, (struct class_rw){.ro = ro, .methods = methods, .owner = owner}, state);
}

// The ivars must start at `start` or later. A record is expanded only if they have to slide.
INLINE void install_compiled(Class cls, Class owner, uint32_t start) {
    const struct compact_ro *record = record_in_data(cls->data);
    if (record) {
        struct class_rw contents = {.record = record, .owner = owner};
        contents.methods = record->methods || record->folds ? METHODS_IN_RECORD : NULL;
        if (start > record->instance_start) {
            contents.ro = record_expand_ro(record);
            slide_ivars(contents.ro, start);
        }
        install(cls, contents, 0);
        return;
    }
    struct class_ro *ro = class_ro(cls);
    bool slides = start > ro->instance_start;
    if (slides) {
        ro = duplicate(ro, sizeof *ro); // R11
        slide_ivars(ro, start);
    }
    class_install_rw(cls, ro, owner, slides ? STATE_RO_COPIED : 0);
}

INLINE void log_realizing(Class cls) {
    LOG_IF(PRINT_CLASS_SETUP, "CLASS: realizing class '%s'%s %p %p #%u %s%s", class_name(cls),
           class_is_meta(cls) ? " (meta)" : "", (void *)cls, (void *)class_ro(cls), 0u,
           cls->data & CLASS_IS_SWIFT_STABLE ? "(swift)" : "",
           cls->data & CLASS_IS_SWIFT_LEGACY ? "(pre-stable swift)" : "");
}

// The metaclass is realized with its class (R6).
static void install_pair(Class cls) {
    install_compiled(cls, Nil, cls->superclass ? class_ivars_end(cls->superclass) : 0);
    Class meta = cls->isa;
    if (class_is_realized(meta)) // It is shared with another class.
        return;
    log_realizing(meta);
    STORE_RELAXED(meta->superclass, cls->superclass ? cls->superclass->isa : cls);
    install_compiled(meta, cls, 0);
    LOG_IF(PRINT_CLASS_SETUP, "CLASS: methodizing class '%s' (meta)", class_name(cls));
    if (!cls->superclass && !class_find_own_method(meta, SELECTOR(initialize)))
        class_add_method(meta, SELECTOR(initialize), (IMP)empty_initialize, ""); // R13
}

static Class realize_chain(Class cls, unsigned depth);

static void realize_without_swift(Class cls, unsigned depth) {
    if (depth > MAX_CLASS_DEPTH)
        class_fail_on_cycle(cls);
    TRACE_SCOPE(TRACE_REALIZE, "", class_name(cls));
    log_realizing(cls);
    if (cls->superclass) {
        Class superclass = realize_chain(class_remap(cls->superclass), depth + 1);
        if (class_is_realized(cls)) // By another thread, while Swift had its turn.
            return;
        STORE_RELAXED(cls->superclass, superclass);
    } else if (!(class_ro_flags(cls) & RO_ROOT)) {
        fatal("class %s cannot be used: its weak-linked superclass is missing", class_name(cls));
    }
    install_pair(cls);
    if (is_tracing()) {
        trace_replacements(cls, class_own_methods(cls), NULL);
        trace_replacements(cls->isa, class_own_methods(cls->isa), NULL);
    }
    LOG_IF(PRINT_CLASS_SETUP, "CLASS: methodizing class '%s' ", class_name(cls));
    categories_attach_waiting(cls, cls);
}

static Class realize_chain(Class cls, unsigned depth) {
    if (!class_is_realized(cls) && class_needs_swift(cls))
        cls = swift_initialize(cls);
    if (!class_is_realized(cls))
        realize_without_swift(cls, depth);
    return cls;
}

void class_realize_now(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    if (!class_is_realized(cls))
        realize_without_swift(cls, 0);
}

static Class owner_of_unrealized(Class meta, id relative) {
    Class candidate = (Class)relative;
    for (int depth = 0; candidate && depth < MAX_CLASS_DEPTH; depth++) {
        if (candidate->isa == meta && !class_is_meta(candidate))
            return candidate;
        candidate = candidate->superclass;
    }
    return class_with_metaclass(meta);
}

Class class_realize_for(Class cls, id relative) {
    ASSERT_RUNTIME_LOCKED();
    class_require_known(cls);
    if (LIKELY(class_is_realized(cls)))
        return cls;
    if (cls->state & STATE_FUTURE)
        fatal("future class %s was used before an image defined it", class_name(cls));
    if (!class_is_meta(cls))
        return realize_chain(class_remap(cls), 0);
    return realize_chain(class_remap(owner_of_unrealized(cls, relative)), 0)->isa;
}

Class class_lock_and_realize(Class cls) {
    HOLD_RUNTIME_LOCK();
    return class_realize(cls);
}
