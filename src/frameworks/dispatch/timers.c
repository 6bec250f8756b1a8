// Each clock has a heap of timers, and a descriptor that is set to the earliest.
#include "timers.h"

#include "events.h"
#include "lane.h"

#include <stdlib.h>
#include <sys/timerfd.h>

struct clock {
    struct watch watch;
    clockid_t id;
    struct timer **heap; // From index 1.
    size_t count, capacity;
};

static bool is_before(const struct timer *a, const struct timer *b) {
    if (a->deadline.nanoseconds != b->deadline.nanoseconds)
        return a->deadline.nanoseconds < b->deadline.nanoseconds;
    return a->serial < b->serial;
}

static void put(struct clock *clock, struct timer *timer, size_t place) {
    clock->heap[place] = timer;
    timer->place = place;
}

// Puts the timer in the heap, starting from a place that is vacant.
static void settle(struct clock *clock, struct timer *timer, size_t place) {
    for (; place > 1 && is_before(timer, clock->heap[place / 2]); place /= 2)
        put(clock, clock->heap[place / 2], place);
    for (size_t child; (child = 2 * place) <= clock->count; place = child) {
        if (child < clock->count && is_before(clock->heap[child + 1], clock->heap[child]))
            child++;
        if (!is_before(clock->heap[child], timer))
            break;
        put(clock, clock->heap[child], place);
    }
    put(clock, timer, place);
}

static void take_out(struct clock *clock, struct timer *timer) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a timer with a place is in the heap.
    struct timer *last = clock->heap[clock->count--];
    if (last != timer)
        settle(clock, last, timer->place);
    timer->place = 0;
}

static void set_alarm(struct clock *clock) {
    struct itimerspec alarm = {.it_value = timespec_of(clock->heap[1]->deadline.nanoseconds)};
    checked(timerfd_settime(clock->watch.descriptor, TFD_TIMER_ABSTIME, &alarm, NULL),
            "timerfd_settime");
    watch_arm(&clock->watch);
}

static void fire_due_timers(struct watch *watch) {
    struct clock *clock = CONTAINER_OF(watch, struct clock, watch);
    uint64_t now = clock_now(clock->id);
    while (clock->count && clock->heap[1]->deadline.nanoseconds <= now) {
        struct timer *timer = clock->heap[1];
        take_out(clock, timer);
        timer->fire(timer);
    }
    if (clock->count)
        set_alarm(clock);
}

static struct clock *clock_of(const struct timer *timer) {
    static struct clock monotonic = {.id = CLOCK_MONOTONIC}, wall = {.id = CLOCK_REALTIME};
    struct clock *clock = timer->deadline.clock == CLOCK_REALTIME ? &wall : &monotonic;
    if (!clock->watch.ready) {
        int descriptor = checked(timerfd_create(clock->id, TFD_CLOEXEC), "timerfd_create");
        clock->watch =
            (struct watch){.descriptor = descriptor, .events = POLLIN, .ready = fire_due_timers};
    }
    return clock;
}

void timer_start(struct timer *timer) {
    static uint64_t started;
    if (timer->deadline.nanoseconds == NEVER)
        return;
    struct clock *clock = clock_of(timer);
    if (++clock->count >= clock->capacity) {
        clock->capacity = 2 * clock->count + 16;
        clock->heap = allocated(realloc(clock->heap, clock->capacity * sizeof *clock->heap));
    }
    timer->serial = started++;
    settle(clock, timer, clock->count);
    if (timer->place == 1)
        set_alarm(clock);
}

// The alarm stays as it is, and at worst goes off for nothing.
void timer_stop(struct timer *timer) {
    if (timer->place)
        take_out(clock_of(timer), timer);
}

// ---- dispatch_after

struct delayed {
    struct timer timer;
    dispatch_queue_t queue;
    struct work *work;
};

static void submit_delayed(struct timer *timer) {
    struct delayed *delayed = CONTAINER_OF(timer, struct delayed, timer);
    queue_submit(delayed->queue, delayed->work);
    events_release_later(delayed->queue);
    free(delayed);
}

static void submit_after(dispatch_time_t when, dispatch_queue_t queue, struct work *work) {
    struct deadline deadline = deadline_of(when);
    if (deadline.nanoseconds == NEVER)
        return work_discard(work);
    if (deadline.nanoseconds <= clock_now(deadline.clock))
        return queue_submit(queue, work);
    struct delayed *delayed = allocated(malloc(sizeof *delayed));
    *delayed = (struct delayed){{.deadline = deadline, .fire = submit_delayed}, queue, work};
    object_retain(queue);
    events_lock();
    timer_start(&delayed->timer);
    events_unlock();
}

void dispatch_after(dispatch_time_t when, dispatch_queue_t queue, dispatch_block_t block) {
    submit_after(when, queue, work_of_block(block));
}

void dispatch_after_f(dispatch_time_t when, dispatch_queue_t queue, void *context,
                      dispatch_function_t function) {
    submit_after(when, queue, work_of_function(context, function));
}
