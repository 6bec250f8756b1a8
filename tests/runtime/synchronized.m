// @synchronized.
#include "support.h"

#include <objc/objc-runtime.h>
#include <objc/objc-sync.h>

static bool is_free(void *object) {
    __block bool taken;
    join_thread(start_thread(^{
        taken = objc_sync_try_enter(object);
        CHECK_EQUAL(objc_sync_exit(object),
                    taken ? OBJC_SYNC_SUCCESS : OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    }));
    return taken;
}

CASE(the_lock_is_recursive_and_belongs_to_an_address, "R64 R65") {
    id address = (id)0x1230, neighbour = (id)0x1238;
    @synchronized(address) {
        CHECK(objc_sync_enter(address) == 0 && objc_sync_try_enter(address));
        CHECK(objc_sync_exit(address) == 0 && objc_sync_exit(address) == 0);
        CHECK(!is_free(address) && is_free(neighbour));
    }
    CHECK(is_free(address));
    CHECK_EQUAL(objc_sync_exit(address), -1);
}

CASE(nil_locks_nothing, "R64") {
    CHECK(objc_sync_enter(nil) == 0 && is_free(nil));
    CHECK(objc_sync_exit(nil) == 0 && objc_sync_exit(nil) == 0);
}

CASE(threads_take_turns, "R64") {
    static long counts[3];
    on_threads(6, ^(int index) {
        for (int round = 0; round < 6000; round++) {
            @synchronized((id)&counts[round % 3]) {
                counts[round % 3]++;
            }
        }
    });
    CHECK(counts[0] == 12000 && counts[1] == 12000 && counts[2] == 12000);
}

CASE(many_locks_are_held_and_dropped_in_any_order, "R64") {
    static long places[1000];
    for (int i = 0; i < 1000; i++)
        objc_sync_enter((id)&places[i]);
    for (int i = 0; i < 1000; i++)
        CHECK_EQUAL(objc_sync_exit((id)&places[i * 7 % 1000]), 0);
    CHECK(is_free((id)&places[500]));
}

CASE(an_exception_unlocks, "R64 R68") {
    id object = [NSObject new];
    @try {
        @synchronized(object) {
            @throw object;
        }
    } @catch (id caught) {
        note("%d", is_free(object));
    }
    CHECK_NOTES("1");
}

// With many more threads than processors, holders are preempted and waiters reserve their turn.
CASE(a_crowd_of_threads_all_get_their_turn, "R64") {
    enum { THREADS = 32, ROUNDS = 20000 };
    static long count;
    on_threads(THREADS, ^(int index) {
        for (int round = 0; round < ROUNDS; round++) {
            @synchronized((id)&count) {
                count++;
            }
        }
    });
    CHECK_EQUAL(count, THREADS * ROUNDS);
}

static long theirs, ours;

static void take_both(void) {
    CHECK_EQUAL(objc_sync_exit((id)&ours), -1);
    CHECK(objc_sync_enter((id)&theirs) == 0 && objc_sync_enter((id)&ours) == 0);
}

CASE(a_fork_child_finds_every_lock_free, "R65") {
    pthread_t holder = start_thread(^{
        @synchronized((id)&theirs) {
            reach("held");
            await("forked");
        }
    });
    await("held");
    @synchronized((id)&ours) {
        struct outcome child = run_in_child(take_both);
        CHECK_TEXT(child.output, "");
        CHECK_EQUAL(child.wait_status, 0);
    }
    reach("forked");
    join_thread(holder);
}

// The sanitizers' own allocators do not survive such a fork.
#if !SANITIZED
static char busy_objects[512];

static void take_every_busy_object(void) {
    for (size_t i = 0; i < sizeof busy_objects; i++)
        CHECK(objc_sync_try_enter((id)&busy_objects[i]));
}

CASE(a_fork_amid_entries_and_exits_leaves_the_child_sound, "R65") {
    for (int thread = 0; thread < 3; thread++)
        pthread_detach(start_thread(^{
            for (;;) {
                for (size_t i = 0; i < sizeof busy_objects; i++)
                    objc_sync_enter((id)&busy_objects[i]);
                for (size_t i = 0; i < sizeof busy_objects; i++)
                    objc_sync_exit((id)&busy_objects[i]);
            }
        }));
    for (int round = 0; round < 20; round++)
        CHECK_EQUAL(run_in_child(take_every_busy_object).wait_status, 0);
}
#endif
