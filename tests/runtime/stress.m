// Sixteen threads do everything at once. For a longer or another run:
//
//     STRESS_ROUNDS=50000 STRESS_SEED=7 build/tests/runtime/tsan/stress everything_at_once
#include "images/base.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>

enum { THREADS = 16, SLOTS = 8 };

static atomic_long births, deaths, initializations, classes_made;

@interface Mortal : Derived {
  @public
    bool alive;
}
@end
@implementation Mortal
+ (void)initialize {
    initializations++;
}
- (instancetype)init {
    self = [super init];
    alive = true;
    births++;
    return self;
}
- (long)left {
    return 1;
}
- (long)right {
    return 2;
}
- (void)dealloc {
    CHECK(alive);
    alive = false;
    deaths++;
    [super dealloc];
}
@end

static unsigned long rounds;
static Mortal *shared;
static id weak_slots[SLOTS];
static _Atomic(Class) newest_classes[SLOTS];

static void send_messages(unsigned random) {
    long left = [shared left], right = [shared right];
    CHECK((left == 1 || left == 2) && (right == 1 || right == 2));
    CHECK_TEXT([shared other], "Base");
}

static void swizzle(unsigned random) {
    method_exchangeImplementations(class_getInstanceMethod([Mortal class], @selector(left)),
                                   class_getInstanceMethod([Mortal class], @selector(right)));
}

static SEL own_selector(id self, SEL _cmd) {
    return _cmd;
}

static void add_method(unsigned random) {
    char name[32];
    snprintf(name, sizeof name, "added%u", random % 2000);
    SEL selector = sel_registerName(name);
    class_addMethod(objc_getClass(random % 2 ? "Base" : "Derived"), selector, (IMP)own_selector,
                    ":@:");
    CHECK_EQUAL(((SEL(*)(id, SEL))objc_msgSend)(shared, selector), selector);
}

// The class is left for whichever threads come next to send it its first message. A run of any
// length makes about 600, since every flush of Base has to visit them all.
static void make_new_class(unsigned random) {
    if (random % (rounds / 200 + 1))
        return;
    char name[32];
    snprintf(name, sizeof name, "Made%ld", classes_made++);
    newest_classes[classes_made % SLOTS] = make_class([Mortal class], name);
}

static void message_new_class(unsigned random) {
    Class cls = newest_classes[random % SLOTS];
    Mortal *object = [cls new];
    CHECK(!cls ||
          (IS_INITIALIZED(cls) && objc_getClass(class_getName(cls)) == cls && object->alive));
    [object release];
}

static void store_dying_object(unsigned random) {
    objc_storeWeak(&weak_slots[random % SLOTS], [[Mortal new] autorelease]);
}

static void load_weak_reference(unsigned random) {
    Mortal *object = objc_loadWeak(&weak_slots[random % SLOTS]);
    if (!object)
        return;
    CHECK(object->alive);
    objc_setAssociatedObject(object, "key", [[Mortal new] autorelease], OBJC_ASSOCIATION_RETAIN);
}

static void associate(unsigned random) {
    objc_setAssociatedObject(shared, &weak_slots[random % SLOTS], [[Mortal new] autorelease],
                             OBJC_ASSOCIATION_RETAIN);
    Mortal *value = objc_getAssociatedObject(shared, &weak_slots[random / SLOTS % SLOTS]);
    CHECK(!value || value->alive);
}

// TSan cannot see the loader's own lock, so it would take two calls of dlopen for a race.
static void open_and_close_bundle(unsigned random) {
    if (random % 16)
        return;
    @synchronized(shared) {
        void *bundle = open_image("bundle.so");
        CHECK_TEXT([shared who], "Base(Plugin)");
        CHECK(dlclose(bundle) == 0);
        CHECK_TEXT([shared who], "Base");
        take_notes();
    }
}

static void (*const actions[])(unsigned random) = {
    send_messages,
    send_messages,
    swizzle,
    add_method,
    make_new_class,
    message_new_class,
    store_dying_object,
    load_weak_reference,
    associate,
    open_and_close_bundle,
};

static unsigned long setting(const char *name, unsigned long otherwise) {
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : otherwise;
}

CASE(everything_at_once, "R32 R36 R50 R58 R73 R79") {
    unsigned long seed = setting("STRESS_SEED", 1);
    rounds = setting("STRESS_ROUNDS", 1500);
    shared = [Mortal new];
    on_threads(THREADS, ^(int index) {
        unsigned state = (unsigned)(seed * THREADS + index);
        for (unsigned long round = 0; round < rounds; round++) {
            @autoreleasepool {
                for (int step = 0; step < 2; step++) {
                    size_t action = rand_r(&state) % (sizeof actions / sizeof *actions);
                    actions[action](rand_r(&state));
                }
            }
        }
    });
    CHECK_EQUAL([shared left] + [shared right], 3);
    [shared release];
    CHECK_EQUAL(deaths, births);
    for (long i = 0; i < classes_made; i++) {
        char name[32];
        snprintf(name, sizeof name, "Made%ld", i);
        [objc_getClass(name) self];
    }
    CHECK_EQUAL(initializations, classes_made + 1);
}

CASE(endless_swizzling_leaves_memory_bounded, "R73") {
    static atomic_bool done;
    static long growth;
    shared = [Mortal new];
    on_threads(2, ^(int index) {
        if (index == 1) {
            send_messages(0);
            reach("sending");
            while (!done)
                send_messages(0);
            return;
        }
        await("sending");
        swizzle(0);
        long settled = memory_in_use();
        for (long round = SANITIZED ? 50000 : 1000000; round > 0; round--)
            swizzle(0);
        growth = memory_in_use() - settled;
        done = true;
    });
    if (growth > 64 * 1024)
        FAIL("memory grew by %ld bytes", growth);
}
