// Groups, semaphores, deadlines, loops, cancellable blocks and dispatch_once.
#include "steps.h"

#include <time.h>

static void reach_step(void *step) {
    reach(step);
}

static dispatch_block_t noting(const char *text) {
    return ^{
        note("%s", text);
    };
}

CASE(a_group_notifies_in_order_and_can_be_used_again, "") {
    dispatch_queue_t queue = dispatch_queue_create(NULL, NULL);
    dispatch_group_t group = dispatch_group_create();
    dispatch_group_notify(group, queue, noting("empty"));
    for (int round = 0; round < 2; round++) {
        dispatch_group_enter(group);
        dispatch_group_notify(group, queue, noting("a"));
        dispatch_group_notify(group, queue, noting("b"));
        CHECK(dispatch_group_wait(group, DISPATCH_TIME_NOW) != 0);
        CHECK(dispatch_group_wait(group, SOON) != 0);
        dispatch_sync(queue, noting("leave"));
        dispatch_group_leave(group);
        CHECK_EQUAL(dispatch_group_wait(group, DISPATCH_TIME_NOW), 0);
    }
    drain(queue);
    CHECK_NOTES("empty leave a b leave a b");
}

CASE(a_group_outlives_its_last_reference, "") {
    @autoreleasepool {
        dispatch_group_t group = dispatch_group_create();
        dispatch_set_context(group, "finalized");
        dispatch_set_finalizer_f(group, reach_step);
        dispatch_group_async(group, GLOBAL, ^{
            await("released");
        });
        dispatch_group_notify_f(group, GLOBAL, "notified", reach_step);
    }
    linger();
    CHECK(!has_reached("notified") && !has_reached("finalized"));
    reach("released");
    await("notified");
    await("finalized");
}

CASE(leaving_an_empty_group_stops_the_program, "", .aborts = true, .says = "more often than") {
    dispatch_group_leave(dispatch_group_create());
}

CASE(a_semaphore_counts_and_a_timeout_takes_nothing, "") {
    CHECK(dispatch_semaphore_create(-1) == nil);
    dispatch_semaphore_t semaphore = dispatch_semaphore_create(0);
    CHECK(dispatch_semaphore_wait(semaphore, SOON) != 0);
    CHECK(dispatch_semaphore_wait(semaphore, dispatch_walltime(NULL, NSEC_PER_MSEC)) != 0);
    CHECK_EQUAL(dispatch_semaphore_signal(semaphore), 0);
    CHECK_EQUAL(dispatch_semaphore_wait(semaphore, DISPATCH_TIME_NOW), 0);
    CHECK(dispatch_semaphore_wait(semaphore, DISPATCH_TIME_NOW) != 0);
    dispatch_after(SOON, GLOBAL, ^{
        dispatch_semaphore_signal(semaphore);
    });
    CHECK_EQUAL(dispatch_semaphore_wait(semaphore, DISPATCH_TIME_FOREVER), 0);
}

CASE(times_saturate, "") {
    CHECK_EQUAL(dispatch_time(DISPATCH_TIME_NOW, INT64_MAX), DISPATCH_TIME_FOREVER);
    CHECK_EQUAL(dispatch_time(DISPATCH_TIME_FOREVER, -1), DISPATCH_TIME_FOREVER);
    CHECK_EQUAL(dispatch_walltime(NULL, INT64_MAX), DISPATCH_TIME_FOREVER);
    CHECK(dispatch_time(DISPATCH_TIME_NOW, INT64_MIN) < dispatch_time(DISPATCH_TIME_NOW, 0));
    CHECK_EQUAL(dispatch_time(dispatch_walltime(&(struct timespec){1, 2}, 3), 4), -1000000009);
}

CASE(later_work_runs_in_order_of_deadline_and_never_early, "") {
    dispatch_queue_t queue = dispatch_queue_create(NULL, NULL);
    dispatch_time_t start = dispatch_time(DISPATCH_TIME_NOW, 200 * NSEC_PER_MSEC);
    __block int last = -1, count = 0;
    for (int i = 0; i < 101; i++) {
        int step = i * 37 % 101;
        dispatch_after(start + step * NSEC_PER_USEC, queue, ^{
            CHECK(dispatch_time(DISPATCH_TIME_NOW, 0) >= start + step * NSEC_PER_USEC);
            await("all set");
            CHECK(step == ++last || has_reached("too slow to tell"));
            if (++count == 101)
                reach("done");
        });
    }
    if (dispatch_time(DISPATCH_TIME_NOW, 0) >= start)
        reach("too slow to tell");
    reach("all set");
    await("done");
}

CASE(apply_visits_each_index_once_and_nests, "") {
    static char visits[30][1000];
    dispatch_queue_t shared = dispatch_queue_create(NULL, DISPATCH_QUEUE_CONCURRENT);
    dispatch_apply(30, shared, ^(size_t row) {
        dispatch_assert_queue(shared);
        dispatch_apply(1000, DISPATCH_APPLY_AUTO, ^(size_t column) {
            visits[row][column]++;
        });
    });
    for (size_t i = 0; i < sizeof visits; i++)
        CHECK_EQUAL(visits[i / 1000][i % 1000], 1);
    dispatch_apply(3, dispatch_queue_create(NULL, NULL), ^(size_t index) {
        note("%zu", index);
    });
    CHECK_NOTES("0 1 2");
}

CASE(a_cancelled_block_does_nothing_and_still_finishes, "") {
    dispatch_queue_t queue = dispatch_queue_create(NULL, NULL);
    dispatch_block_t kept = dispatch_block_create(0, noting("kept"));
    dispatch_block_t cancelled = dispatch_block_create(0, noting("cancelled"));
    dispatch_block_notify(cancelled, queue, noting("after"));
    dispatch_block_notify(dispatch_block_create(0, noting("unused")), queue, noting("never"));
    dispatch_block_cancel(cancelled);
    CHECK(dispatch_block_testcancel(cancelled) && !dispatch_block_testcancel(kept));
    CHECK(dispatch_block_wait(kept, SOON) != 0);
    dispatch_async(queue, kept);
    CHECK_EQUAL(dispatch_block_wait(kept, DISPATCH_TIME_FOREVER), 0);
    cancelled();
    drain(queue);
    CHECK_NOTES("kept after");
}

CASE(once_holds_others_up_and_runs_again_after_an_exception, "") {
    static dispatch_once_t once;
    @try {
        dispatch_once(&once, ^{
            @throw [NSObject new];
        });
    } @catch (id exception) {
        note("caught");
    }
    dispatch_async(GLOBAL, ^{
        dispatch_once(&once, ^{
            reach("inside");
            linger();
            note("ran");
        });
    });
    await("inside");
    dispatch_once(&once, noting("again"));
    CHECK_NOTES("caught ran");
}
