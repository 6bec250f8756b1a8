// The types of dispatch. Each function that takes a block has a twin, ending in _f, that takes a
// context and a function.
#ifndef QUINCE_DISPATCH_BASE_H
#define QUINCE_DISPATCH_BASE_H

#include <os/object.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DISPATCH_EXPORT OS_EXPORT
#define DISPATCH_INLINE OS_INLINE
#define DISPATCH_ALWAYS_INLINE OS_ALWAYS_INLINE
#define DISPATCH_NOESCAPE OS_NOESCAPE
#define DISPATCH_NORETURN OS_NORETURN
#define DISPATCH_NOTHROW OS_NOTHROW
#define DISPATCH_NONNULL_ALL OS_NONNULL_ALL
#define DISPATCH_WARN_RESULT OS_WARN_RESULT
#define DISPATCH_EXPECT OS_EXPECT
#define DISPATCH_RETURNS_RETAINED OS_OBJECT_RETURNS_RETAINED

#if OS_OBJECT_USE_OBJC
OS_OBJECT_DECL(dispatch_object);
OS_OBJECT_DECL_SUBCLASS(dispatch_queue, dispatch_object);
OS_OBJECT_DECL_SUBCLASS(dispatch_queue_global, dispatch_queue);
OS_OBJECT_DECL_SUBCLASS(dispatch_queue_concurrent, dispatch_queue);
OS_OBJECT_DECL_SUBCLASS(dispatch_queue_serial, dispatch_queue);
OS_OBJECT_DECL_SUBCLASS(dispatch_queue_main, dispatch_queue_serial);
#else
typedef void *dispatch_object_t;
typedef struct dispatch_queue_s *dispatch_queue_t, *dispatch_queue_global_t,
    *dispatch_queue_concurrent_t, *dispatch_queue_serial_t, *dispatch_queue_main_t;
#endif
OS_OBJECT_DECL_SUBCLASS(dispatch_queue_attr, dispatch_object);
OS_OBJECT_DECL_SUBCLASS(dispatch_group, dispatch_object);
OS_OBJECT_DECL_SUBCLASS(dispatch_semaphore, dispatch_object);
OS_OBJECT_DECL_SUBCLASS(dispatch_source, dispatch_object);

typedef int dispatch_fd_t;
typedef void (*dispatch_function_t)(void *context);
#ifdef __BLOCKS__
typedef void (^dispatch_block_t)(void);
#endif

#endif
