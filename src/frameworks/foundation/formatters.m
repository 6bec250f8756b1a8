// Apple's answers where GNUstep's formatters differ. Above all, text is parsed whole or not at all.
#include "frameworks/foundation/late_libraries.h"
#include "frameworks/foundation/seam.h"

#include <unicode/udat.h>
#include <unicode/unum.h>

static const char lenient_key, default_date_key;

static void *icu_formatter(NSFormatter *formatter) {
    return *(void **)variable_of(formatter, "_formatter");
}

static const UChar *units_of(NSString *text) {
    NSMutableData *units = [NSMutableData dataWithLength:(text.length + 1) * sizeof(UChar)];
    [text getCharacters:units.mutableBytes range:NSMakeRange(0, text.length)];
    return units.bytes;
}

static bool is_blank_from(NSString *text, int32_t position) {
    NSCharacterSet *blanks = NSCharacterSet.whitespaceAndNewlineCharacterSet;
    return [[text substringFromIndex:position] stringByTrimmingCharactersInSet:blanks].length == 0;
}

// What the text leaves out comes from the default date, which on a Mac is the start of 2000.
static NSDate *parse_date(NSDateFormatter *formatter, NSString *text, int32_t *position) {
    UDateFormat *format = icu_formatter(formatter);
    if (!format || text.length == 0)
        return nil;
    NSDate *base = formatter.defaultDate;
    if (!base) {
        base = [NSDate dateWithTimeIntervalSince1970:946684800];
        base = [base
            dateByAddingTimeInterval:-(double)[formatter.timeZone secondsFromGMTForDate:base]];
    }
    UErrorCode status = U_ZERO_ERROR;
    UCalendar *calendar = require_memory(ICU(ucal_clone)(ICU(udat_getCalendar)(format), &status));
    ICU(ucal_setMillis)(calendar, base.timeIntervalSince1970 * 1000, &status);
    ICU(ucal_setAttribute)(calendar, UCAL_LENIENT, formatter.isLenient);
    ICU(udat_parseCalendar)
    (format, calendar, units_of(text), (int32_t)text.length, position, &status);
    UDate milliseconds = ICU(ucal_getMillis)(calendar, &status);
    ICU(ucal_close)(calendar);
    return U_SUCCESS(status) ? [NSDate dateWithTimeIntervalSince1970:milliseconds / 1000] : nil;
}

static bool has_old_behavior(NSDateFormatter *formatter) {
    return formatter.formatterBehavior == NSDateFormatterBehavior10_0;
}

// A style replaces the format that was set before it.
static void forget_format(NSDateFormatter *formatter) {
    id *format = variable_of(formatter, "_dateFormat");
    [*format autorelease];
    *format = nil;
}

// On a Mac threads may share a formatter. ICU's changes as it formats.
@implementation NSDateFormatter (Apple)

- (NSString *)stringFromDate:(NSDate *)date {
    @synchronized(self) {
        return date ? REPLACED(CLASS(NSDateFormatter), id, id)(self, _cmd, date) : nil;
    }
}

- (NSDate *)dateFromString:(NSString *)text {
    int32_t position = 0;
    @synchronized(self) {
        NSDate *date = parse_date(self, text, &position);
        return date && is_blank_from(text, position) ? date : nil;
    }
}

- (NSString *)stringForObjectValue:(id)value {
    if (has_old_behavior(self))
        return REPLACED(CLASS(NSDateFormatter), id, id)(self, _cmd, value);
    return [value isKindOfClass:CLASS(NSDate)] ? [self stringFromDate:value] : nil;
}

- (BOOL)getObjectValue:(id *)value forString:(NSString *)text errorDescription:(NSString **)error {
    if (has_old_behavior(self))
        return REPLACED(CLASS(NSDateFormatter), BOOL, id *, id, id *)(self, _cmd, value, text,
                                                                      error);
    NSDate *date = [self dateFromString:text];
    if (date && value)
        *value = date;
    if (!date && error)
        *error = [NSString stringWithFormat:@"The value “%@” is invalid.", text];
    return date != nil;
}

- (BOOL)getObjectValue:(out id *)value
             forString:(NSString *)text
                 range:(inout NSRange *)range
                 error:(out NSError **)error {
    int32_t position = 0;
    NSDate *date;
    @synchronized(self) {
        date = parse_date(self, range ? [text substringWithRange:*range] : text, &position);
    }
    if (date && value)
        *value = date;
    if (date && range)
        range->length = (NSUInteger)position;
    if (!date && error)
        *error = [NSError errorWithDomain:NSCocoaErrorDomain code:NSFormattingError userInfo:nil];
    return date != nil;
}

- (NSString *)dateFormat {
    NSString *given = REPLACED(CLASS(NSDateFormatter), id)(self, _cmd);
    if (given || !icu_formatter(self) || (!self.dateStyle && !self.timeStyle))
        return given ?: @"";
    UChar pattern[256];
    UErrorCode status = U_ZERO_ERROR;
    int32_t length =
        ICU(udat_toPattern)(icu_formatter(self), false, pattern, COUNT_OF(pattern), &status);
    return U_SUCCESS(status) ? [NSString stringWithCharacters:pattern length:length] : @"";
}

- (void)setDateStyle:(NSDateFormatterStyle)style {
    if (style != self.dateStyle)
        forget_format(self);
    REPLACED(CLASS(NSDateFormatter), void, NSDateFormatterStyle)(self, _cmd, style);
}

- (void)setTimeStyle:(NSDateFormatterStyle)style {
    if (style != self.timeStyle)
        forget_format(self);
    REPLACED(CLASS(NSDateFormatter), void, NSDateFormatterStyle)(self, _cmd, style);
}

- (void)setLocalizedDateFormatFromTemplate:(NSString *)fields {
    self.dateFormat = [NSDateFormatter dateFormatFromTemplate:fields options:0 locale:self.locale];
}

- (BOOL)isLenient {
    return objc_getAssociatedObject(self, &lenient_key) != nil;
}

- (void)setLenient:(BOOL)isLenient {
    objc_setAssociatedObject(self, &lenient_key, isLenient ? @YES : nil, OBJC_ASSOCIATION_ASSIGN);
}

- (NSDate *)defaultDate {
    return objc_getAssociatedObject(self, &default_date_key);
}

- (void)setDefaultDate:(NSDate *)date {
    objc_setAssociatedObject(self, &default_date_key, date, OBJC_ASSOCIATION_COPY);
}

// GNUstep's copy shares the time zone without retaining it.
- (id)copyWithZone:(NSZone *)zone {
    NSDateFormatter *copy = REPLACED(CLASS(NSDateFormatter), id, NSZone *)(self, _cmd, zone);
    [copy.timeZone retain];
    copy.lenient = self.isLenient;
    copy.defaultDate = self.defaultDate;
    return copy;
}

@end

// GNUstep's stops where the number does, drops a fraction that no full stop marks, and gives
// Booleans for 0 and 1.
@implementation NSNumberFormatter (Parsing)

- (NSNumber *)numberFromString:(NSString *)given {
    NSString *text = [given stringByTrimmingCharactersInSet:NSCharacterSet.whitespaceCharacterSet];
    const UChar *units = units_of(text);
    int32_t length = (int32_t)text.length, position = 0;
    UErrorCode status = U_ZERO_ERROR;
    double real = ICU(unum_parseDouble)(icu_formatter(self), units, length, &position, &status);
    if (U_FAILURE(status) || position != length)
        return nil;
    long long whole = ICU(unum_parseInt64)(icu_formatter(self), units, length, NULL, &status);
    return U_SUCCESS(status) && (double)whole == real ? @(whole) : @(real);
}

@end
