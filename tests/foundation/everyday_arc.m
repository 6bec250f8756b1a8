// What everyday code asks of values, dates, URLs and files, with a Mac's answers.
#include "raises.h"

static NSDateFormatter *formatter_with(NSString *format, NSString *zone) {
    NSDateFormatter *formatter = [NSDateFormatter new];
    formatter.locale = [NSLocale localeWithLocaleIdentifier:@"en_US_POSIX"];
    formatter.timeZone = [NSTimeZone timeZoneWithName:zone];
    formatter.dateFormat = format;
    return formatter;
}

static NSDate *in_paris(NSString *text) {
    return [formatter_with(@"yyyy-MM-dd HH:mm", @"Europe/Paris") dateFromString:text];
}

static NSCalendar *paris_calendar(void) {
    NSCalendar *calendar = [NSCalendar calendarWithIdentifier:NSCalendarIdentifierGregorian];
    calendar.timeZone = [NSTimeZone timeZoneWithName:@"Europe/Paris"];
    calendar.firstWeekday = 2;
    return calendar;
}

#define CHECK_RANGE(found, wanted) CHECK_STRING(NSStringFromRange(found), wanted)

CASE(an_integer_keeps_its_type, "") {
    NSArray<NSNumber *> *numbers = @[
        @((char)1), @((unsigned char)1), @((short)1), @((unsigned short)1), @1, @1U, @1L, @1UL,
        @(ULONG_MAX)
    ];
    for (NSUInteger i = 0; i < numbers.count; i++)
        CHECK_EQUAL(*numbers[i].objCType, "cssiiqqqQ"[i]);
    CHECK_EQUAL([NSSet setWithArray:numbers].count, 2);
    long long wide = 0;
    [@(-5L) getValue:&wide];
    CHECK_EQUAL(wide, -5);
    NSData *list = [NSPropertyListSerialization dataWithPropertyList:@[ numbers[0], @YES ]
                                                              format:NSPropertyListBinaryFormat_v1_0
                                                             options:0
                                                               error:NULL];
    NSArray *read = [NSPropertyListSerialization propertyListWithData:list
                                                              options:0
                                                               format:NULL
                                                                error:NULL];
    CHECK(read[0] != (id) @YES && read[1] == (id) @YES);
    CHECK_EQUAL([NSDecimalNumber decimalNumberWithString:@"9007199254740993"].longLongValue,
                9007199254740993);
}

@interface Watcher : NSObject <NSCacheDelegate>
@property NSMutableArray *seen;
@property NSString *name;
@end

@implementation Watcher
- (void)cache:(NSCache *)cache willEvictObject:(id)object {
    [self.seen addObject:object];
}
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    [self.seen addObject:change];
}
@end

CASE(a_cache_evicts_what_was_used_longest_ago, "") {
    Watcher *watcher = [Watcher new];
    watcher.seen = [NSMutableArray array];
    NSCache *cache = [NSCache new];
    cache.delegate = watcher;
    cache.totalCostLimit = 10;
    for (NSString *key in @[ @"a", @"b", @"c" ])
        [cache setObject:key forKey:key cost:3];
    CHECK([cache objectForKey:@"a"]);
    [cache setObject:@"d" forKey:@"d" cost:3];
    [cache removeObjectForKey:@"d"];
    [cache setObject:@"e" forKey:@"e" cost:4];
    cache.countLimit = 2;
    CHECK_STRING([watcher.seen componentsJoinedByString:@""], "bdc");
    CHECK([cache objectForKey:@"a"] && ![cache objectForKey:@"b"]);
    CHECK_RAISES(NSInvalidArgumentException, "*nil value*",
                 [cache setObject:[cache objectForKey:@"b"] forKey:@"b"]);
}

CASE(an_observer_may_keep_the_dictionary_from_before_a_change, "") {
    Watcher *watcher = [Watcher new];
    watcher.seen = [NSMutableArray array];
    [watcher addObserver:watcher
              forKeyPath:@"name"
                 options:NSKeyValueObservingOptionPrior | NSKeyValueObservingOptionNew
                 context:NULL];
    watcher.name = @"x";
    [watcher removeObserver:watcher forKeyPath:@"name"];
    CHECK(([watcher.seen isEqual:@[
        @{@"kind" : @1,
          NSKeyValueChangeNotificationIsPriorKey : @YES},
        @{@"kind" : @1,
          @"new" : @"x"}
    ]]));
    [watcher setValuesForKeysWithDictionary:@{@"name" : NSNull.null}];
    CHECK(watcher.name == nil);
}

CASE(text_is_compared_without_accents_on_request, "") {
    NSStringCompareOptions loose = NSCaseInsensitiveSearch | NSDiacriticInsensitiveSearch;
    for (NSString *text in @[ @"café", [@"café" mutableCopy], [@"café!" substringToIndex:4] ]) {
        CHECK_EQUAL([text compare:@"CAFE" options:loose], NSOrderedSame);
        CHECK([text compare:@"CAFE" options:NSCaseInsensitiveSearch] != NSOrderedSame);
        CHECK([text cStringUsingEncoding:NSASCIIStringEncoding] == NULL);
    }
    CHECK_RANGE([@"e\u0301 cafe\u0301s" rangeOfString:@"CAFÉ" options:loose], "{3, 5}");
    CHECK_EQUAL([@"café" rangeOfString:@"x" options:loose].location, NSNotFound);
    CHECK([[NSPredicate predicateWithFormat:@"SELF BEGINSWITH[cd] 'Á'"] evaluateWithObject:@"ab"]);
}

CASE(text_is_taken_apart_and_decoded, "") {
    NSString *text = @"a😀e\u0301";
    NSMutableString *reversed = [NSMutableString string];
    [text enumerateSubstringsInRange:NSMakeRange(0, text.length)
                             options:NSStringEnumerationByComposedCharacterSequences |
                                     NSStringEnumerationReverse
                          usingBlock:^(NSString *part, NSRange range, NSRange around, BOOL *stop) {
                              [reversed appendString:part];
                          }];
    CHECK_STRING(reversed, "e\u0301😀a");
    CHECK(@"%zz".stringByRemovingPercentEncoding == nil);
    CHECK([[NSData alloc] initWithBase64EncodedString:@"a" options:0] == nil);
    NSStringEncoding cyrillic =
        CFStringConvertEncodingToNSStringEncoding(kCFStringEncodingISOLatinCyrillic);
    NSData *data = [@"да" dataUsingEncoding:cyrillic];
    NSDictionary *options = @{
        NSStringEncodingDetectionSuggestedEncodingsKey : @[ @(NSUTF8StringEncoding), @(cyrillic) ]
    };
    CHECK_EQUAL([NSString stringEncodingForData:data
                                encodingOptions:options
                                convertedString:&text
                            usedLossyConversion:NULL],
                cyrillic);
    CHECK_STRING(text, "да");
}

CASE(a_calendar_knows_ranges_and_ordinals, "") {
    NSCalendar *calendar = paris_calendar();
    NSDate *leap = in_paris(@"2020-02-29 13:30"), *short_day = in_paris(@"2020-03-29 12:00"),
           *start;
    CHECK_RANGE([calendar rangeOfUnit:NSCalendarUnitDay inUnit:NSCalendarUnitMonth forDate:leap],
                "{1, 29}");
    CHECK_RANGE([calendar rangeOfUnit:NSCalendarUnitDay inUnit:NSCalendarUnitYear forDate:leap],
                "{1, 366}");
    CHECK_RANGE([calendar rangeOfUnit:NSCalendarUnitMonth inUnit:NSCalendarUnitYear forDate:leap],
                "{1, 12}");
    CHECK_EQUAL([calendar ordinalityOfUnit:NSCalendarUnitDay
                                    inUnit:NSCalendarUnitYear
                                   forDate:short_day],
                89);
    CHECK_EQUAL([calendar ordinalityOfUnit:NSCalendarUnitWeekday
                                    inUnit:NSCalendarUnitWeekOfYear
                                   forDate:leap],
                6);
    CHECK_EQUAL([calendar ordinalityOfUnit:NSCalendarUnitYear
                                    inUnit:NSCalendarUnitDay
                                   forDate:leap],
                NSNotFound);
    NSTimeInterval length;
    CHECK([calendar rangeOfUnit:NSCalendarUnitDay
                      startDate:NULL
                       interval:&length
                        forDate:short_day]);
    CHECK_EQUAL((long)length, 23 * 3600L);
    CHECK([calendar rangeOfUnit:NSCalendarUnitWeekOfYear
                      startDate:&start
                       interval:NULL
                        forDate:leap]);
    CHECK([start isEqual:in_paris(@"2020-02-24 00:00")]);
    CHECK([calendar isDate:leap equalToDate:short_day toUnitGranularity:NSCalendarUnitQuarter]);
    CHECK_EQUAL([calendar compareDate:leap toDate:short_day toUnitGranularity:NSCalendarUnitMonth],
                NSOrderedAscending);
    CHECK([calendar isDateInWeekend:leap] && ![calendar isDateInWeekend:start]);
    CHECK_EQUAL([calendar components:NSCalendarUnitEra | NSCalendarUnitMonth
                            fromDate:start
                              toDate:short_day
                             options:0]
                    .month,
                1);
    NSDateComponents *day = [calendar components:NSCalendarUnitDay fromDate:leap];
    CHECK([day isEqual:[calendar components:NSCalendarUnitDay fromDate:short_day]]);
    CHECK([calendar date:short_day matchesComponents:day] && ![calendar date:start
                                                                 matchesComponents:day]);
    CHECK_EQUAL(
        [calendar componentsInTimeZone:[NSTimeZone timeZoneForSecondsFromGMT:0] fromDate:leap].hour,
        12);
}

CASE(formatters_parse_all_or_nothing, "") {
    CHECK(!in_paris(@"2020-02-29 10:00 junk") && !in_paris(@"2020-13-01 10:00"));
    NSDateFormatter *formatter = formatter_with(@"HH:mm", @"UTC");
    NSDate *date = [formatter dateFromString:@"10:00"];
    CHECK_STRING(date.description, "2000-01-01 10:00:00 +0000");
    CHECK_STRING([[formatter copy] stringForObjectValue:date], "10:00");
    CHECK(![formatter dateFromString:@"25:00"] && ![formatter stringFromDate:nil]);
    formatter.lenient = YES;
    CHECK([formatter dateFromString:@"25:00"]);
    formatter.dateStyle = NSDateFormatterMediumStyle;
    CHECK_STRING(formatter.dateFormat, "MMM d, y");
    NSNumberFormatter *numbers = [NSNumberFormatter new];
    numbers.locale = [NSLocale localeWithLocaleIdentifier:@"de_DE"];
    numbers.numberStyle = NSNumberFormatterDecimalStyle;
    CHECK([[numbers numberFromString:@"1,5"] isEqual:@1.5] && ![numbers numberFromString:@"12abc"]);
}

CASE(urls_keep_a_last_slash_and_resolve_dots, "") {
    NSURL *base = [NSURL URLWithString:@"http://host/a/b%2Fc?x=1"];
    CHECK_STRING([NSURL URLWithString:@"../d/./e?f=../g" relativeToURL:base].absoluteString,
                 "http://host/d/e?f=../g");
    CHECK_STRING(base.URLByDeletingLastPathComponent.absoluteString, "http://host/a/?x=1");
    NSURLComponents *parts = [NSURLComponents componentsWithString:@"http://host/a/?x=1"];
    CHECK_STRING(parts.string, "http://host/a/?x=1");
    CHECK_STRING(parts.queryItems.firstObject.value, "1");
}

CASE(url_components_keep_escapes_and_may_be_relative, "") {
    for (NSString *text in
         @[ @"s://u:p%40@[::1]:80/a%2Fb?q#f", @"a/b?", @"mailto:a@b", @"file:///", @"#", @"" ])
        CHECK_STRING([[[NSURLComponents componentsWithString:text] copy] string], text.UTF8String);
    for (NSString *text in @[ @"a b", @"//host:port", @"%2", @"é" ])
        CHECK([NSURLComponents componentsWithString:text] == nil);
    NSURLComponents *parts = [NSURLComponents componentsWithString:@"s://u:p%40@host:80/a%2Fb"];
    CHECK([parts.password isEqual:@"p@"] && [parts.port isEqual:@80] && !parts.queryItems);
    CHECK_RANGE(parts.rangeOfHost, "{11, 4}");
    NSArray *items = @[
        [NSURLQueryItem queryItemWithName:@"é" value:@"a&b"], [NSURLQueryItem queryItemWithName:@"c"
                                                                                          value:nil]
    ];
    parts.queryItems = items;
    CHECK([parts.queryItems isEqual:items]);
    CHECK_STRING(parts.percentEncodedQuery, "%C3%A9=a%26b&c");
    parts.path = @"relative";
    CHECK(parts.URL == nil);
    CHECK_RAISES(NSInvalidArgumentException, "invalid characters*",
                 parts.percentEncodedPath = @"a b");
}

#define CHECK_FAILS(wanted, ...)                          \
    do {                                                  \
        NSError *error = nil;                             \
        CHECK(!(__VA_ARGS__));                            \
        CHECK([error.domain isEqual:NSCocoaErrorDomain]); \
        CHECK_EQUAL(error.code, wanted);                  \
    } while (0)

CASE(files_give_errors_of_cocoa_and_suites_keep_defaults, "") {
    char home[] = "/tmp/quince-files-XXXXXX";
    CHECK(mkdtemp(home) && setenv("HOME", home, 1) == 0);
    NSFileManager *files = NSFileManager.defaultManager;
    NSString *file = [@(home) stringByAppendingPathComponent:@"file"];
    NSString *none = [@(home) stringByAppendingPathComponent:@"no/such"];
    NSData *data = [NSData dataWithBytes:"\xff" length:1];
    CHECK([data writeToFile:file options:NSDataWritingWithoutOverwriting error:NULL]);
    CHECK_FAILS(NSFileWriteFileExistsError, [data writeToFile:file
                                                      options:NSDataWritingWithoutOverwriting
                                                        error:&error]);
    CHECK_FAILS(NSFileNoSuchFileError, [data writeToFile:none options:0 error:&error]);
    CHECK_FAILS(NSFileNoSuchFileError, [files removeItemAtPath:none error:&error]);
    CHECK_FAILS(NSFileReadNoSuchFileError, [files attributesOfItemAtPath:none error:&error]);
    CHECK_FAILS(NSFileWriteFileExistsError, [files createDirectoryAtPath:file
                                                withIntermediateDirectories:YES
                                                                 attributes:nil
                                                                      error:&error]);
    CHECK_FAILS(NSFileReadInapplicableStringEncodingError,
                [NSString stringWithContentsOfFile:file
                                          encoding:NSUTF8StringEncoding
                                             error:&error]);
    NSURL *found = [[files enumeratorAtURL:[NSURL fileURLWithPath:@(home)]
                includingPropertiesForKeys:nil
                                   options:0
                              errorHandler:nil] nextObject];
    CHECK_STRING(found.path, file.UTF8String);

    NSURL *newer = [found URLByAppendingPathExtension:@"new"];
    CHECK([@"new" writeToURL:newer atomically:NO encoding:NSUTF8StringEncoding error:NULL]);
    CHECK([files replaceItemAtURL:found
                    withItemAtURL:newer
                   backupItemName:nil
                          options:0
                 resultingItemURL:NULL
                            error:NULL]);
    CHECK([NSData dataWithContentsOfFile:file].length == 3 &&
          [files subpathsAtPath:@(home)].count == 1);

    [[[NSUserDefaults alloc] initWithSuiteName:@"one"] setInteger:3 forKey:@"n"];
    CHECK_EQUAL([[[NSUserDefaults alloc] initWithSuiteName:@"one"] integerForKey:@"n"], 3);
    CHECK([NSUserDefaults.standardUserDefaults objectForKey:@"n"] == nil);
    CHECK([NSUserDefaults.standardUserDefaults synchronize] && [files removeItemAtPath:@(home)
                                                                                 error:NULL]);
    CHECK([NSError new] && [@"" conformsToProtocol:@protocol(NSSecureCoding)]);
}
