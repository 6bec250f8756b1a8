// The forking thread holds the locks across the fork, so the child finds each table that it keeps
// whole, and waits for no thread that it lacks.
#include "runtime/image/fork.h"

#include "runtime/class/initialize.h"
#include "runtime/image/load.h"
#include "runtime/language/sync.h"
#include "runtime/memory/stripe.h"
#include "runtime/support/trace.h"

// In lock order.
static void notify(enum fork_phase phase) {
    trace_at_fork(phase);
    loads_at_fork(phase);
    initialize_at_fork(phase);
    stripes_at_fork(phase);
    selectors_at_fork(phase);
    sync_at_fork(phase);
}

static void before(void) {
    runtime_lock();
    notify(BEFORE_FORK);
}

static void after_in_parent(void) {
    notify(AFTER_FORK_IN_PARENT);
    runtime_unlock();
}

static void after_in_child(void) {
    notify(AFTER_FORK_IN_CHILD);
    runtime_unlock();
}

void fork_start(void) {
    pthread_atfork(before, after_in_parent, after_in_child);
}
