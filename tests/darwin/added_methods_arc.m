// Apple's methods that Quince adds to GNUstep's.
#include "raises.h"

static NSURL *scratch_file(void) {
    return [NSFileManager.defaultManager.temporaryDirectory
        URLByAppendingPathComponent:NSUUID.UUID.UUIDString];
}

CASE(case_follows_the_locale_and_folding_drops_accents, "") {
    CHECK_STRING(
        [@"istanbul" uppercaseStringWithLocale:[NSLocale localeWithLocaleIdentifier:@"tr_TR"]],
        "İSTANBUL");
    CHECK_STRING([@"istanbul" uppercaseStringWithLocale:nil], "ISTANBUL");
    CHECK_STRING(
        [@"Crème" stringByFoldingWithOptions:NSCaseInsensitiveSearch | NSDiacriticInsensitiveSearch
                                      locale:nil],
        "creme");
    CHECK([@"Crème" localizedStandardContainsString:@"CREM"]);
    CHECK_EQUAL([@"file9" localizedStandardCompare:@"File10"], NSOrderedAscending);
}

CASE(bytes_stop_at_what_does_not_fit_or_convert, "") {
    char bytes[8];
    NSUInteger used;
    NSRange rest;
    CHECK([@"xabéd" getBytes:bytes
                   maxLength:8
                  usedLength:&used
                    encoding:NSASCIIStringEncoding
                     options:0
                       range:NSMakeRange(1, 4)
              remainingRange:&rest]);
    CHECK(used == 2 && NSEqualRanges(rest, NSMakeRange(3, 2)));
    CHECK(![@"😀" getBytes:bytes
                maxLength:3
               usedLength:&used
                 encoding:NSUTF16StringEncoding
                  options:0
                    range:NSMakeRange(0, 2)
           remainingRange:NULL]);
    unsigned long long number;
    CHECK([[NSScanner scannerWithString:@" 18446744073709551615"] scanUnsignedLongLong:&number]);
    CHECK(number == ULLONG_MAX);
}

CASE(runs_and_indexes_are_enumerated_both_ways, "") {
    NSMutableAttributedString *text = [[NSMutableAttributedString alloc] initWithString:@"abcd"];
    [text addAttribute:@"bold" value:@1 range:NSMakeRange(1, 2)];
    [text enumerateAttribute:@"bold"
                     inRange:NSMakeRange(0, 4)
                     options:NSAttributedStringEnumerationReverse
                  usingBlock:^(id value, NSRange run, BOOL *stop) {
                      note("%lu+%lu=%d", run.location, run.length, [value intValue]);
                  }];
    CHECK_NOTES("3+1=0 1+2=1 0+1=0");
    NSIndexSet *indexes = [NSIndexSet indexSetWithIndexesInRange:NSMakeRange(1, 6)];
    QuinceIndexTest is_even = ^BOOL(NSUInteger index, BOOL *stop) {
        return index % 2 == 0;
    };
    CHECK_EQUAL([indexes indexesPassingTest:is_even].count, 3);
    CHECK_EQUAL([indexes indexPassingTest:is_even], 2);
    CHECK_EQUAL([indexes indexWithOptions:NSEnumerationReverse passingTest:is_even], 6);
}

CASE(a_decimals_fields_tell_zero_from_no_number, "") {
    NSDecimal zero = NSDecimalNumber.zero.decimalValue,
              none = NSDecimalNumber.notANumber.decimalValue;
    NSDecimal price = [NSDecimalNumber decimalNumberWithString:@"-1.25"].decimalValue;
    CHECK(zero._length == 0 && !zero._isNegative && none._length == 0 && none._isNegative);
    CHECK(price._length != 0 && price._isNegative && price._exponent == -2);
}

CASE(files_give_values_and_errors, "") {
    NSURL *url = scratch_file();
    NSError *error;
    CHECK(![NSData dataWithContentsOfURL:url options:0 error:&error]);
    CHECK_EQUAL(error.code, NSFileReadNoSuchFileError);
    CHECK_EQUAL(error.underlyingErrors.firstObject.code, ENOENT);

    CHECK([@{@"a" : @1} writeToURL:url error:NULL]);
    NSDate *date = [NSDate dateWithTimeIntervalSince1970:1000];
    CHECK([url setResourceValue:date forKey:NSURLContentModificationDateKey error:NULL]);
    NSDictionary *values = [url resourceValuesForKeys:@[
        NSURLContentModificationDateKey, NSURLIsDirectoryKey, NSURLTagNamesKey
    ]
                                                error:NULL];
    NSDictionary *read = [NSDictionary dictionaryWithContentsOfURL:url error:NULL];
    CHECK(![NSArray arrayWithContentsOfURL:url error:&error] &&
          error.code == NSFileReadCorruptFileError);
    NSFileHandle *handle = [NSFileHandle fileHandleForReadingAtPath:url.path];
    unlink(url.fileSystemRepresentation);
    CHECK([values isEqual:@{NSURLContentModificationDateKey : date, NSURLIsDirectoryKey : @NO}]);
    CHECK([read isEqual:@{@"a" : @1}]);
    CHECK_EQUAL([handle readDataUpToLength:5 error:NULL].length, 5);
    CHECK(![handle writeData:[NSData dataWithBytes:"x" length:1] error:NULL]);
}

CASE(a_secure_archive_gives_only_the_classes_that_were_allowed, "") {
    NSArray *list = @[ @"a", NSUUID.UUID ];
    NSData *data = [NSKeyedArchiver archivedDataWithRootObject:list
                                         requiringSecureCoding:YES
                                                         error:NULL];
    NSError *error;
    CHECK(![NSKeyedUnarchiver unarchivedObjectOfClass:NSArray.class fromData:data error:&error]);
    CHECK_EQUAL(error.code, NSCoderReadCorruptError);
    NSSet *classes = [NSSet setWithObjects:NSArray.class, NSUUID.class, nil];
    CHECK([[NSKeyedUnarchiver unarchivedObjectOfClasses:classes fromData:data
                                                  error:NULL] isEqual:list]);
    CHECK([[NSKeyedUnarchiver
        unarchiveObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:list]] isEqual:list]);
    CHECK(![NSKeyedUnarchiver unarchiveTopLevelObjectWithData:[NSData dataWithBytes:"\1" length:1]
                                                        error:NULL]);
}

CASE(a_calendar_finds_days, "") {
    NSCalendar *calendar = [NSCalendar calendarWithIdentifier:NSCalendarIdentifierGregorian];
    calendar.timeZone = [NSTimeZone timeZoneForSecondsFromGMT:0];
    NSDate *noon = [NSDate dateWithTimeIntervalSince1970:86400 * 1.5];
    CHECK([calendar startOfDayForDate:noon].timeIntervalSince1970 == 86400);
    NSDate *later = [calendar dateByAddingUnit:NSCalendarUnitHour value:12 toDate:noon options:0];
    CHECK(later.timeIntervalSince1970 == 86400 * 2 && ![calendar isDate:noon
                                                          inSameDayAsDate:later]);
}

CASE(hints_are_kept_and_a_run_loop_performs_blocks, "") {
    NSOperation *operation = [NSOperation new];
    CHECK_EQUAL(operation.qualityOfService, NSQualityOfServiceDefault);
    operation.qualityOfService = NSQualityOfServiceUtility;
    operation.name = @"named";
    CHECK(operation.qualityOfService == NSQualityOfServiceUtility &&
          [operation.name isEqual:@"named"]);
    CHECK([NSProcessInfo.processInfo
        isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion){10, 9, 5}]);
    [NSRunLoop.currentRunLoop performBlock:^{
        reach("performed");
    }];
    while (!has_reached("performed"))
        [NSRunLoop.currentRunLoop runUntilDate:[NSDate dateWithTimeIntervalSinceNow:0.01]];
}

__attribute__((noinline)) static NSArray *keepers_of_blocks(const char *text) {
    return @[
        [NSTimer timerWithTimeInterval:1
                               repeats:NO
                                 block:^(NSTimer *timer) {
                                     note("%s", text);
                                 }],
        [NSSortDescriptor sortDescriptorWithKey:@"self"
                                      ascending:YES
                                     comparator:^NSComparisonResult(id a, id b) {
                                         note("%s", text);
                                         return NSOrderedSame;
                                     }],
        [[NSData alloc] initWithBytesNoCopy:(void *)text
                                     length:1
                                deallocator:^(void *bytes, NSUInteger length) {
                                    note("%s", text);
                                }],
    ];
}

CASE(a_block_that_is_kept_outlives_its_scope, "") {
    @autoreleasepool {
        NSArray *keepers = keepers_of_blocks("first");
        __attribute__((objc_precise_lifetime)) NSArray *others = keepers_of_blocks("second");
        [keepers[0] fire];
        [keepers[1] compareObject:others toObject:others];
        CHECK_NOTES("first first");
    }
    CHECK(matches(take_notes(), "^(first second|second first)$"));
}
