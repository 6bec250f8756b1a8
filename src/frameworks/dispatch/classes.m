// The classes of dispatch objects, under Apple's names. Their state is in C structs.
#include "dispatch_object.h"

@interface OS_dispatch_object : NSObject <OS_dispatch_object>
@end

@implementation OS_dispatch_object

// The kind decides when the memory goes, since a group outlives its last reference.
#pragma clang diagnostic ignored "-Wobjc-missing-super-calls"
- (void)dealloc {
    object_end((struct object *)self);
}

@end

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these are methods, not expressions.
#define STATIC_OBJECT_METHODS                           \
    - (id)retain { return self; }                       \
    - (oneway void)release {}                           \
    - (id)autorelease { return self; }                  \
    - (NSUInteger)retainCount { return NSUIntegerMax; } \
    - (BOOL)allowsWeakReference { return YES; }         \
    - (BOOL)retainWeakReference { return YES; }

#define DEFINE_CLASS(name, base, ...)                                              \
    @interface OS_dispatch_##name : OS_dispatch_##base <OS_dispatch_##name> @end \
    @implementation OS_dispatch_##name __VA_ARGS__ @end

DEFINE_CLASS(queue, object)
DEFINE_CLASS(queue_serial, queue)
DEFINE_CLASS(queue_concurrent, queue)
DEFINE_CLASS(queue_main, queue_serial, STATIC_OBJECT_METHODS)
DEFINE_CLASS(queue_global, queue, STATIC_OBJECT_METHODS)
DEFINE_CLASS(queue_attr, object, STATIC_OBJECT_METHODS)
DEFINE_CLASS(source, object)
DEFINE_CLASS(group, object)
DEFINE_CLASS(semaphore, object)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
