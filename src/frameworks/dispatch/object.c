// The life of a dispatch object, and the functions that take one of any kind.
#include "group.h"
#include "queue.h"
#include "source.h"

#include <objc/runtime.h>
#include <stdio.h>
#include <stdlib.h>

void crash(const char *format, ...) {
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "dispatch: %s\n", message);
    abort();
}

void *object_create(Class cls, enum object_kind kind, size_t size) {
    struct object *object = allocated(class_createInstance(cls, size - sizeof(Class)));
    object->kind = kind;
    object->target = DEFAULT_QUEUE;
    return object;
}

void object_end(struct object *object) {
    switch (object->kind) {
    case KIND_SOURCE:
        return source_end((dispatch_source_t)object);
    case KIND_GROUP:
        return group_end((dispatch_group_t)object);
    case KIND_SEMAPHORE:
        return semaphore_end((dispatch_semaphore_t)object);
    default:
        return queue_end((dispatch_queue_t)object);
    }
}

void object_free(struct object *object) {
    if (object->finalizer && object->context)
        dispatch_async_f(object->target, object->context, object->finalizer);
    object_release(object->target);
    object_dispose((id)object);
}

void object_replace_target(struct object *object, dispatch_queue_t target) {
    object_retain(target);
    object_release(__atomic_exchange_n(&object->target, target, __ATOMIC_ACQ_REL));
}

void dispatch_retain(dispatch_object_t object) {
    objc_retain(object);
}

void dispatch_release(dispatch_object_t object) {
    objc_release(object);
}

void *dispatch_get_context(dispatch_object_t object) {
    return object_is_static(object) ? NULL : ((struct object *)object)->context;
}

void dispatch_set_context(dispatch_object_t object, void *context) {
    if (!object_is_static(object))
        ((struct object *)object)->context = context;
}

void dispatch_set_finalizer_f(dispatch_object_t object, dispatch_function_t finalizer) {
    if (!object_is_static(object))
        ((struct object *)object)->finalizer = finalizer;
}

static bool has_own_lane(const struct object *object) {
    return object->kind <= KIND_SOURCE;
}

void dispatch_set_target_queue(dispatch_object_t object, dispatch_queue_t target) {
    if (!target)
        target = DEFAULT_QUEUE;
    if (has_own_lane(object))
        lane_set_target(object, target);
    else if (!object_is_static(object))
        object_replace_target(object, target);
}

void dispatch_suspend(dispatch_object_t object) {
    if (has_own_lane(object))
        lane_suspend(object);
}

void dispatch_resume(dispatch_object_t object) {
    if (has_own_lane(object) && !lane_resume(object))
        dispatch_activate(object);
}

void dispatch_activate(dispatch_object_t object) {
    if (((struct object *)object)->kind == KIND_SOURCE)
        source_activate(object);
    if (has_own_lane(object))
        lane_activate(object);
}
