// A recording, read into nested events and summed up. Times are nanoseconds, from the program's
// start where they are moments.
#pragma once

#include "tool/support/arena.h"
#include "tool/trace/recording.h"

#include <stdbool.h>

typedef VECTOR(struct event *) event_vector;

struct event {
    enum trace_kind kind;
    const char *name, *detail; // See enum trace_kind.
    uint32_t thread;
    bool is_unfinished; // The program ended inside it.
    bool is_in_loading; // It is, or lies within, an arrival or a turn.
    uint64_t start, total;
    uint64_t own;         // The total, less that of the spans directly inside.
    struct event *parent; // The span that it lies directly within, on its thread.
    struct event *load;   // The innermost +load that it lies within.
    event_vector caused;  // Of a +load: the events whose `load` it is.
};

struct image_times {
    const char *path;
    uint64_t mapping, categories, loading;
    size_t load_count;
};

struct timeline {
    const char *program;
    struct recording recording;
    event_vector events; // In the order they began.
    VECTOR(struct image_times *) images;
    uint64_t runtime_start; // The first event.
    uint64_t launch_end;    // The end of the executable's turn, or 0 if it had none.
    uint64_t loading;       // All mapping and +load work, at launch and later, on every thread.
    bool is_complete;       // Something was recorded, and nothing was lost.
    string_vector notes;
};

struct timeline read_timeline(const char *program, struct recording recording);

event_vector events_of_kind(event_vector events, enum trace_kind kind);

static inline bool is_span(enum trace_kind kind) {
    return kind >= TRACE_ARRIVAL && kind <= TRACE_REALIZE;
}
