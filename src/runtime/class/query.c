// The public functions that describe one class or list them all.
#include "runtime/class/realize.h"
#include "runtime/class/registry.h"
#include "runtime/class/swift.h"
#include "runtime/image/image.h"

BOOL class_isMetaClass(Class cls) {
    return cls && class_is_meta(cls);
}

Class class_getSuperclass(Class cls) {
    if (!cls)
        return Nil;
    if (LIKELY(class_is_realized(cls)))
        return LOAD_RELAXED(cls->superclass);
    HOLD_RUNTIME_LOCK();
    return class_remap(cls->superclass);
}

size_t class_getInstanceSize(Class cls) {
    return cls ? class_ensure_realized(cls)->instance_size : 0;
}

int class_getVersion(Class cls) {
    if (!cls)
        return 0;
    HOLD_RUNTIME_LOCK();
    if (class_is_realized(cls) && class_rw(cls)->rwe)
        return class_rw(cls)->rwe->version;
    return class_is_meta(cls) ? METACLASS_VERSION : 0;
}

void class_setVersion(Class cls, int version) {
    if (!cls)
        return;
    HOLD_RUNTIME_LOCK();
    class_extend(class_realize(cls))->version = version;
}

// Swift may run meanwhile, with the lock dropped, so the classes are gathered first.
static void realize_all(void) {
    VECTOR(Class) pending = {0};
    FOR_EACH_IMAGE (image) {
        for (size_t i = 0; i < image_count(image, SECTION_CLASSES); i++) {
            Class cls = class_resolve(image_class(image, SECTION_CLASSES, i));
            if (cls && !class_is_realized(cls))
                VECTOR_PUSH(pending, cls);
        }
        for (size_t i = 0; i < image_count(image, SECTION_STUBS); i++)
            VECTOR_PUSH(pending, image_class(image, SECTION_STUBS, i));
    }
    FOR_EACH_ENTRY (entry, &dynamic_classes) {
        Class cls = entry->value;
        if (!class_is_realized(cls) && !(cls->state & STATE_FUTURE) && !class_is_meta(cls))
            VECTOR_PUSH(pending, cls);
    }
    for (uint32_t i = 0; i < pending.count; i++) {
        Class cls = class_remap(pending.items[i]);
        if (class_is_known(cls))
            class_realize(class_is_stub(cls) ? swift_initialize(cls) : cls);
    }
    free(pending.items);
}

static Class *copy_classes(bool realize, unsigned *count) {
    HOLD_RUNTIME_LOCK();
    if (realize) {
        class_names_update();
        realize_all();
    }
    pointer_vector classes = {0};
    FOR_EACH_REALIZED (cls)
        if (!(cls->state & (STATE_META | STATE_UNREGISTERED)))
            VECTOR_PUSH(classes, cls);
    return pointer_vector_finish(&classes, count);
}

Class *objc_copyClassList(unsigned *count) {
    return copy_classes(true, count);
}

Class *objc_copyRealizedClassList(unsigned *count) {
    return copy_classes(false, count);
}

int objc_getClassList(Class *buffer, int capacity) {
    unsigned count;
    Class *classes = copy_classes(true, &count);
    for (int i = 0; buffer && i < capacity && i < (int)count; i++)
        buffer[i] = classes[i];
    free(classes);
    return (int)count;
}
