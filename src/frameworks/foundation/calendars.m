// Calendar arithmetic. GNUstep declares the methods for ranges and ordinals but answers zero, and
// lacks Apple's newer ones. All are worked out here from components.
#include "frameworks/foundation/late_libraries.h"
#include "frameworks/foundation/seam.h"

#include <unicode/ucal.h>

@interface NSCalendar (GNUstep)
- (UCalendar *)_UCalendar;
@end

static const NSCalendarUnit day_units =
    NSCalendarUnitEra | NSCalendarUnitYear | NSCalendarUnitMonth | NSCalendarUnitDay;

// Those that say something of a date. The rest name a calendar and a time zone.
static const NSCalendarUnit all_units = (NSCalendarUnitNanosecond << 1) - NSCalendarUnitEra;

static NSCalendarUnit modern_unit(NSCalendarUnit unit) {
    return unit == NSWeekCalendarUnit ? NSCalendarUnitWeekOfYear : unit;
}

static NSDate *add(NSCalendar *calendar, NSDate *date, NSInteger count, NSCalendarUnit unit) {
    return [calendar dateByAddingUnit:unit value:count toDate:date options:0];
}

// From components, since a day need not start at midnight.
static NSDate *start_of_day(NSCalendar *calendar, NSDate *date, NSInteger days_back) {
    date = days_back ? add(calendar, date, -days_back, NSCalendarUnitDay) : date;
    return [calendar dateFromComponents:[calendar components:day_units fromDate:date]];
}

// The first instant of the unit that holds the date, or nil for what is no span of time.
static NSDate *start_of(NSCalendar *calendar, NSCalendarUnit unit, NSDate *date) {
    NSDateComponents *parts = [calendar components:all_units fromDate:date];
    NSDate *second =
        [NSDate dateWithTimeIntervalSinceReferenceDate:floor(date.timeIntervalSinceReferenceDate)];
    NSInteger day_in_week = (parts.weekday + 7 - (NSInteger)calendar.firstWeekday) % 7;
    switch (modern_unit(unit)) {
    case NSCalendarUnitNanosecond:
        return date;
    case NSCalendarUnitSecond:
        return second;
    case NSCalendarUnitMinute:
        return [second dateByAddingTimeInterval:-(double)parts.second];
    case NSCalendarUnitHour:
        return [second dateByAddingTimeInterval:-(double)(60 * parts.minute + parts.second)];
    case NSCalendarUnitDay:
    case NSCalendarUnitWeekday:
    case NSCalendarUnitWeekdayOrdinal:
        return start_of_day(calendar, date, 0);
    case NSCalendarUnitWeekOfMonth:
    case NSCalendarUnitWeekOfYear:
        return start_of_day(calendar, date, day_in_week);
    case NSCalendarUnitYearForWeekOfYear:
        return start_of_day(calendar, date, day_in_week + 7 * (parts.weekOfYear - 1));
    case NSCalendarUnitMonth:
        return start_of_day(calendar, date, parts.day - 1);
    case NSCalendarUnitQuarter:
        date = add(calendar, date, -((parts.month - 1) % 3), NSCalendarUnitMonth);
        return start_of(calendar, NSCalendarUnitMonth, date);
    case NSCalendarUnitYear:
    case NSCalendarUnitEra:
        return [calendar dateWithEra:parts.era
                                year:unit == NSCalendarUnitYear ? parts.year : 1
                               month:1
                                 day:1
                                hour:0
                              minute:0
                              second:0
                          nanosecond:0];
    default:
        return nil;
    }
}

static NSDate *start_of_next(NSCalendar *calendar, NSCalendarUnit unit, NSDate *start) {
    if (unit == NSCalendarUnitEra)
        return NSDate.distantFuture;
    if (unit == NSCalendarUnitWeekdayOrdinal)
        unit = NSCalendarUnitDay;
    if (unit == NSCalendarUnitYearForWeekOfYear) // The next one has begun after 53 weeks.
        return start_of(calendar, unit, add(calendar, start, 53, NSCalendarUnitWeekOfYear));
    return start_of(calendar, unit, add(calendar, start, 1, modern_unit(unit)));
}

static NSInteger rounded(NSTimeInterval span, NSTimeInterval unit) {
    return (NSInteger)floor(span / unit + 0.5);
}

// How many times the unit starts after `from`, up to `to`.
static NSInteger count_starts(NSCalendar *calendar, NSCalendarUnit unit, NSDate *from, NSDate *to) {
    from = start_of(calendar, unit, from);
    to = start_of(calendar, unit, to);
    NSTimeInterval span = [to timeIntervalSinceDate:from];
    switch (modern_unit(unit)) {
    case NSCalendarUnitSecond:
        return rounded(span, 1);
    case NSCalendarUnitMinute:
        return rounded(span, 60);
    case NSCalendarUnitHour:
        return rounded(span, 3600);
    case NSCalendarUnitDay:
    case NSCalendarUnitWeekday:
        return rounded(span, 86400);
    case NSCalendarUnitWeekdayOrdinal:
        return rounded(span, 86400) / 7;
    case NSCalendarUnitWeekOfMonth:
    case NSCalendarUnitWeekOfYear:
        return rounded(span, 7 * 86400);
    case NSCalendarUnitMonth:
        return [calendar components:unit fromDate:from toDate:to options:0].month;
    case NSCalendarUnitQuarter:
        return count_starts(calendar, NSCalendarUnitMonth, from, to) / 3;
    default:
        return [calendar components:NSCalendarUnitYear fromDate:from toDate:to options:0].year;
    }
}

// The units from the longest to the shortest, and zero for what is no span of time.
static size_t rank_of(NSCalendarUnit unit) {
    static const NSCalendarUnit ranks[] = {
        NSCalendarUnitEra,
        NSCalendarUnitYear | NSCalendarUnitYearForWeekOfYear,
        NSCalendarUnitQuarter,
        NSCalendarUnitMonth,
        NSWeekCalendarUnit | NSCalendarUnitWeekOfMonth | NSCalendarUnitWeekOfYear,
        NSCalendarUnitDay | NSCalendarUnitWeekday | NSCalendarUnitWeekdayOrdinal,
        NSCalendarUnitHour,
        NSCalendarUnitMinute,
        NSCalendarUnitSecond};
    for (size_t i = 0; i < COUNT_OF(ranks); i++)
        if (unit & ranks[i])
            return i + 1;
    return 0;
}

static bool holds(NSCalendarUnit larger, NSCalendarUnit smaller) {
    return rank_of(larger) && rank_of(larger) < rank_of(smaller);
}

static BOOL is_days_from_today(NSCalendar *calendar, NSDate *date, NSInteger days) {
    return [calendar isDate:date
            inSameDayAsDate:add(calendar, [NSDate date], days, NSCalendarUnitDay)];
}

static NSDateFormatter *formatter_for(NSCalendar *calendar) {
    NSDateFormatter *formatter = [[NSDateFormatter new] autorelease];
    formatter.locale = calendar.locale;
    return formatter;
}

// On a Mac threads may share a calendar. GNUstep's works in one ICU calendar, so each use is
// locked.
@implementation NSCalendar (Apple)

- (NSString *)calendarIdentifier {
    return REPLACED(CLASS(NSCalendar), id)(self, _cmd) ?: NSCalendarIdentifierGregorian;
}

- (BOOL)isEqual:(id)other {
    return [other isKindOfClass:CLASS(NSCalendar)] &&
           REPLACED(CLASS(NSCalendar), BOOL, id)(self, _cmd, other);
}

- (NSUInteger)hash {
    return self.firstWeekday;
}

- (NSDateComponents *)components:(NSUInteger)units fromDate:(NSDate *)date {
    NSDateComponents *parts;
    @synchronized(self) {
        parts = REPLACED(CLASS(NSCalendar), id, NSUInteger, id)(self, _cmd, units, date);
    }
    if (units & NSCalendarUnitCalendar)
        parts.calendar = self;
    if (units & NSCalendarUnitTimeZone)
        parts.timeZone = self.timeZone;
    return parts;
}

// ICU would count eras until it had passed the second date, and find nothing left for other units.
- (NSDateComponents *)components:(NSUInteger)units
                        fromDate:(NSDate *)from
                          toDate:(NSDate *)to
                         options:(NSUInteger)options {
    NSDateComponents *parts;
    @synchronized(self) {
        parts = REPLACED(CLASS(NSCalendar), id, NSUInteger, id, id,
                         NSUInteger)(self, _cmd, units & ~NSCalendarUnitEra, from, to, options);
    }
    if (units & NSCalendarUnitEra)
        parts.era = 0;
    return parts;
}

- (NSDate *)dateByAddingComponents:(NSDateComponents *)amount
                            toDate:(NSDate *)date
                           options:(NSUInteger)options {
    @synchronized(self) {
        return REPLACED(CLASS(NSCalendar), id, id, id, NSUInteger)(self, _cmd, amount, date,
                                                                   options);
    }
}

- (BOOL)rangeOfUnit:(NSCalendarUnit)unit
          startDate:(NSDate **)start
           interval:(NSTimeInterval *)length
            forDate:(NSDate *)date {
    if (!rank_of(unit) || !date)
        return NO;
    NSDate *first = start_of(self, unit, date);
    if (start)
        *start = first;
    if (length)
        *length = [start_of_next(self, unit, first) timeIntervalSinceDate:first];
    return YES;
}

- (NSUInteger)ordinalityOfUnit:(NSCalendarUnit)smaller
                        inUnit:(NSCalendarUnit)larger
                       forDate:(NSDate *)date {
    if (!holds(larger, smaller) || !date)
        return NSNotFound;
    bool counts_sevens = smaller == NSCalendarUnitWeekday && holds(larger, NSWeekCalendarUnit);
    NSCalendarUnit unit = counts_sevens ? NSCalendarUnitWeekdayOrdinal : smaller;
    return (NSUInteger)count_starts(self, unit, start_of(self, larger, date), date) + 1;
}

- (NSRange)rangeOfUnit:(NSCalendarUnit)smaller
                inUnit:(NSCalendarUnit)larger
               forDate:(NSDate *)date {
    if (!holds(larger, smaller) || !date)
        return NSMakeRange(NSNotFound, NSNotFound);
    if (holds(NSCalendarUnitDay, smaller) || smaller == NSCalendarUnitWeekday ||
        larger == NSCalendarUnitEra)
        return [self maximumRangeOfUnit:smaller];
    NSDate *first = start_of(self, larger, date);
    NSDate *last = [start_of_next(self, larger, first) dateByAddingTimeInterval:-1];
    bool is_year = rank_of(larger) == rank_of(NSCalendarUnitYear);
    NSInteger least = is_year ? 1 : [self component:modern_unit(smaller) fromDate:first];
    return NSMakeRange((NSUInteger)least, (NSUInteger)count_starts(self, smaller, first, last) + 1);
}

@end

@implementation NSCalendar (QuinceAdded)

- (NSRange)minimumRangeOfUnit:(NSCalendarUnit)unit {
    return [self minimumRangeofUnit:unit];
}

- (NSDate *)startOfDayForDate:(NSDate *)date {
    return start_of_day(self, date, 0);
}

- (NSDate *)dateByAddingUnit:(NSCalendarUnit)unit
                       value:(NSInteger)value
                      toDate:(NSDate *)date
                     options:(NSUInteger)options {
    NSDateComponents *amount = [[NSDateComponents new] autorelease];
    if (unit == NSCalendarUnitQuarter)
        amount.month = 3 * value;
    else
        [amount setValue:value forComponent:unit];
    return [self dateByAddingComponents:amount toDate:date options:options];
}

- (NSDate *)dateWithEra:(NSInteger)era
                   year:(NSInteger)year
                  month:(NSInteger)month
                    day:(NSInteger)day
                   hour:(NSInteger)hour
                 minute:(NSInteger)minute
                 second:(NSInteger)second
             nanosecond:(NSInteger)nanosecond {
    NSDateComponents *parts = [[NSDateComponents new] autorelease];
    parts.era = era;
    parts.year = year;
    parts.month = month;
    parts.day = day;
    parts.hour = hour;
    parts.minute = minute;
    parts.second = second;
    parts.nanosecond = nanosecond;
    return [self dateFromComponents:parts];
}

- (NSDate *)dateBySettingHour:(NSInteger)hour
                       minute:(NSInteger)minute
                       second:(NSInteger)second
                       ofDate:(NSDate *)date
                      options:(NSUInteger)options {
    NSDateComponents *parts = [self components:day_units fromDate:date];
    parts.hour = hour;
    parts.minute = minute;
    parts.second = second;
    return [self dateFromComponents:parts];
}

- (NSDateComponents *)componentsInTimeZone:(NSTimeZone *)zone fromDate:(NSDate *)date {
    NSCalendar *there = [[self copy] autorelease];
    there.timeZone = zone;
    return [there components:all_units | NSCalendarUnitCalendar | NSCalendarUnitTimeZone
                    fromDate:date];
}

- (NSDateComponents *)components:(NSCalendarUnit)units
              fromDateComponents:(NSDateComponents *)from
                toDateComponents:(NSDateComponents *)to
                         options:(NSUInteger)options {
    return [self components:units
                   fromDate:[from.calendar ?: self dateFromComponents:from]
                     toDate:[to.calendar ?: self dateFromComponents:to]
                    options:options];
}

- (BOOL)date:(NSDate *)date matchesComponents:(NSDateComponents *)wanted {
    NSDateComponents *parts = [self components:all_units fromDate:date];
    for (NSCalendarUnit unit = NSCalendarUnitEra; unit & all_units; unit <<= 1) {
        NSInteger value = [wanted valueForComponent:modern_unit(unit)];
        if (value != NSDateComponentUndefined &&
            value != [parts valueForComponent:modern_unit(unit)])
            return NO;
    }
    return YES;
}

- (NSComparisonResult)compareDate:(NSDate *)date
                           toDate:(NSDate *)other
                toUnitGranularity:(NSCalendarUnit)unit {
    return [start_of(self, unit, date) compare:start_of(self, unit, other)];
}

- (BOOL)isDate:(NSDate *)date equalToDate:(NSDate *)other toUnitGranularity:(NSCalendarUnit)unit {
    return [self compareDate:date toDate:other toUnitGranularity:unit] == NSOrderedSame;
}

- (BOOL)isDate:(NSDate *)date inSameDayAsDate:(NSDate *)other {
    return [self isDate:date equalToDate:other toUnitGranularity:NSCalendarUnitDay];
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

- (BOOL)isDateInWeekend:(NSDate *)date {
    UErrorCode status = U_ZERO_ERROR;
    @synchronized(self) {
        return ICU(ucal_isWeekend)([self _UCalendar], date.timeIntervalSince1970 * 1000, &status);
    }
}

- (NSArray *)monthSymbols {
    return formatter_for(self).monthSymbols;
}

- (NSArray *)shortMonthSymbols {
    return formatter_for(self).shortMonthSymbols;
}

- (NSArray *)weekdaySymbols {
    return formatter_for(self).weekdaySymbols;
}

- (NSArray *)shortWeekdaySymbols {
    return formatter_for(self).shortWeekdaySymbols;
}

@end

// On a Mac components are equal by value.
@implementation NSDateComponents (Apple)

- (BOOL)isEqual:(NSDateComponents *)other {
    if (![other isKindOfClass:CLASS(NSDateComponents)])
        return NO;
    for (NSCalendarUnit unit = NSCalendarUnitEra; unit & all_units; unit <<= 1)
        if ([self valueForComponent:modern_unit(unit)] !=
            [other valueForComponent:modern_unit(unit)])
            return NO;
    return (self.calendar == other.calendar || [self.calendar isEqual:other.calendar]) &&
           (self.timeZone == other.timeZone || [self.timeZone isEqual:other.timeZone]);
}

- (NSUInteger)hash {
    return ((NSUInteger)self.year * 12 + (NSUInteger)self.month) * 31 + (NSUInteger)self.day;
}

@end
