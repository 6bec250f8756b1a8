// NSPointerArray grows with realloc, and the runtime must know where each weak variable is. So a
// weak slot points to a box on the heap, which holds the variable and stays put. gnustep.cmake
// sends that file's weak loads and stores here.
#include "frameworks/foundation/seam.h"

id load_boxed_weak(id **slot);
id store_boxed_weak(id **slot, id object);
void ignore_log(NSString *format, ...);

id load_boxed_weak(id **slot) {
    return *slot ? objc_loadWeak(*slot) : nil;
}

// An empty slot has no box.
id store_boxed_weak(id **slot, id object) {
    if (object) {
        *slot = *slot ?: allocate_zeroed(sizeof(id));
        return objc_storeWeakOrNil(*slot, object);
    }
    if (*slot)
        objc_destroyWeak(*slot);
    free(*slot);
    *slot = NULL;
    return nil;
}

// That file logs each pointer that it copies.
void ignore_log(NSString *format, ...) {}

@interface NSConcretePointerArray : NSPointerArray
@end

static void **slots_of(NSConcretePointerArray *array) {
    return *(void ***)variable_of(array, "_contents");
}

// These move what is to go to the end, where -setCount: lets go of it. GNUstep's would drop a box,
// and its -compact also drops the pointers ahead of the first NULL.
@implementation NSConcretePointerArray (Boxed)

- (void)removePointerAtIndex:(NSUInteger)index {
    [self pointerAtIndex:index]; // It checks the index.
    NSUInteger last = self.count - 1;
    void **slots = slots_of(self), *removed = slots[index];
    memmove(&slots[index], &slots[index + 1], (last - index) * sizeof *slots);
    slots[last] = removed;
    self.count = last;
}

- (void)compact {
    NSUInteger kept = 0;
    void **slots = slots_of(self);
    for (NSUInteger i = 0, count = self.count; i < count; i++) {
        if (![self pointerAtIndex:i])
            continue;
        void *empty = slots[kept];
        slots[kept++] = slots[i];
        slots[i] = empty;
    }
    self.count = kept;
}

@end
