// Arrays. One with the usual callbacks is Foundation's own, and any other is a __NSCFArray.
#include "callbacks.h"

@interface __NSCFArray : NSMutableArray {
  @public
    Callbacks callbacks;
    NSMutableData *storage;
}
@end

@implementation __NSCFArray

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    storage = [NSMutableData new];
    return self;
}

- (void)dealloc {
    [self removeAllObjects];
    [storage release];
    [super dealloc];
}

static id *slot(__NSCFArray *array, NSUInteger index, NSUInteger limit) {
    if (index >= limit)
        [NSException raise:NSRangeException
                    format:@"index %lu is beyond an array of %lu", index, array.count];
    return (id *)array->storage.mutableBytes + index;
}

- (NSUInteger)count {
    return storage.length / sizeof(id);
}

- (id)objectAtIndex:(NSUInteger)index {
    return *slot(self, index, self.count);
}

- (void)insertObject:(id)object atIndex:(NSUInteger)index {
    if (index != self.count)
        slot(self, index, self.count);
    id held = hold(&callbacks, object);
    [storage replaceBytesInRange:NSMakeRange(index * sizeof(id), 0)
                       withBytes:&held
                          length:sizeof held];
}

- (void)addObject:(id)object {
    [self insertObject:object atIndex:self.count];
}

- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)object {
    id *place = slot(self, index, self.count), replaced = *place;
    *place = hold(&callbacks, object);
    let_go(&callbacks, replaced);
}

- (void)exchangeObjectAtIndex:(NSUInteger)first withObjectAtIndex:(NSUInteger)second {
    id *a = slot(self, first, self.count), *b = slot(self, second, self.count), kept = *a;
    *a = *b;
    *b = kept;
}

- (void)removeObjectAtIndex:(NSUInteger)index {
    id removed = [self objectAtIndex:index];
    [storage replaceBytesInRange:NSMakeRange(index * sizeof(id), sizeof(id))
                       withBytes:NULL
                          length:0];
    let_go(&callbacks, removed);
}

- (void)removeLastObject {
    if (self.count)
        [self removeObjectAtIndex:self.count - 1];
}

- (void)removeAllObjects {
    while (self.count)
        [self removeLastObject];
}

- (NSUInteger)indexOfObject:(id)object {
    CFIndex index =
        CFArrayGetFirstIndexOfValue((CFArrayRef)self, CFRangeMake(0, self.count), object);
    return index == kCFNotFound ? NSNotFound : index;
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    __NSCFArray *copy = [[__NSCFArray alloc] initWithCapacity:0];
    copy->callbacks = callbacks;
    CFArrayAppendArray((CFMutableArrayRef)copy, (CFArrayRef)self, CFRangeMake(0, self.count));
    return copy;
}

- (id)copyWithZone:(NSZone *)zone {
    return [self mutableCopyWithZone:zone];
}

@end

static bool has_callbacks(CFArrayRef array) {
    return [(id)array isKindOfClass:[__NSCFArray class]];
}

CFMutableArrayRef CFArrayCreateMutable(CFAllocatorRef allocator, CFIndex capacity,
                                       const CFArrayCallBacks *callbacks) {
    Callbacks given = CALLBACKS_OF(callbacks);
    if (are_for_objects(&given))
        return (CFMutableArrayRef)[NSMutableArray new];
    __NSCFArray *array = [[__NSCFArray alloc] initWithCapacity:0];
    array->callbacks = given;
    return (CFMutableArrayRef)array;
}

CFArrayRef CFArrayCreate(CFAllocatorRef allocator, const void **values, CFIndex count,
                         const CFArrayCallBacks *callbacks) {
    CFMutableArrayRef array = CFArrayCreateMutable(allocator, count, callbacks);
    for (CFIndex i = 0; i < count; i++)
        CFArrayAppendValue(array, values[i]);
    return array;
}

// Apple's copy holds the same values, where GNUstep's -copy of a mutable array copies each.
CFArrayRef CFArrayCreateCopy(CFAllocatorRef allocator, CFArrayRef array) {
    return CFArrayCreateMutableCopy(allocator, 0, array);
}

CFMutableArrayRef CFArrayCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity,
                                           CFArrayRef array) {
    return (CFMutableArrayRef)[(id)array mutableCopy];
}

CFIndex CFArrayGetCount(CFArrayRef array) {
    return [(NSArray *)array count];
}

const void *CFArrayGetValueAtIndex(CFArrayRef array, CFIndex index) {
    return [(NSArray *)array objectAtIndex:index];
}

void CFArrayGetValues(CFArrayRef array, CFRange range, const void **values) {
    for (CFIndex i = 0; i < range.length; i++)
        values[i] = CFArrayGetValueAtIndex(array, range.location + i);
}

static bool holds_at(CFArrayRef array, CFIndex index, const void *value) {
    const Callbacks *callbacks =
        has_callbacks(array) ? &((__NSCFArray *)(id)array)->callbacks : &kCFTypeSetCallBacks;
    return are_equal(callbacks, value, CFArrayGetValueAtIndex(array, index));
}

CFIndex CFArrayGetFirstIndexOfValue(CFArrayRef array, CFRange range, const void *value) {
    for (CFIndex i = range.location; i < range.location + range.length; i++)
        if (holds_at(array, i, value))
            return i;
    return kCFNotFound;
}

CFIndex CFArrayGetLastIndexOfValue(CFArrayRef array, CFRange range, const void *value) {
    for (CFIndex i = range.location + range.length; i-- > range.location;)
        if (holds_at(array, i, value))
            return i;
    return kCFNotFound;
}

CFIndex CFArrayGetCountOfValue(CFArrayRef array, CFRange range, const void *value) {
    CFIndex count = 0;
    for (CFIndex i = 0; i < range.length; i++)
        count += holds_at(array, range.location + i, value);
    return count;
}

Boolean CFArrayContainsValue(CFArrayRef array, CFRange range, const void *value) {
    return CFArrayGetFirstIndexOfValue(array, range, value) != kCFNotFound;
}

CFIndex CFArrayBSearchValues(CFArrayRef array, CFRange range, const void *value,
                             CFComparatorFunction compare, void *context) {
    CFIndex low = range.location, high = low + range.length;
    while (low < high) {
        CFIndex middle = low + (high - low) / 2;
        if (compare(CFArrayGetValueAtIndex(array, middle), value, context) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void CFArrayApplyFunction(CFArrayRef array, CFRange range, CFArrayApplierFunction function,
                          void *context) {
    for (CFIndex i = 0; i < range.length; i++)
        function(CFArrayGetValueAtIndex(array, range.location + i), context);
}

void CFArrayAppendValue(CFMutableArrayRef array, const void *value) {
    [(NSMutableArray *)array addObject:(id)value];
}

void CFArrayAppendArray(CFMutableArrayRef array, CFArrayRef other, CFRange range) {
    for (CFIndex i = 0; i < range.length; i++)
        CFArrayAppendValue(array, CFArrayGetValueAtIndex(other, range.location + i));
}

void CFArrayInsertValueAtIndex(CFMutableArrayRef array, CFIndex index, const void *value) {
    [(NSMutableArray *)array insertObject:(id)value atIndex:index];
}

void CFArraySetValueAtIndex(CFMutableArrayRef array, CFIndex index, const void *value) {
    if (index == CFArrayGetCount(array))
        CFArrayAppendValue(array, value);
    else
        [(NSMutableArray *)array replaceObjectAtIndex:index withObject:(id)value];
}

void CFArrayRemoveValueAtIndex(CFMutableArrayRef array, CFIndex index) {
    [(NSMutableArray *)array removeObjectAtIndex:index];
}

void CFArrayRemoveAllValues(CFMutableArrayRef array) {
    [(NSMutableArray *)array removeAllObjects];
}

void CFArrayExchangeValuesAtIndices(CFMutableArrayRef array, CFIndex first, CFIndex second) {
    [(NSMutableArray *)array exchangeObjectAtIndex:first withObjectAtIndex:second];
}

struct ordering {
    CFComparatorFunction compare;
    void *context;
};

static int compare_slots(const void *a, const void *b, void *context) {
    const struct ordering *ordering = context;
    CFComparisonResult order =
        ordering->compare(*(const void *const *)a, *(const void *const *)b, ordering->context);
    return (order > 0) - (order < 0);
}

void CFArraySortValues(CFMutableArrayRef array, CFRange range, CFComparatorFunction compare,
                       void *context) {
    if (range.length == 0)
        return;
    if (has_callbacks(array)) {
        CFIndex count = CFArrayGetCount(array);
        id *first = slot((id)array, range.location, count - MIN(range.length - 1, count));
        qsort_r(first, range.length, sizeof *first, compare_slots,
                &(struct ordering){compare, context});
        return;
    }
    @autoreleasepool {
        NSArray *part = [(NSArray *)array subarrayWithRange:range_of(range)];
        part = [part sortedArrayUsingComparator:^(id a, id b) {
            return (NSComparisonResult)compare(a, b, context);
        }];
        [(NSMutableArray *)array replaceObjectsInRange:range_of(range) withObjectsFromArray:part];
    }
}
