// The buffer in which the runtime records events for `quince trace`. The tool makes it, and names
// it in TRACE_VARIABLE. Both map it, so what was recorded outlives a crash.
#pragma once

#include <stdint.h>
#include <time.h>

#define TRACE_VARIABLE "QUINCE_TRACE"
#define TRACE_MAGIC 0x3145434152545151 // "QQTRACE1": the last character is the version.

struct trace_header {
    uint64_t magic;
    uint64_t used; // Bytes claimed after this header. It passes the end once events are lost.
    uint32_t
        process; // The first to find the buffer, and the only one that records, through any exec.
    uint32_t unheeded; // Later processes that found it taken.
};

// A span lasts until its thread's next unmatched TRACE_END.
enum trace_kind {
    TRACE_UNWRITTEN,
    TRACE_END,
    // Spans                                        name              detail
    TRACE_ARRIVAL,    // Mapping a set of images.
    TRACE_MAP,        // One phase of that.                           image
    TRACE_CATEGORIES, //                                              image
    TRACE_TURN,       // Queueing and calling +load methods.          image
    TRACE_LOAD,       //                            +[C(D) load]      image
    TRACE_INITIALIZE, //                            +[C initialize]
    TRACE_REALIZE,    //                            C
    // Instants
    TRACE_SWIZZLE,  //                              -[C selector]
    TRACE_REPLACE,  //                              -[C selector]     category
    TRACE_LAUNCHED, // The executable's turn is over.
    // A runtime that is older than the tool records none of these.
    TRACE_CONSTRUCTOR, // A span.                   address, in hex   image
    TRACE_IMAGE,       // One that has initializers. its real path    image
    TRACE_PROGRAM,     // The runtime has started, at first or after an exec.  executable
    TRACE_MAIN,        // The executable's last initializer has returned.
    TRACE_KIND_COUNT
};

// Records follow the header. A writer claims its bytes, stores `size`, and stores `kind` last. So
// a record that a crash cut short is either all zeroes, or has a size and is TRACE_UNWRITTEN.
struct trace_record {
    uint32_t size; // A multiple of 8.
    uint32_t kind;
    uint64_t nanoseconds;
    uint32_t thread;
    char texts[]; // The name, then the detail, each ending in a zero.
};

static inline uint64_t trace_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}
