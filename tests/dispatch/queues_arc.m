// Queues: order, targets, barriers, suspension, the main queue, and their lives under ARC.
#include "steps.h"

#include <objc/runtime.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>

static void note_later(dispatch_queue_t queue, const char *text) {
    dispatch_async(queue, ^{
        note("%s", text);
    });
}

static void reach_step(void *step) {
    reach(step);
}

static void await_step(void *step) {
    await(step);
}

@interface Mortal : NSObject
@property(strong) dispatch_queue_t queue;
@end

@implementation Mortal
- (void)dealloc {
    note("dealloc");
}
@end

CASE(a_serial_queue_keeps_order, "") {
    dispatch_queue_t queue = dispatch_queue_create("orderly", DISPATCH_QUEUE_SERIAL);
    __block int next = 0;
    for (int i = 0; i < 3000; i++)
        (i % 100 ? dispatch_async : dispatch_sync)(queue, ^{
            CHECK_EQUAL(next++, i);
            CHECK_TEXT(dispatch_queue_get_label(DISPATCH_CURRENT_QUEUE_LABEL), "orderly");
        });
    drain(queue);
    CHECK_EQUAL(next, 3000);
}

CASE(arc_manages_a_queue_which_lives_until_its_work_is_done, "") {
    __weak dispatch_queue_t weak;
    @autoreleasepool {
        Mortal *owner = [Mortal new];
        weak = owner.queue = dispatch_queue_create(NULL, NULL);
        CHECK([owner.queue conformsToProtocol:@protocol(OS_dispatch_queue)]);
        dispatch_set_context(owner.queue, "finalized");
        dispatch_set_finalizer_f(owner.queue, reach_step);
        dispatch_queue_set_specific(owner.queue, "key", "destroyed", reach_step);
        dispatch_async_f(owner.queue, "go", await_step);
    }
    CHECK_NOTES("dealloc");
    CHECK(weak != nil);
    reach("go");
    await("finalized");
    await("destroyed");
    CHECK(weak == nil);
}

CASE(static_objects_are_objects_too, "") {
    __weak id queue = dispatch_get_main_queue(), attributes = DISPATCH_QUEUE_CONCURRENT;
    CHECK_TEXT(object_getClassName(queue), "OS_dispatch_queue_main");
    CHECK(attributes == DISPATCH_QUEUE_CONCURRENT);
    CHECK(GLOBAL == dispatch_get_global_queue(QOS_CLASS_DEFAULT, 0));
    CHECK(dispatch_get_global_queue(1, 0) == nil);
}

CASE(each_piece_of_work_has_a_pool, "") {
    dispatch_queue_t queue = dispatch_queue_create(NULL, NULL);
    dispatch_async(queue, ^{
        __autoreleasing Mortal *mortal = [Mortal new];
        note("%s", object_getClassName(mortal));
    });
    note_later(queue, "next");
    drain(queue);
    CHECK_NOTES("Mortal dealloc next");
}

CASE(a_barrier_waits_for_earlier_work_and_holds_up_later, "") {
    dispatch_queue_t queue = dispatch_queue_create("shared", DISPATCH_QUEUE_CONCURRENT);
    dispatch_async(queue, ^{
        await("second reader");
        linger();
        note("reader");
    });
    dispatch_sync_f(queue, "second reader", reach_step);
    dispatch_barrier_async(queue, ^{
        dispatch_assert_queue_barrier(queue);
        linger();
        note("barrier");
    });
    dispatch_async(queue, dispatch_block_create(DISPATCH_BLOCK_BARRIER, ^{
                       linger();
                       note("flagged");
                   }));
    dispatch_sync(queue, ^{
        note("later");
    });
    CHECK_NOTES("reader barrier flagged later");
}

CASE(specifics_are_found_through_targets, "") {
    static char key, other;
    dispatch_queue_t base = dispatch_queue_create("base", NULL);
    dispatch_queue_t inner =
        dispatch_queue_create_with_target("inner", DISPATCH_QUEUE_CONCURRENT, base);
    dispatch_queue_t apart = dispatch_queue_create("apart", NULL);
    dispatch_queue_set_specific(base, &key, "base", NULL);
    dispatch_queue_set_specific(base, &other, "hidden", NULL);
    dispatch_queue_set_specific(inner, &other, "inner", NULL);
    dispatch_queue_set_specific(dispatch_get_main_queue(), &key, "main", NULL);
    dispatch_block_t look = ^{
        note("%s %s", (char *)dispatch_get_specific(&key), (char *)dispatch_get_specific(&other));
        dispatch_assert_queue(base);
        dispatch_sync(apart, ^{
            CHECK(!dispatch_get_specific(&key));
            dispatch_assert_queue(inner);
        });
    };
    dispatch_async(inner, look);
    dispatch_barrier_sync(inner, look);
    CHECK_NOTES("base inner base inner");
    CHECK(!dispatch_queue_get_specific(inner, &key));
    CHECK_TEXT(dispatch_get_specific(&key), "main");
}

CASE(a_new_target_applies_to_later_work, "") {
    dispatch_queue_t queue = dispatch_queue_create("moving", NULL);
    dispatch_queue_t target = dispatch_queue_create("target", NULL);
    dispatch_async_f(queue, "go", await_step);
    dispatch_async(queue, ^{
        dispatch_assert_queue_not(target);
    });
    dispatch_set_target_queue(queue, target);
    dispatch_async(queue, ^{
        dispatch_assert_queue(target);
        reach("moved");
    });
    reach("go");
    await("moved");
}

CASE(suspension_counts_and_an_inactive_queue_waits, "") {
    dispatch_queue_t queue = dispatch_queue_create(NULL, DISPATCH_QUEUE_CONCURRENT_INACTIVE);
    dispatch_queue_t target = dispatch_queue_create(NULL, NULL);
    dispatch_async(queue, ^{
        dispatch_assert_queue(target);
        reach("ran");
    });
    dispatch_set_target_queue(queue, target);
    dispatch_suspend(queue);
    dispatch_suspend(queue);
    dispatch_activate(queue);
    dispatch_resume(queue);
    linger();
    CHECK(!has_reached("ran"));
    dispatch_resume(queue);
    await("ran");
}

CASE(a_queue_has_its_class_of_service, "") {
    dispatch_queue_t queue = dispatch_queue_create(
        NULL, dispatch_queue_attr_make_with_qos_class(NULL, QOS_CLASS_UTILITY, -3));
    int relative;
    CHECK_EQUAL(dispatch_queue_get_qos_class(queue, &relative), QOS_CLASS_UTILITY);
    CHECK_EQUAL(relative, -3);
    dispatch_sync(queue, ^{
        CHECK_EQUAL(qos_class_self(), QOS_CLASS_UTILITY);
    });
}

// None of these waits is one that dispatch is told of.
CASE(the_pool_grows_when_workers_block, "") {
    static pthread_barrier_t all;
    pthread_barrier_init(&all, NULL, 100 + 1);
    for (int i = 0; i < 100; i++)
        dispatch_async(GLOBAL, ^{
            pthread_barrier_wait(&all);
        });
    pthread_barrier_wait(&all);
}

CASE(the_pool_grows_when_workers_spin, "") {
    static long started;
    long count = sysconf(_SC_NPROCESSORS_ONLN) + 1;
    dispatch_group_t group = dispatch_group_create();
    for (long i = 0; i < count; i++)
        dispatch_group_async(group, GLOBAL, ^{
            __atomic_add_fetch(&started, 1, __ATOMIC_RELAXED);
            while (__atomic_load_n(&started, __ATOMIC_RELAXED) < count)
                continue;
        });
    CHECK_EQUAL(dispatch_group_wait(group, DISPATCH_TIME_FOREVER), 0);
}

CASE(dispatch_main_runs_the_main_queue_on_the_main_thread, "", .status = 7) {
    pthread_t main_thread = pthread_self();
    dispatch_queue_t follower =
        dispatch_queue_create_with_target("follower", NULL, dispatch_get_main_queue());
    note_later(dispatch_get_main_queue(), "first");
    dispatch_async(GLOBAL, ^{
        dispatch_sync(follower, ^{
            CHECK(pthread_equal(pthread_self(), main_thread));
            note("%s", dispatch_queue_get_label(NULL));
        });
        dispatch_async(follower, ^{
            CHECK_NOTES("first follower");
            exit(7);
        });
    });
    dispatch_main();
}

static bool main_queue_has_work(void) {
    return poll(&(struct pollfd){_dispatch_get_main_queue_handle_4CF(), POLLIN}, 1, 0) == 1;
}

CASE(a_run_loop_takes_one_turn_at_a_time_and_never_nests, "") {
    dispatch_async(dispatch_get_main_queue(), ^{
        note_later(dispatch_get_main_queue(), "next turn");
        _dispatch_main_queue_callback_4CF(NULL);
        note("first");
    });
    note_later(dispatch_get_main_queue(), "second");
    _dispatch_main_queue_callback_4CF(NULL);
    CHECK_NOTES("first second");
    CHECK(main_queue_has_work());
    _dispatch_main_queue_callback_4CF(NULL);
    CHECK_NOTES("next turn");
    CHECK(!main_queue_has_work());
}

CASE(an_exception_leaves_a_queue_usable, "") {
    dispatch_queue_t queue = dispatch_queue_create(NULL, NULL);
    dispatch_block_t thrower = ^{
        @throw [NSObject new];
    };
    dispatch_async(dispatch_get_main_queue(), thrower);
    note_later(dispatch_get_main_queue(), "main");
    for (int round = 0; round < 2; round++) {
        @try {
            _dispatch_main_queue_callback_4CF(NULL);
            dispatch_sync(queue, thrower);
        } @catch (id exception) {
            note("caught");
        }
    }
    drain(queue);
    CHECK_NOTES("caught main caught");
}

CASE(waiting_for_ones_own_queue_stops_the_program, "", .aborts = true,
     .says = "dispatch_sync on 'base' would wait for ever") {
    dispatch_queue_t base = dispatch_queue_create("base", NULL);
    dispatch_sync(dispatch_queue_create_with_target("inner", NULL, base), ^{
        drain(base);
    });
}

CASE(so_does_waiting_for_the_main_queue_on_the_main_thread, "", .aborts = true,
     .says = "main-thread' would wait for ever") {
    drain(dispatch_get_main_queue());
}

CASE(and_one_resumption_too_many, "", .aborts = true, .says = "'eager' was resumed more often") {
    dispatch_resume(dispatch_queue_create("eager", NULL));
}

CASE(and_a_wrong_assertion, "", .aborts = true, .says = "expected to run on the queue 'other'") {
    dispatch_assert_queue(dispatch_queue_create("other", NULL));
}
