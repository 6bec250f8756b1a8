// Copying blocks to the heap, so that they outlive the scope that made them.
#ifndef _Block_H_
#define _Block_H_

#include <objc/objc-api.h>

#ifndef BLOCK_EXPORT
#define BLOCK_EXPORT OBJC_EXPORT
#endif

// Moves a stack block to the heap, retains a heap block, and returns a global block as it is.
BLOCK_EXPORT void *_Block_copy(const void *block);

// Balances one _Block_copy.
BLOCK_EXPORT void _Block_release(const void *block);

// The same, keeping the block's type. They are variadic because a literal may hold commas.
#define Block_copy(...) ((__typeof__(__VA_ARGS__))_Block_copy((const void *)(__VA_ARGS__)))
#define Block_release(...) _Block_release((const void *)(__VA_ARGS__))

// The compiler calls these for each captured object, block and __block variable.
BLOCK_EXPORT void _Block_object_assign(void *destination, const void *object, int flags);
BLOCK_EXPORT void _Block_object_dispose(const void *object, int flags);

// The classes of block literals.
BLOCK_EXPORT void *_NSConcreteGlobalBlock[32];
BLOCK_EXPORT void *_NSConcreteStackBlock[32];

#endif
