// dispatch_apply. The caller takes its turn on the queue, and shares the indexes with helpers from
// the pool. It waits for the indexes and not for the helpers, so a busy pool cannot hold it up.
#include "queue.h"
#include "workers.h"

#include <stdlib.h>

struct loop {
    dispatch_queue_t queue;
    void *context;
    void (*function)(void *context, size_t index);
    size_t count, stride, next, unfinished;
    unsigned users;
    struct wakeup finished;
};

static void run_indexes(const struct loop *loop, size_t first, size_t count) {
    for (size_t index = first; index < first + count; index++) {
        void *pool = objc_autoreleasePoolPush();
        loop->function(loop->context, index);
        objc_autoreleasePoolPop(pool);
    }
}

static void take_indexes(struct loop *loop) {
    size_t first;
    while ((first = __atomic_fetch_add(&loop->next, loop->stride, __ATOMIC_RELAXED)) <
           loop->count) {
        size_t count = loop->count - first < loop->stride ? loop->count - first : loop->stride;
        run_indexes(loop, first, count);
        if (__atomic_sub_fetch(&loop->unfinished, count, __ATOMIC_ACQ_REL) == 0)
            wakeup_send(&loop->finished);
    }
}

static void let_go(struct loop *loop) {
    if (__atomic_sub_fetch(&loop->users, 1, __ATOMIC_ACQ_REL) == 0)
        free(loop);
}

// A helper that comes too late finds no index, and so never uses the queue.
static void help(void *context) {
    struct loop *loop = context;
    struct frame frame = {loop->queue, false, current_frame};
    current_frame = &frame;
    take_indexes(loop);
    current_frame = frame.outer;
    let_go(loop);
}

static bool allows_helpers(dispatch_queue_t queue) {
    while (queue->object.kind == KIND_CONCURRENT)
        queue = queue_target(queue);
    return queue->object.kind == KIND_GLOBAL;
}

static void run_loop(void *context) {
    // Taking several indexes at once is cheaper, while there are enough left to even out the load.
    enum { STRIDES_PER_THREAD = 256 };
    const struct loop *request = context;
    size_t threads = request->count < core_count() ? request->count : core_count();
    if (threads == 1 || !allows_helpers(request->queue))
        return run_indexes(request, 0, request->count);

    struct loop *loop = allocated(malloc(sizeof *loop));
    *loop = *request;
    loop->stride = loop->count / (threads * STRIDES_PER_THREAD) + 1;
    loop->unfinished = loop->count;
    loop->users = threads;
    for (size_t i = 1; i < threads; i++)
        dispatch_async_f(queue_root(loop->queue), loop, help);
    take_indexes(loop);
    wakeup_await(&loop->finished);
    let_go(loop);
}

void dispatch_apply_f(size_t count, dispatch_queue_t queue, void *context,
                      void (*function)(void *context, size_t index)) {
    if (queue == DISPATCH_APPLY_AUTO)
        queue = global_queue_of(qos_class_self());
    struct loop request = {
        .queue = queue, .context = context, .function = function, .count = count};
    if (count > 0)
        dispatch_sync_f(queue, &request, run_loop);
}

void dispatch_apply(size_t count, dispatch_queue_t queue,
                    DISPATCH_NOESCAPE void (^block)(size_t index)) {
    dispatch_apply_f(count, queue, block, (void (*)(void *, size_t))block_function(block));
}
