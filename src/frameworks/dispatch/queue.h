// The queues that always exist, and what the rest of the library asks about any queue.
#pragma once

#include "lane.h"

#pragma GCC visibility push(hidden)

// One for each class of service, most urgent first.
enum { GLOBAL_QUEUE_COUNT = 5 };
extern struct dispatch_queue_s global_queues[GLOBAL_QUEUE_COUNT], main_queue;
#define DEFAULT_QUEUE (&global_queues[2])

// NULL for QOS_CLASS_UNSPECIFIED, and for what is no class of service.
dispatch_queue_t global_queue_of(qos_class_t qos);
bool qos_is_valid(qos_class_t qos, int relative_priority);

// The end of the chain of targets: a global queue or the main queue.
dispatch_queue_t queue_root(dispatch_queue_t queue);

// Whether the caller runs on the queue, or on one that targets it. With `alone`, as its only work.
bool is_running_on(dispatch_queue_t queue, bool alone);

void queue_end(dispatch_queue_t queue);
void specifics_end(dispatch_queue_t queue);

bool is_main_thread(void);

// Passes ownership of the main queue to the main thread.
void main_queue_ask_for_turn(void);

#pragma GCC visibility pop
