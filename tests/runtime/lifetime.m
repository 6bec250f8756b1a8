// Reference counts, weak references, pools and accessors, without ARC.
#include "support.h"

#include <pthread.h>
#include <quince/diagnose.h>
#include <stdatomic.h>

// Runs `last_act` inside -dealloc.
static void (^last_act)(id object);

DECLARE_CLASS(Dying, NSObject);
@implementation Dying
- (void)dealloc {
    last_act(self);
    [super dealloc];
}
@end

CASE(the_count_can_grow_large, "R55") {
    enum { MANY = 600000 };
    id object = [Tracked newNamed:"gone"];
    CHECK_EQUAL([object retainCount], 1);
    for (int i = 0; i < MANY; i++)
        [object retain];
    CHECK_EQUAL([object retainCount], MANY + 1);
    CHECK_EQUAL(object_getClass(object), [Tracked class]);
    for (int i = 0; i < MANY; i++)
        [object release];
    CHECK_NOTES("");
    [object release];
    CHECK_NOTES("gone");
}

// The sizes lie around each power of two, where a count may outgrow its field.
static void check_large_counts(void) {
    for (int power = 1 << 12; power <= 1 << 17; power *= 2) {
        for (int count = power - 1; count <= power + 2; count++) {
            id object = [Tracked newNamed:"gone"], weak;
            objc_initWeak(&weak, object);
            for (int i = 1; i < count; i++)
                CHECK((count % 2 ? objc_retain(object) : objc_loadWeakRetained(&weak)) == object);
            object_setClass(object, [Tracked class]);
            CHECK_EQUAL([object retainCount], count);
            for (int i = 1; i < count; i++)
                objc_release(object);
            CHECK_NOTES("");
            objc_release(object);
            CHECK_NOTES("gone");
            CHECK(!weak);
        }
    }
}

CASE(a_large_count_survives_a_change_of_class, "R55") {
    check_large_counts();
}

// A process counts without atomic instructions until it has had a second thread.
CASE(counts_and_locks_carry_over_to_a_second_thread, "R55 R64") {
    id object = [Tracked newNamed:"gone"];
    for (int i = 0; i < 40000; i++)
        [object retain];
    @synchronized(object) {
        on_threads(2, ^(int index) {
            CHECK(!objc_sync_try_enter(object));
            for (int i = 0; i < 20000; i++)
                [object release];
        });
    }
    CHECK_EQUAL([object retainCount], 1);
    [object release];
    CHECK_NOTES("gone");
    check_large_counts();
}

CASE(threads_share_a_count, "R55") {
    id object = [Tracked newNamed:"gone"];
    on_threads(4, ^(int index) {
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 20000; i++)
                [object retain];
            for (int i = 0; i < 20000; i++)
                [object release];
        }
    });
    for (int i = 1; i < 8; i++)
        [object retain];
    CHECK_EQUAL([object retainCount], 8);
    on_threads(8, ^(int index) {
        [object release];
    });
    CHECK_NOTES("gone");
}

CASE(classes_are_not_counted, "R55") {
    id cls = [Tracked class], weak;
    NSUInteger count = [cls retainCount];
    @autoreleasepool {
        [[cls autorelease] release];
        [cls release];
    }
    CHECK(objc_initWeak(&weak, cls) == cls && objc_loadWeakRetained(&weak) == cls);
    CHECK_EQUAL([[cls retain] retainCount], count);
    objc_destroyWeak(&weak);
}

CASE(counting_stops_during_dealloc, "R56") {
    last_act = ^(id object) {
        note("dealloc");
        CHECK_EQUAL([[object retain] retainCount], 0);
        [object release];
        [object release];
        [object autorelease];
        CHECK(_objc_rootIsDeallocating(object) && !_objc_rootTryRetain(object));
    };
    @autoreleasepool {
        [[Dying new] release];
    }
    CHECK_NOTES("dealloc");
}

OBJC_ROOT_CLASS
@interface OwnRoot {
    Class isa;
}
@end
@implementation OwnRoot
+ (id)allocWithZone:(objc_zone_t)zone {
    return _objc_rootAllocWithZone(self, zone);
}
- (id)retain {
    return _objc_rootRetain(self);
}
- (void)release {
    _objc_rootRelease(self);
}
- (void)dealloc {
    note("dealloc");
    _objc_rootDealloc(self);
}
@end

CASE(another_root_class_borrows_the_counting, "R55") {
    id object = _objc_rootInit(_objc_rootAlloc(UNTOUCHED(OwnRoot)));
    CHECK_EQUAL(_objc_rootHash(object), object);
    CHECK_EQUAL(_objc_rootZone(object), [[NSObject new] zone]);
    CHECK(_objc_rootTryRetain(objc_retain(object)) && _objc_rootRetainCount(object) == 3);
    CHECK(!_objc_rootReleaseWasZero(object) && !_objc_rootIsDeallocating(object));
    void *pool = _objc_autoreleasePoolPush();
    objc_release(_objc_rootAutorelease(object));
    CHECK_NOTES("");
    _objc_autoreleasePoolPop(pool);
    CHECK_NOTES("dealloc");
    CHECK(_objc_rootReleaseWasZero([Tracked newNamed:"unsent"]));
    CHECK_NOTES("");
}

// ---- Weak references

CASE(weak_variables_are_copied_moved_and_zeroed, "R58") {
    id object = [NSObject new], other = [NSObject new], many[100], moved;
    objc_initWeak(&many[0], object);
    for (int i = 1; i < 100; i++)
        objc_copyWeak(&many[i], &many[i - 1]);
    objc_moveWeak(&moved, &many[0]);
    objc_storeWeak(&many[1], other);
    objc_destroyWeak(&many[2]);
    many[2] = other;
    @autoreleasepool {
        CHECK(objc_loadWeak(&moved) == object && [object retainCount] == 2);
    }
    [object release];
    CHECK(!moved && many[1] == other && many[2] == other);
    for (int i = 3; i < 100; i++)
        CHECK(!many[i]);
}

CASE(a_dying_object_loads_as_nil, "R58") {
    static id weak, late;
    last_act = ^(id object) {
        CHECK(!objc_loadWeakRetained(&weak));
        CHECK(!objc_initWeakOrNil(&late, object) && !objc_storeWeakOrNil(&late, object) && !late);
        note("dealloc");
    };
    [objc_storeWeak(&weak, [Dying new]) release];
    CHECK_NOTES("dealloc");
}

#define CANNOT_FORM(name) \
    "Cannot form weak reference to instance \\(0x[0-9a-f]+\\) of class " name "\\. "

CASE(a_weak_store_of_a_dying_object_aborts, "R58", .aborts = true, .says = CANNOT_FORM("Dying")) {
    static id weak;
    last_act = ^(id object) {
        objc_storeWeak(&weak, object);
    };
    [[Dying new] release];
}

CASE(weak_loads_race_with_the_last_release, "R58") {
    static id weak;
    static atomic_int deaths;
    last_act = ^(id object) {
        deaths++;
    };
    on_threads(4, ^(int index) {
        for (int round = 0; round < 5000; round++) {
            [objc_storeWeak(&weak, [Dying new]) release];
            id loaded = objc_loadWeakRetained(&weak);
            CHECK(!loaded || !_objc_rootIsDeallocating(loaded));
            [loaded release];
        }
    });
    CHECK(deaths == 20000 && !weak);
}

// A cache that does not retain its object, and that -dealloc empties under the cache's lock.
CASE(weak_stores_race_with_the_last_release, "R58") {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static id cached, weak;
    static atomic_bool is_done;
    last_act = ^(id object) {
        pthread_mutex_lock(&lock);
        cached = nil;
        pthread_mutex_unlock(&lock);
    };
    on_threads(2, ^(int index) {
        while (index == 0 && !is_done) {
            pthread_mutex_lock(&lock);
            if (cached)
                objc_storeWeakOrNil(&weak, cached);
            pthread_mutex_unlock(&lock);
        }
        for (int round = 0; index == 1 && round < 100000; round++) {
            id object = [Dying new];
            pthread_mutex_lock(&lock);
            cached = object;
            pthread_mutex_unlock(&lock);
            for (volatile int pause = round % 128; pause > 0; pause--)
                continue;
            objc_release(object);
            CHECK(!__atomic_load_n((void **)&weak, __ATOMIC_RELAXED));
        }
        is_done = true;
    });
}

static BOOL permits_weak = YES;

DECLARE_CLASS(OwnCount, NSObject);
@implementation OwnCount
- (instancetype)retain {
    return [super retain];
}
- (BOOL)allowsWeakReference {
    note("allows");
    return permits_weak;
}
- (BOOL)retainWeakReference {
    note("retains");
    return (BOOL)(permits_weak && [super retainWeakReference]);
}
@end

CASE(a_class_with_its_own_count_is_asked, "R59") {
    static id weak;
    id object = objc_storeWeak(&weak, [OwnCount new]);
    CHECK(objc_loadWeakRetained(&weak) == object && [object retainCount] == 2);
    CHECK_NOTES("allows retains");
    permits_weak = NO;
    CHECK(!objc_loadWeakRetained(&weak) && !objc_storeWeakOrNil(&weak, object));
}

CASE(a_class_that_refuses_aborts_the_store, "R59", .aborts = true,
     .says = CANNOT_FORM("OwnCount")) {
    static id weak;
    permits_weak = NO;
    objc_storeWeak(&weak, [OwnCount new]);
}

CASE(an_overwritten_weak_variable_is_reported, "R85",
     .says = "__weak variable at 0x[0-9a-f]+ holds 0x[0-9a-f]+ instead of 0x") {
    static id weak;
    id object = objc_storeWeak(&weak, [NSObject new]);
    weak = [NSObject new];
    [object release];
    CHECK(weak);
}

// ---- Pools

static void autorelease_named(const char *name) {
    [[Tracked newNamed:name] autorelease];
}

CASE(a_pop_releases_newest_first, "R60") {
    last_act = ^(id object) {
        autorelease_named("during");
    };
    void *outer = objc_autoreleasePoolPush();
    autorelease_named("a");
    [[Dying new] autorelease];
    @autoreleasepool {
        autorelease_named("b");
    }
    objc_autoreleasePoolPush();
    autorelease_named("c");
    autorelease_named("d");
    CHECK_NOTES("b");
    objc_autoreleasePoolPop(outer);
    CHECK_NOTES("d c during a");
}

static void nest_pools(id object, int depth) {
    @autoreleasepool {
        for (int i = 0; i < 300; i++) {
            [[object retain] autorelease];
            [[NSObject new] autorelease];
        }
        NSUInteger count = [object retainCount];
        if (depth)
            nest_pools(object, depth - 1);
        CHECK_EQUAL([object retainCount], count);
    }
}

CASE(pools_grow_deep_and_keep_repeats_apart, "R60") {
    id object = [NSObject new];
    for (int round = 0; round < 2; round++)
        nest_pools(object, 100);
    CHECK_EQUAL([object retainCount], 1);
}

CASE(a_thread_drains_what_it_left, "R61") {
    last_act = ^(id object) {
        autorelease_named("during");
    };
    join_thread(start_thread(^{
        autorelease_named("bare");
        objc_autoreleasePoolPush();
        [[Dying new] autorelease];
        note("end");
    }));
    CHECK_NOTES("end during bare");
}

CASE(popping_a_pool_that_is_gone_aborts, "R61", .aborts = true,
     .says = "Invalid or prematurely-freed autorelease pool 0x[0-9a-f]+\\. ") {
    objc_autoreleasePoolPush();
    autorelease_named("a");
    void *outer = objc_autoreleasePoolPush(), *inner = objc_autoreleasePoolPush();
    objc_autoreleasePoolPop(outer);
    objc_autoreleasePoolPop(inner);
}

CASE(a_missing_pool_can_be_reported, "R85", .environment = "OBJC_DEBUG_MISSING_POOLS=YES",
     .says = "MISSING POOLS: [^\n]*Tracked") {
    join_thread(start_thread(^{
        autorelease_named("leaked");
    }));
    CHECK_NOTES("");
}

CASE(pools_can_be_printed, "", .says = "AUTORELEASE POOLS.*Tracked") {
    @autoreleasepool {
        autorelease_named("a");
        _objc_autoreleasePoolPrint();
    }
}

CASE(return_values_balance_whether_or_not_they_are_claimed, "R62") {
    id object = [NSObject new], slot = nil;
    @autoreleasepool {
        objc_autoreleaseReturnValue([object retain]);
        objc_retainAutoreleaseReturnValue(object);
        objc_retainAutorelease(object);
        CHECK_EQUAL([object retainCount], 4);
    }
    CHECK_EQUAL([object retainCount], 1);
    @autoreleasepool {
        objc_retainAutoreleasedReturnValue(objc_retainAutoreleaseReturnValue(object));
        objc_claimAutoreleasedReturnValue(objc_retainAutoreleaseReturnValue(object));
        objc_unsafeClaimAutoreleasedReturnValue(objc_retainAutoreleaseReturnValue(object));
        objc_storeStrong(&slot, object);
        objc_storeStrong(&slot, object);
    }
    CHECK_EQUAL([object retainCount], 4);
}

CASE(an_unclaimed_result_that_is_not_counted_is_not_kept, "R62") {
    @autoreleasepool {
        Class cls = make_class([NSObject class], "Passing");
        objc_retainAutoreleaseReturnValue(cls);
        objc_disposeClassPair(cls);
    }
    @autoreleasepool {
        id captured = [NSObject class];
        void *block = ^{
            [captured self];
        };
        objc_retainAutoreleaseReturnValue(block);
        *(volatile uintptr_t *)block = 0x4141414141414140; // As a later frame would.
    }
}

// ---- Accessors

struct triple {
    long a, b, c;
};

@interface Owner : NSObject
@property(retain) id atomic;
@property(nonatomic, retain) id plain;
@property(copy) id atomicCopy;
@property(nonatomic, copy) id plainCopy;
@property struct triple triple;
@end
@implementation Owner
@end

CASE(accessors_retain_and_copy, "R63") {
    Owner *owner = [Owner new];
    id value = [Tracked newNamed:"value"];
    owner.atomic = owner.plain = value;
    owner.atomicCopy = owner.plainCopy = value;
    @autoreleasepool {
        CHECK_EQUAL([owner.plain retainCount], 3);
        CHECK_EQUAL([owner.atomic retainCount], 4);
    }
    owner.atomicCopy = owner.plainCopy = nil;
    CHECK_NOTES("copy-of-value copy-of-value");
    ptrdiff_t offset = ivar_getOffset(class_getInstanceVariable([Owner class], "_plain"));
    objc_setProperty(owner, NULL, offset, value, YES, 2);
    CHECK_TEXT([(Tracked *)objc_getProperty(owner, NULL, offset, NO) name], "mutable-copy");
    CHECK_EQUAL([value retainCount], 2);
}

static void note_ivar(const struct quince_reference *reference, void *context) {
    note("%s", reference->kind == QUINCE_REFERENCE_MANUAL_IVAR ? reference->ivar : "other");
}

CASE(properties_say_which_ivars_are_references, "") {
    Owner *owner = [Owner new];
    owner.plain = owner.atomicCopy = [Tracked newNamed:"value"];
    quince_visitReferences(owner, note_ivar, NULL);
    CHECK_NOTES("_plain _atomicCopy");
}

CASE(the_old_value_goes_after_the_store_and_outside_the_lock, "R63") {
    Owner *owner = [Owner new];
    id next = [NSObject new];
    last_act = ^(id object) {
        note("%d", owner.atomic == next);
    };
    [(owner.atomic = [Dying new]) release];
    owner.atomic = next;
    CHECK_NOTES("1");
}

CASE(atomic_properties_never_tear, "R63") {
    Owner *owner = [Owner new];
    on_threads(4, ^(int index) {
        for (long round = 0; round < 5000; round++) {
            @autoreleasepool {
                [(owner.atomic = [NSObject new]) release];
                CHECK([owner.atomic retainCount] > 0);
            }
            owner.triple = (struct triple){round, round, round};
            struct triple read = owner.triple;
            CHECK(read.a == read.b && read.b == read.c);
        }
    });
}

#if __has_feature(address_sanitizer)
#define AFTER_FREE(name, ...)                                                         \
    CASE(name##_a_freed_object_is_reported, "", .status = 1,                          \
         .says = "AddressSanitizer: heap-use-after-free.*" #name "_a_freed_object") { \
        id object = [Tracked newNamed:"freed"];                                       \
        [object hash];                                                                \
        [object release];                                                             \
        __VA_ARGS__;                                                                  \
    }
AFTER_FREE(messaging, [object hash]);
AFTER_FREE(releasing, [object release]);
AFTER_FREE(retaining, [object retain]);
#endif
