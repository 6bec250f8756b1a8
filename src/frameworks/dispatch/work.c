#include "work.h"

#include "lane.h"

#include <Block.h>
#include <stdlib.h>

struct work *work_of_function(void *context, dispatch_function_t function) {
    struct work *work = allocated(malloc(sizeof *work));
    *work = (struct work){.function = function, .context = context};
    return work;
}

struct work *work_of_block(dispatch_block_t block) {
    if (!block)
        crash("the block is NULL");
    struct work *work = work_of_function(allocated(_Block_copy(block)), block_function(block));
    work->flags = WORK_OWNS_BLOCK | (block_is_barrier(block) ? WORK_IS_BARRIER : 0);
    return work;
}

void work_perform(struct work *work) {
    // Embedded work can be gone, or queued again, as soon as its function starts.
    struct work taken = *work;
    if (!(taken.flags & WORK_IS_EMBEDDED))
        free(work);
    void *pool = objc_autoreleasePoolPush();
    taken.function(taken.context);
    if (taken.flags & WORK_OWNS_BLOCK)
        _Block_release(taken.context);
    objc_autoreleasePoolPop(pool);
    if (taken.group)
        dispatch_group_leave(taken.group);
}

void work_discard(struct work *work) {
    if (work->flags & WORK_OWNS_BLOCK)
        _Block_release(work->context);
    free(work);
}

void work_address(struct work *work, dispatch_queue_t queue) {
    object_retain(queue);
    work->queue = queue;
}

void work_submit_addressed(struct work *work) {
    dispatch_queue_t queue = work->queue;
    work->queue = NULL;
    queue_submit(queue, work);
    object_release(queue);
}
