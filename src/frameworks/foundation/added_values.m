// Apple's constants, and its methods for collections, values and dates, that GNUstep lacks.
#include "frameworks/foundation/seam.h"

const NSErrorUserInfoKey NSDebugDescriptionErrorKey = @"NSDebugDescription";
const NSErrorUserInfoKey NSLocalizedFailureErrorKey = @"NSLocalizedFailure";
const NSErrorUserInfoKey NSMultipleUnderlyingErrorsKey = @"NSMultipleUnderlyingErrorsKey";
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

static NSDateComponents *day_of(NSCalendar *calendar, NSDate *date) {
    return [calendar
        components:NSCalendarUnitEra | NSCalendarUnitYear | NSCalendarUnitMonth | NSCalendarUnitDay
          fromDate:date];
}

static BOOL is_days_from_today(NSCalendar *calendar, NSDate *date, NSInteger days) {
    NSDate *other = [calendar dateByAddingUnit:NSCalendarUnitDay
                                         value:days
                                        toDate:[NSDate date]
                                       options:0];
    return [calendar isDate:date inSameDayAsDate:other];
}

@implementation NSCalendar (QuinceAdded)

- (NSDate *)startOfDayForDate:(NSDate *)date {
    return [self dateBySettingHour:0 minute:0 second:0 ofDate:date options:0];
}

- (NSDate *)dateByAddingUnit:(NSCalendarUnit)unit
                       value:(NSInteger)value
                      toDate:(NSDate *)date
                     options:(NSUInteger)options {
    NSDateComponents *amount = [[NSDateComponents new] autorelease];
    [amount setValue:value forComponent:unit];
    return [self dateByAddingComponents:amount toDate:date options:options];
}

- (NSDate *)dateBySettingHour:(NSInteger)hour
                       minute:(NSInteger)minute
                       second:(NSInteger)second
                       ofDate:(NSDate *)date
                      options:(NSUInteger)options {
    NSDateComponents *parts = day_of(self, date);
    parts.hour = hour;
    parts.minute = minute;
    parts.second = second;
    return [self dateFromComponents:parts];
}

- (BOOL)isDate:(NSDate *)date inSameDayAsDate:(NSDate *)other {
    NSDateComponents *a = day_of(self, date), *b = day_of(self, other);
    return a.day == b.day && a.month == b.month && a.year == b.year && a.era == b.era;
}

- (BOOL)isDateInToday:(NSDate *)date {
    return is_days_from_today(self, date, 0);
}

- (BOOL)isDateInYesterday:(NSDate *)date {
    return is_days_from_today(self, date, -1);
}

- (BOOL)isDateInTomorrow:(NSDate *)date {
    return is_days_from_today(self, date, 1);
}

@end
