// Zeroing weak references (R58, R59).
//
// A weak variable that holds an object changes only under the lock of that object's stripe, and the
// object is not freed before it has been through that lock. So whoever has the lock, and sees the
// object still in the variable, may touch it. A variable with no object in memory changes by
// compare-and-swap.
//
// Suppose that one thread loads a variable while another makes the last release:
//   1. The loader reads the variable, and so learns which stripe to lock. It touches no object yet.
//   2. With the lock, it reads the variable again. If the releaser has been through the lock, the
//      variable is nil, and the loader starts over.
//   3. Otherwise the releaser cannot free the object until the loader unlocks. The loader adds to
//      the count unless that is zero. Whichever of the two changes the count first wins: either the
//      release is not the last after all, or the load gives nil.
#include "runtime/memory/weak.h"

#include "runtime/class/initialize.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/memory/count.h"
#include "runtime/support/heap.h"

// A variable is often an ivar, and must not make its own object look alive to a leak checker. So
// the table holds it disguised, as a "token", which is negative. An object's entry holds one token,
// or VACANT, or the address of a set of them, which is positive.
#define VACANT ((void *)-1)

struct variable_set {
    void *first[3]; // Each a token, or VACANT.
    struct table rest;
};

INLINE struct variable_set *set_in(const struct entry *entry) {
    return (intptr_t)entry->value > 0 ? entry->value : NULL;
}

// The word that holds `wanted`, a token or VACANT, if that can be found without hashing.
INLINE void **near_place(struct entry *entry, const void *wanted) {
    if (UNLIKELY(!entry))
        return NULL;
    if (LIKELY(entry->value == wanted))
        return &entry->value;
    struct variable_set *set = set_in(entry);
    for (size_t i = 0; set && i < LENGTH_OF(set->first); i++)
        if (set->first[i] == wanted)
            return &set->first[i];
    return NULL;
}

NOINLINE static void add_variable_slowly(struct stripe *stripe, struct entry *entry, id object,
                                         void *token) {
    if (!entry) {
        table_add(&stripe->weak_variables, side_key(object), token);
    } else if (set_in(entry)) {
        table_set(&set_in(entry)->rest, token, token);
    } else {
        struct variable_set set = {.first = {entry->value, token, VACANT}};
        entry->value = duplicate(&set, sizeof set);
    }
}

INLINE void add_variable(struct stripe *stripe, id object, id *variable) {
    struct entry *entry = table_find(&stripe->weak_variables, side_key(object));
    void **place = near_place(entry, VACANT);
    if (LIKELY(place))
        *place = disguise(variable);
    else
        add_variable_slowly(stripe, entry, object, disguise(variable));
}

NOINLINE static void remove_variable_slowly(const struct entry *entry, id *variable) {
    if (entry && !(set_in(entry) && table_take(&set_in(entry)->rest, disguise(variable))))
        REPORT_IF(DEBUG_WEAK_ERRORS,
                  "Attempted to unregister unknown __weak variable at %p. This is probably "
                  "incorrect use of objc_storeWeak() and objc_loadWeak().",
                  (void *)variable);
}

// The entry stays until the object dies, since variables tend to come back.
INLINE void remove_variable(struct stripe *stripe, id object, id *variable) {
    struct entry *entry = table_find(&stripe->weak_variables, side_key(object));
    void **place = near_place(entry, disguise(variable));
    if (LIKELY(place))
        *place = VACANT;
    else
        remove_variable_slowly(entry, variable);
}

static void zero_variable(const void *token, id object) {
    if (token == VACANT)
        return;
    id *variable = undisguise(token);
    id held = LOAD_RELAXED(*variable);
    if (held == object)
        STORE_RELEASE(*variable, nil);
    else if (held)
        REPORT_IF(DEBUG_WEAK_ERRORS,
                  "__weak variable at %p holds %p instead of %p. This is probably incorrect use of "
                  "objc_storeWeak() and objc_loadWeak().",
                  (void *)variable, (void *)held, (void *)object);
}

void weak_zero_all(id object) {
    struct stripe *stripe = stripe_for(object);
    stripe_lock(stripe);
    struct entry *entry = table_find(&stripe->weak_variables, side_key(object));
    if (entry) {
        struct variable_set *set = set_in(entry);
        if (set) {
            for (size_t i = 0; i < LENGTH_OF(set->first); i++)
                zero_variable(set->first[i], object);
            FOR_EACH_ENTRY (member, &set->rest)
                zero_variable(member->value, object);
            table_clear(&set->rest);
            free(set);
        } else {
            zero_variable(entry->value, object);
        }
        table_remove(&stripe->weak_variables, entry);
    }
    stripe_unlock_unpinned(stripe, object);
}

static bool is_in_range(const void *token, const uintptr_t start_and_size[2]) {
    return (uintptr_t)undisguise(token) - start_and_size[0] < start_and_size[1];
}

static bool entry_is_in_range(struct entry *entry, const void *range) {
    return is_in_range(entry->value, range);
}

static void forget_in_range(struct entry *entry, const uintptr_t range[2]) {
    struct variable_set *set = set_in(entry);
    if (!set) {
        if (is_in_range(entry->value, range))
            entry->value = VACANT;
        return;
    }
    for (size_t i = 0; i < LENGTH_OF(set->first); i++)
        if (is_in_range(set->first[i], range))
            set->first[i] = VACANT;
    table_remove_if(&set->rest, entry_is_in_range, range);
}

void weak_forget_variables_in(uintptr_t start, size_t size) {
    const uintptr_t range[] = {start, size};
    for (struct stripe *stripe = stripes; stripe < stripes + LENGTH_OF(stripes); stripe++) {
        stripe_lock(stripe);
        FOR_EACH_ENTRY (entry, &stripe->weak_variables)
            forget_in_range(entry, range);
        stripe_unlock(stripe);
    }
}

// Returns the object if weak variables may hold it, and otherwise nil.
NOINLINE static id admit_slowly(id object, bool is_fatal) {
    Class cls = class_ensure_initialized(object_class(object)); // R33
    bool is_allowed;
    if (counts_by_default(object))
        is_allowed = !_objc_rootIsDeallocating(object);
    else if (lookup(cls, SELECTOR(allowsWeakReference), object, true) == &missing_method)
        return nil;
    else
        is_allowed = SEND(BOOL, object, SELECTOR(allowsWeakReference));
    if (!is_allowed && is_fatal)
        fatal("Cannot form weak reference to instance (%p) of class %s. It is possible that this "
              "object was over-released, or is in the process of deallocation.",
              (void *)object, object_getClassName(object));
    if (!is_allowed)
        return nil;
    isa_mark(object, ISA_WEAK);
    return object;
}

// A plain isa means that the class is initialized and the object is not deallocating.
INLINE id admit(id object, bool is_fatal) {
    if (!is_in_memory(object))
        return object;
    if (UNLIKELY(!object_is_plain(object)))
        return admit_slowly(object, is_fatal);
    isa_mark(object, ISA_WEAK);
    return object;
}

// Each of these fails if the variable no longer holds `old`.
INLINE bool replace_object(id *variable, id old, id object) {
    struct stripe *from = stripe_for(old), *to = is_in_memory(object) ? stripe_for(object) : from;
    stripe_lock_both(from, to);
    bool is_unchanged = LOAD_RELAXED(*variable) == old;
    if (LIKELY(is_unchanged)) {
        remove_variable(from, old, variable);
        if (is_in_memory(object))
            add_variable(to, object, variable);
        STORE_RELEASE(*variable, object);
    }
    stripe_unlock_both(from, to);
    return is_unchanged;
}

NOINLINE static bool replace_nothing(id *variable, id old, id object) {
    if (!is_in_memory(object))
        return old == object || COMPARE_AND_SWAP(*variable, old, object);
    struct stripe *stripe = stripe_for(object);
    stripe_lock(stripe);
    bool is_unchanged = COMPARE_AND_SWAP(*variable, old, object);
    if (is_unchanged)
        add_variable(stripe, object, variable);
    stripe_unlock(stripe);
    return is_unchanged;
}

INLINE id store(id *variable, id object) {
    for (;;) {
        id old = LOAD_ACQUIRE(*variable);
        if (LIKELY(is_in_memory(old) ? replace_object(variable, old, object)
                                     : replace_nothing(variable, old, object)))
            return object;
    }
}

static id init(id *variable, id object) {
    if (!is_in_memory(object))
        return *variable = object;
    struct stripe *stripe = stripe_for(object);
    stripe_lock(stripe);
    STORE_RELAXED(*variable, object);
    add_variable(stripe, object, variable);
    stripe_unlock(stripe);
    return object;
}

NOINLINE static id admit_and_store(id *variable, id object) {
    return store(variable, admit(object, true));
}

// Trying again at once would often succeed, and so keep both threads in each other's way. The wait
// is that of a third attempt, since each change of turn moves several cache lines.
static void let_other_thread_finish(void) {
    back_off(&(unsigned){2});
}

NOINLINE static id store_after_meeting(id *variable, id object) {
    if (stripe_for(LOAD_RELAXED(*variable)) != stripe_for(object)) // Or it met only itself.
        let_other_thread_finish();
    return admit_and_store(variable, object);
}

INLINE struct entry *entry_at_home(struct stripe *stripe, id object) {
    return table_find_at_home(&stripe->weak_variables, side_key(object));
}

// The common case moves a variable between two objects that have had weak variables before, while
// no lock is busy. It calls nothing, so it saves few registers.
id objc_storeWeak(id *variable, id object) {
    id old = LOAD_ACQUIRE(*variable);
    if (UNLIKELY(!is_in_memory(object) || !is_in_memory(old) || !object_is_plain(object)))
        return admit_and_store(variable, object);
    struct stripe *from = stripe_for(old);
    if (UNLIKELY(!stripe_try_lock(from)))
        return store_after_meeting(variable, object);
    void **leaving = near_place(entry_at_home(from, old), disguise(variable));
    if (UNLIKELY(!leaving || LOAD_RELAXED(*variable) != old)) {
        stripe_unlock(from);
        return admit_and_store(variable, object);
    }
    struct stripe *to = stripe_for(object);
    if (UNLIKELY(!stripe_try_lock(to))) {
        stripe_unlock(from);
        return store_after_meeting(variable, object);
    }
    void **arriving = near_place(entry_at_home(to, object), VACANT);
    if (LIKELY(arriving)) {
        *leaving = VACANT;
        *arriving = disguise(variable);
        STORE_RELEASE(*variable, object);
    }
    stripe_unlock(to);
    stripe_unlock(from);
    return LIKELY(arriving) ? object : admit_and_store(variable, object);
}

id objc_storeWeakOrNil(id *variable, id object) {
    return store(variable, admit(object, false));
}

id objc_initWeak(id *variable, id object) {
    return init(variable, admit(object, true));
}

id objc_initWeakOrNil(id *variable, id object) {
    return init(variable, admit(object, false));
}

void objc_destroyWeak(id *variable) {
    store(variable, nil);
}

static id retain_if_alive_and_unlock(struct stripe *stripe, id object) {
    bool is_retained;
    if (counts_by_default(object)) {
        is_retained = _objc_rootTryRetain(object);
        stripe_unlock(stripe);
    } else {
        is_retained = (BOOL)stripe_unlock_and_send(stripe, object, SELECTOR(retainWeakReference));
    }
    return is_retained ? object : nil;
}

NOINLINE static id load_slowly(id *variable) {
    for (;;) {
        id object = LOAD_ACQUIRE(*variable);
        if (!is_in_memory(object))
            return object;
        struct stripe *stripe = stripe_for(object);
        stripe_lock(stripe);
        if (LOAD_RELAXED(*variable) != object)
            stripe_unlock(stripe);
        else if (counts_by_default(object) || stripe_may_send(stripe, object))
            return retain_if_alive_and_unlock(stripe, object);
    }
}

NOINLINE static id load_after_meeting(id *variable) {
    let_other_thread_finish();
    return load_slowly(variable);
}

id objc_loadWeakRetained(id *variable) {
    id object = LOAD_ACQUIRE(*variable);
    if (!is_in_memory(object))
        return object;
    struct stripe *stripe = stripe_for(object);
    if (!stripe_try_lock(stripe))
        return load_after_meeting(variable);
    bool is_retained = false;
    if (LIKELY(LOAD_RELAXED(*variable) == object)) {
        uintptr_t isa = LOAD_RELAXED(ISA_OF(object));
        is_retained =
            LIKELY(isa_is_plain(isa) && isa_is_small(isa)) && count_increment_from(object, isa);
    }
    stripe_unlock(stripe);
    return LIKELY(is_retained) ? object : load_slowly(variable);
}

id objc_loadWeak(id *variable) {
    return objc_autorelease(objc_loadWeakRetained(variable));
}

void objc_copyWeak(id *to, id *from) {
    id object = objc_loadWeakRetained(from);
    objc_initWeakOrNil(to, object);
    release(object);
}

void objc_moveWeak(id *to, id *from) {
    objc_copyWeak(to, from);
    objc_destroyWeak(from);
}
