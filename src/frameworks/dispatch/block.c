// Blocks that can be cancelled. One is laid out by hand, as the Blocks ABI says, so that its state
// can be found from the block, and it is known by its function.
#include "group.h"
#include "queue.h"

#include <Block.h>

struct cancellable {
    struct block_header header;
    dispatch_block_t body;
    dispatch_group_t unfinished; // Left when the first run ends.
    bool is_barrier, is_cancelled, has_run;
};

static void invoke(void *context) {
    struct cancellable *block = context;
    if (!__atomic_load_n(&block->is_cancelled, __ATOMIC_ACQUIRE))
        block->body();
    if (!__atomic_exchange_n(&block->has_run, true, __ATOMIC_RELAXED))
        dispatch_group_leave(block->unfinished);
}

static void copy(void *copied, const void *from) {
    struct cancellable *to = copied;
    to->body = allocated(_Block_copy(((const struct cancellable *)from)->body));
    to->unfinished = dispatch_group_create();
    dispatch_group_enter(to->unfinished);
}

static void dispose(void *context) {
    struct cancellable *block = context;
    _Block_release(block->body);
    group_discard(block->unfinished);
}

static const struct block_description description = {0, sizeof(struct cancellable), copy, dispose,
                                                     "v8@?0"};

static bool is_cancellable(const void *block) {
    return block_function(block) == invoke;
}

static struct cancellable *state_of(void *block, const char *caller) {
    if (!block || !is_cancellable(block))
        crash("%s needs a block from dispatch_block_create", caller);
    return block;
}

bool block_is_barrier(dispatch_block_t block) {
    return is_cancellable(block) && ((struct cancellable *)(void *)block)->is_barrier;
}

dispatch_block_t dispatch_block_create(dispatch_block_flags_t flags, dispatch_block_t block) {
    if (flags >= DISPATCH_BLOCK_ENFORCE_QOS_CLASS * 2)
        return NULL;
    struct cancellable on_stack = {
        .header = {_NSConcreteStackBlock, BLOCK_HAS_HELPERS | BLOCK_HAS_SIGNATURE, 0, invoke,
                   &description},
        .body = block,
        .is_barrier = flags & DISPATCH_BLOCK_BARRIER,
    };
    return allocated(_Block_copy(&on_stack));
}

dispatch_block_t dispatch_block_create_with_qos_class(dispatch_block_flags_t flags,
                                                      dispatch_qos_class_t qos,
                                                      int relative_priority,
                                                      dispatch_block_t block) {
    return qos_is_valid(qos, relative_priority) ? dispatch_block_create(flags, block) : NULL;
}

void dispatch_block_perform(dispatch_block_flags_t flags,
                            DISPATCH_NOESCAPE dispatch_block_t block) {
    (void)flags;
    block();
}

void dispatch_block_cancel(dispatch_block_t block) {
    __atomic_store_n(&state_of(block, __func__)->is_cancelled, true, __ATOMIC_RELEASE);
}

intptr_t dispatch_block_testcancel(dispatch_block_t block) {
    return __atomic_load_n(&state_of(block, __func__)->is_cancelled, __ATOMIC_ACQUIRE);
}

intptr_t dispatch_block_wait(dispatch_block_t block, dispatch_time_t timeout) {
    return dispatch_group_wait(state_of(block, __func__)->unfinished, timeout);
}

void dispatch_block_notify(dispatch_block_t block, dispatch_queue_t queue,
                           dispatch_block_t notification) {
    dispatch_group_notify(state_of(block, __func__)->unfinished, queue, notification);
}
