// Associated objects.
#include "support.h"

static const objc_AssociationPolicy PRIVATE_BIT = (objc_AssociationPolicy)(1 << 16);
static char key, other_key;

// Leaves the association as the only owner.
static void give(id owner, const void *under, const char *name, objc_AssociationPolicy policy) {
    id value = [Tracked newNamed:name];
    objc_setAssociatedObject(owner, under, value, policy);
    [value release];
}

static const char *name_under(id owner, const void *under) {
    return [(Tracked *)objc_getAssociatedObject(owner, under) name];
}

// Runs a block when it is copied or deallocated.
@interface Acting : NSObject
@property(assign) void (^action)(void);
@end
@implementation Acting
- (id)copy {
    _action();
    return [self retain];
}
- (void)dealloc {
    _action();
    [super dealloc];
}
@end

static void give_action(id owner, const void *under, objc_AssociationPolicy policy,
                        void (^action)(void)) {
    Acting *value = [Acting new];
    value.action = action;
    objc_setAssociatedObject(owner, under, value, policy);
    [value release];
}

CASE(keys_are_addresses_and_classes_can_own, "R48") {
    char first[] = "same", second[] = "same";
    id owners[] = {[NSObject new], [Tracked class]};
    for (int i = 0; i < 2; i++) {
        give(owners[i], first, "first", OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        give(owners[i], NULL, "null", OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        CHECK_TEXT(name_under(owners[i], first), "first");
        CHECK_TEXT(name_under(owners[i], NULL), "null");
        CHECK(!name_under(owners[i], second) && !name_under([NSObject new], first));
        objc_setAssociatedObject(owners[i], NULL, nil, OBJC_ASSOCIATION_ASSIGN);
        CHECK_NOTES("null");
        CHECK(!name_under(owners[i], NULL));
    }
}

CASE(assign_neither_retains_nor_zeroes, "R49") {
    id owner = [NSObject new], value = [Tracked newNamed:"value"];
    objc_setAssociatedObject(owner, &key, value, OBJC_ASSOCIATION_ASSIGN);
    [value release];
    CHECK_NOTES("value");
    CHECK_EQUAL(objc_getAssociatedObject(owner, &key), value);
    [owner release];
}

CASE(each_value_goes_by_the_policy_that_stored_it, "R49") {
    id owner = [NSObject new];
    give(owner, &key, "a", OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    CHECK_NOTES("");
    give(owner, &key, "b", OBJC_ASSOCIATION_COPY_NONATOMIC);
    CHECK_NOTES("a b");
    give(owner, &key, "c", OBJC_ASSOCIATION_ASSIGN);
    CHECK_NOTES("copy-of-b c");
    give(owner, &key, "d", OBJC_ASSOCIATION_COPY);
    CHECK_NOTES("d");
    give(owner, &key, "e", OBJC_ASSOCIATION_RETAIN);
    CHECK_NOTES("copy-of-d");
    [owner release];
    CHECK_NOTES("e");
}

CASE(only_atomic_getters_autorelease, "R50") {
    const objc_AssociationPolicy policies[] = {1, 3, 01401, 01403};
    for (int i = 0; i < 4; i++) {
        id owner = [NSObject new];
        give(owner, &key, "value", policies[i]);
        @autoreleasepool {
            CHECK_EQUAL([objc_getAssociatedObject(owner, &key) retainCount], i < 2 ? 1 : 2);
        }
    }
}

CASE(an_atomic_getter_never_returns_a_dead_value, "R50") {
    id owner = [NSObject new];
    on_threads(4, ^(int index) {
        for (int round = 0; round < 3000; round++) {
            @autoreleasepool {
                id value = [NSObject new];
                objc_setAssociatedObject(owner, &key, value, OBJC_ASSOCIATION_RETAIN);
                [value release];
                CHECK([objc_getAssociatedObject(owner, &key) retainCount] > 0);
            }
        }
    });
}

CASE(copy_and_dealloc_may_use_associations, "R51") {
    id owner = [NSObject new];
    give_action(owner, &key, OBJC_ASSOCIATION_COPY, ^{
        give(owner, &other_key, "inner", OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    });
    CHECK_TEXT(name_under(owner, &other_key), "inner");
    objc_setAssociatedObject(owner, &key, nil, OBJC_ASSOCIATION_COPY);
    CHECK_NOTES("inner");
}

CASE(all_entries_go_before_any_is_released, "R52") {
    id owner = [Tracked newNamed:"owner"];
    void (^look)(void) = ^{
        CHECK(!objc_getAssociatedObject(owner, &key) &&
              !objc_getAssociatedObject(owner, &other_key));
        note("public");
    };
    give_action(owner, &key, OBJC_ASSOCIATION_RETAIN_NONATOMIC, look);
    give(owner, NULL, "private", OBJC_ASSOCIATION_RETAIN_NONATOMIC | PRIVATE_BIT);
    give_action(owner, &other_key, OBJC_ASSOCIATION_RETAIN_NONATOMIC, look);
    [owner release];
    CHECK_NOTES("owner public public private");
}

CASE(removing_all_spares_private_entries, "R52") {
    id owner = [NSObject new];
    give(owner, &key, "public", OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    give(owner, &other_key, "private", OBJC_ASSOCIATION_RETAIN_NONATOMIC | PRIVATE_BIT);
    objc_removeAssociatedObjects(owner);
    CHECK_NOTES("public");
    CHECK_TEXT(name_under(owner, &other_key), "private");
}

CASE(an_entry_set_on_a_dying_object_is_released, "R52") {
    id owner = [NSObject new];
    give_action(owner, &key, OBJC_ASSOCIATION_RETAIN_NONATOMIC, ^{
        give(owner, &other_key, "late", OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    });
    [owner release];
    CHECK_NOTES("late");
}

CASE(a_first_entry_set_in_dealloc_is_released, "R52") {
    Class cls = objc_allocateClassPair([NSObject class], "Late", 0);
    class_addMethod(cls, @selector(dealloc), imp_implementationWithBlock(^(id owner) {
                        give(owner, &key, "late", OBJC_ASSOCIATION_RETAIN_NONATOMIC);
                        object_dispose(owner);
                    }),
                    "v@:");
    objc_registerClassPair(cls);
    [[cls new] release];
    CHECK_NOTES("late");
}

CASE(an_object_holds_many_entries, "R48") {
    static char keys[2000];
    id owner = [NSObject new], value = [NSObject new];
    for (int i = 0; i < 2000; i++)
        objc_setAssociatedObject(owner, &keys[i], value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    for (int i = 0; i < 2000; i += 2)
        objc_setAssociatedObject(owner, &keys[i], nil, OBJC_ASSOCIATION_ASSIGN);
    for (int i = 0; i < 2000; i++)
        CHECK_EQUAL(objc_getAssociatedObject(owner, &keys[i]), i % 2 ? value : nil);
    [owner release];
    CHECK_EQUAL([value retainCount], 1);
}

CASE(a_nil_owner_with_a_nil_value_is_ignored, "R53") {
    objc_setAssociatedObject(nil, &key, nil, OBJC_ASSOCIATION_RETAIN);
    objc_removeAssociatedObjects(nil);
    CHECK(!objc_getAssociatedObject(nil, &key));
}

DECLARE_CLASS(Noting, NSObject);
@implementation Noting
- (instancetype)retain {
    return self;
}
- (void)_noteAssociatedObjects {
    note("noted");
}
@end

static void hook(id object, const void *under, id value, objc_AssociationPolicy policy) {
    note("hook");
}

CASE(the_hook_is_dead_and_a_raw_object_is_told, "R54") {
    objc_hook_setAssociatedObject old;
    objc_setHook_setAssociatedObject(hook, &old);
    static long bytes[2];
    id owner = objc_constructInstance([Noting class], bytes);
    give(owner, &key, "first", OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    give(owner, &other_key, "second", OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    CHECK_NOTES("noted");
}
