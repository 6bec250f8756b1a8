// Dictionaries. All that are made here are of the class __NSCFDictionary, since even the usual
// callbacks differ from Foundation's: they do not copy keys.
#include "pairs.h"

@interface __NSCFDictionary : NSMutableDictionary {
  @public
    struct pairs pairs;
}
@end

@implementation __NSCFDictionary

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    pairs_init(&pairs, kCFTypeSetCallBacks, kCFTypeSetCallBacks);
    return self;
}

- (void)dealloc {
    pairs_destroy(&pairs);
    [super dealloc];
}

- (NSUInteger)count {
    return pairs_count(&pairs);
}

- (id)objectForKey:(id)key {
    const struct pair *pair = pairs_find(&pairs, key);
    return pair ? pair->value : nil;
}

- (void)getObjects:(id[])objects andKeys:(id[])keys {
    pairs_get(&pairs, keys, objects);
}

- (NSEnumerator *)keyEnumerator {
    return pairs_enumerator(&pairs);
}

- (NSEnumerator *)objectEnumerator {
    NSMutableData *values = [NSMutableData dataWithLength:self.count * sizeof(id)];
    pairs_get(&pairs, NULL, values.mutableBytes);
    return [CFBridgingRelease(CFArrayCreate(NULL, values.mutableBytes, self.count, NULL))
        objectEnumerator];
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)size {
    return pairs_enumerate(&pairs, state);
}

// As on a Mac, the method copies the key, and CFDictionarySetValue does not. A key that the
// callbacks would not keep alive is left as it is.
- (void)setObject:(id)object forKey:(id)key {
    id copy = pairs.keys.retain ? [key copyWithZone:NULL] : nil;
    pairs_set(&pairs, copy ? copy : key, object);
    [copy release];
}

- (void)removeObjectForKey:(id)key {
    pairs_remove(&pairs, key);
}

- (void)removeAllObjects {
    pairs_remove_all(&pairs);
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    __NSCFDictionary *copy = [__NSCFDictionary alloc];
    pairs_init_copy(&copy->pairs, &pairs);
    return copy;
}

- (id)copyWithZone:(NSZone *)zone {
    return [self mutableCopyWithZone:zone];
}

@end

// NULL for a dictionary of Foundation's.
static struct pairs *pairs_of(CFDictionaryRef dictionary) {
    bool is_ours = [(id)dictionary isKindOfClass:[__NSCFDictionary class]];
    return is_ours ? &((__NSCFDictionary *)(id)dictionary)->pairs : NULL;
}

CFMutableDictionaryRef CFDictionaryCreateMutable(CFAllocatorRef allocator, CFIndex capacity,
                                                 const CFDictionaryKeyCallBacks *keyCallbacks,
                                                 const CFDictionaryValueCallBacks *valueCallbacks) {
    __NSCFDictionary *dictionary = [__NSCFDictionary alloc];
    pairs_init(&dictionary->pairs, CALLBACKS_OF(keyCallbacks), CALLBACKS_OF(valueCallbacks));
    return (CFMutableDictionaryRef)dictionary;
}

CFDictionaryRef CFDictionaryCreate(CFAllocatorRef allocator, const void **keys, const void **values,
                                   CFIndex count, const CFDictionaryKeyCallBacks *keyCallbacks,
                                   const CFDictionaryValueCallBacks *valueCallbacks) {
    CFMutableDictionaryRef dictionary =
        CFDictionaryCreateMutable(allocator, count, keyCallbacks, valueCallbacks);
    for (CFIndex i = 0; i < count; i++)
        CFDictionaryAddValue(dictionary, keys[i], values[i]);
    return dictionary;
}

CFDictionaryRef CFDictionaryCreateCopy(CFAllocatorRef allocator, CFDictionaryRef dictionary) {
    return (CFDictionaryRef)[(id)dictionary copy];
}

CFMutableDictionaryRef CFDictionaryCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity,
                                                     CFDictionaryRef dictionary) {
    return (CFMutableDictionaryRef)[(id)dictionary mutableCopy];
}

CFIndex CFDictionaryGetCount(CFDictionaryRef dictionary) {
    return [(NSDictionary *)dictionary count];
}

const void *CFDictionaryGetValue(CFDictionaryRef dictionary, const void *key) {
    return [(NSDictionary *)dictionary objectForKey:(id)key];
}

Boolean CFDictionaryContainsKey(CFDictionaryRef dictionary, const void *key) {
    struct pairs *pairs = pairs_of(dictionary);
    return pairs ? pairs_find(pairs, key) != NULL : CFDictionaryGetValue(dictionary, key) != NULL;
}

Boolean CFDictionaryGetValueIfPresent(CFDictionaryRef dictionary, const void *key,
                                      const void **value) {
    const void *found = CFDictionaryGetValue(dictionary, key);
    if (!found && !CFDictionaryContainsKey(dictionary, key))
        return false;
    if (value)
        *value = found;
    return true;
}

void CFDictionaryGetKeysAndValues(CFDictionaryRef dictionary, const void **keys,
                                  const void **values) {
    [(NSDictionary *)dictionary getObjects:(id *)values andKeys:(id *)keys];
}

void CFDictionaryApplyFunction(CFDictionaryRef dictionary, CFDictionaryApplierFunction function,
                               void *context) {
    CFIndex count = CFDictionaryGetCount(dictionary);
    NSMutableData *snapshot = [[NSMutableData alloc] initWithLength:2 * count * sizeof(id)];
    @try {
        const void **keys = snapshot.mutableBytes;
        if (count > 0)
            CFDictionaryGetKeysAndValues(dictionary, keys, keys + count);
        for (CFIndex i = 0; i < count; i++)
            function(keys[i], keys[count + i], context);
    } @finally {
        [snapshot release];
    }
}

struct search {
    const Callbacks *callbacks;
    const void *value;
    bool is_found;
};

static void compare_value(const void *key, const void *value, void *context) {
    struct search *search = context;
    search->is_found = search->is_found || are_equal(search->callbacks, search->value, value);
}

Boolean CFDictionaryContainsValue(CFDictionaryRef dictionary, const void *value) {
    struct pairs *pairs = pairs_of(dictionary);
    struct search search = {pairs ? &pairs->values : &kCFTypeSetCallBacks, value, false};
    CFDictionaryApplyFunction(dictionary, compare_value, &search);
    return search.is_found;
}

void CFDictionarySetValue(CFMutableDictionaryRef dictionary, const void *key, const void *value) {
    struct pairs *pairs = pairs_of(dictionary);
    if (pairs)
        pairs_set(pairs, key, value);
    else
        [(NSMutableDictionary *)dictionary setObject:(id)value forKey:(id)key];
}

void CFDictionaryAddValue(CFMutableDictionaryRef dictionary, const void *key, const void *value) {
    if (!CFDictionaryContainsKey(dictionary, key))
        CFDictionarySetValue(dictionary, key, value);
}

void CFDictionaryReplaceValue(CFMutableDictionaryRef dictionary, const void *key,
                              const void *value) {
    if (CFDictionaryContainsKey(dictionary, key))
        CFDictionarySetValue(dictionary, key, value);
}

void CFDictionaryRemoveValue(CFMutableDictionaryRef dictionary, const void *key) {
    [(NSMutableDictionary *)dictionary removeObjectForKey:(id)key];
}

void CFDictionaryRemoveAllValues(CFMutableDictionaryRef dictionary) {
    [(NSMutableDictionary *)dictionary removeAllObjects];
}
