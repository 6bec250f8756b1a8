// A recording, read into nested events and summed up. Times are nanoseconds, from the program's
// start where they are moments.
#pragma once

#include "tool/trace/initializer_names.h"
#include "tool/trace/recording.h"

#include <stdbool.h>

typedef VECTOR(struct event *) event_vector;

struct event {
    enum trace_kind kind;
    const char *name, *detail; // See enum trace_kind.
    uint32_t thread;
    bool is_unfinished;     // The program ended inside it.
    bool is_in_loading;     // It is, or lies within, an arrival or a turn.
    bool is_in_initializer; // Likewise.
    bool is_after_main;
    uint64_t start, total;
    uint64_t own;         // The total, less that of the spans directly inside.
    struct event *parent; // The span that it lies directly within, on its thread.
    struct event *step;   // The innermost +load or initializer that it lies within.
    event_vector caused;  // Of one of those: the events whose `step` it is.
    const char *symbol;   // Of an initializer.
};

struct image_times {
    const char *path;
    uint64_t mapping, categories, loading, initializing;
    size_t load_count, initializer_count;
};

struct timeline {
    const char *program;
    struct recording recording;
    event_vector events; // In the order they began.
    VECTOR(struct image_times *) images;
    uint64_t runtime_start;    // The first event.
    uint64_t launch_end;       // The end of the executable's turn, or 0 if it had none.
    uint64_t main_start;       // The end of its last initializer, or 0.
    uint64_t initializing;     // All work in initializers that is not part of `loading`.
    uint64_t before_main;      // What came before main of that, and of `loading`.
    string_vector executables; // The first, and each that the process went on to exec.
    VECTOR(const struct constructor *) untimed; // They ran before the runtime could time them.
    uint64_t loading; // All mapping and +load work, at launch and later, on every thread.
    bool is_complete; // Something was recorded, and nothing was lost.
    bool is_full, is_overwritten; // The buffer, so that later events are lost.
    string_vector unread;         // Why some image's initializers are unknown.
    size_t later_processes;       // That started the runtime, and were not traced.
};

struct timeline read_timeline(const char *program, struct recording recording);

event_vector events_of_kind(event_vector events, enum trace_kind kind);

bool is_within_load(const struct event *event);

static inline bool is_span(enum trace_kind kind) {
    return (kind >= TRACE_ARRIVAL && kind <= TRACE_REALIZE) || kind == TRACE_CONSTRUCTOR;
}

static inline bool is_step(enum trace_kind kind) {
    return kind == TRACE_LOAD || kind == TRACE_CONSTRUCTOR;
}
