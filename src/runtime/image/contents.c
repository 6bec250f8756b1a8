// The public functions that list images and the classes in them.
#include "runtime/class/protocol.h"
#include "runtime/class/realize.h"
#include "runtime/class/registry.h"
#include "runtime/image/image.h"
#include "runtime/support/hook.h"

#include <errno.h>
#include <sys/auxv.h>

const char **objc_copyImageNames(unsigned *count) {
    pointer_vector paths = {0};
    HOLD_RUNTIME_LOCK();
    FOR_EACH_IMAGE (image)
        VECTOR_PUSH(paths, image->path);
    return pointer_vector_finish(&paths, count);
}

static BOOL find_image_name(Class cls, const char **name) {
    HOLD_RUNTIME_LOCK();
    const struct image *image = image_of_class(cls);
    *name = image ? image->path : NULL;
    return image != NULL;
}

static objc_hook_getImageName image_namer = find_image_name;

void objc_setHook_getImageName(objc_hook_getImageName hook, objc_hook_getImageName *previous) {
    CHAIN_HOOK(image_namer, hook, previous);
}

const char *class_getImageName(Class cls) {
    const char *name = NULL;
    return cls && LOAD_ACQUIRE(image_namer)(cls, &name) ? name : NULL;
}

static void gather_classes(const struct image *image, pointer_vector *classes) {
    for (size_t i = 0; i < image_count(image, SECTION_CLASSES); i++) {
        Class cls = class_resolve(image_class(image, SECTION_CLASSES, i));
        if (cls)
            VECTOR_PUSH(*classes, cls);
    }
}

// dladdr calls the program by the name that it was started under.
static bool has_path(const struct image *image, const char *path) {
    return strcmp(image->path, path) == 0 || (image_contains(image, (void *)getauxval(AT_PHDR)) &&
                                              strcmp(program_invocation_name, path) == 0);
}

static pointer_vector classes_at_path(const char *path) {
    pointer_vector classes = {0};
    HOLD_RUNTIME_LOCK();
    FOR_EACH_IMAGE (image)
        if (path && classes.count == 0 && has_path(image, path))
            gather_classes(image, &classes);
    return classes;
}

const char **objc_copyClassNamesForImage(const char *path, unsigned *count) {
    pointer_vector list = classes_at_path(path);
    for (uint32_t i = 0; i < list.count; i++)
        list.items[i] = class_getName((Class)list.items[i]);
    return pointer_vector_finish(&list, count);
}

Class *objc_copyClassesForImage(const char *path, unsigned *count) {
    pointer_vector list = classes_at_path(path);
    return pointer_vector_finish(&list, count);
}

// `place` is a dlopen handle, an address in an image, or OBJC_DYNAMIC_CLASSES.
static pointer_vector classes_in(const void *place) {
    pointer_vector classes = {0};
    HOLD_RUNTIME_LOCK();
    FOR_EACH_IMAGE (image)
        if (image->link_map == place || image_contains(image, place))
            gather_classes(image, &classes);
    if (place != OBJC_DYNAMIC_CLASSES)
        return classes;
    FOR_EACH_ENTRY (entry, &dynamic_classes) {
        Class cls = entry->value;
        if (!(cls->state & (STATE_UNREGISTERED | STATE_FUTURE | STATE_MOVED_HERE)) &&
            !class_is_meta(cls))
            VECTOR_PUSH(classes, cls);
    }
    return classes;
}

// Conformance may be inherited. A class is not its own subclass. Nothing is realized (R8).
static bool is_related(Class cls, struct protocol *protocol, Class ancestor) {
    HOLD_RUNTIME_LOCK();
    if (!class_is_known(cls)) // The block disposed of it in an earlier round.
        return false;
    bool conforms = !protocol, descends = !ancestor;
    for (Class each = cls; each; each = class_remap(each->superclass)) {
        conforms = conforms || class_adopts(each, protocol);
        descends = descends || (each == ancestor && each != cls);
    }
    return conforms && descends;
}

static void free_items(const pointer_vector *vector) {
    free(vector->items);
}

void objc_enumerateClasses(const void *image, const char *prefix, Protocol *protocol,
                           Class ancestor, void (^OBJC_NOESCAPE block)(Class, BOOL *)) {
    __attribute__((cleanup(free_items))) pointer_vector classes =
        classes_in(image ? image : __builtin_return_address(0));
    BOOL stop = NO;
    for (uint32_t i = 0; i < classes.count && !stop; i++) {
        Class cls = (Class)classes.items[i];
        if (is_related(cls, (struct protocol *)protocol, ancestor) &&
            (!prefix || strncmp(class_getName(cls), prefix, strlen(prefix)) == 0))
            block(cls, &stop);
    }
}
