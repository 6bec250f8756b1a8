// A binary heap in an array with the same callbacks. The children of index i are 2i + 1 and 2i + 2.
#include "bridge.h"

@interface __NSCFBinaryHeap : NSObject {
  @public
    CFMutableArrayRef values;
    CFComparatorFunction compare;
    CFBinaryHeapCompareContext context;
}
@end

@implementation __NSCFBinaryHeap

- (void)dealloc {
    CFRelease(values);
    if (context.release)
        context.release(context.info);
    [super dealloc];
}

@end

static CFMutableArrayRef values_of(CFBinaryHeapRef heap) {
    return ((__NSCFBinaryHeap *)heap)->values;
}

static bool is_less(CFBinaryHeapRef heap, CFIndex first, CFIndex second) {
    __NSCFBinaryHeap *own = (__NSCFBinaryHeap *)heap;
    const void *a = CFArrayGetValueAtIndex(own->values, first),
               *b = CFArrayGetValueAtIndex(own->values, second);
    return own->compare ? own->compare(a, b, own->context.info) < 0 : a < b;
}

CFBinaryHeapRef CFBinaryHeapCreate(CFAllocatorRef allocator, CFIndex capacity,
                                   const CFBinaryHeapCallBacks *callbacks,
                                   const CFBinaryHeapCompareContext *context) {
    CFBinaryHeapCallBacks given = callbacks ? *callbacks : (CFBinaryHeapCallBacks){0};
    __NSCFBinaryHeap *heap = [__NSCFBinaryHeap new];
    heap->values = CFArrayCreateMutable(
        allocator, 0, &(CFArrayCallBacks){.retain = given.retain, .release = given.release});
    heap->compare = given.compare;
    if (context)
        heap->context = *context;
    if (heap->context.retain)
        heap->context.info = (void *)heap->context.retain(heap->context.info);
    return (CFBinaryHeapRef)heap;
}

CFIndex CFBinaryHeapGetCount(CFBinaryHeapRef heap) {
    return CFArrayGetCount(values_of(heap));
}

const void *CFBinaryHeapGetMinimum(CFBinaryHeapRef heap) {
    return CFBinaryHeapGetCount(heap) ? CFArrayGetValueAtIndex(values_of(heap), 0) : NULL;
}

Boolean CFBinaryHeapGetMinimumIfPresent(CFBinaryHeapRef heap, const void **value) {
    if (CFBinaryHeapGetCount(heap) && value)
        *value = CFBinaryHeapGetMinimum(heap);
    return CFBinaryHeapGetCount(heap) > 0;
}

void CFBinaryHeapAddValue(CFBinaryHeapRef heap, const void *value) {
    CFIndex index = CFBinaryHeapGetCount(heap);
    CFArrayAppendValue(values_of(heap), value);
    for (; index > 0 && is_less(heap, index, (index - 1) / 2); index = (index - 1) / 2)
        CFArrayExchangeValuesAtIndices(values_of(heap), index, (index - 1) / 2);
}

void CFBinaryHeapRemoveMinimumValue(CFBinaryHeapRef heap) {
    CFIndex last = CFBinaryHeapGetCount(heap) - 1;
    if (last < 0)
        return;
    CFArrayExchangeValuesAtIndices(values_of(heap), 0, last);
    for (CFIndex index = 0, child; (child = 2 * index + 1) < last; index = child) {
        child += child + 1 < last && is_less(heap, child + 1, child);
        if (!is_less(heap, child, index))
            break;
        CFArrayExchangeValuesAtIndices(values_of(heap), index, child);
    }
    CFArrayRemoveValueAtIndex(values_of(heap), last);
}

void CFBinaryHeapRemoveAllValues(CFBinaryHeapRef heap) {
    CFArrayRemoveAllValues(values_of(heap));
}
