// The seam's own quick ways with formats, strings and JSON. A mutable string takes none of them, so
// it gives the general answer to compare with.
#include "raises.h"

#include <float.h>

#pragma clang diagnostic ignored "-Wformat-nonliteral"

static NSMutableString *general(NSString *string) {
    return [[string mutableCopy] autorelease];
}

static void check_format(NSString *format, ...) {
    va_list first, second;
    va_start(first, format);
    va_copy(second, first);
    NSString *quick = [[[NSString alloc] initWithFormat:format arguments:first] autorelease];
    NSString *slow = [[[NSString alloc] initWithFormat:general(format)
                                             arguments:second] autorelease];
    va_end(first);
    va_end(second);
    CHECK_STRING(quick, slow.UTF8String);
    CHECK(quick.hash == slow.hash && [quick isEqual:slow]);
}

CASE(plain_formats_give_the_general_answer, "") {
    check_format(@"");
    check_format(@"100%% %d %i %d %ld %lld %zd", 0, -7, INT_MIN, LONG_MIN, LLONG_MAX, (ssize_t)-1);
    check_format(@"%u %lu %x %08lX %-5d|%5d|%.3d", -1, -1L, 255, 255L, 1, -2, 3);
    check_format(@"%f %.2f %-9.1e|%g %08.3f %.f %f", 1.5, 0.125, 1e10, 1e-5, -2.0, 2.5, INFINITY);
    check_format(@"%@ %@ %@ %@ %@ %@", nil, @"é", @"日本😀", @1.5, @[ @1 ], [NSObject class]);
    check_format(@"%s|%s|%s|%s", "", "plain", "größe", NULL);
    NSString *wide = [@"" stringByPaddingToLength:1000 withString:@"ab語" startingAtIndex:0];
    check_format(@"<%@> <%@> %d", wide, wide, 1);
    CHECK([NSString stringWithFormat:@"%99.99f", -DBL_MAX].length == 410);
}

CASE(narrow_strings_give_the_general_answer, "") {
    NSString *strings[] = {
        @"",
        @"a",
        @"ab",
        @"abcab",
        @"é",
        @"語",
        @"a\0b",
        @("ab"),
        @("abcab"),
        @("caé"),
        @("é"),
        [@("xxabcabxx") substringFromIndex:2],
    };
    const NSUInteger options[] = {0, NSLiteralSearch, NSAnchoredSearch, NSBackwardsSearch};
    for (size_t i = 0; i < sizeof strings / sizeof *strings; i++) {
        NSString *string = strings[i], *slow = general(string);
        NSRange rest = NSMakeRange(string.length > 0, string.length - (string.length > 0));
        CHECK([[slow substringWithRange:rest] isEqual:[string substringWithRange:rest]]);
        for (size_t j = 0; j < sizeof strings / sizeof *strings; j++) {
            NSString *other = strings[j];
            CHECK([string isEqual:other] == [slow isEqual:general(other)]);
            CHECK([string isEqualToString:general(other)] == [slow isEqual:general(other)]);
            NSMutableString *grown = general(string);
            [grown appendString:other];
            CHECK([grown isEqual:[slow stringByAppendingString:other]]);
            CHECK([[slow stringByAppendingString:other]
                isEqual:[string stringByAppendingString:other]]);
            for (size_t k = 0; k < sizeof options / sizeof *options; k++)
                CHECK(NSEqualRanges([string rangeOfString:other options:options[k] range:rest],
                                    [slow rangeOfString:other options:options[k] range:rest]));
        }
    }
    CHECK_RAISES(NSRangeException, "", [@"abc" rangeOfString:@"a" options:0 range:(NSRange){2, 2}]);
    CHECK_RAISES(NSRangeException, "", [@"abc" substringWithRange:(NSRange){1, NSUIntegerMax}]);
    char buffer[4];
    CHECK(![@"abcd" getCString:buffer maxLength:4 encoding:NSUTF8StringEncoding]);
    CHECK([@"abc" getCString:buffer maxLength:4 encoding:NSUTF8StringEncoding]);
    CHECK(strcmp(buffer, "abc") == 0);
}

// The data has no byte to spare, so that a sanitizer sees a read past its end.
static id parse_bytes(const char *text, size_t length, NSJSONReadingOptions options) {
    NSError *error = nil;
    id value = [NSJSONSerialization JSONObjectWithData:[NSData dataWithBytes:text length:length]
                                               options:options
                                                 error:&error];
    CHECK(value ? !error : error.code == 3840);
    return value;
}

static id parse(const char *text, NSJSONReadingOptions options) {
    return parse_bytes(text, strlen(text), options);
}

CASE(json_is_read_exactly_and_no_part_of_it_is_accepted, "") {
    const char *text =
        " {\"a\" : [ -0, -12, 1e2, 2.5E-1, -9223372036854775808, 1e-999,\n"
        "18446744073709551616, true, false, null, ], \"\": {}, \"b\": 1, \"b\": [],\t"
        "\"é\\u00E9\": \"\\\"\\\\\\/\\b\\f\\n\\r\\t語😀\\ud83d\\ude00\\u0000\"}";
    NSDictionary *expected = @{
        @"a" : @[ @0, @-12, @100, @0.25, @LLONG_MIN, @0, @0x1p64, @YES, @NO, [NSNull null] ],
        @"" : @{},
        @"b" : @[],
        @"éé" : @"\"\\/\b\f\n\r\t語😀😀\0",
    };
    CHECK([parse(text, 0) isEqual:expected]);
    for (size_t length = 0; length < strlen(text); length++)
        CHECK(!parse_bytes(text, length, NSJSONReadingAllowFragments));
    CHECK([parse("7", NSJSONReadingAllowFragments) isEqual:@7]);

    const char *faults[] = {
        "[1 2]",
        "[,]",
        "[1,,]",
        "{1:2}",
        "{\"a\" 1}",
        "{\"a\":}",
        "[01]",
        "[-]",
        "[1.]",
        "[.5]",
        "[1e]",
        "[+1]",
        "[1e999]",
        "[tru]",
        "[\"\n\"]",
        "[\"\\x\"]",
        "[\"\\u12\"]",
        "[\"\x80\"]",
        "[\"\xc0\x80\"]",
        "[\"\xe2\x82\"]",
        "[\"\xed\xa0\x80\"]",
        "[\"\xf4\x90\x80\x80\"]",
        "[1}",
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        CHECK(!parse(faults[i], 0));
}

CASE(json_is_mutable_on_request_and_keeps_many_keys_apart, "") {
    const char *text = "{\"a\": [\"b\"]}";
    NSMutableDictionary *loose =
        parse(text, NSJSONReadingMutableContainers | NSJSONReadingMutableLeaves);
    [loose[@"a"][0] appendString:@"c"];
    [loose[@"a"] addObject:@1];
    loose[@"d"] = @2;
    CHECK([loose isEqual:(@{@"a" : @[ @"bc", @1 ], @"d" : @2})]);
    CHECK(![parse(text, 0) isKindOfClass:[NSMutableDictionary class]]);

    NSMutableDictionary *many = [NSMutableDictionary dictionary];
    for (int i = 0; i < 300; i++)
        many[@(i).stringValue] = @{@(i % 7).stringValue : @(i)};
    NSData *data = [NSJSONSerialization dataWithJSONObject:many options:0 error:NULL];
    CHECK([parse_bytes(data.bytes, data.length, 0) isEqual:many]);
}

CASE(integers_act_alike_whether_or_not_they_are_tagged, "") {
    const long long edge = 1LL << 57;
    const long long values[] = {LLONG_MIN, -edge, 1 - edge,  -4711,    0,
                                1,         4711,  1LL << 32, edge - 1, edge};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        NSNumber *number = @(values[i]), *real = @((double)values[i]);
        long long stored = 0;
        [number getValue:&stored];
        CHECK(stored == values[i] && number.longLongValue == stored &&
              number.boolValue == !!stored);
        CHECK(_objc_isTaggedPointer(number) == (stored > -edge && stored < edge));
        CHECK([number isEqual:real] && [real isEqual:number] && number.hash == real.hash);
        CHECK(number.description.longLongValue == stored && ![number isEqual:number.description]);
        for (size_t j = 0; j < sizeof values / sizeof *values; j++)
            CHECK([number compare:@(values[j])] == (i > j) - (i < j));
        NSData *archive = [NSKeyedArchiver archivedDataWithRootObject:@{number : number}];
        CHECK([[NSKeyedUnarchiver unarchiveObjectWithData:archive][number] isEqual:number]);
    }
    short narrow[2] = {0, 7};
    [@((short)-2) getValue:narrow];
    CHECK(narrow[0] == -2 && narrow[1] == 7 && [@((short)-2) isEqual:@-2L]);
    NSNumber *one = @1L, *yes = @YES;
    CHECK(one == [[NSNumber alloc] initWithLong:1] && [one isEqual:yes] && one != yes);
}
