// Queues, and the ways to give them work.
#ifndef QUINCE_DISPATCH_QUEUE_H
#define QUINCE_DISPATCH_QUEUE_H

#include <dispatch/time.h>
#include <sys/qos.h>

// ---- The queues that always exist

#define DISPATCH_QUEUE_PRIORITY_HIGH 2
#define DISPATCH_QUEUE_PRIORITY_DEFAULT 0
#define DISPATCH_QUEUE_PRIORITY_LOW (-2)
#define DISPATCH_QUEUE_PRIORITY_BACKGROUND INT16_MIN
typedef long dispatch_queue_priority_t;
typedef qos_class_t dispatch_qos_class_t;

// `identifier` is a priority or a class of service; any other gives NULL. Pass 0 for `flags`.
DISPATCH_EXPORT dispatch_queue_global_t dispatch_get_global_queue(intptr_t identifier,
                                                                  uintptr_t flags);

// The main queue runs on the main thread, while that is in its run loop or in dispatch_main.
DISPATCH_EXPORT dispatch_queue_main_t dispatch_get_main_queue(void);
DISPATCH_EXPORT DISPATCH_NORETURN void dispatch_main(void);

// ---- Making a queue

DISPATCH_EXPORT dispatch_queue_attr_t _dispatch_queue_attr_make_concurrent(void);
#define DISPATCH_QUEUE_SERIAL NULL
#define DISPATCH_QUEUE_CONCURRENT _dispatch_queue_attr_make_concurrent()

DISPATCH_EXPORT dispatch_queue_attr_t
dispatch_queue_attr_make_initially_inactive(dispatch_queue_attr_t attributes);
#define DISPATCH_QUEUE_SERIAL_INACTIVE dispatch_queue_attr_make_initially_inactive(NULL)
#define DISPATCH_QUEUE_CONCURRENT_INACTIVE \
    dispatch_queue_attr_make_initially_inactive(DISPATCH_QUEUE_CONCURRENT)

// Values out of range leave the attributes as they are.
DISPATCH_EXPORT dispatch_queue_attr_t dispatch_queue_attr_make_with_qos_class(
    dispatch_queue_attr_t attributes, dispatch_qos_class_t qos, int relative_priority);

// Each piece of asynchronous work has a pool of its own, whichever frequency is asked for.
OS_ENUM(dispatch_autorelease_frequency, unsigned long, DISPATCH_AUTORELEASE_FREQUENCY_INHERIT,
        DISPATCH_AUTORELEASE_FREQUENCY_WORK_ITEM, DISPATCH_AUTORELEASE_FREQUENCY_NEVER);
DISPATCH_EXPORT dispatch_queue_attr_t dispatch_queue_attr_make_with_autorelease_frequency(
    dispatch_queue_attr_t attributes, dispatch_autorelease_frequency_t frequency);
#define DISPATCH_QUEUE_SERIAL_WITH_AUTORELEASE_POOL DISPATCH_QUEUE_SERIAL
#define DISPATCH_QUEUE_CONCURRENT_WITH_AUTORELEASE_POOL DISPATCH_QUEUE_CONCURRENT

#define DISPATCH_TARGET_QUEUE_DEFAULT NULL
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_queue_t
dispatch_queue_create(const char *label, dispatch_queue_attr_t attributes);
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED dispatch_queue_t dispatch_queue_create_with_target(
    const char *label, dispatch_queue_attr_t attributes, dispatch_queue_t target);

// ---- Asking about a queue

#define DISPATCH_CURRENT_QUEUE_LABEL NULL
DISPATCH_EXPORT const char *dispatch_queue_get_label(dispatch_queue_t queue);
DISPATCH_EXPORT dispatch_qos_class_t dispatch_queue_get_qos_class(dispatch_queue_t queue,
                                                                  int *relative_priority);
DISPATCH_EXPORT dispatch_queue_t dispatch_get_current_queue(void);

// Values by key. dispatch_get_specific asks the current queue, and then its targets.
DISPATCH_EXPORT void dispatch_queue_set_specific(dispatch_queue_t queue, const void *key,
                                                 void *value, dispatch_function_t destructor);
DISPATCH_EXPORT void *dispatch_queue_get_specific(dispatch_queue_t queue, const void *key);
DISPATCH_EXPORT void *dispatch_get_specific(const void *key);

// These stop the program unless the caller runs on the queue, as a barrier on it, or not on it.
DISPATCH_EXPORT void dispatch_assert_queue(dispatch_queue_t queue);
DISPATCH_EXPORT void dispatch_assert_queue_barrier(dispatch_queue_t queue);
DISPATCH_EXPORT void dispatch_assert_queue_not(dispatch_queue_t queue);
#ifdef NDEBUG
#define dispatch_assert_queue_debug(queue) ((void)(0 && (queue)))
#define dispatch_assert_queue_barrier_debug(queue) ((void)(0 && (queue)))
#define dispatch_assert_queue_not_debug(queue) ((void)(0 && (queue)))
#else
#define dispatch_assert_queue_debug(queue) dispatch_assert_queue(queue)
#define dispatch_assert_queue_barrier_debug(queue) dispatch_assert_queue_barrier(queue)
#define dispatch_assert_queue_not_debug(queue) dispatch_assert_queue_not(queue)
#endif

// ---- Giving work. A barrier runs alone on a concurrent queue that the program made; on any other
// queue it is ordinary work.

#define DISPATCH_APPLY_AUTO ((dispatch_queue_t)0)
#define DISPATCH_APPLY_AUTO_AVAILABLE 1

DISPATCH_EXPORT void dispatch_async_f(dispatch_queue_t queue, void *context,
                                      dispatch_function_t function);
DISPATCH_EXPORT void dispatch_sync_f(dispatch_queue_t queue, void *context,
                                     dispatch_function_t function);
DISPATCH_EXPORT void dispatch_async_and_wait_f(dispatch_queue_t queue, void *context,
                                               dispatch_function_t function);
DISPATCH_EXPORT void dispatch_barrier_async_f(dispatch_queue_t queue, void *context,
                                              dispatch_function_t function);
DISPATCH_EXPORT void dispatch_barrier_sync_f(dispatch_queue_t queue, void *context,
                                             dispatch_function_t function);
DISPATCH_EXPORT void dispatch_barrier_async_and_wait_f(dispatch_queue_t queue, void *context,
                                                       dispatch_function_t function);
DISPATCH_EXPORT void dispatch_after_f(dispatch_time_t when, dispatch_queue_t queue, void *context,
                                      dispatch_function_t function);
DISPATCH_EXPORT void dispatch_apply_f(size_t count, dispatch_queue_t queue, void *context,
                                      void (*function)(void *context, size_t index));

#ifdef __BLOCKS__
DISPATCH_EXPORT void dispatch_async(dispatch_queue_t queue, dispatch_block_t block);
DISPATCH_EXPORT void dispatch_sync(dispatch_queue_t queue,
                                   DISPATCH_NOESCAPE dispatch_block_t block);
DISPATCH_EXPORT void dispatch_async_and_wait(dispatch_queue_t queue,
                                             DISPATCH_NOESCAPE dispatch_block_t block);
DISPATCH_EXPORT void dispatch_barrier_async(dispatch_queue_t queue, dispatch_block_t block);
DISPATCH_EXPORT void dispatch_barrier_sync(dispatch_queue_t queue,
                                           DISPATCH_NOESCAPE dispatch_block_t block);
DISPATCH_EXPORT void dispatch_barrier_async_and_wait(dispatch_queue_t queue,
                                                     DISPATCH_NOESCAPE dispatch_block_t block);
DISPATCH_EXPORT void dispatch_after(dispatch_time_t when, dispatch_queue_t queue,
                                    dispatch_block_t block);
DISPATCH_EXPORT void dispatch_apply(size_t count, dispatch_queue_t queue,
                                    DISPATCH_NOESCAPE void (^block)(size_t index));
#endif

#endif
