// A lane is the machinery of a queue that keeps an order: a serial or concurrent queue, the main
// queue, or a source. It has no lock.
//
// At any moment a lane is idle, or has one owner. Whoever finds it idle and adds work becomes the
// owner. Only the owner takes work out, and it must end by doing one of these:
//
//   - leave the lane idle, if no work is left;
//   - give the lane's `turn` to the target, which makes the thread that runs it the owner;
//   - hand the lane to a thread that waits in dispatch_sync;
//   - park it, if it is suspended or a barrier must wait. Whoever lifts that hold is the owner.
//
// A concurrent lane's ordinary work runs without ownership, and is counted as a reader instead.
// Ownership includes a reference to the queue, but for a caller of dispatch_sync, who has its own.
#pragma once

#include "work.h"

#pragma GCC visibility push(hidden)

// In `inbox`: the lane has an owner. The other bits point at the newest work.
#define INBOX_OWNED ((uintptr_t)1)

// In `holds`: a parked lane, and the reasons for which it would be one.
#define HOLD_PARKED ((uint64_t)1 << 0)
#define HOLD_INACTIVE ((uint64_t)1 << 1)
#define HOLD_SUSPENSION ((uint64_t)1 << 2) // A count, up to HOLD_READER.
#define HOLD_READER ((uint64_t)1 << 32)    // A count.
#define HOLDS_READERS (-HOLD_READER)
#define HOLDS_SUSPENSIONS (HOLD_READER - HOLD_SUSPENSION)
#define HOLDS_STOPPED (HOLDS_SUSPENSIONS | HOLD_INACTIVE)

struct dispatch_queue_s {
    struct object object;
    uintptr_t inbox; // Work that the owner has not yet seen, newest first.
    const char *label;
    struct specific *specifics;
    qos_class_t qos;
    int relative_priority;
    struct work turn;

    // This far from `inbox`, the owner does not share a cache line with those who add work.
    struct work *pending; // The owner's list, oldest first.
    uint64_t holds;
};

static inline dispatch_queue_t queue_target(dispatch_queue_t queue) {
    return __atomic_load_n(&queue->object.target, __ATOMIC_ACQUIRE);
}

// The queues that a thread is running work for, innermost first.
struct frame {
    dispatch_queue_t queue;
    bool is_barrier;
    const struct frame *outer;
};
extern _Thread_local const struct frame *current_frame;

// Adds work to a queue of any kind.
void queue_submit(dispatch_queue_t queue, struct work *work);

// Runs work that a lane or the pool has taken out.
void queue_run(struct work *work);

// For the owner, on the lane's target: runs what is waiting, and gives up ownership.
void lane_run_turn(void *queue);

// For the owner, anywhere: gives up ownership.
void lane_pass_on(dispatch_queue_t queue);

// Waits until the caller owns the lane, or is counted as a reader.
void lane_wait_for_turn(dispatch_queue_t queue, bool as_owner);

// Takes `amount` off the holds, and carries on with the lane if it was parked for that.
void lane_lift_hold(dispatch_queue_t queue, uint64_t amount);

void lane_set_target(dispatch_queue_t queue, dispatch_queue_t target);
void lane_suspend(dispatch_queue_t queue);
void lane_activate(dispatch_queue_t queue);

// Returns false, and does nothing, for a lane that is inactive and not suspended.
bool lane_resume(dispatch_queue_t queue);

static inline bool lane_own_if_idle(dispatch_queue_t queue) {
    uintptr_t idle = 0;
    return __atomic_compare_exchange_n(&queue->inbox, &idle, INBOX_OWNED, false, __ATOMIC_SEQ_CST,
                                       __ATOMIC_RELAXED);
}

static inline bool lane_leave_if_empty(dispatch_queue_t queue) {
    uintptr_t empty = INBOX_OWNED;
    return !queue->pending && __atomic_compare_exchange_n(&queue->inbox, &empty, 0, false,
                                                          __ATOMIC_RELEASE, __ATOMIC_RELAXED);
}

#pragma GCC visibility pop
