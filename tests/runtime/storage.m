// The memory of objects: its reuse, zombies, and the tables that are keyed by its addresses.
#include "support.h"

#define QUINCE_CHECKED 0
#include "runtime/support/table.h"

#include <malloc.h>

enum { LARGEST_TRIED = 160 };

static Class class_of_size(size_t size) {
    char name[32] = "Sized";
    name[5] = (char)('A' + size / 8);
    Class cls = objc_allocateClassPair([NSObject class], name, 0);
    CHECK(size == sizeof(Class) || class_addIvar(cls, "bytes", size - sizeof(Class), 0, "c"));
    objc_registerClassPair(cls);
    return cls;
}

static void check_clean_then_soil(id object, size_t size) {
    CHECK(malloc_usable_size(object) >= size);
    for (size_t i = sizeof(Class); i < size; i++) {
        CHECK_EQUAL(((char *)object)[i], 0);
        ((char *)object)[i] = -1;
    }
}

CASE(reused_memory_is_zeroed, "R10") {
    for (size_t size = sizeof(Class); size <= LARGEST_TRIED; size += 8) {
        Class cls = class_of_size(size);
        for (int round = 0; round < 3; round++) {
            id objects[100];
            for (int i = 0; i < 100; i++)
                check_clean_then_soil(objects[i] = [cls new], size);
            for (int i = 0; i < 100; i++)
                [objects[i] release];
        }
    }
}

CASE(a_change_of_class_does_not_pass_small_memory_off_as_large, "R10") {
    Class large = class_of_size(128);
    [[large new] release];
    id small = [NSObject new];
    object_setClass(small, large);
    [small release];
    check_clean_then_soil([large new], 128);
}

CASE(an_instance_from_before_an_ivar_was_added_is_not_reused, "R10 R71") {
    [[NSObject new] release];
    Class cls = objc_allocateClassPair([NSObject class], "Growing", 0);
    id early = class_createInstance(cls, 0);
    CHECK(class_addIvar(cls, "bytes", 120, 0, "c"));
    objc_registerClassPair(cls);
    object_dispose(early);
    check_clean_then_soil([cls new], 128);
}

static Class class_for_one;

DECLARE_CLASS(Disposer, NSObject);
@implementation Disposer
- (void)dealloc {
    objc_disposeClassPair(class_for_one);
    note("disposed");
    [super dealloc];
}
@end

CASE(an_object_may_take_its_class_with_it, "R57 R77") {
    class_for_one = make_class([NSObject class], "ForOne");
    id object = [class_for_one new], disposer = [Disposer new];
    objc_setAssociatedObject(object, NULL, disposer, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [disposer release];
    [object release];
    CHECK_NOTES("disposed");
}

#if !SANITIZED
static long heap_in_use(void) {
    return (long)mallinfo2().uordblks;
}

CASE(a_large_instance_is_not_held_back, "") {
    [[NSObject new] release];
    long before = heap_in_use();
    id objects[20];
    for (int i = 0; i < 20; i++)
        objects[i] = class_createInstance([NSObject class], 100000);
    for (int i = 0; i < 20; i++)
        [objects[i] release];
    CHECK(heap_in_use() - before < 100000);
}

CASE(a_thread_gives_its_spare_memory_back, "") {
    Class cls = class_of_size(128);
    void (^churn)(void) = ^{
        id objects[100];
        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < 100; i++)
                objects[i] = [cls new];
            for (int i = 0; i < 100; i++)
                round == 0 ? [objects[i] release] : (void)[objects[i] autorelease];
        }
    };
    join_thread(start_thread(churn));
    long before = heap_in_use();
    for (int i = 0; i < 100; i++)
        join_thread(start_thread(churn));
    CHECK(heap_in_use() - before < 20000);
}
#endif

#if __has_feature(address_sanitizer)
CASE(an_overrun_of_an_object_is_reported, "", .status = 1, .says = "heap-buffer-overflow") {
    char *extra = object_getIndexedIvars(class_createInstance([Tracked class], 3));
    extra[2] = 1;
    extra[3] = 1;
}
#endif

// ---- Zombies

struct large {
    long words[6];
};

@interface NSObject (Large)
- (struct large)large;
@end

#define ZOMBIE_CASE(name, selector, ...)                                                        \
    CASE(name, "", .environment = "NSZombieEnabled=YES", .aborts = true,                        \
         .says = "\\*\\*\\* -\\[Tracked " selector "\\]: message sent to deallocated instance " \
                 "0x.*#[0-9] " #name) {                                                         \
        id zombie = [Tracked newNamed:"gone"];                                                  \
        [zombie release];                                                                       \
        __VA_ARGS__;                                                                            \
        FAIL("it went unnoticed");                                                              \
    }
ZOMBIE_CASE(a_zombie_reports_a_message, "hash", [zombie hash]);
ZOMBIE_CASE(a_zombie_reports_a_release, "release", objc_release(zombie));
ZOMBIE_CASE(a_zombie_reports_a_retain, "retain", objc_retain(zombie));
ZOMBIE_CASE(a_zombie_reports_a_question_about_its_class, "class", [zombie class]);
ZOMBIE_CASE(a_zombie_reports_a_message_that_returns_a_structure, "large", [zombie large]);

CASE(a_zombie_has_let_go_of_everything, "R57", .environment = "NSZombieEnabled=YES") {
    id zombie = [Tracked newNamed:"owner"], value = [Tracked newNamed:"value"], weak;
    objc_initWeak(&weak, zombie);
    objc_setAssociatedObject(zombie, NULL, value, OBJC_ASSOCIATION_RETAIN);
    [value release];
    [zombie release];
    CHECK_NOTES("owner value");
    CHECK(!weak && [Tracked new] != zombie);
    CHECK_TEXT(object_getClassName(zombie), "_NSZombie_Tracked");
}

// ---- Hashing

enum { KEY_COUNT = 1 << 11, CAPACITY = KEY_COUNT * 2, STRIPE_COUNT = 256 };

// With random keys, half full, an entry takes 1.5 probes, and a stripe gets 8 keys.
static void check_spread(uintptr_t first, intptr_t stride) {
    bool is_used[CAPACITY] = {0};
    unsigned probes = 0, in_stripe[STRIPE_COUNT] = {0};
    for (intptr_t i = 0; i < KEY_COUNT; i++) {
        const void *key = (const void *)(first + i * stride);
        uint32_t place = table_home(&(struct table){.mask = CAPACITY - 1}, key);
        for (probes++; is_used[place]; probes++)
            place = (place + 1) % CAPACITY;
        is_used[place] = true;
        if (++in_stripe[hash_pointer(key) >> 56] > 64)
            FAIL("keys %ld bytes apart crowd into a stripe", stride);
    }
    if (probes > KEY_COUNT * 3)
        FAIL("keys %ld bytes apart take %u probes", stride, probes);
}

// The side table's keys are the negatives of addresses.
CASE(evenly_spaced_addresses_spread_over_a_table, "") {
    const uintptr_t heap = 0x55d0c8a012a0;
    for (intptr_t stride = 8; stride < 1L << 32; stride += stride < 4096 ? 8 : stride) {
        check_spread(heap, stride);
        check_spread(-heap, -stride);
    }
}
