// A program that also links Debian's libBlocksRuntime, once ahead of Quince and once behind it.
// images/c_blocks.c is a library that was built against that one alone.
#include "support.h"

#include <Block.h>

typedef int (^counter)(void);
counter make_counter(int start);
int call_a_copy(counter block);
void drop(counter block);

CASE(a_block_from_the_library_is_an_object_here, "") {
    counter block = make_counter(5), again = [block copy];
    [block release];
    CHECK_EQUAL(again(), 5);
    CHECK_EQUAL(again(), 6);
    @autoreleasepool {
        [[again retain] autorelease];
    }
    drop(again);
}

CASE(a_block_from_here_owns_its_objects_there, "") {
    __block int calls = 0;
    Tracked *captured = [Tracked newNamed:"captured"];
    counter stack = ^{
        return ++calls + (int)strlen(captured.name);
    };
    CHECK_EQUAL(call_a_copy(stack), 9);
    counter heap = Block_copy(stack);
    [captured release];
    CHECK_NOTES("");
    CHECK(call_a_copy(heap) == 10 && calls == 2);
    drop(heap);
    CHECK_NOTES("captured");
}

CASE(a_block_can_still_be_an_imp, "R78") {
    Tracked *captured = [Tracked newNamed:"captured"];
    IMP imp = ANSWERING(captured.name);
    [captured release];
    CHECK_TEXT(call_answer(imp, nil), "captured");
    CHECK(imp_removeBlock(imp));
    CHECK_NOTES("captured");
}
