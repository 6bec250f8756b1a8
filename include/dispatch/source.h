// A source runs a handler on a queue when something happens. Events that come before the handler
// starts are joined into one call.
#ifndef QUINCE_DISPATCH_SOURCE_H
#define QUINCE_DISPATCH_SOURCE_H

#include <dispatch/time.h>

typedef const struct dispatch_source_type_s *dispatch_source_type_t;
DISPATCH_EXPORT const struct dispatch_source_type_s _dispatch_source_type_data_add,
    _dispatch_source_type_data_or, _dispatch_source_type_data_replace, _dispatch_source_type_timer,
    _dispatch_source_type_read, _dispatch_source_type_write, _dispatch_source_type_signal,
    _dispatch_source_type_vnode;

// The handle is a descriptor or a signal. What dispatch_source_get_data gives is beside each type.
#define DISPATCH_SOURCE_TYPE_DATA_ADD (&_dispatch_source_type_data_add)         // The sum.
#define DISPATCH_SOURCE_TYPE_DATA_OR (&_dispatch_source_type_data_or)           // All the bits.
#define DISPATCH_SOURCE_TYPE_DATA_REPLACE (&_dispatch_source_type_data_replace) // The last value.
#define DISPATCH_SOURCE_TYPE_TIMER (&_dispatch_source_type_timer)               // Intervals passed.
#define DISPATCH_SOURCE_TYPE_READ (&_dispatch_source_type_read)                 // Bytes waiting.
#define DISPATCH_SOURCE_TYPE_WRITE (&_dispatch_source_type_write)               // Room, or 1.
#define DISPATCH_SOURCE_TYPE_SIGNAL (&_dispatch_source_type_signal)             // Signals received.
#define DISPATCH_SOURCE_TYPE_VNODE (&_dispatch_source_type_vnode)               // What changed.

#define DISPATCH_TIMER_STRICT 0x1
typedef unsigned long dispatch_source_timer_flags_t;

// The mask of a source that watches a file. Linux never reports the last two.
#define DISPATCH_VNODE_DELETE 0x1
#define DISPATCH_VNODE_WRITE 0x2
#define DISPATCH_VNODE_EXTEND 0x4
#define DISPATCH_VNODE_ATTRIB 0x8
#define DISPATCH_VNODE_LINK 0x10
#define DISPATCH_VNODE_RENAME 0x20
#define DISPATCH_VNODE_REVOKE 0x40
#define DISPATCH_VNODE_FUNLOCK 0x100
typedef unsigned long dispatch_source_vnode_flags_t;

// A new source is inactive. NULL if the handle or the mask does not suit the type.
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_source_t dispatch_source_create(
    dispatch_source_type_t type, uintptr_t handle, uintptr_t mask, dispatch_queue_t queue);

// A function gets the source's context.
DISPATCH_EXPORT void dispatch_source_set_event_handler_f(dispatch_source_t source,
                                                         dispatch_function_t handler);
DISPATCH_EXPORT void dispatch_source_set_cancel_handler_f(dispatch_source_t source,
                                                          dispatch_function_t handler);
DISPATCH_EXPORT void dispatch_source_set_registration_handler_f(dispatch_source_t source,
                                                                dispatch_function_t handler);
#ifdef __BLOCKS__
DISPATCH_EXPORT void dispatch_source_set_event_handler(dispatch_source_t source,
                                                       dispatch_block_t handler);
DISPATCH_EXPORT void dispatch_source_set_cancel_handler(dispatch_source_t source,
                                                        dispatch_block_t handler);
DISPATCH_EXPORT void dispatch_source_set_registration_handler(dispatch_source_t source,
                                                              dispatch_block_t handler);
#endif

// No event handler starts after this. The cancel handler runs last, and then all are released.
DISPATCH_EXPORT void dispatch_source_cancel(dispatch_source_t source);
DISPATCH_EXPORT intptr_t dispatch_source_testcancel(dispatch_source_t source);

DISPATCH_EXPORT uintptr_t dispatch_source_get_handle(dispatch_source_t source);
DISPATCH_EXPORT uintptr_t dispatch_source_get_mask(dispatch_source_t source);
DISPATCH_EXPORT uintptr_t dispatch_source_get_data(dispatch_source_t source);
DISPATCH_EXPORT void dispatch_source_merge_data(dispatch_source_t source, uintptr_t value);

// Forgets what the timer had pending. An interval of DISPATCH_TIME_FOREVER fires once.
DISPATCH_EXPORT void dispatch_source_set_timer(dispatch_source_t source, dispatch_time_t start_time,
                                               uint64_t interval, uint64_t leeway);

#endif
