// Blocks without ARC, as objects and as IMPs.
#include "support.h"

#include <Block.h>
#include <stdio.h>

typedef int (^counter)(void);
struct large {
    long words[6];
};

static counter make_counter(int start) {
    __block int count = start;
    return Block_copy(^{
        return count++;
    });
}

CASE(copies_have_their_own_variables, "") {
    counter first = make_counter(10), second = make_counter(20);
    first();
    CHECK(first() == 11 && second() == 20);
    CHECK_EQUAL(Block_copy(first), first);
    Block_release(first);
    CHECK_EQUAL(first(), 12);
    Block_release(first);
    Block_release(second);
    CHECK(!_Block_copy(NULL));
    _Block_release(NULL);
}

CASE(a_block_variable_is_shared_after_it_moves, "") {
    __block struct { _Alignas(16) int value; } shared = {1};
    counter first = Block_copy(^{
        return ++shared.value;
    });
    counter second = (counter)objc_retainBlock(^{
        return shared.value *= 10;
    });
    shared.value++;
    CHECK(first() == 3 && second() == 30);
    Block_release(first);
    Block_release(second);
    CHECK_EQUAL(shared.value, 30);
}

CASE(a_copy_owns_objects_and_blocks_but_not_block_variables, "") {
    id owned = [Tracked newNamed:"owned"];
    __block id unowned = [Tracked newNamed:"unowned"];
    counter inner = ^{
        return owned != unowned;
    };
    counter outer = Block_copy(^{
        return inner();
    });
    [owned release];
    [unowned release];
    CHECK_NOTES("unowned");
    CHECK(outer());
    Block_release(outer);
    CHECK_NOTES("owned");
}

CASE(blocks_are_objects, "") {
    id captured = [Tracked newNamed:"captured"], weak;
    id global =
           ^{
           },
       stack =
           ^{
               [captured self];
           },
       heap = [stack copy];
    [captured release];
    CHECK_EQUAL(object_getClass(global), _NSConcreteGlobalBlock);
    CHECK_EQUAL(object_getClass(stack), _NSConcreteStackBlock);
    CHECK_EQUAL(object_getClass(heap), _NSConcreteMallocBlock);
    CHECK([global copy] == global && [stack retain] == stack &&
          [heap isKindOfClass:[NSObject class]]);
    [global release];
    [stack release];
    objc_initWeak(&weak, heap);
    id value = [Tracked newNamed:"associated"];
    objc_setAssociatedObject(heap, "key", value, OBJC_ASSOCIATION_RETAIN);
    [value release];
    @autoreleasepool {
        CHECK([[heap retain] autorelease] == heap && objc_loadWeak(&weak) == heap);
        [heap release];
        CHECK_NOTES("");
    }
    CHECK_NOTES("captured associated");
    CHECK(!weak);
}

CASE(threads_share_a_block, "") {
    id captured = [Tracked newNamed:"captured"];
    counter block = Block_copy(^{
        return captured != nil;
    });
    [captured release];
    on_threads(4, ^(int index) {
        for (int round = 0; round < 5000; round++)
            Block_release(Block_copy(block));
    });
    CHECK_NOTES("");
    Block_release(block);
    CHECK_NOTES("captured");
}

CASE(blocks_describe_themselves, "") {
    void *small =
             ^(int number) {
                 return 1.0;
             },
         *large = ^{
             return (struct large){{0}};
         };
    CHECK(_Block_has_signature(small) && !_Block_use_stret(small));
    CHECK_TEXT(_Block_signature(small), "d12@?0i8");
#ifdef __x86_64__
    CHECK(_Block_use_stret(large));
#else
    CHECK(!_Block_use_stret(large));
#endif
}

@interface NSObject (FromBlocks)
- (double)a:(long)a b:(long)b c:(long)c d:(long)d e:(long)e f:(long)f g:(long)g x:(double)x;
- (struct large)largeWith:(long)number;
@end

CASE(an_imp_calls_its_block_with_self_and_the_arguments, "R78") {
    Class cls = make_class([NSObject class], "FromBlocks");
    id object = [cls new];
    class_addMethod(cls, @selector(a:b:c:d:e:f:g:x:),
                    imp_implementationWithBlock(^(id receiver, long a, long b, long c, long d,
                                                  long e, long f, long g, double x) {
                        note("%d %ld%ld%ld%ld%ld%ld%ld", receiver == object, a, b, c, d, e, f, g);
                        return x * 2;
                    }),
                    "");
    class_addMethod(cls, @selector(largeWith:),
                    imp_implementationWithBlock(^(id receiver, long number) {
                        return (struct large){{receiver == object, [5] = number}};
                    }),
                    "");
    CHECK([object a:1 b:2 c:3 d:4 e:5 f:6 g:7 x:1.25] == 2.5);
    CHECK_NOTES("1 1234567");
    struct large result = [object largeWith:9];
    CHECK(result.words[0] == 1 && result.words[5] == 9);
}

CASE(an_imp_owns_a_copy_of_its_block, "R78") {
    Tracked *captured = [Tracked newNamed:"captured"];
    id block = ^(id receiver) {
        return captured.name;
    };
    IMP imp = imp_implementationWithBlock(block);
    [captured release];
    CHECK(imp_getBlock(imp) && imp_getBlock(imp) != block);
    CHECK_TEXT(call_answer(imp, nil), "captured");
    CHECK(imp_removeBlock(imp));
    CHECK_NOTES("captured");
    CHECK(!imp_getBlock(imp) && !imp_removeBlock(imp));
    CHECK(!imp_getBlock((IMP)make_counter) && !imp_removeBlock((IMP)make_counter));
}

CASE(many_imps_need_no_writable_code, "R78") {
    enum { COUNT = 10000 };
    static IMP imps[COUNT];
    static char texts[COUNT];
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < COUNT; i++)
            imps[i] = ANSWERING(&texts[i]);
        for (int i = 0; i < COUNT; i++)
            CHECK(call_answer(imps[i], nil) == &texts[i] && (round || imp_removeBlock(imps[i])));
    }
    FILE *maps = fopen("/proc/self/maps", "r");
    CHECK(maps);
    for (char line[4096]; fgets(line, sizeof line, maps);)
        if (strstr(line, " rwx"))
            FAIL("writable and executable: %s", line);
    fclose(maps);
}
