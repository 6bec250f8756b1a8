// Questions about an object, and NSObject's answers to them where no class overrides it (R47).
#include "runtime/class/realize.h"
#include "runtime/memory/isa.h"

Class object_getClass(id object) {
    return object_class(object);
}

const char *object_getClassName(id object) {
    return class_getName(object_class(object));
}

BOOL object_isClass(id object) {
    return is_in_memory(object) && class_is_meta(object_class(object));
}

void *object_getIndexedIvars(id object) {
    if (!is_in_memory(object))
        return NULL;
    return (char *)object + class_ensure_realized(object_class(object))->instance_size;
}

id _objc_rootInit(id object) {
    return object;
}

uintptr_t _objc_rootHash(id object) {
    return (uintptr_t)object;
}

// There are no zones, but callers expect an address that is not null.
objc_zone_t _objc_rootZone(id object __attribute__((unused))) {
    static char only_zone;
    return (objc_zone_t)&only_zone;
}

// The object's class if it has NSObject's core methods, or else Nil.
INLINE Class class_if_default(id object) {
    Class cls = object_class(object);
    return LIKELY(cls && class_state(cls) & SHORTCUT_CORE) ? cls : Nil;
}

id objc_opt_new(Class cls) {
    Class meta = class_if_default((id)cls);
    if (meta && class_state(meta) & STATE_META)
        return objc_alloc_init(cls);
    return SEND(id, cls, SELECTOR(new));
}

id objc_opt_self(id object) {
    return class_if_default(object) ? object : SEND(id, object, SELECTOR(self));
}

Class objc_opt_class(id object) {
    Class cls = class_if_default(object);
    if (!cls)
        return SEND(Class, object, SELECTOR(class));
    return class_state(cls) & STATE_META ? (Class)object : cls;
}

BOOL objc_opt_isKindOfClass(id object, Class ancestor) {
    Class cls = class_if_default(object);
    if (cls)
        return (BOOL)class_descends_from(cls, ancestor);
    return SEND_WITH(BOOL, object, SELECTOR(isKindOfClass), ancestor);
}

BOOL objc_opt_respondsToSelector(id object, SEL sel) {
    Class cls = class_if_default(object);
    if (cls)
        return class_respondsToSelector(cls, sel);
    return SEND_WITH(BOOL, object, SELECTOR(respondsToSelector), sel);
}
