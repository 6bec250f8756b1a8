// NSString and formats. Built for both kinds of literal.
#include "raises.h"

#pragma clang diagnostic ignored "-Wformat"

#define FORMAT(...) [NSString stringWithFormat:__VA_ARGS__]

CASE(lengths_count_utf16_units, "") {
    NSString *literals[] = {@"", @"plain", @"größe", @"日本語", @"a😀b"};
    const char *bytes[] = {"", "plain", "größe", "日本語", "a😀b"};
    const NSUInteger lengths[] = {0, 5, 5, 3, 4};
    for (int i = 0; i < 5; i++) {
        NSString *made = [NSString stringWithUTF8String:bytes[i]];
        CHECK(literals[i].length == lengths[i] && made.length == lengths[i]);
        CHECK_STRING(literals[i], bytes[i]);
        CHECK_STRING(made, bytes[i]);
        CHECK([made isEqual:literals[i]] && [literals[i] isEqualToString:made]);
        CHECK(made.hash == literals[i].hash && made.hash != literals[(i + 1) % 5].hash);
        CHECK(![made isEqual:literals[(i + 1) % 5]]);
    }
    CHECK([@"a😀b" characterAtIndex:1] == 0xd83d && [@"a😀b" characterAtIndex:2] == 0xde00);
    CHECK(@"a\0b".length == 3 && ![@"a\0b" isEqual:@"a\0c"]);
    CHECK(![@"" isEqual:nil] && ![@"" isEqualToString:nil] && ![@"" isEqual:[NSObject new]]);
    CHECK_STRING([NSString string], "");
}

CASE(every_code_point_survives_a_round_trip, "") {
    static unichar units[2 * 0x110000];
    size_t count = 0;
    for (uint32_t point = 1; point < 0x110000; point += point < 0x11000 ? 1 : 0xff) {
        if (point >= 0x10000) {
            units[count++] = 0xd7c0 + (point >> 10);
            units[count++] = 0xdc00 + (point & 0x3ff);
        } else if (point < 0xd800 || point > 0xdfff) {
            units[count++] = point;
        }
    }
    NSString *all = [NSString stringWithCharacters:units length:count];
    CHECK([[NSString stringWithUTF8String:all.UTF8String] isEqualToString:all]);
}

CASE(what_is_not_utf8_is_refused, "") {
    const char *bad[] = {"\x80",
                         "\xc3",
                         "\xc3(",
                         "\xc0\xaf",
                         "\xe0\x80\xaf",
                         "\xed\xa0\x80",
                         "\xf4\x90\x80\x80",
                         "\xf8\x88\x80\x80\x80",
                         "\xff"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        CHECK(![NSString stringWithUTF8String:bad[i]]);
    CHECK_EQUAL([NSString stringWithUTF8String:"\xf4\x8f\xbf\xbf"].length, 2);
    CHECK_STRING([@"a😀" substringToIndex:2], "a\uFFFD");
}

CASE(literals_are_never_freed, "") {
    NSString *literal = @"kept";
    id weak;
    for (int i = 0; i < 3; i++)
        [literal release];
    objc_initWeak(&weak, literal);
    CHECK(objc_loadWeak(&weak) == literal && [literal copy] == literal);
    objc_destroyWeak(&weak);
    objc_setAssociatedObject(literal, "key", @"value", OBJC_ASSOCIATION_COPY);
    CHECK_STRING(objc_getAssociatedObject(literal, "key"), "value");
    CHECK([literal isKindOfClass:[NSString class]] && literal.length == 4);
}

CASE(strings_are_searched_cut_and_joined, "") {
    NSString *text = @"größer größte";
    CHECK([text hasPrefix:@"grö"] && [text hasSuffix:@"ßte"] && [text hasSuffix:text]);
    CHECK(![text hasPrefix:@""] && ![@"te" hasSuffix:text] && ![text containsString:@"x"]);
    CHECK([text rangeOfString:@"ßt"].location == 10 && [text rangeOfString:@"ßt"].length == 2);
    CHECK_STRING([text substringFromIndex:7], "größte");
    CHECK_STRING([text substringFromIndex:13], "");
    CHECK_STRING([[text substringWithRange:NSMakeRange(2, 2)] stringByAppendingString:@"!"], "öß!");
    CHECK_STRING(([@"n=" stringByAppendingFormat:@"%d", 3]), "n=3");
    CHECK([@"a" compare:@"b"] == NSOrderedAscending && [@"ab" compare:@"a"] == NSOrderedDescending);
    CHECK(@" -42x".intValue == -42 && @"x".intValue == 0 && @"99999999999".intValue == INT_MAX);
    CHECK_EQUAL(@"99999999999".integerValue, 99999999999);
}

CASE(bad_arguments_raise, "") {
    CHECK_RAISES(NSRangeException, "", [@"abc" characterAtIndex:3]);
    CHECK_RAISES(NSRangeException, "", [FORMAT(@"abc") substringFromIndex:4]);
    CHECK_RAISES(NSRangeException, "", [@"abc" substringWithRange:NSMakeRange(2, NSUIntegerMax)]);
    CHECK_RAISES(NSInvalidArgumentException, "nil", [@"abc" stringByAppendingString:nil]);
    CHECK_RAISES(NSInvalidArgumentException, "NULL", [NSString stringWithUTF8String:NULL]);
    CHECK_RAISES(NSInvalidArgumentException, "unknown conversion", FORMAT(@"%n", NULL));
}

#define SAME_AS_PRINTF(format, ...)                             \
    do {                                                        \
        char printed[256];                                      \
        snprintf(printed, sizeof printed, format, __VA_ARGS__); \
        CHECK_STRING(FORMAT(@format, __VA_ARGS__), printed);    \
    } while (0)

CASE(numbers_and_c_strings_format_as_in_printf, "") {
    SAME_AS_PRINTF("%d %5i|%-5u|%05x %#o %+d %% %c", -1, 2, 3, 255, 8, 9, 'z');
    SAME_AS_PRINTF("%ld %llu %zu %td %jd %qx %hd %hhu", LONG_MIN, ULLONG_MAX, SIZE_MAX, -1L, 5L,
                   -1LL, 70000, 300);
    SAME_AS_PRINTF("%f %.2lf %10.3e %G %a %Lf %.f", 1.5, 2.345, 1e10, 1e-10, 0.5, 2.5L, 7.7);
    SAME_AS_PRINTF("%*d|%-*.*f|%*d|%.*s", 4, 1, 8, 2, 3.14159, -4, 2, 3, "abcdef");
    SAME_AS_PRINTF("%2$s %1$d %2$s %3$*1$.1f", 6, "größe", 2.5);
    SAME_AS_PRINTF("%p %20p 100%%", (void *)0x1234, (void *)0xabc);
}

CASE(objects_and_units_have_conversions_of_their_own, "") {
    CHECK_STRING(FORMAT(@"→%@ %@ %@ %@", @"日本", nil, [NSString class], @"%d"),
                 "→日本 (null) NSString %d");
    CHECK_STRING(FORMAT(@"%2$@ %1$@", @"a", @"b"), "b a");
    CHECK_STRING(FORMAT(@"%C%C %S %.1S", 0xd83d, 0xde00, u"größe", u"ab"), "😀 größe a");
    CHECK_STRING(FORMAT(@"%p %s", NULL, NULL), "0x0 (null)");
    CHECK_STRING(FORMAT(@"100%"), "100");
    CHECK_STRING(([[NSString alloc] initWithFormat:@"%d", 1]), "1");
    CHECK_EQUAL(FORMAT(@"%100000d", 1).length, 100000);
}

@interface Alphabet : NSString
@end
@implementation Alphabet
- (NSUInteger)length {
    return 3;
}
- (unichar)characterAtIndex:(NSUInteger)index {
    return 'a' + index;
}
@end

CASE(a_subclass_needs_only_the_two_primitives, "") {
    NSString *letters = [Alphabet new];
    CHECK([@"abc" isEqual:letters] && letters.hash == @"abc".hash);
    CHECK_STRING(letters, "abc");
}
