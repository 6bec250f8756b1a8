// Timer sources. One is started again only after its handler has run, so a slow handler or a
// suspension costs nothing, and the next call counts the intervals that have passed.
#include "source.h"

static bool accepts(uintptr_t handle, uintptr_t mask) {
    return !handle && !(mask & ~DISPATCH_TIMER_STRICT);
}

static void fire(struct timer *timer) {
    source_fire(CONTAINER_OF(timer, struct dispatch_source_s, timer));
}

static void start(dispatch_source_t source) {
    source->timer.fire = fire;
    // The handler may have set the timer itself.
    if (!source->timer.place && !source->has_event)
        timer_start(&source->timer);
}

static void stop(dispatch_source_t source) {
    timer_stop(&source->timer);
}

static uintptr_t count_intervals(dispatch_source_t source) {
    struct deadline *deadline = &source->timer.deadline;
    if (source->interval >= INT64_MAX) {
        deadline->nanoseconds = NEVER;
        return 1;
    }
    uint64_t now = clock_now(deadline->clock), count = 1;
    if (now > deadline->nanoseconds) // The wall clock can go back.
        count += (now - deadline->nanoseconds) / source->interval;
    deadline->nanoseconds += count * source->interval;
    return count;
}

const struct dispatch_source_type_s _dispatch_source_type_timer = {
    .accepts = accepts,
    .start = start,
    .stop = stop,
    .take_data = count_intervals,
    .after_handler = start,
};

// Leeway only allows a timer to be late, and these never choose to be.
void dispatch_source_set_timer(dispatch_source_t source, dispatch_time_t start_time,
                               uint64_t interval, uint64_t leeway) {
    (void)leeway;
    if (source->type != DISPATCH_SOURCE_TYPE_TIMER)
        crash("dispatch_source_set_timer needs a timer source");
    events_lock();
    stop(source);
    source->has_event = false;
    source->timer.deadline = deadline_of(start_time);
    source->interval = interval ? interval : 1;
    if (source_is_watching(source))
        start(source);
    events_unlock();
}
