"""Parts of Darwin and Foundation that libraries' own test suites were found to need."""

from support import SuiteTest, case

TESTS = r"""
uint64_t dispatch_benchmark(size_t count, void (^block)(void));

- (void)testBenchmark {
    __block int calls = 0;
    XCTAssertGreaterThanOrEqual(dispatch_benchmark(3, ^{ calls++; usleep(1000); }), 1000000u);
    XCTAssertEqual(dispatch_benchmark(0, ^{ calls++; }), 0u);
    XCTAssertEqual(calls, 3);
}
- (void)testBoxedValues {
    int answer = 42;
    XCTAssertEqual(@(answer), @42);
    XCTAssertEqualObjects(@(answer + 1000000), @1000042);
    XCTAssertEqualObjects([NSValue valueWithBytes:&answer objCType:"i"], @42);
    XCTAssertNotEqualObjects([NSValue valueWithBytes:&answer objCType:"i"], @43);
    XCTAssertEqual([[NSValue valueWithNonretainedObject:self] pointerValue], (__bridge void *)self);
    XCTAssertEqual([[NSValue valueWithPointer:(__bridge void *)self] nonretainedObjectValue], self);
    XCTAssertEqualObjects([[NSValue valueWithRange:NSMakeRange(2, 4)] description],
                          @"NSRange: {2, 4}");
}
- (void)testArchivedStructures {
    struct pair { int a; float b; } pair = {1, 2.5};
    NSArray *values = @[
        [NSValue valueWithPoint:NSMakePoint(0.1, -2)], [NSValue valueWithSize:NSMakeSize(3, 4)],
        [NSValue valueWithRect:NSMakeRect(1, 2, 3, 1.0 / 3)],
        [NSValue valueWithRange:NSMakeRange(NSNotFound, 5)],
        [NSValue valueWithBytes:&pair objCType:@encode(struct pair)], @7,
        [NSValue valueWithBytes:&pair objCType:"i"], [NSValue valueWithBytes:&pair objCType:"[2i]"]
    ];
    NSData *archive = [NSKeyedArchiver archivedDataWithRootObject:values];
    XCTAssertEqualObjects([NSKeyedUnarchiver unarchiveObjectWithData:archive], values);
}
- (void)testDecimals {
    for (NSString *text in @[ @"0", @"9876543210", @"-1234567.891", @"0.0000123", @"1.2345678",
                              @"100", @"-0.5", @"-120000000000000000000000000000000000000000000",
                              @"0.000000000000000000000000000000000000000000000034" ])
        XCTAssertEqualObjects([[NSDecimalNumber decimalNumberWithString:text] stringValue], text);
    NSDecimalNumber *huge = [NSDecimalNumber decimalNumberWithString:@"1.5E100"];
    NSData *archive = [NSKeyedArchiver archivedDataWithRootObject:@[ huge ]];
    XCTAssertEqualObjects([NSKeyedUnarchiver unarchiveObjectWithData:archive], @[ huge ]);
}
- (void)testTypeCodes {
    XCTAssertEqualObjects(NSFileTypeForHFSTypeCode(0x54455854), @"'TEXT'");
    XCTAssertEqual(NSHFSTypeCodeFromFileType(@"'TEXT'"), 0x54455854u);
    XCTAssertEqual(NSHFSTypeCodeFromFileType(@"TEXT"), 0u);
}
static NSPredicate *above(int least) {
    return [NSPredicate predicateWithBlock:^BOOL(id n, id unused) { return [n intValue] > least; }];
}
- (void)testBlockPredicate {
    NSPredicate *one = above(1), *five = above(5);
    XCTAssertTrue([one evaluateWithObject:@2]);
    XCTAssertFalse([five evaluateWithObject:@2]);
}
- (void)testTokenizer {
    NSString *text = @"So: crème brûlée, isn't it? Yes";
    CFStringTokenizerRef tokenizer = CFStringTokenizerCreate(
        NULL, (__bridge CFStringRef)text, CFRangeMake(3, 24), kCFStringTokenizerUnitWord, NULL);
    XCTAssertEqual(CFStringTokenizerGetCurrentTokenRange(tokenizer).location, kCFNotFound);
    NSMutableArray *words = [NSMutableArray array];
    while (CFStringTokenizerAdvanceToNextToken(tokenizer) != kCFStringTokenizerTokenNone) {
        CFRange range = CFStringTokenizerGetCurrentTokenRange(tokenizer);
        [words addObject:[text substringWithRange:NSMakeRange(range.location, range.length)]];
    }
    XCTAssertEqualObjects(words, (@[ @"crème", @"brûlée", @"isn't", @"it" ]));
    CFStringTokenizerSetString(tokenizer, CFSTR(""), CFRangeMake(0, 0));
    XCTAssertEqual(CFStringTokenizerAdvanceToNextToken(tokenizer), kCFStringTokenizerTokenNone);
    CFRelease(tokenizer);
}
"""


class Additions(SuiteTest):
    def test_each(self):
        run = self.quince_test(self.write("T.m", case("T", TESTS)))
        self.assertEqual(len(run.having("passed")), TESTS.count("- (void)test"))
