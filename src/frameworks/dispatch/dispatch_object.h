// What every dispatch object starts with. Each is an instance of a class in classes.m, which counts
// references as NSObject does; the rest of the library sees the structs.
#pragma once

#include <dispatch/private.h>
#include <objc/objc-internal.h>

#pragma GCC visibility push(hidden)

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

// Queues that the program made and sources come first, as only they have a lane (lane.h). The
// kinds from KIND_MAIN on are static, and take no context, target or suspension.
enum object_kind {
    KIND_SERIAL,
    KIND_CONCURRENT,
    KIND_SOURCE,
    KIND_GROUP,
    KIND_SEMAPHORE,
    KIND_MAIN,
    KIND_GLOBAL,
    KIND_ATTRIBUTES,
};

struct object {
    Class isa;
    enum object_kind kind;
    struct dispatch_queue_s *target; // Owned. NULL only in static objects.
    void *context;
    dispatch_function_t finalizer;
};

#define DISPATCH_CLASS(name) \
    extern struct objc_class name##_class __asm__("OBJC_CLASS_$_OS_dispatch_" #name)
DISPATCH_CLASS(queue_serial);
DISPATCH_CLASS(queue_concurrent);
DISPATCH_CLASS(queue_main);
DISPATCH_CLASS(queue_global);
DISPATCH_CLASS(queue_attr);
DISPATCH_CLASS(source);
DISPATCH_CLASS(group);
DISPATCH_CLASS(semaphore);

// A zeroed object of `size` bytes, whose target is the default global queue.
void *object_create(Class cls, enum object_kind kind, size_t size);

// What -dealloc does: ends the object in the way of its kind, which then calls object_free.
void object_end(struct object *object);
void object_free(struct object *object);

void object_replace_target(struct object *object, struct dispatch_queue_s *target);

static inline bool object_is_static(const struct object *object) {
    return object->kind >= KIND_MAIN;
}

static inline void object_retain(void *object) {
    if (!object_is_static(object))
        objc_retain((id)object);
}

static inline void object_release(void *object) {
    if (!object_is_static(object))
        objc_release((id)object);
}

// For misuse that would otherwise hang or corrupt, and for a lack of memory or descriptors.
__attribute__((noreturn, cold, format(printf, 1, 2))) void crash(const char *format, ...);

// Crashes if `memory` is NULL.
static inline void *allocated(void *memory) {
    if (UNLIKELY(!memory))
        crash("out of memory");
    return memory;
}

#pragma GCC visibility pop
