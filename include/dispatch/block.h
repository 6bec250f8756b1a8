// Blocks that can be cancelled, waited for and followed.
#ifndef QUINCE_DISPATCH_BLOCK_H
#define QUINCE_DISPATCH_BLOCK_H

#include <dispatch/queue.h>

// Only the first has an effect, since work takes its class of service from its queue.
OS_OPTIONS(dispatch_block_flags, unsigned long, DISPATCH_BLOCK_BARRIER = 0x1,
           DISPATCH_BLOCK_DETACHED = 0x2, DISPATCH_BLOCK_ASSIGN_CURRENT = 0x4,
           DISPATCH_BLOCK_NO_QOS_CLASS = 0x8, DISPATCH_BLOCK_INHERIT_QOS_CLASS = 0x10,
           DISPATCH_BLOCK_ENFORCE_QOS_CLASS = 0x20);

#ifdef __BLOCKS__
#define DISPATCH_RETURNS_RETAINED_BLOCK OBJC_RETURNS_RETAINED

// The caller owns the result, which is NULL for a flag or a class of service that is not known.
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED_BLOCK dispatch_block_t
dispatch_block_create(dispatch_block_flags_t flags, dispatch_block_t block);
DISPATCH_EXPORT DISPATCH_RETURNS_RETAINED_BLOCK dispatch_block_t
dispatch_block_create_with_qos_class(dispatch_block_flags_t flags, dispatch_qos_class_t qos,
                                     int relative_priority, dispatch_block_t block);
DISPATCH_EXPORT void dispatch_block_perform(dispatch_block_flags_t flags,
                                            DISPATCH_NOESCAPE dispatch_block_t block);

// The rest take only a result of dispatch_block_create. A cancelled block does nothing when its
// turn comes, and then counts as having run.
DISPATCH_EXPORT void dispatch_block_cancel(dispatch_block_t block);
DISPATCH_EXPORT intptr_t dispatch_block_testcancel(dispatch_block_t block);
DISPATCH_EXPORT intptr_t dispatch_block_wait(dispatch_block_t block, dispatch_time_t timeout);
DISPATCH_EXPORT void dispatch_block_notify(dispatch_block_t block, dispatch_queue_t queue,
                                           dispatch_block_t notification);
#endif

#endif
