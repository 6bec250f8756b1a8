// Apple's methods for text that GNUstep lacks.
#include "frameworks/foundation/seam.h"

// Turkish and Azeri pair i with İ and ı with I. Other languages change case alike.
static bool has_dotless_i(NSLocale *locale) {
    NSString *language = [locale objectForKey:NSLocaleLanguageCode];
    return [language isEqual:@"tr"] || [language isEqual:@"az"];
}

static NSString *replace(NSString *string, NSString *from, NSString *to) {
    return [string stringByReplacingOccurrencesOfString:from
                                             withString:to
                                                options:NSLiteralSearch
                                                  range:NSMakeRange(0, string.length)];
}

// The bytes of a part of a string, or nil if the encoding lacks one of its characters.
static NSData *encode(NSString *string, NSRange range, NSStringEncoding encoding,
                      NSStringEncodingConversionOptions options) {
    return [[string substringWithRange:range]
           dataUsingEncoding:encoding
        allowLossyConversion:options & NSStringEncodingConversionAllowLossy ? YES : NO];
}

// The length, or one less if it would part a pair of surrogates.
static NSUInteger whole_characters(NSString *string, NSUInteger start, NSUInteger length) {
    return length - (length && ([string characterAtIndex:start + length - 1] & 0xfc00) == 0xd800);
}

const NSStringEncodingDetectionOptionsKey NSStringEncodingDetectionSuggestedEncodingsKey =
    @"NSStringEncodingDetectionSuggestedEncodingsKey";
const NSStringEncodingDetectionOptionsKey NSStringEncodingDetectionDisallowedEncodingsKey =
    @"NSStringEncodingDetectionDisallowedEncodingsKey";
const NSStringEncodingDetectionOptionsKey NSStringEncodingDetectionUseOnlySuggestedEncodingsKey =
    @"NSStringEncodingDetectionUseOnlySuggestedEncodingsKey";
const NSStringEncodingDetectionOptionsKey NSStringEncodingDetectionAllowLossyKey =
    @"NSStringEncodingDetectionAllowLossyKey";

static NSArray *encodings_to_try(NSData *data, NSDictionary *options) {
    NSMutableArray *encodings = [NSMutableArray array];
    [encodings addObjectsFromArray:options[NSStringEncodingDetectionSuggestedEncodingsKey]];
    if (![options[NSStringEncodingDetectionUseOnlySuggestedEncodingsKey] boolValue]) {
        if (data.length >= 2 &&
            (!memcmp(data.bytes, "\xff\xfe", 2) || !memcmp(data.bytes, "\xfe\xff", 2)))
            [encodings insertObject:@(NSUTF16StringEncoding) atIndex:0];
        [encodings addObject:@(NSUTF8StringEncoding)];
        [encodings addObject:@(NSWindowsCP1252StringEncoding)];
        [encodings addObject:@(NSISOLatin1StringEncoding)];
    }
    [encodings removeObjectsInArray:options[NSStringEncodingDetectionDisallowedEncodingsKey]];
    return encodings;
}

@implementation NSString (QuinceAdded)

+ (NSStringEncoding)stringEncodingForData:(NSData *)data
                          encodingOptions:(NSDictionary *)options
                          convertedString:(NSString **)string
                      usedLossyConversion:(BOOL *)wasLossy {
    if (wasLossy)
        *wasLossy = NO;
    for (NSNumber *encoding in encodings_to_try(data, options)) {
        NSString *text =
            [[[NSString alloc] initWithData:data
                                   encoding:encoding.unsignedIntegerValue] autorelease];
        if (string)
            *string = text;
        if (text)
            return encoding.unsignedIntegerValue;
    }
    return 0;
}

- (NSString *)uppercaseStringWithLocale:(NSLocale *)locale {
    return (has_dotless_i(locale) ? replace(self, @"i", @"İ") : self).uppercaseString;
}

- (NSString *)lowercaseStringWithLocale:(NSLocale *)locale {
    return (has_dotless_i(locale) ? replace(replace(self, @"I", @"ı"), @"İ", @"i") : self)
        .lowercaseString;
}

- (NSString *)capitalizedStringWithLocale:(NSLocale *)locale {
    return self.capitalizedString;
}

- (NSString *)localizedUppercaseString {
    return [self uppercaseStringWithLocale:NSLocale.currentLocale];
}

- (NSString *)localizedLowercaseString {
    return [self lowercaseStringWithLocale:NSLocale.currentLocale];
}

- (NSString *)localizedCapitalizedString {
    return [self capitalizedStringWithLocale:NSLocale.currentLocale];
}

- (NSString *)stringByFoldingWithOptions:(NSStringCompareOptions)options locale:(NSLocale *)locale {
    NSString *folded =
        options & NSCaseInsensitiveSearch ? [self lowercaseStringWithLocale:locale] : self;
    if (options & NSWidthInsensitiveSearch)
        folded = folded.precomposedStringWithCompatibilityMapping;
    if (options & NSDiacriticInsensitiveSearch) {
        NSArray *bases = [folded.decomposedStringWithCanonicalMapping
            componentsSeparatedByCharactersInSet:NSCharacterSet.nonBaseCharacterSet];
        folded = [bases componentsJoinedByString:@""].precomposedStringWithCanonicalMapping;
    }
    return [[folded copy] autorelease];
}

- (BOOL)localizedCaseInsensitiveContainsString:(NSString *)part {
    return [self.localizedLowercaseString containsString:part.localizedLowercaseString];
}

- (BOOL)localizedStandardContainsString:(NSString *)part {
    NSStringCompareOptions options = NSCaseInsensitiveSearch | NSDiacriticInsensitiveSearch;
    return [[self stringByFoldingWithOptions:options locale:NSLocale.currentLocale]
        containsString:[part stringByFoldingWithOptions:options locale:NSLocale.currentLocale]];
}

- (NSRange)localizedStandardRangeOfString:(NSString *)part {
    return [self rangeOfString:part options:NSCaseInsensitiveSearch | NSDiacriticInsensitiveSearch];
}

- (NSComparisonResult)localizedStandardCompare:(NSString *)other {
    NSComparisonResult order = [self compare:other
                                     options:NSCaseInsensitiveSearch | NSNumericSearch
                                       range:NSMakeRange(0, self.length)
                                      locale:NSLocale.currentLocale];
    return order == NSOrderedSame ? [other compare:self] : order;
}

- (BOOL)getBytes:(void *)buffer
         maxLength:(NSUInteger)size
        usedLength:(NSUInteger *)used
          encoding:(NSStringEncoding)encoding
           options:(NSStringEncodingConversionOptions)options
             range:(NSRange)range
    remainingRange:(NSRange *)remaining {
    if (!(options & NSStringEncodingConversionExternalRepresentation)) {
        if (encoding == NSUTF16StringEncoding)
            encoding = NSUTF16LittleEndianStringEncoding;
        if (encoding == NSUTF32StringEncoding)
            encoding = NSUTF32LittleEndianStringEncoding;
    }
    // Halving finds the longest start that can be converted and fits. The first try is all of it.
    NSUInteger fitting = 0, converted = 0, bytes = 0;
    NSUInteger too_long = (buffer ? MIN(range.length, size) : range.length) + 1;
    for (NSUInteger tried = too_long - 1; tried > fitting; tried = (fitting + too_long) / 2) {
        @autoreleasepool {
            NSUInteger length = whole_characters(self, range.location, tried);
            NSData *data = encode(self, NSMakeRange(range.location, length), encoding, options);
            if (!data || (buffer && data.length > size)) {
                too_long = tried;
                continue;
            }
            fitting = tried;
            converted = length;
            bytes = data.length;
            if (buffer)
                [data getBytes:buffer length:bytes];
        }
    }
    if (used)
        *used = bytes;
    if (remaining)
        *remaining = NSMakeRange(range.location + converted, range.length - converted);
    return converted > 0;
}

@end

@implementation NSScanner (QuinceAdded)

// GNUstep's raises.
- (BOOL)scanDecimal:(NSDecimal *)value {
    NSUInteger start = self.scanLocation;
    if (![self scanDouble:NULL])
        return NO;
    NSString *text = [self.string substringWithRange:NSMakeRange(start, self.scanLocation - start)];
    if (value && self.charactersToBeSkipped)
        text = [text stringByTrimmingCharactersInSet:self.charactersToBeSkipped];
    if (value)
        *value = [NSDecimalNumber decimalNumberWithString:text].decimalValue;
    return YES;
}

- (BOOL)scanUnsignedLongLong:(unsigned long long *)value {
    NSUInteger start = self.scanLocation;
    NSString *digits;
    [self scanString:@"+" intoString:NULL];
    if (![self scanCharactersFromSet:[NSCharacterSet characterSetWithRange:NSMakeRange('0', 10)]
                          intoString:&digits]) {
        self.scanLocation = start;
        return NO;
    }
    if (value)
        *value = strtoull(digits.UTF8String, NULL, 10);
    return YES;
}

@end

@implementation NSRegularExpression (QuinceAdded)

+ (NSString *)escapedTemplateForString:(NSString *)string {
    return replace(replace(string, @"\\", @"\\\\"), @"$", @"\\$");
}

@end

// `run_at` gives the value at an index, and how far it reaches.
static void enumerate_runs(NSRange range, NSUInteger options,
                           NS_NOESCAPE id (^run_at)(NSUInteger index, NSRange *run),
                           NS_NOESCAPE void (^block)(id, NSRange, BOOL *)) {
    bool backwards = options & NSAttributedStringEnumerationReverse;
    for (BOOL stop = NO; range.length && !stop;) {
        NSRange run;
        id value = run_at(backwards ? NSMaxRange(range) - 1 : range.location, &run);
        run = NSIntersectionRange(run, range);
        block(value, run, &stop);
        range.length -= run.length;
        range.location += backwards ? 0 : run.length;
    }
}

@implementation NSAttributedString (QuinceAdded)

- (void)enumerateAttributesInRange:(NSRange)range
                           options:(NSUInteger)options
                        usingBlock:(NS_NOESCAPE void (^)(NSDictionary *, NSRange, BOOL *))block {
    id (^run_at)(NSUInteger, NSRange *) = ^(NSUInteger index, NSRange *run) {
        return [self attributesAtIndex:index longestEffectiveRange:run inRange:range];
    };
    enumerate_runs(range, options, run_at, block);
}

- (void)enumerateAttribute:(NSString *)name
                   inRange:(NSRange)range
                   options:(NSUInteger)options
                usingBlock:(NS_NOESCAPE void (^)(id, NSRange, BOOL *))block {
    id (^run_at)(NSUInteger, NSRange *) = ^(NSUInteger index, NSRange *run) {
        return [self attribute:name atIndex:index longestEffectiveRange:run inRange:range];
    };
    enumerate_runs(range, options, run_at, block);
}

@end
