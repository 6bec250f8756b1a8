#include "runtime/image/unload.h"

#include "runtime/class/category.h"
#include "runtime/class/dispose.h"
#include "runtime/class/initialize.h"
#include "runtime/class/patch.h"
#include "runtime/class/registry.h"
#include "runtime/class/storage.h"
#include "runtime/dispatch/cache.h"
#include "runtime/dispatch/trampoline.h"
#include "runtime/image/load.h"
#include "runtime/image/map.h"
#include "runtime/memory/association.h"
#include "runtime/memory/weak.h"

#include <Block.h>
#include <dlfcn.h>
#include <unwind.h>

// The loader gives a finalizer no hint. The nearer of the two functions on the stack settles it,
// since an atexit handler may call dlclose.
static _Unwind_Reason_Code look_for_exit(struct _Unwind_Context *frame, void *is_exit) {
    Dl_info info;
    if (!dladdr((void *)(_Unwind_GetIP(frame) - 1), &info) || !info.dli_sname)
        return _URC_NO_REASON;
    *(bool *)is_exit = strcmp(info.dli_sname, "exit") == 0;
    return *(bool *)is_exit || !strcmp(info.dli_sname, "dlclose") ? _URC_END_OF_STACK
                                                                  : _URC_NO_REASON;
}

bool finalizer_is_for_exit(void) {
    ASSERT_NO_LOCKS();
    bool is_exit = false;
    _Unwind_Backtrace(look_for_exit, &is_exit);
    return is_exit;
}

static bool came_from(enum list_kind kind, const struct attachment *attachment, const void *image) {
    if (attachment->image || kind != METHOD_LISTS)
        return attachment->image == image;
    const struct method_list *added = attachment->list;
    return added->header.count == 1 && method_goes_with(added->entries, image);
}

// Caches point at methods, so they are flushed before any list is freed.
static void detach_lists(Class cls, const struct image *image) {
    const struct class_rwe *rwe = class_rw(cls)->rwe;
    if (!rwe)
        return;
    for (uint32_t i = 0; i < rwe->attached[METHOD_LISTS].count; i++)
        if (came_from(METHOD_LISTS, &rwe->attached[METHOD_LISTS].items[i], image))
            cache_flush_tree(cls);
    class_detach(cls, came_from, image);
}

// A copy from objc_duplicateClass shares its original's metaclass and ivars, so it goes too.
static void dismantle_duplicates(const struct image *image) {
    VECTOR(Class) copies = {0};
    FOR_EACH_ENTRY (entry, &dynamic_classes) {
        Class cls = entry->value;
        if (class_is_realized(cls) && !(cls->state & STATE_META) &&
            image_contains(image, cls->isa) && class_rw(cls->isa)->owner != cls)
            VECTOR_PUSH(copies, cls);
    }
    for (uint32_t i = 0; i < copies.count; i++) {
        class_dismantle(copies.items[i]);
        class_free(copies.items[i]);
    }
    free(copies.items);
}

// Afterwards no other class answers a message with the image's code. Returns blocks to release.
static pointer_vector withdraw_code(struct image *image) {
    HOLD_RUNTIME_LOCK();
    loads_cancel(image);
    map_forget_observers(image);
    initialize_forget_observers(image);
    patches_undo(image);
    FOR_EACH_REALIZED (cls)
        detach_lists(cls, image);
    categories_unregister(image);
    pointer_vector blocks = {0};
    trampolines_take_blocks(image, &blocks);
    return blocks;
}

static pointer_vector classes_of(const struct image *image) {
    HOLD_RUNTIME_LOCK();
    pointer_vector classes = {0};
    for (size_t i = 0; i < image_count(image, SECTION_CLASSES); i++)
        VECTOR_PUSH(classes, class_remap(image_class(image, SECTION_CLASSES, i)));
    return classes;
}

void unload_image(struct image *image) {
    LOG_IF(PRINT_IMAGES, "IMAGES: unloading image for %s (bundle)\n", image->path);
    // Releases run dealloc methods, so they come while the image's classes still work. So does the
    // release of whatever those autorelease.
    void *pool = objc_autoreleasePoolPush();
    pointer_vector classes = classes_of(image);
    for (uint32_t i = 0; i < classes.count; i++)
        class_release_belongings((Class)classes.items[i]);
    associations_release_keyed_in(image->start, image->size);
    pointer_vector blocks = withdraw_code(image);
    for (uint32_t i = 0; i < blocks.count; i++)
        _Block_release(blocks.items[i]);
    free(blocks.items);
    objc_autoreleasePoolPop(pool);
    weak_forget_variables_in(image->start, image->size);

    HOLD_RUNTIME_LOCK();
    dismantle_duplicates(image);
    // Subclasses mostly follow their superclass in the list, and so need no new one.
    for (uint32_t i = classes.count; i-- > 0;)
        class_dismantle((Class)classes.items[i]);
    free(classes.items);
    bump_free(&image->expansions);
    image_remove(image);
    free(image);
}
