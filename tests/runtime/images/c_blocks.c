// A C library that uses blocks through another runtime, and knows nothing of Quince.
#include <Block.h>

typedef int (^counter)(void);

counter make_counter(int start) {
    __block int count = start;
    return Block_copy(^{
        return count++;
    });
}

int call_a_copy(counter block) {
    counter copy = Block_copy(block);
    int result = copy();
    Block_release(copy);
    return result;
}

void drop(counter block) {
    Block_release(block);
}
