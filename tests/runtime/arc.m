// What clang emits under ARC.
#include "support.h"

#define KEPT __attribute__((objc_precise_lifetime))

@interface Node : Tracked
@property(nonatomic) id strong;
@property(nonatomic, weak) id weak;
@property(nonatomic, unsafe_unretained) id unsafe;
@property(nonatomic, copy) int (^block)(void);
@end
@implementation Node
+ (Tracked *)named:(const char *)name {
    return [Tracked newNamed:name];
}
+ (Tracked *)passOn:(const char *)name {
    return [self named:name];
}
+ (void)fill:(Tracked **)result {
    *result = [Tracked newNamed:"out"];
}
@end

// TSan puts a call of its own between each return and its caller.
#if !__has_feature(thread_sanitizer)
CASE(a_claimed_result_stays_out_of_the_pool, "R62") {
    @autoreleasepool {
        for (int round = 0; round < 2; round++) {
            {
                KEPT Tracked *claimed = [Node named:"claimed"];
                CHECK_TEXT(claimed.name, "claimed");
                CHECK_NOTES("");
            }
            CHECK_NOTES("claimed");
            [Node named:"ignored"];
            CHECK_NOTES("ignored");
#ifdef __OPTIMIZE__ // Otherwise +passOn: makes no tail call, and so is itself the caller.
            [Node passOn:"passed"];
            CHECK_NOTES("passed");
#endif
        }
    }
}

static void *note_autorelease(void *self, SEL _cmd) {
    note("autorelease");
    return self;
}

CASE(a_custom_autorelease_hears_at_once_of_unclaimed_results_alone, "R62") {
    class_addMethod([Tracked class], sel_getUid("autorelease"), (IMP)note_autorelease, "@16@0:8");
    [Node named:"claimed"];
    CHECK_NOTES("claimed");
    ((void (*)(Class, SEL, const char *))objc_msgSend)([Node class], @selector(named:), "left");
    CHECK_NOTES("autorelease");
}

CASE(an_unclaimed_result_goes_to_the_pool, "R62") {
    @autoreleasepool {
        void *(*send)(Class, SEL, const char *) = (void *(*)(Class, SEL, const char *))objc_msgSend;
        void *first = send([Node class], @selector(named:), "first");
        @autoreleasepool {
            send([Node class], @selector(named:), "second");
        }
        [Node named:"third"];
        CHECK_NOTES("second third");
        CHECK_TEXT([(__bridge Tracked *)first name], "first");
    }
    CHECK_NOTES("first");
}
#endif

CASE(an_out_parameter_lives_in_the_pool, "R60") {
    @autoreleasepool {
        Tracked *result;
        [Node fill:&result];
        CHECK_TEXT(result.name, "out");
        result = nil;
        CHECK_NOTES("");
    }
    CHECK_NOTES("out");
}

CASE(ivars_are_released_and_weak_ones_zeroed, "R57 R58") {
    KEPT Node *child = [Node newNamed:"child"];
    @autoreleasepool {
        KEPT Node *parent = [Node newNamed:"parent"];
        parent.strong = [Tracked newNamed:"owned"];
        parent.weak = child;
        child.weak = parent;
        CHECK(child.weak == parent);
    }
    CHECK_NOTES("parent owned");
    CHECK(!child.weak);
}

CASE(ivar_functions_know_what_arc_compiled, "") {
    Class cls = [Node class];
    CHECK(class_getIvarLayout(cls) && class_getWeakIvarLayout(cls));
    KEPT Node *node = [Node newNamed:"node"];
    const char *names[] = {"_strong", "_weak", "_unsafe"};
    for (int i = 0; i < 3; i++) {
        @autoreleasepool {
            KEPT id value = [Tracked newNamed:names[i]];
            Ivar ivar = class_getInstanceVariable(cls, names[i]);
            object_setIvarWithStrongDefault(node, ivar, value);
            CHECK(object_getIvar(node, ivar) == value);
        }
    }
    CHECK_NOTES("_weak _unsafe");
    CHECK(node.strong && !node.weak);
}

// ARC hides the declaration.
void *copy_object(id object, size_t extra) __asm__("object_copy");

CASE(a_copy_owns_its_strong_and_weak_ivars, "") {
    KEPT Node *copy;
    @autoreleasepool {
        KEPT Node *original = [Node newNamed:"node"];
        original.strong = [Tracked newNamed:"owned"];
        original.weak = original.strong;
        copy = (__bridge_transfer Node *)copy_object(original, 0);
    }
    CHECK_NOTES("node");
    @autoreleasepool {
        CHECK(copy.weak && copy.weak == copy.strong);
        copy.strong = nil;
    }
    CHECK_NOTES("owned");
    CHECK(!copy.weak);
}

CASE(blocks_own_what_they_capture, "") {
    KEPT Node *node = [Node newNamed:"node"];
    @autoreleasepool {
        KEPT Tracked *kept = [Tracked newNamed:"kept"];
        KEPT Tracked *dropped = [Tracked newNamed:"dropped"];
        __weak Tracked *weak = dropped;
        __block Tracked *shared = [Tracked newNamed:"shared"];
        node.block = ^{
            shared = nil;
            return (kept != nil) + (weak != nil);
        };
    }
    CHECK_NOTES("dropped");
    CHECK_EQUAL(node.block(), 1);
    CHECK_NOTES("shared");
    node.block = nil;
    CHECK_NOTES("kept");
}

struct holder {
    id strong;
    __weak id weak;
};

CASE(c_structures_hold_objects, "R58") {
    struct holder copy;
    {
        KEPT id target = [Tracked newNamed:"target"];
        struct holder original = {[Tracked newNamed:"held"], target};
        copy = original;
    }
    CHECK_NOTES("target");
    CHECK(copy.strong && !copy.weak);
}
