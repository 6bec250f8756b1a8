// A source is a serial lane with one piece of work, which calls its handlers. That gives it a
// target and suspension. What differs between the types of source is in a table of functions.
#pragma once

#include "events.h"
#include "lane.h"
#include "timers.h"

#include <sys/stat.h>

#pragma GCC visibility push(hidden)

struct handler {
    dispatch_function_t function;
    dispatch_block_t block; // Owned. At most one of the two is set.
};

struct dispatch_source_s {
    struct dispatch_queue_s lane;
    dispatch_source_type_t type;
    uintptr_t handle, mask;
    uintptr_t data; // Of the handler that is running.

    // The rest changes only under the events lock.
    bool is_active, is_registered, is_cancelled, is_scheduled, has_event;
    uintptr_t pending_data;
    struct handler on_event, on_cancel, on_registration;
    struct work delivery;

    // What the types keep.
    struct timer timer;
    uint64_t interval;
    struct watch watch;
    dispatch_source_t next_for_signal;
    struct stat file;
};

// All but `accepts` are called with the events lock held. Any may be NULL.
struct dispatch_source_type_s {
    bool (*accepts)(uintptr_t handle, uintptr_t mask);
    void (*start)(dispatch_source_t source);
    void (*stop)(dispatch_source_t source);
    uintptr_t (*take_data)(dispatch_source_t source); // By default, pending_data.
    void (*after_handler)(dispatch_source_t source);
    uintptr_t (*merge)(uintptr_t pending, uintptr_t value); // For dispatch_source_merge_data.
};

// Has the event handler called. With the events lock held.
void source_fire(dispatch_source_t source);

static inline bool source_is_watching(dispatch_source_t source) {
    return source->is_active && !source->is_cancelled;
}

void source_activate(dispatch_source_t source);
void source_end(dispatch_source_t source);

#pragma GCC visibility pop
