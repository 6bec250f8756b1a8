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
