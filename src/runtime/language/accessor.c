// What synthesized property accessors call (R63). An atomic one locks the stripe of its ivar.
#include "runtime/memory/count.h"

#include <objc/objc-sync.h>

enum copying { NO_COPY, COPY, MUTABLE_COPY };

static id *ivar_at(id self, ptrdiff_t offset) {
    return (id *)((char *)self + offset);
}

id objc_getProperty(id self, SEL sel __attribute__((unused)), ptrdiff_t offset, BOOL is_atomic) {
    if (offset == 0)
        return (id)object_class(self);
    id *ivar = ivar_at(self, offset);
    if (!is_atomic)
        return *ivar;
    struct stripe *stripe = stripe_for(ivar);
    id value;
    do {
        stripe_lock(stripe);
        value = *ivar;
    } while (!try_retain_and_unlock(&value, stripe));
    // A tail call, so that an ARC caller can claim the value.
    return objc_autoreleaseReturnValue(value);
}

INLINE void set_property(id self, ptrdiff_t offset, id value, bool is_atomic,
                         enum copying copying) {
    if (offset == 0) {
        object_setClass(self, (Class)value);
        return;
    }
    id *ivar = ivar_at(self, offset);
    if (copying == COPY)
        value = SEND_WITH(id, value, SELECTOR(copyWithZone), NULL);
    else if (copying == MUTABLE_COPY)
        value = SEND_WITH(id, value, SELECTOR(mutableCopyWithZone), NULL);
    else if (LOAD_RELAXED(*ivar) == value)
        return;
    else
        value = retain(value);
    struct stripe *stripe = stripe_for(ivar);
    if (is_atomic)
        stripe_lock(stripe);
    id old = *ivar;
    STORE_RELAXED(*ivar, value);
    if (is_atomic)
        old = stripe_unlock_for_release(stripe, old);
    release(old);
}

void objc_setProperty(id self, SEL sel __attribute__((unused)), ptrdiff_t offset, id value,
                      BOOL is_atomic, signed char copies) {
    enum copying copying = copies ? COPY : NO_COPY;
    if (copies == MUTABLE_COPY)
        copying = MUTABLE_COPY;
    set_property(self, offset, value, is_atomic, copying);
}

void objc_setProperty_atomic(id self, SEL sel __attribute__((unused)), id value, ptrdiff_t offset) {
    set_property(self, offset, value, true, NO_COPY);
}

void objc_setProperty_nonatomic(id self, SEL sel __attribute__((unused)), id value,
                                ptrdiff_t offset) {
    set_property(self, offset, value, false, NO_COPY);
}

void objc_setProperty_atomic_copy(id self, SEL sel __attribute__((unused)), id value,
                                  ptrdiff_t offset) {
    set_property(self, offset, value, true, COPY);
}

void objc_setProperty_nonatomic_copy(id self, SEL sel __attribute__((unused)), id value,
                                     ptrdiff_t offset) {
    set_property(self, offset, value, false, COPY);
}

// Nothing says which side is the ivar, so both are locked.
void objc_copyStruct(void *to, const void *from, ptrdiff_t size, BOOL is_atomic,
                     BOOL has_strong __attribute__((unused))) {
    if (is_atomic)
        stripe_lock_both(stripe_for(to), stripe_for(from));
    memmove(to, from, size);
    if (is_atomic)
        stripe_unlock_both(stripe_for(to), stripe_for(from));
}

static void exit_monitor(const id *key) {
    objc_sync_exit(*key);
}

// The copy is user code, so it runs under @synchronized and not under a lock of the runtime's. The
// keys are odd, so that no object has them.
void objc_copyCppObjectAtomic(void *to, const void *from, void (*copy)(void *, const void *)) {
    uintptr_t a = (uintptr_t)to | 1, b = (uintptr_t)from | 1;
    __attribute__((cleanup(exit_monitor))) id lower = (id)(a < b ? a : b);
    objc_sync_enter(lower);
    __attribute__((cleanup(exit_monitor))) id higher = (id)(a < b ? b : a);
    objc_sync_enter(higher);
    copy(to, from);
}
