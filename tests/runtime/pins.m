// What other threads may do while one is inside the custom retain that a getter or weak load sent.
#include "support.h"

// If set, the next retain on this thread reaches the first step and waits for the second.
static __thread const char *const *pause_steps;

static void pause_if_asked(void) {
    const char *const *steps = pause_steps;
    pause_steps = NULL;
    if (steps) {
        reach(steps[0]);
        await(steps[1]);
    }
}

DECLARE_CLASS(Slow, Tracked);
@implementation Slow
- (instancetype)retain {
    pause_if_asked();
    return [super retain];
}
- (BOOL)retainWeakReference {
    pause_if_asked();
    return [super retainWeakReference];
}
@end

@interface Keeper : NSObject
@property(retain) id value;
@end
@implementation Keeper
@end

static const char *const first_steps[] = {"first is retaining", "first may go on"};
static const char *const second_steps[] = {"second is retaining", "second may go on"};

static pthread_t start_paused(const char *const *steps, id (^get)(void)) {
    pthread_t thread = start_thread(^{
        @autoreleasepool {
            pause_steps = steps;
            note("got-%s", ((Tracked *)get()).name);
        }
    });
    await(steps[0]);
    return thread;
}

static void finish(pthread_t thread, const char *const *steps) {
    reach(steps[1]);
    join_thread(thread);
}

// `drop` lets go of the only reference while a getter is about to retain it. It must not wait for
// the getter, and the value must outlast it.
static void check_drop_during_get(id (^get)(void), void (^drop)(void)) {
    pthread_t getter = start_paused(first_steps, get);
    drop();
    CHECK_NOTES("");
    finish(getter, first_steps);
    CHECK_NOTES("got-old old");
}

static Keeper *keeper_of_slow_value(void) {
    Keeper *keeper = [Keeper new];
    [(keeper.value = [Slow newNamed:"old"]) release];
    return keeper;
}

static id owner_of_slow_association(void) {
    id owner = [NSObject new], value = [Slow newNamed:"old"];
    objc_setAssociatedObject(owner, NULL, value, OBJC_ASSOCIATION_RETAIN);
    [value release];
    return owner;
}

// clang-format off
CASE(a_setter_neither_waits_for_a_getter_nor_frees_its_value, "R63") {
    Keeper *keeper = keeper_of_slow_value();
    check_drop_during_get(^{ return keeper.value; }, ^{ keeper.value = nil; });
}

CASE(setting_an_association_neither_waits_for_a_getter_nor_frees_its_value, "R50") {
    id owner = owner_of_slow_association();
    check_drop_during_get(^{ return objc_getAssociatedObject(owner, NULL); },
                          ^{ objc_setAssociatedObject(owner, NULL, nil, 0); });
}

CASE(removing_associations_neither_waits_for_a_getter_nor_frees_its_value, "R50 R52") {
    id owner = owner_of_slow_association();
    check_drop_during_get(^{ return objc_getAssociatedObject(owner, NULL); },
                          ^{ objc_removeAssociatedObjects(owner); });
}

CASE(the_old_value_outlasts_the_slowest_getter, "R63") {
    Keeper *keeper = keeper_of_slow_value();
    pthread_t first = start_paused(first_steps, ^{ return keeper.value; });
    pthread_t second = start_paused(second_steps, ^{ return keeper.value; });
    keeper.value = nil;
    finish(second, second_steps);
    CHECK_NOTES("got-old");
    finish(first, first_steps);
    CHECK_NOTES("got-old old");
}

CASE(a_later_getter_does_not_hold_up_the_release, "R63") {
    Keeper *keeper = keeper_of_slow_value();
    id value = objc_getProperty(keeper, NULL, sizeof(Class), NO);
    pthread_t first = start_paused(first_steps, ^{ return keeper.value; });
    keeper.value = nil;
    keeper.value = value;
    pthread_t second = start_paused(second_steps, ^{ return keeper.value; });
    finish(first, first_steps);
    CHECK_EQUAL([value retainCount], 1);
    finish(second, second_steps);
}
// clang-format on

CASE(memory_outlasts_a_weak_load_that_is_asking_the_object, "R58 R59") {
    static id weak, object; // No block is to retain it.
    object = [Slow newNamed:"dying"];
    objc_initWeak(&weak, object);
    pthread_t loader = start_thread(^{
        pause_steps = first_steps;
        CHECK(!objc_loadWeakRetained(&weak));
    });
    await(first_steps[0]);
    pthread_t releaser = start_thread(^{
        [object release];
        reach("freed");
    });
    while (__atomic_load_n((void **)&weak, __ATOMIC_RELAXED))
        linger();
    linger();
    CHECK(!has_reached("freed"));
    finish(loader, first_steps);
    join_thread(releaser);
}
