// The recorder behind `quince trace`. It takes no lock, and when off costs one test of a pointer.
#pragma once

#include "abi/trace.h"
#include "runtime/support/lock.h"

// Null unless this process records. Written only while it has one thread in the runtime.
HIDDEN extern struct trace_header *trace_buffer;

INLINE bool is_tracing(void) {
    return UNLIKELY(trace_buffer != NULL);
}

void trace_start(void);
void trace_at_fork(enum fork_phase phase);

// The name is the concatenation of `name_parts`, which ends in null.
__attribute__((cold)) void trace_write(enum trace_kind kind, const char *detail,
                                       const char *const *name_parts);

// The arguments are evaluated only when tracing. Those after `detail` make up the name.
#define TRACE(kind, detail, ...) \
    (is_tracing() ? trace_write(kind, detail, (const char *[]){__VA_ARGS__, NULL}) : (void)0)

INLINE void trace_end(const int *span __attribute__((unused))) {
    TRACE(TRACE_END, "", "");
}

// A span to the end of the scope, also if an exception ends it.
#define TRACE_SCOPE(kind, detail, ...) \
    __attribute__((cleanup(trace_end), unused)) int span_ = (TRACE(kind, detail, __VA_ARGS__), 0)
