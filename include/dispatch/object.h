// What all dispatch objects have in common.
#ifndef QUINCE_DISPATCH_OBJECT_H
#define QUINCE_DISPATCH_OBJECT_H

#include <dispatch/base.h>

DISPATCH_EXPORT void dispatch_retain(dispatch_object_t object) OS_OBJECT_ARC_UNAVAILABLE;
DISPATCH_EXPORT void dispatch_release(dispatch_object_t object) OS_OBJECT_ARC_UNAVAILABLE;

// When the object goes, its finalizer is called on its target with a context that is not NULL.
DISPATCH_EXPORT void *dispatch_get_context(dispatch_object_t object);
DISPATCH_EXPORT void dispatch_set_context(dispatch_object_t object, void *context);
DISPATCH_EXPORT void dispatch_set_finalizer_f(dispatch_object_t object,
                                              dispatch_function_t finalizer);

// The queue on which the object's work runs. NULL means the default global queue.
DISPATCH_EXPORT void dispatch_set_target_queue(dispatch_object_t object, dispatch_queue_t target);

// A suspended queue or source starts no work. Each suspension needs one resumption.
DISPATCH_EXPORT void dispatch_suspend(dispatch_object_t object);
DISPATCH_EXPORT void dispatch_resume(dispatch_object_t object);

// Starts a new source, or a queue that was made inactive. dispatch_resume does that too.
DISPATCH_EXPORT void dispatch_activate(dispatch_object_t object);

#endif
