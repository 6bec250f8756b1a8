// dispatch_sync. The caller takes its turn on the queue and then on each target, and runs the work
// itself. Only the main queue's work moves to another thread.
#include "queue.h"
#include "workers.h"

struct call {
    void *context;
    dispatch_function_t function;
    const struct frame *frame;
};

// Ends a turn, also when an exception passes.
static inline void leave(const struct frame *frame) {
    dispatch_queue_t queue = frame->queue;
    current_frame = frame->outer;
    if (!frame->is_barrier) {
        if (queue->object.kind != KIND_GLOBAL)
            lane_lift_hold(queue, HOLD_READER);
    } else if (UNLIKELY(!lane_leave_if_empty(queue))) {
        object_retain(queue);
        lane_pass_on(queue);
    }
}

static void crash_if_running_on(dispatch_queue_t queue, bool alone) {
    if (is_running_on(queue, alone))
        crash("dispatch_sync on '%s' would wait for ever, as this thread is running that queue",
              queue->label);
}

// Each side writes its own word and then reads the other's, so that of an owner and a reader who
// come together, at least one steps back.
static inline void enter_alone(dispatch_queue_t queue) {
    if (LIKELY(lane_own_if_idle(queue))) {
        if (LIKELY(!__atomic_load_n(&queue->holds, __ATOMIC_SEQ_CST)))
            return;
        object_retain(queue);
        lane_pass_on(queue);
    }
    crash_if_running_on(queue, false);
    lane_wait_for_turn(queue, true);
}

static void enter_as_reader(dispatch_queue_t queue) {
    if (!(__atomic_fetch_add(&queue->holds, HOLD_READER, __ATOMIC_SEQ_CST) & HOLDS_STOPPED) &&
        !__atomic_load_n(&queue->inbox, __ATOMIC_SEQ_CST))
        return;
    lane_lift_hold(queue, HOLD_READER);
    crash_if_running_on(queue, true);
    lane_wait_for_turn(queue, false);
}

struct main_thread_call {
    const struct call *call;
    struct wakeup done;
};

static void call_in_frame(const struct call *call) {
    current_frame = call->frame;
    call->function(call->context);
}

static void run_for_waiting_thread(void *context) {
    struct main_thread_call *request = context;
    const struct frame *own = current_frame;
    void *pool = objc_autoreleasePoolPush();
    call_in_frame(request->call);
    objc_autoreleasePoolPop(pool);
    current_frame = own;
    wakeup_send(&request->done);
}

static void call_on_main_thread(const struct call *call) {
    crash_if_running_on(&main_queue, true);
    struct main_thread_call request = {.call = call};
    dispatch_async_f(&main_queue, &request, run_for_waiting_thread);
    wakeup_await(&request.done);
}

// `call->frame` is that of the queue which was asked, or NULL if this is that queue.
static void call_through(dispatch_queue_t queue, bool is_barrier, struct call call) {
    enum object_kind kind = queue->object.kind;
    if (kind == KIND_MAIN) {
        struct frame frame = {queue, true, current_frame};
        call.frame = call.frame ? call.frame : &frame;
        return call_on_main_thread(&call);
    }
    bool is_alone = kind == KIND_SERIAL || (kind == KIND_CONCURRENT && is_barrier);
    if (is_alone)
        enter_alone(queue);
    else if (kind == KIND_CONCURRENT)
        enter_as_reader(queue);

    __attribute__((cleanup(leave))) struct frame frame = {queue, is_alone, current_frame};
    call.frame = call.frame ? call.frame : &frame;
    dispatch_queue_t target = queue_target(queue);
    if (target && target->object.kind != KIND_GLOBAL)
        call_through(target, false, call);
    else
        call_in_frame(&call);
}

static inline void call_now(dispatch_queue_t queue, bool is_barrier, void *context,
                            dispatch_function_t function) {
    if (queue->object.kind != KIND_SERIAL)
        return call_through(queue, is_barrier, (struct call){context, function, NULL});
    enter_alone(queue);
    __attribute__((cleanup(leave))) struct frame frame = {queue, true, current_frame};
    dispatch_queue_t target = queue_target(queue);
    if (target->object.kind != KIND_GLOBAL)
        return call_through(target, false, (struct call){context, function, &frame});
    current_frame = &frame;
    function(context);
}

void dispatch_sync_f(dispatch_queue_t queue, void *context, dispatch_function_t function) {
    call_now(queue, false, context, function);
}

void dispatch_barrier_sync_f(dispatch_queue_t queue, void *context, dispatch_function_t function) {
    call_now(queue, true, context, function);
}

void dispatch_sync(dispatch_queue_t queue, DISPATCH_NOESCAPE dispatch_block_t block) {
    if (queue->object.kind == KIND_CONCURRENT && block_is_barrier(block))
        dispatch_barrier_sync_f(queue, block, block_function(block));
    else
        dispatch_sync_f(queue, block, block_function(block));
}

void dispatch_barrier_sync(dispatch_queue_t queue, DISPATCH_NOESCAPE dispatch_block_t block) {
    dispatch_barrier_sync_f(queue, block, block_function(block));
}

// These differ on a Mac only in which thread and priority they may use.
#define SAME_AS(original, name) __attribute__((alias(#original))) __typeof__(original) name
SAME_AS(dispatch_sync, dispatch_async_and_wait);
SAME_AS(dispatch_sync_f, dispatch_async_and_wait_f);
SAME_AS(dispatch_barrier_sync, dispatch_barrier_async_and_wait);
SAME_AS(dispatch_barrier_sync_f, dispatch_barrier_async_and_wait_f);
