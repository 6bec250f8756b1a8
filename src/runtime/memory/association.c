// Associated objects. Values are retained, copied and released outside the lock (R51).
#include "runtime/memory/association.h"

#include "runtime/class/realize.h"
#include "runtime/memory/count.h"
#include "runtime/memory/storage.h"

// What the policies are made of (R49, R50).
enum policy_bits {
    POLICY_OWNS = 1 << 0,
    POLICY_COPIES = 1 << 1,
    POLICY_GETTER_RETAINS = 1 << 8,
    POLICY_GETTER_AUTORELEASES = 1 << 9,
    POLICY_IS_SYSTEM = 1 << 16,
};

struct association {
    const void *key;
    id value; // Nil if there is none.
    uintptr_t policy;
};

// Most objects have one, which needs no table.
struct associations {
    struct association first;
    struct table others; // From a key to an association on the heap.
};

// The stripe holds the record disguised. A leak checker is to reach it, and so the values, only
// through the object.
INLINE struct associations *record_of(const struct stripe *stripe, id object) {
    return undisguise(table_get(&stripe->associations, side_key(object)));
}

static void add_record(struct stripe *stripe, id object, struct association first) {
    struct associations *all = spare_take_or_allocate(sizeof *all);
    *all = (struct associations){.first = first};
    table_add(&stripe->associations, side_key(object), disguise(all));
    storage_anchor(object, all);
}

static struct associations *take_record(struct stripe *stripe, id object) {
    struct associations *all = undisguise(table_take(&stripe->associations, side_key(object)));
    if (all)
        storage_unanchor(object, all);
    return all;
}

// Keys compare as pointers, and null is one (R48).
INLINE struct association *find(struct associations *all, const void *key) {
    if (LIKELY(all->first.key == key && all->first.value))
        return &all->first;
    return table_get(&all->others, key);
}

NOINLINE static void add(struct stripe *stripe, id object, struct associations *all,
                         struct association added) {
    if (!all) {
        add_record(stripe, object, added);
    } else if (!all->first.value) {
        all->first = added;
    } else {
        table_add(&all->others, added.key, duplicate(&added, sizeof added));
    }
}

// By the policy that it was stored with (R49).
INLINE id value_to_release(const struct association *association) {
    return association->policy & POLICY_OWNS ? association->value : nil;
}

// An object with a raw isa and its own counting may need telling to clean up (R54).
NOINLINE static void note_first_association(id object) {
    if (!is_in_memory(object))
        return;
    isa_mark(object, ISA_ASSOCIATED);
    uintptr_t isa = LOAD_RELAXED(ISA_OF(object));
    if (isa_is_raw(isa) && !counts_by_default(object) && !isa_is_of_class_object(isa) &&
        class_respondsToSelector(isa_class(isa), SELECTOR(noteAssociatedObjects)))
        SEND(void, object, SELECTOR(noteAssociatedObjects));
}

void objc_setAssociatedObject(id object, const void *key, id value, objc_AssociationPolicy policy) {
    if (UNLIKELY(!object)) { // R53, as is the next.
        if (value)
            fatal("objc_setAssociatedObject called on nil, with the value %p", (void *)value);
        return;
    }
    Class cls = object_class(object);
    if (UNLIKELY(cls && class_state(class_ensure_realized(cls)) & STATE_FORBIDS_ASSOCIATIONS))
        fatal("objc_setAssociatedObject called on instance (%p) of class %s which does not allow "
              "associated objects",
              (void *)object, object_getClassName(object));
    if (policy & POLICY_OWNS && policy & POLICY_COPIES)
        value = SEND(id, value, SELECTOR(copy));
    else if (policy & POLICY_OWNS)
        value = retain(value);

    struct association added = {key, value, policy}, old = {0};
    struct stripe *stripe = stripe_for(object);
    stripe_lock(stripe);
    struct associations *all = record_of(stripe, object);
    struct association *existing = all ? find(all, key) : NULL;
    if (existing) {
        old = *existing;
        *existing = added;
        if (!value && existing != &all->first)
            free(table_take(&all->others, key));
    } else if (value) {
        add(stripe, object, all, added);
    }
    id old_value = stripe_unlock_for_release(stripe, value_to_release(&old));

    if (!all && value)
        note_first_association(object);
    release(old_value);
}

// For the atomic policies (R50). Unlocks the stripe.
NOINLINE static id get_retained(id object, const void *key, const struct association *found) {
    struct association held = *found;
    if (!try_retain_and_unlock(&held.value, stripe_for(object)))
        return objc_getAssociatedObject(object, key);
    return held.policy & POLICY_GETTER_AUTORELEASES ? objc_autorelease(held.value) : held.value;
}

// Unlocks the stripe.
NOINLINE static id get_and_unlock(id object, const void *key, struct stripe *stripe) {
    struct associations *all = record_of(stripe, object);
    struct association *found = all ? find(all, key) : NULL;
    if (found && found->policy & POLICY_GETTER_RETAINS)
        return get_retained(object, key, found);
    id value = found ? found->value : nil;
    stripe_unlock(stripe);
    return value;
}

NOINLINE static id lock_and_get(id object, const void *key) {
    stripe_lock(stripe_for(object));
    return get_and_unlock(object, key, stripe_for(object));
}

// The common case, an object's first association, calls nothing and so saves no registers.
id objc_getAssociatedObject(id object, const void *key) {
    struct stripe *stripe = stripe_for(object);
    if (UNLIKELY(!object || !stripe_try_lock(stripe)))
        return lock_and_get(object, key);
    const struct entry *entry = table_find_at_home(&stripe->associations, side_key(object));
    if (UNLIKELY(!entry))
        return get_and_unlock(object, key, stripe);
    const struct association *first = &((struct associations *)undisguise(entry->value))->first;
    id value = first->value;
    if (UNLIKELY(first->key != key || !value || first->policy & POLICY_GETTER_RETAINS))
        return get_and_unlock(object, key, stripe);
    stripe_unlock(stripe);
    return value;
}

// For an association that has left the stripe. A getter may still be retaining its value.
static void let_go(struct stripe *stripe, const struct association *association) {
    id value = value_to_release(association);
    if (association->policy & POLICY_GETTER_RETAINS) {
        stripe_lock(stripe);
        value = stripe_unlock_for_release(stripe, value);
    }
    release(value);
}

static void let_go_if(struct stripe *stripe, const struct association *association,
                      uintptr_t system) {
    if ((association->policy & POLICY_IS_SYSTEM) == system)
        let_go(stripe, association);
}

// Takes a record that is no longer in the stripe. System values go last (R52).
static void release_and_free(struct stripe *stripe, struct associations *all) {
    for (uintptr_t system = 0; system <= POLICY_IS_SYSTEM; system += POLICY_IS_SYSTEM) {
        let_go_if(stripe, &all->first, system);
        FOR_EACH_ENTRY (entry, &all->others)
            let_go_if(stripe, entry->value, system);
    }
    FOR_EACH_ENTRY (entry, &all->others)
        free(entry->value);
    table_clear(&all->others);
    spare_keep_or_free(all, sizeof *all);
}

void associations_release_all(id object) {
    struct stripe *stripe = stripe_for(object);
    for (;;) {
        stripe_lock(stripe);
        struct associations *all = take_record(stripe, object);
        stripe_unlock(stripe);
        if (!all)
            return;
        release_and_free(stripe, all);
    }
}

static void put_back_if_system(struct stripe *stripe, id object, struct association *association) {
    if (association->value && association->policy & POLICY_IS_SYSTEM) {
        add(stripe, object, record_of(stripe, object), *association);
        association->value = nil;
    }
}

void objc_removeAssociatedObjects(id object) {
    struct stripe *stripe = stripe_for(object);
    stripe_lock(stripe);
    struct associations *all = take_record(stripe, object);
    if (all) {
        put_back_if_system(stripe, object, &all->first);
        FOR_EACH_ENTRY (entry, &all->others)
            put_back_if_system(stripe, object, entry->value);
    }
    stripe_unlock(stripe);
    if (all)
        release_and_free(stripe, all);
}

typedef VECTOR(struct association) association_vector;

void associations_visit_owned(id object, void (*visit)(const void *key, id value, void *context),
                              void *context) {
    association_vector copies = {0};
    struct stripe *stripe = stripe_for(object);
    stripe_lock(stripe);
    const struct associations *all = record_of(stripe, object);
    if (all) {
        VECTOR_PUSH(copies, all->first);
        FOR_EACH_ENTRY (entry, &all->others)
            VECTOR_PUSH(copies, *(struct association *)entry->value);
    }
    stripe_unlock(stripe);
    for (uint32_t i = 0; i < copies.count; i++)
        if (value_to_release(&copies.items[i]))
            visit(copies.items[i].key, copies.items[i].value, context);
    free(copies.items);
}

struct sweep {
    uintptr_t start, size;
    association_vector taken;
};

static bool take_if_keyed_in(struct sweep *sweep, const struct association *association) {
    bool is_taken = association->value && (uintptr_t)association->key - sweep->start < sweep->size;
    if (is_taken)
        VECTOR_PUSH(sweep->taken, *association);
    return is_taken;
}

static bool sweep_other(struct entry *entry, const void *sweep) {
    if (!take_if_keyed_in((struct sweep *)sweep, entry->value))
        return false;
    free(entry->value);
    return true;
}

void associations_release_keyed_in(uintptr_t start, size_t size) {
    struct sweep sweep = {.start = start, .size = size};
    for (struct stripe *stripe = stripes; stripe < stripes + LENGTH_OF(stripes); stripe++) {
        stripe_lock(stripe);
        FOR_EACH_ENTRY (entry, &stripe->associations) {
            struct associations *all = undisguise(entry->value);
            if (take_if_keyed_in(&sweep, &all->first))
                all->first.value = nil;
            table_remove_if(&all->others, sweep_other, &sweep);
        }
        stripe_unlock(stripe);
        while (sweep.taken.count > 0)
            let_go(stripe, &sweep.taken.items[--sweep.taken.count]);
    }
    free(sweep.taken.items);
}

// Apple's runtime keeps this entry point, and ignores it too (R54).
void objc_setHook_setAssociatedObject(objc_hook_setAssociatedObject hook __attribute__((unused)),
                                      objc_hook_setAssociatedObject *previous
                                      __attribute__((unused))) {}
