// Sources of each type.
#include "steps.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

static dispatch_queue_t queue;
static dispatch_semaphore_t handled;

// A source whose handler notes its data, and then does `also`.
static dispatch_source_t make(dispatch_source_type_t type, uintptr_t handle, uintptr_t mask,
                              void (^also)(dispatch_source_t)) {
    queue = queue ?: dispatch_queue_create("handlers", NULL);
    handled = handled ?: dispatch_semaphore_create(0);
    dispatch_source_t source = dispatch_source_create(type, handle, mask, queue);
    dispatch_source_set_event_handler(source, ^{
        dispatch_assert_queue(queue);
        note("%lu", dispatch_source_get_data(source));
        if (also)
            also(source);
        dispatch_semaphore_signal(handled);
    });
    return source;
}

static void await_handler(void) {
    dispatch_semaphore_wait(handled, DISPATCH_TIME_FOREVER);
}

static void (^const cancel)(dispatch_source_t) = ^(dispatch_source_t source) {
    dispatch_source_cancel(source);
};

CASE(data_is_joined_until_the_handler_runs, "") {
    dispatch_source_type_t types[] = {DISPATCH_SOURCE_TYPE_DATA_ADD, DISPATCH_SOURCE_TYPE_DATA_OR,
                                      DISPATCH_SOURCE_TYPE_DATA_REPLACE};
    for (int i = 0; i < 3; i++) {
        dispatch_source_t source = make(types[i], 0, 0, cancel);
        dispatch_source_merge_data(source, 3);
        dispatch_source_merge_data(source, 6);
        dispatch_resume(source);
        await_handler();
    }
    CHECK_NOTES("9 7 6");
}

CASE(handlers_run_in_order_and_cancelling_releases_them, "") {
    __weak dispatch_source_t weak;
    @autoreleasepool {
        dispatch_source_t source = weak = make(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 0, nil);
        dispatch_source_set_registration_handler(source, ^{
            note("registered");
            dispatch_source_merge_data(source, 1);
        });
        dispatch_source_set_cancel_handler(source, ^{
            note("cancelled");
        });
        dispatch_set_context(source, "finalized");
        dispatch_set_finalizer_f(source, (dispatch_function_t)reach);
        dispatch_activate(source);
        await_handler();
        dispatch_suspend(source);
        drain(queue);
        dispatch_source_merge_data(source, 2);
        dispatch_source_cancel(source);
        CHECK(dispatch_source_testcancel(source));
        linger();
        note("resume");
        dispatch_resume(source);
    }
    await("finalized");
    CHECK_NOTES("registered 1 resume cancelled");
    CHECK(weak == nil);
}

CASE(a_timer_counts_the_intervals_that_it_missed, "") {
    dispatch_source_t timer = make(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, cancel);
    dispatch_source_set_timer(timer, dispatch_walltime(NULL, -2500 * (int64_t)NSEC_PER_SEC),
                              1000 * NSEC_PER_SEC, 0);
    dispatch_resume(timer);
    await_handler();
    CHECK_NOTES("3");
}

CASE(a_timer_repeats_or_fires_once_and_can_be_set_again, "") {
    dispatch_source_t timer = make(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, nil);
    dispatch_resume(timer);
    for (int i = 0; i < 2; i++) {
        dispatch_source_set_timer(timer, SOON, DISPATCH_TIME_FOREVER, 0);
        await_handler();
        linger();
        CHECK_NOTES("1");
    }
    dispatch_source_set_timer(timer, DISPATCH_TIME_NOW, NSEC_PER_MSEC, 0);
    for (int i = 0; i < 5; i++)
        await_handler();
    dispatch_source_cancel(timer);
    drain(queue);
}

CASE(releasing_a_running_timer_ends_it, "") {
    @autoreleasepool {
        dispatch_source_t timer = dispatch_source_create(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, NULL);
        dispatch_set_context(timer, "finalized");
        dispatch_set_finalizer_f(timer, (dispatch_function_t)reach);
        dispatch_source_set_timer(timer, DISPATCH_TIME_NOW, NSEC_PER_MSEC, 0);
        dispatch_resume(timer);
        linger();
    }
    await("finalized");
}

CASE(a_socket_is_read_to_its_end_while_another_source_writes, "") {
    int ends[2];
    CHECK_EQUAL(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    int near = ends[0];
    dispatch_source_t reader = make(DISPATCH_SOURCE_TYPE_READ, near, 0, ^(dispatch_source_t self) {
        char bytes[3];
        if (read(near, bytes, sizeof bytes) == 0)
            dispatch_source_cancel(self);
    });
    dispatch_resume(reader);
    dispatch_resume(make(DISPATCH_SOURCE_TYPE_WRITE, near, 0, cancel));
    await_handler();
    CHECK(atoi(take_notes()) > 1000);
    CHECK_EQUAL(write(ends[1], "hello", 5), 5);
    close(ends[1]);
    for (int i = 0; i < 3; i++)
        await_handler();
    CHECK_NOTES("5 2 0");
}

CASE(a_file_is_always_readable_and_its_changes_are_reported, "") {
    char path[] = "/tmp/quince-source-XXXXXX";
    int file = mkstemp(path);
    dispatch_resume(
        make(DISPATCH_SOURCE_TYPE_VNODE, file, DISPATCH_VNODE_WRITE | DISPATCH_VNODE_DELETE, nil));
    CHECK_EQUAL(pwrite(file, "hello", 5, 0), 5);
    await_handler();
    unlink(path);
    await_handler();
    dispatch_resume(make(DISPATCH_SOURCE_TYPE_READ, file, 0, cancel));
    await_handler();
    CHECK_NOTES("2 1 5");
}

CASE(an_ignored_signal_reaches_each_source_and_is_ignored_again, "") {
    signal(SIGUSR1, SIG_IGN);
    dispatch_resume(make(DISPATCH_SOURCE_TYPE_SIGNAL, SIGUSR1, 0, cancel));
    dispatch_resume(make(DISPATCH_SOURCE_TYPE_SIGNAL, SIGUSR1, 0, cancel));
    raise(SIGUSR1);
    await_handler();
    await_handler();
    CHECK_NOTES("1 1");
    CHECK(signal(SIGUSR1, SIG_DFL) == SIG_IGN);
}

CASE(what_does_not_suit_a_type_gives_nil, "") {
    CHECK(!dispatch_source_create(DISPATCH_SOURCE_TYPE_READ, -1, 0, NULL));
    CHECK(!dispatch_source_create(DISPATCH_SOURCE_TYPE_SIGNAL, 1000, 0, NULL));
    CHECK(!dispatch_source_create(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 1, NULL));
}
