// Apple's answers about the current locale, time zones and the formats of numbers.
#include "frameworks/foundation/seam.h"

@implementation NSLocale (Apple)

// Where LANG is C or unset, as in most containers, the locale is a new Mac's. The POSIX one would
// sort "Z" before "a".
+ (instancetype)currentLocale {
    NSLocale *locale = REPLACED(METACLASS(NSLocale), id)(self, _cmd);
    bool is_posix = [locale.localeIdentifier isEqual:@"en_US_POSIX"];
    return is_posix ? [self localeWithLocaleIdentifier:@"en_US"] : locale;
}

// GNUstep's gives names such as "English".
+ (NSArray *)preferredLanguages {
    NSString *identifier = NSLocale.currentLocale.localeIdentifier;
    return @[ [identifier stringByReplacingOccurrencesOfString:@"_" withString:@"-"] ];
}

@end

@implementation NSLocale (QuinceAdded)

// clang-format off
- (NSString *)currencyCode { return [self objectForKey:NSLocaleCurrencyCode]; }
- (NSString *)currencySymbol { return [self objectForKey:NSLocaleCurrencySymbol]; }
- (NSString *)decimalSeparator { return [self objectForKey:NSLocaleDecimalSeparator]; }
- (NSString *)groupingSeparator { return [self objectForKey:NSLocaleGroupingSeparator]; }
- (BOOL)usesMetricSystem { return [[self objectForKey:NSLocaleUsesMetricSystem] boolValue]; }
// clang-format on

- (NSString *)localizedStringForLocaleIdentifier:(NSString *)identifier {
    return [self displayNameForKey:NSLocaleIdentifier value:identifier];
}

- (NSString *)localizedStringForLanguageCode:(NSString *)code {
    return [self displayNameForKey:NSLocaleLanguageCode value:code];
}

- (NSString *)localizedStringForCountryCode:(NSString *)code {
    return [self displayNameForKey:NSLocaleCountryCode
                             value:[@"und_" stringByAppendingString:code]];
}

@end

@implementation NSTimeZone (Apple)

// GNUstep names the first of these GMT+0000.
+ (instancetype)timeZoneForSecondsFromGMT:(NSInteger)seconds {
    return (seconds ? nil : [self timeZoneWithName:@"GMT"])
               ?: REPLACED(METACLASS(NSTimeZone), id, NSInteger)(self, _cmd, seconds);
}

// GNUstep's reads every zone's file, and takes any zone that has ever used the letters.
+ (NSDictionary *)abbreviationDictionary {
    return @{
        @"UTC" : @"UTC",
        @"GMT" : @"GMT",
        @"BST" : @"Europe/London",
        @"WET" : @"Europe/Lisbon",
        @"WEST" : @"Europe/Lisbon",
        @"CET" : @"Europe/Paris",
        @"CEST" : @"Europe/Paris",
        @"EET" : @"Europe/Athens",
        @"EEST" : @"Europe/Athens",
        @"MSK" : @"Europe/Moscow",
        @"WAT" : @"Africa/Lagos",
        @"CAT" : @"Africa/Harare",
        @"EAT" : @"Africa/Addis_Ababa",
        @"GST" : @"Asia/Dubai",
        @"PKT" : @"Asia/Karachi",
        @"IST" : @"Asia/Kolkata",
        @"ICT" : @"Asia/Bangkok",
        @"SGT" : @"Asia/Singapore",
        @"HKT" : @"Asia/Hong_Kong",
        @"PHT" : @"Asia/Manila",
        @"KST" : @"Asia/Seoul",
        @"JST" : @"Asia/Tokyo",
        @"NZST" : @"Pacific/Auckland",
        @"NZDT" : @"Pacific/Auckland",
        @"HST" : @"Pacific/Honolulu",
        @"AKST" : @"America/Juneau",
        @"AKDT" : @"America/Juneau",
        @"PST" : @"America/Los_Angeles",
        @"PDT" : @"America/Los_Angeles",
        @"MST" : @"America/Phoenix",
        @"MDT" : @"America/Denver",
        @"CST" : @"America/Chicago",
        @"CDT" : @"America/Chicago",
        @"EST" : @"America/New_York",
        @"EDT" : @"America/New_York",
        @"AST" : @"America/Halifax",
        @"ADT" : @"America/Halifax",
        @"BRT" : @"America/Sao_Paulo",
        @"ART" : @"America/Argentina/Buenos_Aires",
    };
}

@end

// The index of ICU's attribute, and the value with which GNUstep leaves it to the style.
enum { MAX_FRACTION_DIGITS = 6, AS_IN_STYLE = -1 };

static const char has_own_digits_key;

// GNUstep allows no fraction digits in any style until it is told otherwise.
@implementation NSNumberFormatter (Apple)

- (instancetype)init {
    self = REPLACED(CLASS(NSNumberFormatter), id)(self, _cmd);
    if (self)
        objc_setAssociatedObject(self, &has_own_digits_key, nil, OBJC_ASSOCIATION_ASSIGN);
    return self;
}

- (void)setMaximumFractionDigits:(NSUInteger)digits {
    objc_setAssociatedObject(self, &has_own_digits_key, @YES, OBJC_ASSOCIATION_ASSIGN);
    REPLACED(CLASS(NSNumberFormatter), void, NSUInteger)(self, _cmd, digits);
}

- (void)setNumberStyle:(NSNumberFormatterStyle)style {
    int *attributes = variable_of(self, "_attributes");
    if (!objc_getAssociatedObject(self, &has_own_digits_key))
        attributes[MAX_FRACTION_DIGITS] = style == NSNumberFormatterNoStyle ? 0 : AS_IN_STYLE;
    REPLACED(CLASS(NSNumberFormatter), void, NSNumberFormatterStyle)(self, _cmd, style);
}

@end
