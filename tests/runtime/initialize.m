// +initialize, with threads and across fork. A case acts inside one by way of when_noted.
#include "support.h"

#include <sys/wait.h>
#include <unistd.h>

DECLARE_CLASS(Parent, NSObject);
@implementation Parent
+ (void)initialize {
    note("Parent:%s", class_getName(self));
}
ANSWER(who, "Parent");
CLASS_ANSWER(who, "+Parent");
@end

DECLARE_CLASS(Child, Parent);
@implementation Child
+ (void)initialize {
    note("Child");
}
@end

EMPTY_CLASS(Heir, Parent);
EMPTY_CLASS(Plain, NSObject);

DECLARE_CLASS(Unrelated, NSObject);
@implementation Unrelated
+ (void)initialize {
    note("Unrelated");
}
@end

DECLARE_CLASS(Covered, NSObject);
@implementation Covered
+ (void)initialize {
    note("class");
}
@end
@implementation Covered (Cover)
+ (void)initialize {
    note("category");
}
@end

CASE(once_for_each_class_and_superclass_first, "R33") {
    [Child who];
    [Child who];
    [Parent who];
    CHECK_NOTES("Parent:Parent Child");
    CHECK(IS_INITIALIZED(UNTOUCHED(Child)) && !IS_INITIALIZED(UNTOUCHED(Heir)));
}

@interface Shelf : NSObject
@property(retain) id item;
@end
@implementation Shelf
@end

static Shelf *shelf;
static id weak_item;
static pthread_t readers[3];

// Each reader has to retain the item, and so waits for this +initialize to end.
static void share_and_withdraw_item(void) {
    id item = [Parent new];
    shelf.item = item;
    objc_storeWeak(&weak_item, item);
    objc_setAssociatedObject(shelf, &shelf, item, OBJC_ASSOCIATION_RETAIN);
    for (int i = 0; i < 3; i++)
        readers[i] = start_thread(^{
            CHECK(!(i == 0   ? objc_loadWeak(&weak_item)
                    : i == 1 ? shelf.item
                             : objc_getAssociatedObject(shelf, &shelf)));
        });
    linger();
    shelf.item = nil;
    objc_setAssociatedObject(shelf, &shelf, nil, OBJC_ASSOCIATION_RETAIN);
    [item release];
}

CASE(readers_that_wait_for_initialize_do_not_hold_it_up, "R36 R58") {
    shelf = [Shelf new];
    when_noted("Parent:Parent", share_and_withdraw_item);
    [Parent self];
    for (int i = 0; i < 3; i++)
        join_thread(readers[i]);
}

#define INITIALIZES(name, ...)                    \
    CASE(name##_initializes, "R33") {             \
        Class cls = UNTOUCHED(Parent);            \
        id object = class_createInstance(cls, 0); \
        CHECK(object && !IS_INITIALIZED(cls));    \
        __VA_ARGS__;                              \
        CHECK_NOTES("Parent:Parent");             \
    }

INITIALIZES(instance_message, [object who]);
INITIALIZES(asking_for_an_imp, class_getMethodImplementation(cls, @selector(who)));
INITIALIZES(changing_class, object_setClass([NSObject new], cls));
INITIALIZES(weak_store, static id weak; objc_storeWeak(&weak, object));
INITIALIZES(fast_alloc, objc_alloc(cls));
INITIALIZES(fast_retain, objc_retain(object));
INITIALIZES(fast_class, objc_opt_class(cls));

CASE(method_look_up_initializes_only_on_a_miss, "R34") {
    CHECK(class_getInstanceMethod(UNTOUCHED(Parent), @selector(who)));
    CHECK(class_respondsToSelector(UNTOUCHED(Parent), @selector(who)));
    CHECK_NOTES("");
    CHECK(!class_getInstanceMethod(UNTOUCHED(Parent), @selector(extra)));
    CHECK(!class_respondsToSelector(UNTOUCHED(Unrelated), @selector(extra)));
    CHECK_NOTES("Parent:Parent Unrelated");
}

CASE(it_is_an_ordinary_message, "R35") {
    [Heir self];
    [Covered self];
    CHECK_NOTES("Parent:Parent Parent:Heir category");
}

static pthread_t waiter;

// The first send must not fill a cache through which the second could slip.
static void let_another_thread_try(void) {
    CHECK_TEXT([Parent who], "+Parent");
    CHECK_TEXT([[Parent new] who], "Parent");
    waiter = start_thread(^{
        note("%s", [Parent who]);
    });
    join_thread(start_thread(^{
        [Unrelated self];
    }));
    linger();
    CHECK(!IS_INITIALIZED(UNTOUCHED(Parent)));
    note("end");
}

CASE(other_threads_wait_and_other_classes_do_not, "R36 R38") {
    when_noted("Parent:Parent", let_another_thread_try);
    [Parent self];
    join_thread(waiter);
    CHECK_NOTES("Parent:Parent Unrelated end +Parent");
}

static void initialize_child_and_let_another_thread_try(void) {
    [Child who];
    waiter = start_thread(^{
        note("%s", [Child who]);
    });
    linger();
    CHECK(!IS_INITIALIZED(UNTOUCHED(Child)));
    note("end");
}

CASE(a_subclass_stays_closed_until_its_superclass_ends, "R37 R38") {
    when_noted("Parent:Parent", initialize_child_and_let_another_thread_try);
    [Parent self];
    join_thread(waiter);
    CHECK_NOTES("Parent:Parent Child end +Parent");
}

static void throw_with_a_waiter(void) {
    waiter = start_thread(^{
        [Parent who];
    });
    linger();
    @throw [Tracked newNamed:"thrown"];
}

CASE(an_exception_reaches_the_sender_and_ends_it, "R39") {
    when_noted("Parent:Parent", throw_with_a_waiter);
    @try {
        [Parent self];
    } @catch (Tracked *exception) {
        note("caught");
    }
    join_thread(waiter);
    CHECK(IS_INITIALIZED([Parent class]));
    CHECK_NOTES("Parent:Parent caught");
}

static void note_class(void *context, Class cls) {
    if (cls == UNTOUCHED(Parent) || cls == UNTOUCHED(Unrelated))
        note("%s-%s", (const char *)context, class_getName(cls));
}

CASE(watchers_hear_of_past_and_future_classes, "") {
    [Parent self];
    _objc_addWillInitializeClassFunc(note_class, "will");
    [Unrelated self];
    CHECK_NOTES("Parent:Parent will-Parent will-Unrelated Unrelated");
}

CASE(it_is_logged, "R84", .environment = "OBJC_PRINT_INITIALIZE_METHODS=YES",
     .says = "INITIALIZE: thread 0x[0-9a-f]+: calling \\+\\[Parent initialize\\]\n.*"
             "INITIALIZE: thread 0x[0-9a-f]+: finished \\+\\[Parent initialize\\]\n.*"
             "INITIALIZE: thread 0x[0-9a-f]+: Parent is fully \\+initialized\n") {
    [Parent self];
}

// ---- fork

static void send_to_parent(void) {
    [Parent who];
}

static void send_to_plain(void) {
    CHECK(IS_INITIALIZED([Plain class]));
}

static void check_child_passes(void (*body)(void)) {
    struct outcome child = run_in_child(body);
    CHECK_TEXT(child.output, "");
    CHECK_EQUAL(child.wait_status, 0);
}

static void check_child_refuses_parent(void) {
    struct outcome child = run_in_child(send_to_parent);
    CHECK(aborted(child));
    CHECK(strstr(child.output, "+[Parent initialize] may have been in progress in another thread "
                               "when fork() was called."));
    CHECK(strstr(child.output, "Set a breakpoint on objc_initializeAfterForkError"));
}

static void become_multithreaded(void) {
    pthread_detach(start_thread(^{
        await("never");
    }));
}

CASE(a_single_threaded_fork_has_no_limits, "R40") {
    check_child_passes(send_to_parent);
}

CASE(a_multithreaded_fork_refuses_all_but_trivial_ones, "R40") {
    become_multithreaded();
    check_child_refuses_parent();
    check_child_passes(send_to_plain);
}

static void stay_inside(void) {
    reach("inside");
    await("forked");
}

CASE(a_child_does_not_wait_for_a_thread_that_it_lacks, "R40") {
    when_noted("Parent:Parent", stay_inside);
    pthread_t thread = start_thread(^{
        send_to_parent();
    });
    await("inside");
    check_child_refuses_parent();
    reach("forked");
    join_thread(thread);
}

static pid_t forked;

static void fork_inside(void) {
    forked = fork();
    send_to_parent();
}

CASE(the_forking_thread_carries_on, "R40") {
    become_multithreaded();
    when_noted("Parent:Parent", fork_inside);
    CHECK(IS_INITIALIZED([Parent class]));
    if (forked == 0)
        _exit(0);
    int status;
    CHECK(waitpid(forked, &status, 0) == forked && status == 0);
}

// The sanitizers' own allocators do not survive such a fork.
#if !SANITIZED
static id shared;

static void use_every_lock(void) {
    @autoreleasepool {
        id object = [[Plain new] autorelease], weak;
        objc_initWeak(&weak, shared);
        objc_loadWeak(&weak);
        objc_destroyWeak(&weak);
        objc_setAssociatedObject(shared, "key", object, OBJC_ASSOCIATION_RETAIN);
        @synchronized(shared) {
            sel_registerName("fresh");
            _objc_flush_caches([Plain class]);
        }
        imp_removeBlock(ANSWERING("block"));
        char from[24] = {0};
        static char to[24];
        objc_copyStruct(to, from, sizeof to, YES, NO);
    }
}

CASE(fork_amid_busy_threads_never_hangs_the_child, "R40 R65") {
    static _Atomic bool done;
    shared = [Plain new];
    use_every_lock();
    on_threads(3, ^(int index) {
        for (int round = 0; index == 0 && round < 30; round++)
            check_child_passes(use_every_lock);
        if (index == 0)
            done = true;
        // One thread never needs the runtime lock, and so is still running when fork holds that.
        while (!done) {
            if (index == 1)
                objc_getAssociatedObject(shared, &done);
            else
                use_every_lock();
        }
    });
}
#endif
