#include "runtime/dispatch/lookup.h"

#include "runtime/class/initialize.h"
#include "runtime/class/method_list.h"
#include "runtime/class/method_trace.h"
#include "runtime/class/realize.h"
#include "runtime/memory/isa.h"

// Sends the resolver to `target`, a class or metaclass, if it has one. Drops the lock to do so.
static Method resolve(Class cls, SEL sel, Class target, SEL resolver) {
    if (!class_find_method(target->isa, resolver))
        return NULL;
    runtime_unlock();
    ASSERT_NO_LOCKS();
    BOOL claimed = SEND_WITH(BOOL, target, resolver, sel);
    runtime_lock();
    Method method = class_find_method(cls, sel);
    char sign = cls->state & STATE_META ? '+' : '-';
    if (claimed && method)
        LOG_IF(PRINT_RESOLVED_METHODS, "RESOLVE: method %c[%s %s] dynamically resolved to %p", sign,
               class_name(cls), sel_getName(sel), (void *)method->imp);
    else if (claimed)
        LOG_IF(PRINT_RESOLVED_METHODS, "RESOLVE: +[%s %s%s] returned YES, but added no %c[%s %s]",
               class_name(cls), sel_getName(resolver), sel_getName(sel), sign, class_name(cls),
               sel_getName(sel));
    return method;
}

// Whatever the resolver answers, the search is repeated once (R43).
static Method find_by_resolvers(Class cls, SEL sel) {
    Method method = NULL;
    if (cls->state & STATE_META)
        method = resolve(cls, sel, class_rw(cls)->owner, SELECTOR(resolveClassMethod));
    return method ? method : resolve(cls, sel, cls, SELECTOR(resolveInstanceMethod));
}

// The search goes up the superclasses (R42), and its failure is cached too (R44). Without
// `initializes` the class is left uninitialized (R34).
// An exception from +initialize or a resolver passes through here with the lock dropped.
Method lookup_uncached(Class cls, SEL sel, id receiver, bool initializes) {
    runtime_lock();
    cls = class_realize_for(cls, receiver);
    if (initializes && !class_is_initialized(cls))
        class_initialize(cls);
    Method method = class_find_method(cls, sel);
    if (!method)
        method = find_by_resolvers(cls, sel);
    if (!method)
        method = &missing_method;
    if (class_is_initialized(cls) && sel) // R38
        cache_fill(cls, sel, method);
    runtime_unlock();
    return method;
}

// These are not inherited, so they are cached under a key that no send can use: an address inside
// the selector.
IMP lookup_structor(Class cls, bool constructor) {
    SEL sel = constructor ? SELECTOR(cxx_construct) : SELECTOR(cxx_destruct);
    SEL key = (SEL)((char *)sel + 8);
    Method method = cache_find(cls, key);
    if (UNLIKELY(!method)) {
        HOLD_RUNTIME_LOCK();
        method = class_find_own_method(cls, sel);
        method = method ? method : &missing_method;
        cache_fill(cls, key, method);
    }
    return method == &missing_method ? NULL : LOAD_ACQUIRE(method->imp);
}

static Method method_or_null(Class cls, SEL sel) {
    Method method = cls && sel ? lookup(cls, sel, nil, false) : NULL;
    return method == &missing_method ? NULL : method;
}

Method class_getInstanceMethod(Class cls, SEL sel) {
    Method method = method_or_null(cls, sel);
    if (is_tracing() && method) {
        HOLD_RUNTIME_LOCK();
        trace_method_inherited_by(class_realize(cls), method);
    }
    return method;
}

Method class_getClassMethod(Class cls, SEL sel) {
    return cls && sel ? class_getInstanceMethod(class_metaclass(class_ensure_realized(cls)), sel)
                      : NULL;
}

BOOL class_respondsToSelector(Class cls, SEL sel) {
    return method_or_null(cls, sel) != NULL;
}

static IMP implementation(Class cls, SEL sel, id receiver, IMP if_missing) {
    if (!cls || !sel)
        return NULL;
    Method method = lookup(cls, sel, receiver, true);
    // A method added with no implementation hides an inherited one.
    IMP imp = method == &missing_method ? NULL : LOAD_ACQUIRE(method->imp);
    return imp ? imp : if_missing;
}

IMP class_getMethodImplementation(Class cls, SEL sel) {
    return implementation(cls, sel, nil, _objc_msgForward);
}

IMP object_getMethodImplementation(id object, SEL sel) {
    return implementation(object_class(object), sel, object, _objc_msgForward);
}

#ifdef __x86_64__
IMP class_getMethodImplementation_stret(Class cls, SEL sel) {
    return implementation(cls, sel, nil, _objc_msgForward_stret);
}

IMP object_getMethodImplementation_stret(id object, SEL sel) {
    return implementation(object_class(object), sel, object, _objc_msgForward_stret);
}
#endif
