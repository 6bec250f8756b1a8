// Sets. One with the usual callbacks is Foundation's own, and any other is a __NSCFSet.
#include "pairs.h"

@interface __NSCFSet : NSMutableSet {
  @public
    struct pairs pairs;
}
@end

@implementation __NSCFSet

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    pairs_init(&pairs, kCFTypeSetCallBacks, (Callbacks){0});
    return self;
}

- (void)dealloc {
    pairs_destroy(&pairs);
    [super dealloc];
}

- (NSUInteger)count {
    return pairs_count(&pairs);
}

- (id)member:(id)object {
    const struct pair *pair = pairs_find(&pairs, object);
    return pair ? pair->key : nil;
}

- (BOOL)containsObject:(id)object {
    return pairs_find(&pairs, object) != NULL;
}

- (NSEnumerator *)objectEnumerator {
    return pairs_enumerator(&pairs);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id *)buffer
                                    count:(NSUInteger)size {
    return pairs_enumerate(&pairs, state);
}

- (void)addObject:(id)object {
    if (!pairs_find(&pairs, object))
        pairs_set(&pairs, object, NULL);
}

- (void)removeObject:(id)object {
    pairs_remove(&pairs, object);
}

- (void)removeAllObjects {
    pairs_remove_all(&pairs);
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    __NSCFSet *copy = [__NSCFSet alloc];
    pairs_init_copy(&copy->pairs, &pairs);
    return copy;
}

- (id)copyWithZone:(NSZone *)zone {
    return [self mutableCopyWithZone:zone];
}

@end

// NULL for a set of Foundation's.
static struct pairs *pairs_of(CFSetRef set) {
    return [(id)set isKindOfClass:[__NSCFSet class]] ? &((__NSCFSet *)(id)set)->pairs : NULL;
}

CFMutableSetRef CFSetCreateMutable(CFAllocatorRef allocator, CFIndex capacity,
                                   const CFSetCallBacks *callbacks) {
    Callbacks given = CALLBACKS_OF(callbacks);
    if (are_for_objects(&given) && given.hash == kCFTypeSetCallBacks.hash)
        return (CFMutableSetRef)[NSMutableSet new];
    __NSCFSet *set = [__NSCFSet alloc];
    pairs_init(&set->pairs, given, (Callbacks){0});
    return (CFMutableSetRef)set;
}

CFSetRef CFSetCreate(CFAllocatorRef allocator, const void **values, CFIndex count,
                     const CFSetCallBacks *callbacks) {
    CFMutableSetRef set = CFSetCreateMutable(allocator, count, callbacks);
    for (CFIndex i = 0; i < count; i++)
        CFSetAddValue(set, values[i]);
    return set;
}

CFSetRef CFSetCreateCopy(CFAllocatorRef allocator, CFSetRef set) {
    return CFSetCreateMutableCopy(allocator, 0, set);
}

CFMutableSetRef CFSetCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity, CFSetRef set) {
    return (CFMutableSetRef)[(id)set mutableCopy];
}

CFIndex CFSetGetCount(CFSetRef set) {
    return [(NSSet *)set count];
}

const void *CFSetGetValue(CFSetRef set, const void *value) {
    return [(NSSet *)set member:(id)value];
}

Boolean CFSetContainsValue(CFSetRef set, const void *value) {
    return [(NSSet *)set containsObject:(id)value];
}

Boolean CFSetGetValueIfPresent(CFSetRef set, const void *value, const void **member) {
    if (!CFSetContainsValue(set, value))
        return false;
    if (member)
        *member = CFSetGetValue(set, value);
    return true;
}

void CFSetGetValues(CFSetRef set, const void **values) {
    struct pairs *pairs = pairs_of(set);
    if (pairs)
        return pairs_get(pairs, (id *)values, NULL);
    for (id member in (NSSet *)set)
        *values++ = member;
}

void CFSetApplyFunction(CFSetRef set, CFSetApplierFunction function, void *context) {
    CFIndex count = CFSetGetCount(set);
    NSMutableData *snapshot = [[NSMutableData alloc] initWithLength:count * sizeof(id)];
    @try {
        const void **values = snapshot.mutableBytes;
        CFSetGetValues(set, values);
        for (CFIndex i = 0; i < count; i++)
            function(values[i], context);
    } @finally {
        [snapshot release];
    }
}

void CFSetAddValue(CFMutableSetRef set, const void *value) {
    [(NSMutableSet *)set addObject:(id)value];
}

void CFSetSetValue(CFMutableSetRef set, const void *value) {
    if (CFSetGetValue(set, value) != value)
        CFSetRemoveValue(set, value);
    CFSetAddValue(set, value);
}

void CFSetRemoveValue(CFMutableSetRef set, const void *value) {
    [(NSMutableSet *)set removeObject:(id)value];
}

void CFSetRemoveAllValues(CFMutableSetRef set) {
    [(NSMutableSet *)set removeAllObjects];
}
