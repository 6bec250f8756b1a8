// Apple's answers where those of GNUstep's strings differ.
#include "frameworks/foundation/seam.h"

#include "frameworks/foundation/folding.h"

// A number that is too large gives the type's limit. GNUstep's wraps around.
// NOLINTBEGIN(bugprone-macro-parentheses): these are methods.
#define SATURATING_CONVERSIONS                                      \
    -(long long)longLongValue {                                     \
        return strtoll(self.UTF8String ?: "", NULL, 10);            \
    }                                                               \
    -(NSInteger)integerValue {                                      \
        return self.longLongValue;                                  \
    }                                                               \
    -(int)intValue {                                                \
        return (int)MAX(MIN(self.longLongValue, INT_MAX), INT_MIN); \
    }
// NOLINTEND(bugprone-macro-parentheses)

unsigned GSUnicode(const unichar *units, unsigned count, BOOL *is_ascii, BOOL *is_latin1);
unsigned accept_units(const unichar *units, unsigned count, BOOL *is_ascii, BOOL *is_latin1);

// Says how many units are valid, in place of GSUnicode. A string may hold half a surrogate pair, as
// the first unit of an emoji does; GNUstep would give nil for it. Those who convert a string to
// bytes ask nothing else, and get the true answer.
unsigned accept_units(const unichar *units, unsigned count, BOOL *is_ascii, BOOL *is_latin1) {
    unsigned valid = GSUnicode(units, count, is_ascii, is_latin1);
    return is_ascii ? count : valid;
}

static bool is_surrogate(unichar unit, unichar first) {
    return (unit & 0xfc00) == first;
}

// Half a surrogate pair becomes U+FFFD. GNUstep would raise.
static const char *utf8_of_units(NSString *string) {
    NSUInteger count = string.length;
    unichar *units = [[NSMutableData dataWithLength:(count + 1) * sizeof(unichar)] mutableBytes];
    [string getCharacters:units range:NSMakeRange(0, count)];
    for (NSUInteger i = 0; i < count; i++) {
        if (is_surrogate(units[i], 0xd800) && is_surrogate(units[i + 1], 0xdc00))
            i++;
        else if (is_surrogate(units[i], 0xd800) || is_surrogate(units[i], 0xdc00))
            units[i] = 0xfffd;
    }
    NSMutableData *bytes = [NSMutableData dataWithData:[[NSString stringWithCharacters:units
                                                                                length:count]
                                                           dataUsingEncoding:NSUTF8StringEncoding]];
    bytes.length++;
    return bytes.bytes;
}

// Text that an encoding cannot hold gives NULL. GNUstep would raise.
#define FORGIVING_C_STRING(cls)                                                                \
    -(const char *)cStringUsingEncoding : (NSStringEncoding)encoding {                         \
        @try {                                                                                 \
            return REPLACED(CLASS(cls), const char *, NSStringEncoding)(self, _cmd, encoding); \
        } @catch (NSException * refusal) {                                                     \
            if (![refusal.name isEqual:NSCharacterConversionException])                        \
                @throw;                                                                        \
            return NULL;                                                                       \
        }                                                                                      \
    }

#define FORGIVING_UTF8(cls)                                                               \
    -(const char *)UTF8String {                                                           \
        @try {                                                                            \
            return REPLACED(CLASS(cls), const char *)(self, _cmd) ?: utf8_of_units(self); \
        } @catch (NSException * refusal) {                                                \
            if (![refusal.name isEqual:NSCharacterConversionException])                   \
                @throw;                                                                   \
            return utf8_of_units(self);                                                   \
        }                                                                                 \
    }

@implementation NSString (Apple)

SATURATING_CONVERSIONS
FORGIVING_C_STRING(NSString)

- (const char *)UTF8String {
    return utf8_of_units(self);
}

// The empty string is never found.
- (NSRange)rangeOfString:(NSString *)string
                 options:(NSStringCompareOptions)options
                   range:(NSRange)range
                  locale:(NSLocale *)locale {
    if (options & FOLDING_OPTIONS && !(options & NSRegularExpressionSearch) && string && !locale)
        return search_folded(self, string, options, range);
    NSRange found = REPLACED(CLASS(NSString), NSRange, id, NSStringCompareOptions, NSRange,
                             id)(self, _cmd, string, options, range, locale);
    return string.length ? found : NSMakeRange(NSNotFound, 0);
}

// GNUstep's raises at the end of the text when it goes by characters.
- (void)enumerateSubstringsInRange:(NSRange)range
                           options:(NSStringEnumerationOptions)options
                        usingBlock:(GSNSStringEnumerationBlock)block {
    if ((options & 0xff) != NSStringEnumerationByComposedCharacterSequences) {
        REPLACED(CLASS(NSString), void, NSRange, NSUInteger, id)(self, _cmd, range, options, block);
        return;
    }
    bool backwards = options & NSStringEnumerationReverse;
    for (BOOL stop = NO; range.length && !stop;) {
        NSUInteger index = backwards ? NSMaxRange(range) - 1 : range.location, before = self.length;
        NSRange part =
            NSIntersectionRange([self rangeOfComposedCharacterSequenceAtIndex:index], range);
        bool is_wanted = !(options & NSStringEnumerationSubstringNotRequired);
        block(is_wanted ? [self substringWithRange:part] : nil, part, part, &stop);
        range.length -= part.length;
        if (!backwards) // The block may have replaced the part of a mutable string.
            range.location = NSMaxRange(part) + self.length - before;
    }
}

- (NSString *)stringByAppendingString:(NSString *)string {
    if (!string)
        raise_formatted(NSInvalidArgumentException, @"-[NSString %s]: nil argument",
                        sel_getName(_cmd));
    return REPLACED(CLASS(NSString), id, id)(self, _cmd, string);
}

@end

@implementation NSMutableString (Apple)

// With a regular expression, the replacement is a template.
- (NSUInteger)replaceOccurrencesOfString:(NSString *)target
                              withString:(NSString *)replacement
                                 options:(NSUInteger)options
                                   range:(NSRange)range {
    if (!(options & NSRegularExpressionSearch))
        return REPLACED(CLASS(NSMutableString), NSUInteger, id, id, NSUInteger,
                        NSRange)(self, _cmd, target, replacement, options, range);
    NSRegularExpression *pattern =
        [NSRegularExpression regularExpressionWithPattern:target
                                                  options:options & NSCaseInsensitiveSearch
                                                              ? NSRegularExpressionCaseInsensitive
                                                              : 0
                                                    error:NULL];
    return [pattern replaceMatchesInString:self
                                   options:options & NSAnchoredSearch ? NSMatchingAnchored : 0
                                     range:range
                              withTemplate:replacement];
}

@end

@interface GSCString : NSString
@end
@implementation GSCString (Apple)
SATURATING_CONVERSIONS
FORGIVING_C_STRING(GSCString)
@end

@interface GSUnicodeString : NSString
@end
@implementation GSUnicodeString (Apple)
SATURATING_CONVERSIONS
FORGIVING_C_STRING(GSUnicodeString)
FORGIVING_UTF8(GSUnicodeString)
@end

@interface GSMutableString : NSMutableString
@end
@implementation GSMutableString (Apple)
SATURATING_CONVERSIONS
FORGIVING_C_STRING(GSMutableString)
FORGIVING_UTF8(GSMutableString)
@end

// The class of literals under -fno-constant-cfstrings. GNUstep's stops comparing at a zero byte.
@implementation NSConstantString (Apple)

NEVER_FREED;
SATURATING_CONVERSIONS

- (BOOL)isEqual:(id)object {
    return [super isEqual:object];
}

- (BOOL)isEqualToString:(NSString *)string {
    return [super isEqualToString:string];
}

- (unichar)characterAtIndex:(NSUInteger)index {
    unichar unit;
    [self getCharacters:&unit range:NSMakeRange(index, 1)];
    return unit;
}

@end
