// Groups. Entering and leaving change one word. Once something waits for the group to empty, the
// word says so, and the last to leave takes the lock. So work that enters after that moment is
// never mistaken for work that came before it.
#include "group.h"

#include "futex.h"
#include "lane.h"
#include "workers.h"

#include <pthread.h>

enum { IS_WATCHED = 1, ONE_ENTRY = 2 };

struct dispatch_group_s {
    struct object object;
    uint64_t state;
    pthread_mutex_t lock; // Guards what follows, and changes of IS_WATCHED.
    uint32_t times_emptied;
    bool has_sleepers;
    bool is_released; // It has no references, and the last to leave frees it.
    struct work_list notifications;
};

dispatch_group_t dispatch_group_create(void) {
    dispatch_group_t group = object_create(&group_class, KIND_GROUP, sizeof *group);
    pthread_mutex_init(&group->lock, NULL);
    return group;
}

static void free_group(dispatch_group_t group) {
    pthread_mutex_destroy(&group->lock);
    object_free(&group->object);
}

// With the lock held. Returns false if the group is empty.
static bool watch(dispatch_group_t group) {
    uint64_t state = __atomic_load_n(&group->state, __ATOMIC_ACQUIRE);
    while (state && !__atomic_compare_exchange_n(&group->state, &state, state | IS_WATCHED, true,
                                                 __ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE))
        continue;
    return state != 0;
}

void group_end(dispatch_group_t group) {
    pthread_mutex_lock(&group->lock);
    bool is_in_use = group->is_released = watch(group);
    pthread_mutex_unlock(&group->lock);
    if (!is_in_use)
        free_group(group);
}

void group_discard(dispatch_group_t group) {
    for (struct work *work = group->notifications.first, *next; work; work = next) {
        next = work->next;
        object_release(work->queue);
        work_discard(work);
    }
    group->state = 0;
    object_release(group);
}

void dispatch_group_enter(dispatch_group_t group) {
    __atomic_fetch_add(&group->state, ONE_ENTRY, __ATOMIC_RELAXED);
}

// Returns false, having done nothing, if another entered meanwhile.
__attribute__((noinline)) static bool leave_last(dispatch_group_t group) {
    pthread_mutex_lock(&group->lock);
    uint64_t last = ONE_ENTRY | IS_WATCHED;
    if (!__atomic_compare_exchange_n(&group->state, &last, 0, false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_RELAXED)) {
        pthread_mutex_unlock(&group->lock);
        return false;
    }
    struct work *notifications = group->notifications.first;
    bool has_sleepers = group->has_sleepers, is_released = group->is_released;
    group->notifications.first = NULL;
    group->has_sleepers = false;
    __atomic_fetch_add(&group->times_emptied, 1, __ATOMIC_RELEASE);
    pthread_mutex_unlock(&group->lock);

    if (has_sleepers)
        futex_wake(&group->times_emptied, INT_MAX);
    for (struct work *work = notifications, *next; work; work = next) {
        next = work->next;
        work_submit_addressed(work);
    }
    if (is_released)
        free_group(group);
    return true;
}

void dispatch_group_leave(dispatch_group_t group) {
    // Guessing the state saves a load that would have to wait for the addition before it.
    uint64_t state = ONE_ENTRY;
    while (!__atomic_compare_exchange_n(&group->state, &state, state - ONE_ENTRY, true,
                                        __ATOMIC_RELEASE, __ATOMIC_RELAXED)) {
        if (state == (ONE_ENTRY | IS_WATCHED)) {
            if (leave_last(group))
                return;
            state = ONE_ENTRY;
        } else if (state == 0) {
            crash("dispatch_group_leave was called more often than dispatch_group_enter");
        }
    }
}

intptr_t dispatch_group_wait(dispatch_group_t group, dispatch_time_t timeout) {
    if (!__atomic_load_n(&group->state, __ATOMIC_ACQUIRE))
        return 0;
    pthread_mutex_lock(&group->lock);
    uint32_t times_emptied = __atomic_load_n(&group->times_emptied, __ATOMIC_RELAXED);
    bool must_wait = watch(group);
    group->has_sleepers |= must_wait;
    pthread_mutex_unlock(&group->lock);
    while (must_wait && __atomic_load_n(&group->times_emptied, __ATOMIC_ACQUIRE) == times_emptied)
        if (!sleep_until(&group->times_emptied, times_emptied, timeout))
            return TIMED_OUT;
    return 0;
}

static void submit_in_group(dispatch_group_t group, dispatch_queue_t queue, struct work *work) {
    dispatch_group_enter(group);
    work->group = group;
    queue_submit(queue, work);
}

void dispatch_group_async(dispatch_group_t group, dispatch_queue_t queue, dispatch_block_t block) {
    submit_in_group(group, queue, work_of_block(block));
}

void dispatch_group_async_f(dispatch_group_t group, dispatch_queue_t queue, void *context,
                            dispatch_function_t function) {
    submit_in_group(group, queue, work_of_function(context, function));
}

static void notify(dispatch_group_t group, dispatch_queue_t queue, struct work *work) {
    work_address(work, queue);
    pthread_mutex_lock(&group->lock);
    bool must_wait = watch(group);
    if (must_wait)
        work_list_append(&group->notifications, work);
    pthread_mutex_unlock(&group->lock);
    if (!must_wait)
        work_submit_addressed(work);
}

void dispatch_group_notify(dispatch_group_t group, dispatch_queue_t queue, dispatch_block_t block) {
    notify(group, queue, work_of_block(block));
}

void dispatch_group_notify_f(dispatch_group_t group, dispatch_queue_t queue, void *context,
                             dispatch_function_t function) {
    notify(group, queue, work_of_function(context, function));
}
