// A class as the runtime sees it, in three layers that appear as they are needed (R11, R12):
//   ro   what the compiler emitted, or what the link step's compact record is expanded to;
//   rw   added by realization: the class's place in the tree of subclasses;
//   rwe  added by the first category or change: lists that stand in front of the ro's.
// A class and its metaclass are realized together. All changes happen under the runtime lock;
// `superclass`, `cache`, `state` and `data` are also read without it.
#pragma once

#include "abi/compact.h"
#include "abi/metadata.h"
#include "runtime/class/selector.h"
#include "runtime/support/heap.h"
#include "runtime/support/table.h"

struct image;

// The longest chain of superclasses. A walk that passes it has met a cycle.
#define MAX_CLASS_DEPTH 10000

// What class_getVersion says of a metaclass until it is told otherwise.
#define METACLASS_VERSION 7

// The low bits of the state are the `enum shortcut`s that the class allows.
enum class_state {
    STATE_META = 1 << 5,         // Like all below, valid once the class is realized.
    STATE_INITIALIZING = 1 << 6, // This and the next are kept in the metaclass.
    STATE_INITIALIZED = 1 << 7,
    STATE_CXX_CONSTRUCTOR = 1 << 8, // This and the next two pass to subclasses.
    STATE_CXX_DESTRUCTOR = 1 << 9,
    STATE_FORBIDS_ASSOCIATIONS = 1 << 10,
    STATE_CACHED_BELOW = 1 << 11, // It or a subclass has cached something since the last flush.
    STATE_LOAD_QUEUED = 1 << 12,
    STATE_RO_COPIED = 1 << 13,     // The ro is on the heap; what it points at is not.
    STATE_BUILT = 1 << 14,         // Made at run time: the ro and all it points at are on the heap.
    STATE_UNREGISTERED = 1 << 15,  // Built, and objc_registerClassPair is still to come.
    STATE_ALLOCATED = 1 << 16,     // Built in memory that is the runtime's to free.
    STATE_FUTURE = 1 << 17,        // Unrealized: a placeholder from objc_getFutureClass.
    STATE_MOVED_HERE = 1 << 18,    // Realized or not: copied here from its image.
    STATE_ONE_SEARCH = 1 << 19,    // A count of the searches of its record's methods starts here,
    STATE_MANY_SEARCHES = 1 << 23, // and ends here.
};

#define INHERITED_STATE (STATE_CXX_CONSTRUCTOR | STATE_CXX_DESTRUCTOR | STATE_FORBIDS_ASSOCIATIONS)

// Both bits are set in `data` when it points at the rw, which is aligned to 16. The Swift bits stay
// beside them. COMPACT_TAG alone marks a compact ro; the higher alone is part of an ro's address.
#define DATA_IS_REALIZED (COMPACT_TAG | 8)
#define DATA_RW_BITS (DATA_IS_REALIZED | CLASS_DATA_BITS)

// The layout of `struct compiled_class`, with the unused vtable word put to work.
struct objc_class {
    Class isa;
    Class superclass;
    struct cache *cache;
    uint32_t state;
    uint32_t instance_size; // Rounded up to 8 (R10).
    uintptr_t data;
};

enum list_kind { METHOD_LISTS, PROPERTY_LISTS, PROTOCOL_LISTS, LIST_KIND_COUNT };

struct attachment {
    void *list;
    const struct image *image; // Of the category. Null for a list that the class must free.
};

struct class_rwe {
    VECTOR(struct attachment) attached[LIST_KIND_COUNT]; // Oldest first.
    struct table method_index; // Selector to winning method, for the first `indexed` lists.
    uint32_t indexed;
    int version;
    char *display_name;
};

struct class_rw {
    const struct compact_ro *record; // Null unless the class was realized from one.
    struct class_ro *ro;             // Null until that is expanded.
    struct class_rwe *rwe;
    struct method_list *methods; // The class's own. METHODS_IN_RECORD until they are expanded.
    Class owner;                 // In a metaclass: the class that it describes.
    Class first_subclass, next_sibling, previous_sibling;
};

#define METHODS_IN_RECORD ((struct method_list *)1)

// Root classes are siblings of this one. A root metaclass is a subclass of its root class.
HIDDEN extern Class first_root_class;

INLINE uint32_t class_state(Class cls) {
    return LOAD_ACQUIRE(cls->state);
}

INLINE void class_change_state(Class cls, uint32_t set, uint32_t clear) {
    ASSERT_RUNTIME_LOCKED();
    STORE_RELEASE(cls->state, (cls->state | set) & ~clear);
}

INLINE bool class_is_stub(Class cls) {
    return (uintptr_t)cls->isa - 1 < STUB_CLASS_MAX_ISA;
}

INLINE bool data_is_realized(uintptr_t data) {
    return !(~data & DATA_IS_REALIZED);
}

INLINE bool data_is_compact(uintptr_t data) {
    return (data & DATA_IS_REALIZED) == COMPACT_TAG;
}

INLINE bool class_is_realized(Class cls) {
    return data_is_realized(LOAD_ACQUIRE(cls->data));
}

INLINE bool class_is_swift(Class cls) {
    return LOAD_RELAXED(cls->data) & (CLASS_IS_SWIFT_LEGACY | CLASS_IS_SWIFT_STABLE);
}

INLINE struct class_rw *rw_in_data(uintptr_t data) {
    return (struct class_rw *)(data & ~(uintptr_t)DATA_RW_BITS);
}

INLINE struct class_rw *class_rw(Class cls) {
    ASSERT(class_is_realized(cls));
    return rw_in_data(LOAD_RELAXED(cls->data));
}

// At least one of these two is not null.
INLINE const struct compact_ro *record_in_data(uintptr_t data) {
    if (data_is_realized(data))
        return rw_in_data(data)->record;
    return data_is_compact(data) ? (const struct compact_ro *)(data - COMPACT_TAG) : NULL;
}

INLINE struct class_ro *ro_in_data(uintptr_t data) {
    if (data_is_realized(data))
        return LOAD_ACQUIRE(rw_in_data(data)->ro);
    return data_is_compact(data) ? NULL : (struct class_ro *)(data & ~(uintptr_t)CLASS_DATA_BITS);
}

// The slow halves of the functions below, in expansion.c.
RETURNS_MEMORY struct class_ro *class_expand_ro(Class cls);
RETURNS_MEMORY struct class_ro *class_lock_and_expand_ro(Class cls);
struct method_list *class_expand_methods(Class cls);

// Realized or not. It needs the lock, as the ro may have to be expanded.
INLINE struct class_ro *class_ro(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    struct class_ro *ro = ro_in_data(LOAD_RELAXED(cls->data));
    return LIKELY(ro) ? ro : class_expand_ro(cls);
}

// The same, for a caller that holds no lock.
INLINE struct class_ro *class_ensure_ro(Class cls) {
    struct class_ro *ro = ro_in_data(LOAD_ACQUIRE(cls->data));
    return LIKELY(ro) ? ro : class_lock_and_expand_ro(cls);
}

// The methods that a realized class was compiled or linked with, or null.
INLINE struct method_list *class_own_methods(Class cls) {
    struct method_list *methods = class_rw(cls)->methods;
    return UNLIKELY(methods == METHODS_IN_RECORD) ? class_expand_methods(cls) : methods;
}

// The properties of the categories that were merged into a class make a list of their own, as they
// would if they were attached. It lies ahead of the class's, by as many bytes as this word says.
INLINE struct property_list *ro_merged_properties(const struct class_ro *ro) {
    return ro->reserved ? (struct property_list *)((char *)ro->properties - ro->reserved) : NULL;
}

// This and the next need no lock, and expand nothing.
INLINE uint32_t class_ro_flags(Class cls) {
    uintptr_t data = LOAD_ACQUIRE(cls->data);
    const struct compact_ro *record = record_in_data(data);
    return record ? record->flags : ro_in_data(data)->flags;
}

INLINE const char *class_ro_name(Class cls) {
    uintptr_t data = LOAD_ACQUIRE(cls->data);
    const struct class_ro *ro = ro_in_data(data);
    return ro ? LOAD_ACQUIRE(ro->name) : compact_target(&record_in_data(data)->name);
}

// Of a realized class, before it is rounded up. Only a class whose ro is expanded can have grown.
INLINE uint32_t class_ivars_end(Class cls) {
    const struct class_rw *rw = class_rw(cls);
    return rw->ro ? rw->ro->instance_size : rw->record->instance_size;
}

INLINE bool class_is_meta(Class cls) {
    return class_ro_flags(cls) & RO_META;
}

// The name as compiled, for the runtime's own use. It calls no hook.
INLINE const char *class_name(Class cls) {
    const char *name = class_ro_name(cls);
    return name ? name : "<unnamed>";
}

// For a realized class.
INLINE Class class_metaclass(Class cls) {
    return class_state(cls) & STATE_META ? cls : cls->isa;
}

INLINE bool class_is_initialized(Class cls) {
    return class_state(class_metaclass(cls)) & STATE_INITIALIZED;
}

// Whether `cls`, which is realized, is `ancestor` or descends from it.
INLINE bool class_descends_from(Class cls, Class ancestor) {
    for (; cls; cls = LOAD_RELAXED(cls->superclass))
        if (cls == ancestor)
            return true;
    return false;
}

// The lists of a realized class, newest first, with its own last (R17). Null after those.
INLINE void *class_list_at(Class cls, enum list_kind kind, uint32_t position) {
    ASSERT_RUNTIME_LOCKED();
    const struct class_rw *rw = class_rw(cls);
    uint32_t attached = rw->rwe ? rw->rwe->attached[kind].count : 0;
    if (position < attached)
        return rw->rwe->attached[kind].items[attached - 1 - position].list;
    position -= attached;
    if (kind == PROPERTY_LISTS && ro_merged_properties(class_ro(cls)) && position-- == 0)
        return ro_merged_properties(class_ro(cls));
    if (position > 0)
        return NULL;
    if (kind == METHOD_LISTS)
        return class_own_methods(cls);
    return kind == PROPERTY_LISTS ? (void *)class_ro(cls)->properties : class_ro(cls)->protocols;
}

// Sets `list`, which the caller declares, to each of the class's lists in turn.
#define FOR_EACH_LIST(list, cls, kind) \
    for (uint32_t position_ = 0; ((list) = class_list_at(cls, kind, position_)); position_++)

// An rw, aligned to 16 and not filled in.
RETURNS_MEMORY struct class_rw *rw_allocate(void);
void rw_free(struct class_rw *rw);

// Allocates the rwe if there is none.
struct class_rwe *class_extend(Class cls);

// Puts `list` in front of the others. The caller flushes caches.
void class_attach(Class cls, enum list_kind kind, void *list, const struct image *image);

// Takes out the attached lists that `should_go` picks, and frees those that the class owns.
void class_detach(Class cls,
                  bool (*should_go)(enum list_kind, const struct attachment *, const void *context),
                  const void *context);

void class_link_to_superclass(Class cls);
void class_unlink_from_superclass(Class cls);

// The class after `cls` in a walk of the tree under `top`, or of all trees if `top` is Nil.
// Without `descend` the subclasses of `cls` are skipped.
Class class_tree_next(Class cls, Class top, bool descend);

// Metaclasses are included.
#define FOR_EACH_IN_TREE(cls, top) \
    for (Class(cls) = (top); (cls); (cls) = class_tree_next(cls, top, true))
#define FOR_EACH_REALIZED(cls) \
    for (Class(cls) = first_root_class; (cls); (cls) = class_tree_next(cls, Nil, true))

__attribute__((noreturn, cold)) void class_fail_on_cycle(Class cls);
