// Moving a class within the tree (R73), and taking it out for good (R77, R79).
#include "runtime/class/dispose.h"

#include "runtime/class/ivar.h"
#include "runtime/class/method_list.h"
#include "runtime/class/realize.h"
#include "runtime/class/registry.h"
#include "runtime/class/shortcuts.h"
#include "runtime/class/storage.h"
#include "runtime/dispatch/cache.h"
#include "runtime/dispatch/tagged.h"
#include "runtime/memory/object.h"

static void reparent(Class cls, Class superclass) {
    cache_flush_tree(cls);
    shortcuts_withdraw(cls, ALL_SHORTCUTS & ~(superclass ? superclass->state : 0));
    class_unlink_from_superclass(cls);
    STORE_RELAXED(cls->superclass, superclass);
    class_link_to_superclass(cls);
}

static void set_superclass(Class cls, Class superclass) {
    reparent(cls, superclass);
    if (!(cls->state & STATE_META) && class_rw(cls->isa)->owner == cls)
        reparent(cls->isa, superclass ? superclass->isa : cls);
    Class root = cls;
    while (root->superclass)
        root = root->superclass;
    uint32_t inherited = superclass ? superclass->state & INHERITED_STATE : 0;
    FOR_EACH_IN_TREE (each, cls) {
        if (!(each->state & STATE_META)) {
            class_change_state(each, inherited, 0);
            STORE_RELAXED(each->isa->isa, root->isa);
        }
    }
}

Class class_setSuperclass(Class cls, Class superclass) {
    if (!cls)
        return Nil;
    HOLD_RUNTIME_LOCK();
    cls = class_realize(cls);
    superclass = superclass ? class_realize(superclass) : Nil;
    if (class_descends_from(superclass, cls))
        class_fail_on_cycle(cls);
    Class old = cls->superclass;
    set_superclass(cls, superclass);
    return old;
}

void class_release_belongings(Class cls) {
    object_release_belongings((id)cls);
    object_release_belongings((id)cls->isa);
}

static bool always(enum list_kind kind __attribute__((unused)),
                   const struct attachment *attachment __attribute__((unused)),
                   const void *context __attribute__((unused))) {
    return true;
}

static void free_records(Class cls) {
    struct class_rw *rw = class_rw(cls);
    class_unlink_from_superclass(cls);
    cache_free(cls);
    class_detach(cls, always, NULL);
    if (rw->rwe) {
        for (enum list_kind kind = 0; kind < LIST_KIND_COUNT; kind++)
            free(rw->rwe->attached[kind].items);
        table_clear(&rw->rwe->method_index);
        free(rw->rwe->display_name);
        free(rw->rwe);
    }
    if (rw->methods != METHODS_IN_RECORD)
        method_list_discard(rw->methods);
    if (cls->state & STATE_BUILT) {
        ivars_free(rw->ro);
        free((void *)rw->ro->name);
    }
    if (cls->state & (STATE_BUILT | STATE_RO_COPIED))
        free(rw->ro);
    rw_free(rw);
}

static Class first_real_subclass(Class cls) {
    Class subclass = class_rw(cls)->first_subclass;
    return subclass == cls->isa ? class_rw(subclass)->next_sibling : subclass;
}

void class_dismantle(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    class_unregister(cls);
    tagged_forget_class(cls);
    if (!class_is_realized(cls))
        return;
    for (Class subclass; (subclass = first_real_subclass(cls));)
        set_superclass(subclass, cls->superclass);
    if (class_rw(cls->isa)->owner == cls) {
        class_unregister(cls->isa);
        free_records(cls->isa);
    }
    free_records(cls);
}

static bool may_dispose(Class cls) {
    HOLD_RUNTIME_LOCK();
    class_require_known(cls);
    if (!(cls->state & STATE_BUILT)) {
        log_line("objc_disposeClassPair: class '%s' was not allocated with objc_allocateClassPair!",
                 class_name(cls));
        return false;
    }
    if (cls->state & STATE_META) {
        log_line("objc_disposeClassPair: class '%s' is a metaclass, not a class!", class_name(cls));
        return false;
    }
    if (first_real_subclass(cls))
        log_line("objc_disposeClassPair: class '%s' still has subclasses, including '%s'!",
                 class_name(cls), class_name(first_real_subclass(cls)));
    return true;
}

void objc_disposeClassPair(Class cls) {
    if (!cls || !may_dispose(cls))
        return;
    class_release_belongings(cls);
    HOLD_RUNTIME_LOCK();
    class_dismantle(cls);
    if (cls->state & STATE_ALLOCATED) {
        class_free(cls->isa);
        class_free(cls);
    }
}
