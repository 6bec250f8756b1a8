#include "lane.h"

#include "queue.h"
#include "workers.h"

#include <stdlib.h>

_Thread_local const struct frame *current_frame;

// ---- Adding and taking work

// Returns whether the lane was idle, which makes the caller its owner.
static bool push(dispatch_queue_t queue, struct work *work) {
    uintptr_t inbox = __atomic_load_n(&queue->inbox, __ATOMIC_RELAXED);
    do
        work->next = (struct work *)(inbox & ~INBOX_OWNED);
    while (!__atomic_compare_exchange_n(&queue->inbox, &inbox, (uintptr_t)work | INBOX_OWNED, true,
                                        __ATOMIC_SEQ_CST, __ATOMIC_RELAXED));
    return inbox == 0;
}

void queue_submit(dispatch_queue_t queue, struct work *work) {
    if (queue->object.kind == KIND_GLOBAL) {
        workers_submit(queue, work);
    } else if (push(queue, work)) {
        object_retain(queue);
        lane_pass_on(queue);
    }
}

// Moves the inbox to the end of the owner's list.
static void gather(dispatch_queue_t queue) {
    uintptr_t inbox = __atomic_exchange_n(&queue->inbox, INBOX_OWNED, __ATOMIC_ACQUIRE);
    struct work *oldest = NULL, **end = &queue->pending;
    for (struct work *work = (struct work *)(inbox & ~INBOX_OWNED), *older; work; work = older) {
        older = work->next;
        work->next = oldest;
        oldest = work;
    }
    while (*end)
        end = &(*end)->next;
    *end = oldest;
}

// Refills the owner's empty list. If there is no work, leaves the lane idle and returns false.
static bool refill(dispatch_queue_t queue) {
    while (!queue->pending) {
        if (__atomic_load_n(&queue->inbox, __ATOMIC_RELAXED) == INBOX_OWNED &&
            lane_leave_if_empty(queue)) {
            object_release(queue);
            return false;
        }
        gather(queue);
    }
    return true;
}

static struct work *take(dispatch_queue_t queue) {
    struct work *work = queue->pending;
    queue->pending = work->next;
    return work;
}

// ---- Holds

// Parks the lane if it has any of these holds.
static bool park_for(dispatch_queue_t queue, uint64_t reasons) {
    uint64_t holds = __atomic_load_n(&queue->holds, __ATOMIC_SEQ_CST);
    while (UNLIKELY(holds & reasons)) {
        if (__atomic_compare_exchange_n(&queue->holds, &holds, holds | HOLD_PARKED, true,
                                        __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
            return true;
    }
    return false;
}

static bool unpark(dispatch_queue_t queue) {
    return __atomic_fetch_and(&queue->holds, ~HOLD_PARKED, __ATOMIC_SEQ_CST) & HOLD_PARKED;
}

void lane_lift_hold(dispatch_queue_t queue, uint64_t amount) {
    uint64_t holds = __atomic_sub_fetch(&queue->holds, amount, __ATOMIC_SEQ_CST);
    uint64_t same_kind = amount == HOLD_READER ? HOLDS_READERS : HOLDS_STOPPED;
    // The new owner parks it again if another kind of hold is in the way.
    if (holds & HOLD_PARKED && !(holds & same_kind) && unpark(queue))
        lane_pass_on(queue);
}

// A suspension keeps the queue alive, so that another thread can resume it.
void lane_suspend(dispatch_queue_t queue) {
    object_retain(queue);
    __atomic_fetch_add(&queue->holds, HOLD_SUSPENSION, __ATOMIC_SEQ_CST);
}

bool lane_resume(dispatch_queue_t queue) {
    uint64_t holds = __atomic_load_n(&queue->holds, __ATOMIC_RELAXED);
    if (!(holds & HOLDS_STOPPED))
        crash("'%s' was resumed more often than it was suspended", queue->label);
    if (!(holds & HOLDS_SUSPENSIONS))
        return false;
    lane_lift_hold(queue, HOLD_SUSPENSION);
    object_release(queue);
    return true;
}

void lane_activate(dispatch_queue_t queue) {
    if (__atomic_fetch_and(&queue->holds, ~HOLD_INACTIVE, __ATOMIC_SEQ_CST) & HOLD_INACTIVE &&
        unpark(queue))
        lane_pass_on(queue);
}

// ---- Readers

static void finish_reading(dispatch_queue_t queue) {
    lane_lift_hold(queue, HOLD_READER);
    object_release(queue);
}

void queue_run(struct work *work) {
    dispatch_queue_t reader_of = work->queue;
    if (LIKELY(!reader_of))
        return work_perform(work);
    struct frame frame = {reader_of, false, current_frame};
    current_frame = &frame;
    work_perform(work);
    current_frame = frame.outer;
    finish_reading(reader_of);
}

static void run_nested_reader(void *work) {
    queue_run(work);
}

static void start_reader(dispatch_queue_t queue, struct work *work) {
    // Work that is a reader of an inner queue already has no room to name this one too.
    if (work->queue)
        work = work_of_function(work, run_nested_reader);
    object_retain(queue);
    __atomic_fetch_add(&queue->holds, HOLD_READER, __ATOMIC_SEQ_CST);
    work->queue = queue;
    queue_submit(queue_target(queue), work);
}

// ---- Waiters

struct waiter {
    struct work work;
    struct wakeup wakeup;
};

void lane_wait_for_turn(dispatch_queue_t queue, bool as_owner) {
    struct waiter waiter = {.work.flags = WORK_IS_WAITER | (as_owner ? WORK_IS_BARRIER : 0)};
    queue_submit(queue, &waiter.work);
    wakeup_await(&waiter.wakeup);
}

static void admit_waiter(struct work *work) {
    wakeup_send(&((struct waiter *)work)->wakeup);
}

// ---- The owner

// Goes through the work until it has given up ownership. `may_run` says that the caller is on the
// lane's target. A global queue has threads to spare; on any other, a turn runs only the work that
// was waiting when it began, so that the target's other work is not starved.
static void advance(dispatch_queue_t queue, bool may_run) {
    dispatch_queue_t target = queue_target(queue);
    bool is_serial = queue->object.kind != KIND_CONCURRENT;
    bool is_limited = !target || target->object.kind != KIND_GLOBAL;
    if (may_run && is_limited)
        gather(queue);
    for (;;) {
        if (!queue->pending) {
            if (!refill(queue))
                return;
            if (is_limited)
                may_run = false;
        }
        enum work_flags flags = queue->pending->flags;
        bool runs_alone = is_serial || flags & WORK_IS_BARRIER;
        if (park_for(queue, runs_alone ? HOLDS_STOPPED | HOLDS_READERS : HOLDS_STOPPED))
            return;

        if (flags & WORK_IS_WAITER && runs_alone) {
            struct work *waiter = take(queue);
            object_release(queue);
            return admit_waiter(waiter);
        } else if (flags & WORK_IS_WAITER) {
            __atomic_fetch_add(&queue->holds, HOLD_READER, __ATOMIC_SEQ_CST);
            admit_waiter(take(queue));
        } else if (!runs_alone) {
            start_reader(queue, take(queue));
        } else if (may_run && queue_target(queue) == target) {
            queue_run(take(queue));
        } else if (!target) {
            return main_queue_ask_for_turn();
        } else {
            queue->turn = (struct work){
                .function = lane_run_turn, .context = queue, .flags = WORK_IS_EMBEDDED};
            return queue_submit(queue_target(queue), &queue->turn);
        }
    }
}

void lane_run_turn(void *queue) {
    struct frame frame = {queue, true, current_frame};
    current_frame = &frame;
    advance(queue, true);
    current_frame = frame.outer;
}

void lane_pass_on(dispatch_queue_t queue) {
    advance(queue, false);
}

// ---- Targets. One changes only while the lane is owned and has no readers, so that running work
// sees a chain of targets that stands still.

struct retargeting {
    dispatch_queue_t queue, target;
};

static void retarget(void *context) {
    struct retargeting *change = context;
    object_replace_target(&change->queue->object, change->target);
    object_release(change->target);
    free(change);
}

void lane_set_target(dispatch_queue_t queue, dispatch_queue_t target) {
    if (target == queue)
        crash("'%s' cannot be its own target", queue->label);
    bool is_owner = unpark(queue);
    if (!is_owner && lane_own_if_idle(queue)) {
        object_retain(queue);
        is_owner = true;
    }
    if (is_owner && !(__atomic_load_n(&queue->holds, __ATOMIC_SEQ_CST) & HOLDS_READERS)) {
        object_replace_target(&queue->object, target);
    } else {
        struct retargeting *change = allocated(malloc(sizeof *change));
        *change = (struct retargeting){queue, target};
        object_retain(target);
        dispatch_barrier_async_f(queue, change, retarget);
    }
    if (is_owner)
        lane_pass_on(queue);
}
