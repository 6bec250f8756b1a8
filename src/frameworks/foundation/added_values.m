// Apple's constants, and its methods for collections, values and dates, that GNUstep lacks.
#include "frameworks/foundation/seam.h"

const NSErrorUserInfoKey NSDebugDescriptionErrorKey = @"NSDebugDescription";
const NSErrorUserInfoKey NSLocalizedFailureErrorKey = @"NSLocalizedFailure";
const NSErrorUserInfoKey NSMultipleUnderlyingErrorsKey = @"NSMultipleUnderlyingErrorsKey";
const NSErrorUserInfoKey NSHelpAnchorErrorKey = @"NSHelpAnchor";
const NSErrorDomain NSMachErrorDomain = @"NSMachErrorDomain";
double NSFoundationVersionNumber = 1677.104;

@implementation NSDictionary (QuinceAdded)

- (void)getObjects:(id[])objects andKeys:(id[])keys count:(NSUInteger)count {
    NSUInteger index = 0;
    for (id key in self) {
        if (index == count)
            break;
        if (objects)
            objects[index] = [self objectForKey:key];
        if (keys)
            keys[index] = key;
        index++;
    }
}

// A shared key set is opaque, and only a hint about which keys to expect.
+ (id)sharedKeySetForKeys:(NSArray *)keys {
    return [NSSet setWithArray:keys];
}

@end

@implementation NSMutableDictionary (QuinceAdded)

+ (NSMutableDictionary *)dictionaryWithSharedKeySet:(id)keys {
    return [NSMutableDictionary dictionaryWithCapacity:[(NSSet *)keys count]];
}

@end

@implementation NSOrderedSet (QuinceAdded)

+ (instancetype)orderedSetWithOrderedSet:(NSOrderedSet *)set
                                   range:(NSRange)range
                               copyItems:(BOOL)copies {
    return [[[self alloc] initWithArray:[set.array subarrayWithRange:range]
                              copyItems:copies] autorelease];
}

@end

@implementation NSIndexSet (QuinceAdded)

- (NSUInteger)indexPassingTest:(NS_NOESCAPE QuinceIndexTest)test {
    return [self indexWithOptions:0 passingTest:test];
}

- (NSUInteger)indexWithOptions:(NSEnumerationOptions)options
                   passingTest:(NS_NOESCAPE QuinceIndexTest)test {
    QuinceIndexTest stopping = ^BOOL(NSUInteger index, BOOL *stop) {
        return test(index, stop) && (*stop = YES);
    };
    return [self indexesWithOptions:options passingTest:stopping].firstIndex;
}

- (NSIndexSet *)indexesPassingTest:(NS_NOESCAPE QuinceIndexTest)test {
    return [self indexesWithOptions:0 passingTest:test];
}

- (NSIndexSet *)indexesWithOptions:(NSEnumerationOptions)options
                       passingTest:(NS_NOESCAPE QuinceIndexTest)test {
    NSMutableIndexSet *passed = [NSMutableIndexSet indexSet];
    bool backwards = options & NSEnumerationReverse;
    NSUInteger index = backwards ? self.lastIndex : self.firstIndex;
    for (BOOL stop = NO; index != NSNotFound && !stop;) {
        if (test(index, &stop))
            [passed addIndex:index];
        index = backwards ? [self indexLessThanIndex:index] : [self indexGreaterThanIndex:index];
    }
    return passed;
}

@end

@implementation NSValue (QuinceAdded)

- (void)getValue:(void *)value size:(NSUInteger)size {
    NSUInteger own_size;
    NSGetSizeAndAlignment(self.objCType, &own_size, NULL);
    if (size != own_size)
        raise_formatted(NSInvalidArgumentException, @"a value of type %s has %lu bytes, not %lu",
                        self.objCType, own_size, size);
    [self getValue:value];
}

@end

@implementation NSDecimalNumber (QuinceAdded)

// GNUstep's go through a double, which has only 53 bits.
- (long long)longLongValue {
    return strtoll([self descriptionWithLocale:nil].UTF8String, NULL, 10);
}

- (unsigned long long)unsignedLongLongValue {
    return strtoull([self descriptionWithLocale:nil].UTF8String, NULL, 10);
}

- (long)longValue {
    return self.longLongValue;
}

- (NSInteger)integerValue {
    return self.longLongValue;
}

- (unsigned long)unsignedLongValue {
    return self.unsignedLongLongValue;
}

- (NSUInteger)unsignedIntegerValue {
    return self.unsignedLongLongValue;
}

// Code tells "not a number" from zero by the fields, which NSDecimal.h describes.
- (NSDecimal)decimalValue {
    NSDecimal decimal = REPLACED(CLASS(NSDecimalNumber), NSDecimal)(self, _cmd);
    if (!decimal.validNumber)
        decimal._length = 0;
    if (decimal._length == 0)
        decimal._isNegative = !decimal.validNumber;
    return decimal;
}

@end

@implementation NSError (QuinceAdded)

- (NSArray<NSError *> *)underlyingErrors {
    NSError *one = self.userInfo[NSUnderlyingErrorKey];
    NSArray *more = self.userInfo[NSMultipleUnderlyingErrorsKey];
    return [one ? @[ one ] : @[] arrayByAddingObjectsFromArray:more ? more : @[]];
}

@end

@implementation NSNotification (QuinceAdded)

// NSNotification itself is abstract.
- (instancetype)initWithName:(NSNotificationName)name
                      object:(id)object
                    userInfo:(NSDictionary *)userInfo {
    [self release];
    return [[NSNotification notificationWithName:name object:object userInfo:userInfo] retain];
}

@end

@implementation NSSortDescriptor (QuinceAdded)

- (NSComparator)comparator {
    return *(NSComparator *)variable_of(self, "_comparator");
}

@end

@implementation NSIndexPath (QuinceAdded)

- (void)getIndexes:(NSUInteger *)indexes range:(NSRange)range {
    if (range.length > self.length || range.location > self.length - range.length)
        raise_formatted(NSRangeException, @"range %@ is beyond an index path of length %lu",
                        NSStringFromRange(range), self.length);
    for (NSUInteger i = 0; i < range.length; i++)
        indexes[i] = [self indexAtPosition:range.location + i];
}

@end

// Where a Mac gives nil for a property, NSNull stands in a dictionary.
@implementation NSObject (QuinceNullValues)

- (void)setValuesForKeysWithDictionary:(NSDictionary *)values {
    for (NSString *key in values) {
        id value = values[key];
        [self setValue:value == NSNull.null ? nil : value forKey:key];
    }
}

@end

// GNUstep's takes any number of digits. They come in fours, or are padded.
@implementation NSData (QuinceBase64)

- (instancetype)initWithBase64EncodedData:(NSData *)text
                                  options:(NSDataBase64DecodingOptions)options {
    if (options & NSDataBase64DecodingIgnoreUnknownCharacters || text.length % 4 == 0 ||
        ((const char *)text.bytes)[text.length - 1] == '=')
        return REPLACED(CLASS(NSData), id, id, NSUInteger)(self, _cmd, text, options);
    [self release];
    return nil;
}

@end
