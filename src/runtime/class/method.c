// The public functions that list, add and change methods.
#include "runtime/class/method.h"

#include "runtime/class/method_trace.h"
#include "runtime/class/patch.h"
#include "runtime/class/realize.h"
#include "runtime/class/shortcuts.h"
#include "runtime/dispatch/cache.h"

void class_attach_methods(Class cls, struct method_list *list, const struct image *image) {
    class_attach(cls, METHOD_LISTS, list, image);
    shortcuts_note_list(cls, list);
    cache_flush_tree(cls);
}

// Each added method is a list of its own, which can leave with the bundle that holds its code.
void class_add_method(Class cls, SEL name, IMP imp, const char *types) {
    class_attach_methods(cls, method_list_create(&(struct objc_method){name, types, imp}, 1), NULL);
}

// An inherited method is no obstacle (R72).
static bool add_if_absent(Class cls, SEL name, IMP imp, const char *types) {
    if (class_find_own_method(cls, name))
        return false;
    class_add_method(cls, name, imp, types);
    return true;
}

static IMP replace_or_add(Class cls, SEL name, IMP imp, const char *types) {
    Method existing = class_find_own_method(cls, name);
    if (existing && is_tracing())
        trace_method_of(cls, existing);
    if (existing)
        return imp ? patch_set(existing, imp) : NULL;
    class_add_method(cls, name, imp, types);
    return NULL;
}

BOOL class_addMethod(Class cls, SEL name, IMP imp, const char *types) {
    if (!cls || !name)
        return NO;
    HOLD_RUNTIME_LOCK();
    return add_if_absent(class_realize(cls), name, imp, types);
}

IMP class_replaceMethod(Class cls, SEL name, IMP imp, const char *types) {
    if (!cls || !name)
        return NULL;
    HOLD_RUNTIME_LOCK();
    return replace_or_add(class_realize(cls), name, imp, types);
}

SEL *class_addMethodsBulk(Class cls, const SEL *names, const IMP *imps, const char **types,
                          uint32_t count, uint32_t *failed_count) {
    pointer_vector failed = {0};
    HOLD_RUNTIME_LOCK();
    for (uint32_t i = 0; i < count; i++)
        if (!cls || !add_if_absent(class_realize(cls), names[i], imps[i], types[i]))
            VECTOR_PUSH(failed, names[i]);
    return pointer_vector_finish(&failed, failed_count);
}

void class_replaceMethodsBulk(Class cls, const SEL *names, const IMP *imps, const char **types,
                              uint32_t count) {
    HOLD_RUNTIME_LOCK();
    for (uint32_t i = 0; cls && i < count; i++)
        replace_or_add(class_realize(cls), names[i], imps[i], types[i]);
}

Method *class_copyMethodList(Class cls, unsigned *count) {
    pointer_vector methods = {0};
    if (cls) {
        HOLD_RUNTIME_LOCK();
        cls = class_realize(cls);
        struct method_list *list;
        FOR_EACH_LIST (list, cls, METHOD_LISTS)
            method_list_gather(list, &methods);
        for (uint32_t i = 0; is_tracing() && i < methods.count; i++)
            trace_method_of(cls, (Method)methods.items[i]);
    }
    return pointer_vector_finish(&methods, count);
}

SEL method_getName(Method method) {
    return method ? method->name : NULL;
}

IMP method_getImplementation(Method method) {
    return method ? LOAD_ACQUIRE(method->imp) : NULL;
}

const char *method_getTypeEncoding(Method method) {
    return method ? method->types : NULL;
}

// A description is the first two fields of a method.
struct objc_method_description *method_getDescription(Method method) {
    return (struct objc_method_description *)method;
}

IMP method_setImplementation(Method method, IMP imp) {
    if (!method || !imp)
        return NULL;
    HOLD_RUNTIME_LOCK();
    return patch_set(method, imp);
}

void method_exchangeImplementations(Method first, Method second) {
    if (!first || !second)
        return;
    HOLD_RUNTIME_LOCK();
    patch_exchange(first, second);
}
