#include "runtime/class/swift.h"

#include "runtime/class/category.h"
#include "runtime/class/realize.h"
#include "runtime/class/registry.h"
#include "runtime/class/storage.h"

#include <ctype.h>
#include <stdio.h>

typedef Class (*swift_initializer)(Class, void *);

Class swift_initialize(Class cls) {
    swift_initializer initializer = class_is_stub(cls) ? ((struct stub_class *)cls)->initializer
                                                       : *(swift_initializer *)(class_ro(cls) + 1);
    runtime_unlock();
    ASSERT_NO_LOCKS();
    Class result = initializer(cls, NULL);
    runtime_lock();
    if (!result)
        fatal("Swift gave no class for %p", (void *)cls);
    return result;
}

Class _objc_realizeClassFromSwift(Class cls, void *previously) {
    if (!cls)
        fatal("Swift requested that class %p be ignored, but libobjc does not support that.",
              previously);
    HOLD_RUNTIME_LOCK();
    Class old = previously;
    if (old != cls) {
        class_names_update();
        if (old && !class_is_stub(old))
            class_unregister(old);
        if (old)
            table_set(&moved_classes, old, cls);
        class_add_dynamic(cls);
        class_add_dynamic(cls->isa);
        class_add_name(cls);
    }
    class_realize_now(cls);
    if (old)
        categories_attach_waiting(cls, old);
    return cls;
}

Class objc_loadClassref(Class *reference) {
    uintptr_t bits = (uintptr_t)LOAD_ACQUIRE(*reference);
    if (LIKELY(!(bits & 1)))
        return (Class)bits;
    struct stub_class *stub = (struct stub_class *)(bits - 1);
    Class cls = stub->initializer((Class)stub, NULL);
    STORE_RELEASE(*reference, cls);
    return cls;
}

// Whether realization would move the ivars of the class or of an ancestor.
static bool ivars_must_slide(Class cls) {
    for (; !class_is_realized(cls) && cls->superclass; cls = cls->superclass)
        if (class_ro(cls)->instance_start < class_ro(cls->superclass)->instance_size)
            return true;
    return false;
}

Class objc_readClassPair(Class cls, const struct objc_image_info *info __attribute__((unused))) {
    HOLD_RUNTIME_LOCK();
    if (class_is_orphan(cls) || (cls->superclass && cls->superclass->state & STATE_UNREGISTERED))
        return Nil;
    class_require_untagged(cls, class_name(cls));
    class_names_update();
    class_add_dynamic(cls);
    class_add_dynamic(cls->isa);
    class_add_name(cls);
    cls = class_remap(cls);
    if (ivars_must_slide(cls))
        class_realize_now(cls);
    return cls;
}

// Reads a length and that many characters. Returns null if they are not there.
static const char *read_part(const char *text, const char **part, int *length) {
    if (!isdigit((unsigned char)*text) || *text == '0')
        return NULL;
    char *end;
    unsigned long count = strtoul(text, &end, 10);
    if (count > strlen(end))
        return NULL;
    *part = end;
    *length = (int)count;
    return end + count;
}

char *swift_demangle(const char *name, char kind) {
    if (strncmp(name, "_Tt", 3) != 0 || name[3] != kind)
        return NULL;
    const char *module = "Swift", *type;
    int module_length = 5, type_length;
    const char *rest = name[4] == 's' ? name + 5 : read_part(name + 4, &module, &module_length);
    rest = rest ? read_part(rest, &type, &type_length) : NULL;
    if (!rest || strcmp(rest, kind == 'P' ? "_" : "") != 0)
        return NULL;
    size_t size = module_length + type_length + 2;
    char *result = allocate(size);
    snprintf(result, size, "%.*s.%.*s", module_length, module, type_length, type);
    return result;
}

char *swift_mangle(const char *name, char kind) {
    const char *dot = strchr(name, '.');
    if (!dot || dot == name || !dot[1] || strchr(dot + 1, '.'))
        return NULL;
    size_t size = strlen(name) + 48;
    char *result = allocate(size);
    int module_length = (int)(dot - name);
    int used = strncmp(name, "Swift.", 6) == 0 ? snprintf(result, size, "_Tt%cs", kind)
                                               : snprintf(result, size, "_Tt%c%d%.*s", kind,
                                                          module_length, module_length, name);
    snprintf(result + used, size - used, "%zu%s%s", strlen(dot + 1), dot + 1,
             kind == 'P' ? "_" : "");
    return result;
}
