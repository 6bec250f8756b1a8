#include "work.h"

#include "lane.h"
#include "recycling.h"

#include <Block.h>

struct work *work_of_function(void *context, dispatch_function_t function) {
    struct work *work = work_allocate();
    *work = (struct work){.function = function, .context = context};
    return work;
}

struct work *work_of_block(dispatch_block_t block) {
    const struct block_header *header = (const void *)block;
    if (!header)
        crash("the block is NULL");
    struct work *work = work_of_function(NULL, header->invoke);
    struct allocated_work *room = (struct allocated_work *)work;
    if (header->isa == _NSConcreteStackBlock && header->description->size <= sizeof room->block) {
        work->flags = WORK_HOLDS_BLOCK;
        work->context = memcpy(room->block, header, header->description->size);
        if (header->flags & BLOCK_HAS_HELPERS)
            header->description->copy(room->block, header);
    } else {
        work->flags = WORK_OWNS_BLOCK | (block_is_barrier(block) ? WORK_IS_BARRIER : 0);
        work->context = allocated(_Block_copy(block));
    }
    return work;
}

void work_discard(struct work *work) {
    struct block_header *header = work->context;
    if (work->flags & WORK_OWNS_BLOCK)
        _Block_release(header);
    else if (work->flags & WORK_HOLDS_BLOCK && header->flags & BLOCK_HAS_HELPERS)
        header->description->dispose(header);
    work_recycle(work);
}

void work_perform(struct work *work) {
    // Embedded work can be gone, or queued again, as soon as its function starts.
    bool is_embedded = work->flags & WORK_IS_EMBEDDED;
    dispatch_group_t group = work->group;
    void *pool = objc_autoreleasePoolPush();
    work->function(work->context);
    if (!is_embedded)
        work_discard(work);
    objc_autoreleasePoolPop(pool);
    if (group)
        dispatch_group_leave(group);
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
