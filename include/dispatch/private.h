// How a run loop runs the main queue. The names are those that Foundations look for.
#ifndef QUINCE_DISPATCH_PRIVATE_H
#define QUINCE_DISPATCH_PRIVATE_H

#include <dispatch/dispatch.h>

// A descriptor that never blocks, and is readable when the main queue has work.
DISPATCH_EXPORT int _dispatch_get_main_queue_handle_4CF(void);

// Clears that descriptor and runs the work that is waiting. Called from within such work, it runs
// nothing, since the queue is serial. Call it on the main thread, with NULL.
DISPATCH_EXPORT void _dispatch_main_queue_callback_4CF(void *unused);

#endif
