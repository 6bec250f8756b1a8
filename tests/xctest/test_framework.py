"""XCTest's own interface, as test suites and other test frameworks use it."""

import re

from support import QUINCE, SuiteTest, case

ASSERTIONS = r"""
static id boom(void) { [NSException raise:@"Boom" format:@"it broke"]; return nil; }
static void helper(int n) {
    XCTAssertEqual(n, 2, @"from %s", "a function"); //! ("1") is not equal to ("2") - from a func
}
- (void)testThatHold {
    int evaluations = 0;
    id one = [NSMutableString stringWithString:@"1"], same = [NSMutableString stringWithString:one];
    XCTAssert(++evaluations, @"%d", ++evaluations);
    XCTAssertEqual(evaluations++, 1); XCTAssertEqual(self.continueAfterFailure, YES);
    XCTAssertTrue(256); XCTAssertTrue(one); XCTAssertFalse(0);
    XCTAssertNil(nil); XCTAssertNotNil(one); XCTAssertNotNil(^{});
    XCTAssertEqualObjects(one, same); XCTAssertEqualObjects(nil, nil);
    XCTAssertNotEqualObjects(one, nil); XCTAssertNotEqualObjects(nil, one);
    XCTAssertIdentical(one, one); XCTAssertNotIdentical(one, same);
    XCTAssertEqual(one, one); XCTAssertNotEqual(one, same); XCTAssertEqual(_cmd, _cmd);
    XCTAssertGreaterThan(2, 1); XCTAssertGreaterThanOrEqual(2, 2);
    XCTAssertLessThan(-1, 1); XCTAssertLessThanOrEqual(2.5, 2.5);
    XCTAssertEqualWithAccuracy(1u, 2u, 1u); XCTAssertEqualWithAccuracy(INFINITY, INFINITY, 0);
    XCTAssertNotEqualWithAccuracy(1.0, 1.2, 0.1); XCTAssertNotEqualWithAccuracy(NAN, NAN, 1);
    XCTAssertThrows(boom()); XCTAssertThrowsSpecific(boom(), NSException);
    XCTAssertThrowsSpecificNamed(boom(), NSException, @"Boom");
    XCTAssertNoThrow(evaluations); XCTAssertNoThrowSpecific(boom(), NSString);
    XCTAssertNoThrowSpecificNamed(boom(), NSException, @"Other");
    XCTAssertEqual(evaluations, 2);
}
- (void)testThatFail {
    XCTFail(); //! failed
    XCTFail(@"%d%% é", 5); //! failed - 5% é
    XCTAssert(1 % 1); //! ((1 % 1) is true) failed
    XCTAssertTrue(NO, @"why"); //! ((NO) is true) failed - why
    XCTAssertFalse(YES); //! ((YES) is false) failed
    XCTAssertNil(@"x"); //! ((@"x") == nil) failed: "x"
    XCTAssertNotNil(nil); //! ((nil) != nil) failed
    XCTAssertEqualObjects(@"a", nil); //! equal to (nil)) failed: ("a") is not equal to ("(null)")
    XCTAssertNotEqualObjects(@1, @1); //! not equal to (@1)) failed: ("1") is equal to ("1")
    XCTAssertIdentical(@"a", @"b"); //! ("a") is not identical to ("b")
    XCTAssertNotIdentical(nil, nil); //! is identical to
    XCTAssertEqual(-1, 2); //! ((-1) equal to (2)) failed: ("-1") is not equal to ("2")
    XCTAssertEqual(0.1 + 0.2, 0.3); //! ("0.30000000000000004") is not equal to ("0.3")
    XCTAssertEqual(ULLONG_MAX, 0ull); //! ("18446744073709551615") is not equal to ("0")
    XCTAssertNotEqual(_cmd, _cmd); //! ("testThatFail") is equal to ("testThatFail")
    XCTAssertGreaterThan(1, 1); //! ("1") is not greater than ("1")
    XCTAssertGreaterThanOrEqual(1, 2); //! ("1") is less than ("2")
    XCTAssertLessThan(1.5f, 1.5f); //! ("1.5") is not less than ("1.5")
    XCTAssertLessThanOrEqual(2, 1); //! ("2") is greater than ("1")
    XCTAssertEqualWithAccuracy(1u, 3u, 1u); //! ("1") is not equal to ("3") +/- ("1")
    XCTAssertEqualWithAccuracy(NAN, NAN, 1); //! ("nan") is not equal to
    XCTAssertNotEqualWithAccuracy(1, 2, 1); //! ("1") is equal to ("2") +/- ("1")
    XCTAssertThrows(1); //! ((1) throws) failed
    XCTAssertThrowsSpecific(boom(), NSString); //! throws <NSString>) failed: throwing <NSException
    XCTAssertThrowsSpecificNamed(boom(), NSException, @"X"); //! "Boom", "it broke">
    XCTAssertNoThrow(boom()); //! does not throw) failed: throwing "it broke"
    XCTAssertNoThrowSpecific(boom(), NSException); //! does not throw <NSException>) failed
    XCTAssertNoThrowSpecificNamed(boom(), NSException, @"Boom"); //! "Boom", "it broke">
    XCTAssertNil(boom()); //! ((boom()) == nil) failed: throwing "it broke"
    helper(1);
    dispatch_group_t group = dispatch_group_create();
    dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{
        XCTFail(@"on a queue"); //! on a queue
    });
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
}
"""

LIFE = r"""
#define SAY(text) printf("say %s\n", text)
+ (void)setUp { SAY("+setUp"); }
+ (void)tearDown { SAY("+tearDown"); }
- (void)setUpWithCompletionHandler:(void (^)(NSError *))done {
    dispatch_async(dispatch_get_main_queue(), ^{ SAY("setUpLater"); done(nil); });
}
- (BOOL)setUpWithError:(NSError **)error { SAY("setUpWithError"); return YES; }
- (void)setUp { XCTAssertEqual(_uses++, 0); SAY("setUp"); }
- (void)tearDown { SAY("tearDown"); }
- (BOOL)tearDownWithError:(NSError **)error { SAY("tearDownWithError"); return YES; }
- (void)testB {
    [self addTeardownBlock:^{ SAY("block1"); }];
    [self addAsyncTeardownBlock:^(void (^done)(NSError *)) { SAY("block2"); done(nil); }];
    SAY("B");
}
- (void)testa { SAY("a"); }
- (void)testWith:(id)argument { SAY("never"); }
- (int)testValue { SAY("never"); return 0; }
"""

ENDINGS = r"""
- (void)tearDown { printf("tore down %s\n", self.name.UTF8String); }
- (void)testStops {
    self.continueAfterFailure = NO;
    XCTAssertNoThrow(XCTFail(@"first")); //! first
    XCTFail(@"second");
}
- (void)testStopsAfterWait {
    self.continueAfterFailure = NO;
    [self expectationWithDescription:@"never"];
    dispatch_async(dispatch_get_main_queue(), ^{ XCTFail(@"in a block"); }); //! in a block
    [self waitForExpectationsWithTimeout:300 handler:nil];
    XCTFail(@"second");
}
- (void)testThrows {
    [@[] objectAtIndex:1]; //! failed: caught "NSRangeException"
}
- (void)testSkips { XCTSkipIf(NO); XCTSkipUnless(YES); XCTSkipUnless(1 > 2, @"no %d", 3); abort(); }
- (void)testSkipsInAssertion { XCTAssertThrows(XCTSkip()); abort(); }
- (void)testExpected { XCTExpectFailure(@"known"); XCTFail(@"as foretold"); }
- (void)testExpectedInBlock {
    XCTExpectFailureInBlock(@"known", ^{ XCTFail(); });
    XCTFail(@"after the block"); //! after the block
}
- (void)testExpectedButAbsent {
    XCTExpectFailureWithOptions(@"maybe", XCTExpectedFailureOptions.nonStrictOptions);
    XCTExpectFailure(@"mended"); //! Expected failure 'mended' but none recorded
}
- (void)testExpectedByMatcher {
    XCTExpectedFailureOptions *options = [XCTExpectedFailureOptions new];
    options.issueMatcher = ^(XCTIssue *issue) { return [issue.compactDescription hasSuffix:@"a"]; };
    XCTExpectFailureWithOptions(@"only a", options);
    XCTFail(@"a");
    XCTFail(@"b"); //! failed - b
}
"""

WAITS = r"""
static void later(dispatch_block_t work) {
    dispatch_after(dispatch_time(0, 1000000), dispatch_get_global_queue(0, 0), work);
}
static XCTestExpectation *plain(void) { return [XCTestExpectation new]; }
- (void)testSources {
    XCTestExpectation *twice = [self expectationWithDescription:@"twice"];
    twice.expectedFulfillmentCount = 2;
    later(^{ [twice fulfill]; dispatch_async(dispatch_get_main_queue(), ^{ [twice fulfill]; }); });
    __block int seen = 0;
    [self expectationForNotification:@"N" object:nil handler:^BOOL(NSNotification *note) {
        return ++seen == 2;
    }];
    [self keyValueObservingExpectationForObject:self keyPath:@"level" expectedValue:@2];
    [self expectationForPredicate:[NSPredicate predicateWithFormat:@"level == 2"]
              evaluatedWithObject:self handler:nil];
    [self performSelector:@selector(step) withObject:nil afterDelay:0.001];
    [self performSelector:@selector(step) withObject:nil afterDelay:0.03];
    __block BOOL handled = NO;
    [self waitForExpectationsWithTimeout:300 handler:^(NSError *error) { handled = !error; }];
    XCTAssertTrue(handled);
    XCTAssertEqual(seen, 2);
    [self keyValueObservingExpectationForObject:self keyPath:@"level" expectedValue:@2];
    [self waitForExpectationsWithTimeout:0 handler:nil];
}
- (void)step {
    self.level++;
    [NSNotificationCenter.defaultCenter postNotificationName:@"N" object:self];
}
- (void)testResults {
    XCTestExpectation *a = plain(), *b = plain(), *never = plain(), *wrong = plain();
    [b fulfill]; [a fulfill]; [a fulfill];
    XCTWaiter *waiter = [XCTWaiter new];
    XCTAssertEqual(([waiter waitForExpectations:@[ a, b ] timeout:300 enforceOrder:YES]),
                   XCTWaiterResultIncorrectOrder);
    XCTAssertEqualObjects(waiter.fulfilledExpectations, (@[ b, a ]));
    XCTAssertThrows([XCTWaiter waitForExpectations:@[ a ] timeout:0]);
    XCTAssertThrows([self waitForExpectationsWithTimeout:0 handler:nil]);
    XCTAssertEqual([XCTWaiter waitForExpectations:@[ plain() ] timeout:0.01],
                   XCTWaiterResultTimedOut);
    never.inverted = wrong.inverted = YES;
    XCTAssertEqual([XCTWaiter waitForExpectations:@[ never ] timeout:0.01],
                   XCTWaiterResultCompleted);
    later(^{ [wrong fulfill]; });
    XCTAssertEqual([XCTWaiter waitForExpectations:@[ wrong ] timeout:300],
                   XCTWaiterResultInvertedFulfillment);
    __block XCTWaiterResult inner = 0;
    dispatch_async(dispatch_get_main_queue(), ^{
        inner = [XCTWaiter waitForExpectations:@[ plain() ] timeout:300];
    });
    XCTAssertEqual([XCTWaiter waitForExpectations:@[ plain() ] timeout:0.02],
                   XCTWaiterResultTimedOut);
    XCTAssertEqual(inner, XCTWaiterResultInterrupted);
}
- (void)testTimesOut {
    [self expectationWithDescription:@"x"];
    [self waitForExpectationsWithTimeout:0.01 handler:^(NSError *error) { //! 0.01 seconds, with unf
        XCTAssertEqual(error.code, XCTestErrorCodeTimeoutWhileWaiting);
    }];
}
- (void)testForgets { //! Failed due to unwaited expectation 'lost'.
    [self expectationWithDescription:@"lost"];
}
- (void)testOverFulfills {
    XCTestExpectation *once = [self expectationWithDescription:@"once"];
    [once fulfill];
    [once fulfill]; //! API violation - multiple calls made to -[XCTestExpectation fulfill] for once
}
- (void)testMeasures {
    __block int runs = 0;
    [self measureBlock:^{ runs++; usleep(1000); }];
    XCTAssertEqual(runs, 10);
    [self measureMetrics:[[self class] defaultPerformanceMetrics] automaticallyStartMeasuring:NO
                forBlock:^{ [self startMeasuring]; runs++; [self stopMeasuring]; }];
    [self measureWithMetrics:@[ [XCTCPUMetric new] ] block:^{ runs++; }];
    XCTAssertEqual(runs, 26);
    XCTAssertThrows([self stopMeasuring]);
}
"""

FRAMEWORK = r"""
#import <XCTest/XCTest.h>
#import <objc/runtime.h>
@interface Watcher : NSObject <XCTestObservation> @end
@implementation Watcher
- (instancetype)init {
    [XCTestObservationCenter.sharedTestObservationCenter addTestObserver:self];
    return self;
}
#define SAW(what, name) printf("saw %s %s\n", what, (name).UTF8String)
- (void)testBundleWillStart:(NSBundle *)b { SAW("bundle", b.bundlePath.lastPathComponent); }
- (void)testBundleDidFinish:(NSBundle *)b { SAW("end", @"bundle"); }
- (void)testSuiteWillStart:(XCTestSuite *)s { SAW("suite", s.name); }
- (void)testSuiteDidFinish:(XCTestSuite *)s { SAW("end", @(s.testRun.executionCount).stringValue); }
- (void)testCaseWillStart:(XCTestCase *)t { SAW("case", t.name); }
- (void)testCase:(XCTestCase *)t didFailWithDescription:(NSString *)text inFile:(NSString *)file
          atLine:(NSUInteger)line { SAW("failure", text); }
@end

@interface XCTestObservationCenter (Private)
- (void)_suspendObservationForBlock:(void (^)(void))block;
@end

// Tests made at run time, as by a framework of specs. One method runs twice.
@interface Made : XCTestCase @end
@implementation Made
+ (NSArray<NSInvocation *> *)testInvocations {
    SEL selector = sel_registerName("is_even:");
    class_addMethod(self, selector, imp_implementationWithBlock(^(id self, int n) {
        XCTAssertEqual(n % 2, 0);
    }), "v@:i");
    NSMutableArray *all = [NSMutableArray array];
    for (int n = 1; n <= 2; n++) {
        NSInvocation *one = [NSInvocation
            invocationWithMethodSignature:[self instanceMethodSignatureForSelector:selector]];
        one.selector = selector;
        [one setArgument:&n atIndex:2];
        [all addObject:one];
    }
    return all;
}
@end

@interface Hidden : XCTestCase @end
@implementation Hidden
+ (XCTestSuite *)defaultTestSuite { return [XCTestSuite testSuiteWithName:@"none"]; }
- (void)testFails { XCTFail(); }
- (void)testSkips { XCTSkip(); }
- (void)testThrows { @throw @"up"; }
@end

@interface Outer : XCTestCase
@property NSMutableArray *heard;
@end
@implementation Outer
- (void)recordIssue:(XCTIssue *)issue {
    [self.heard addObject:@"issue"];
    [super recordIssue:issue];
}
- (void)recordFailureWithDescription:(NSString *)text inFile:(NSString *)file
                              atLine:(NSUInteger)line expected:(BOOL)expected {
    [self.heard addObject:@"parts"];
    if (self.heard.count < 2 || ![text hasSuffix:@"swallow"])
        [super recordFailureWithDescription:text inFile:file atLine:line expected:expected];
}
- (void)testOverrides {
    self.heard = [NSMutableArray array];
    XCTFail(@"swallow");
    XCTAssertEqualObjects(self.heard, (@[ @"issue", @"parts" ]));
    [self.heard removeAllObjects];
    XCTExpectFailureInBlock(@"", ^{
        [self recordFailureWithDescription:@"x" inFile:@"f" atLine:1 expected:YES];
    });
    XCTAssertEqualObjects(self.heard, (@[ @"parts", @"issue" ]));
}
- (void)testRunsOthers {
    XCTestSuite *suite = [XCTestSuite testSuiteForTestCaseClass:[Hidden class]];
    [XCTestObservationCenter.sharedTestObservationCenter _suspendObservationForBlock:^{
        [suite runTest];
    }];
    XCTestRun *run = suite.testRun;
    XCTAssertEqualObjects((@[ @(run.executionCount), @(run.failureCount), @(run.skipCount),
                              @(run.unexpectedExceptionCount), @(run.hasSucceeded) ]),
                          (@[ @3, @1, @1, @1, @0 ]));
    XCTAssertEqual([XCTestSuite testSuiteForTestCaseWithName:@"Outer/testOverrides"].testCaseCount,
                   1u);
}
@end
"""


class Framework(SuiteTest):
    def test_every_assertion_in_each_language(self):
        for name, flags in [("A.m", ["-fobjc-arc"]), ("B.m", ["-fno-objc-arc"]), ("C.mm", [])]:
            with self.subTest(name):
                self.write(name, case("T", ASSERTIONS))
                run = self.quince_test(name, "-Wall", "-Wextra", "-Werror", *flags, status=1)
                self.assertEqual(run.verdicts, {"T/testThatFail": "failed",
                                                "T/testThatHold": "passed"})
                self.assert_marked_failures(run, name)
                self.assertIn("Executed 2 tests, with 31 failures (1 unexpected) in", run.out)

    def test_the_order_of_set_up_and_tear_down_and_the_lines(self):
        run = self.quince_test(self.write("Kit/T.m", case("T", LIFE, "{ int _uses; }")))
        text = re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3}", "DATE", run.out)
        text = re.sub(r"\d+\.\d{3}", "N", text).replace("\nsay", "")
        before, after = " setUpLater setUpWithError setUp", "tearDown tearDownWithError"
        totals = "\t Executed 2 tests, with 0 failures (0 unexpected) in N (N) seconds"
        self.assertEqual(text.splitlines(), [
            "Test Suite 'All tests' started at DATE.",
            "Test Suite 'Kit.xctest' started at DATE.",
            "Test Suite 'T' started at DATE. +setUp",
            f"Test Case '-[T testa]' started.{before} a {after}",
            "Test Case '-[T testa]' passed (N seconds).",
            f"Test Case '-[T testB]' started.{before} B block2 block1 {after}",
            "Test Case '-[T testB]' passed (N seconds). +tearDown",
            "Test Suite 'T' passed at DATE.", totals,
            "Test Suite 'Kit.xctest' passed at DATE.", totals,
            "Test Suite 'All tests' passed at DATE.", totals])

    def test_what_set_up_autoreleases_lasts_and_what_a_test_does_is_gone_at_tear_down(self):
        self.quince_test("-fno-objc-arc", "-fobjc-weak", self.write("T.m", case("T", """
            - (void)setUp { _early = [[NSObject new] autorelease]; }
            - (void)testA {
                _late = [[NSObject new] autorelease];
                XCTAssertNotNil(_early);
            }
            - (void)tearDown { XCTAssertNotNil(_early); XCTAssertNil(_late); }
            """, "{ __weak id _early, _late; }")))

    def test_ways_to_end(self):
        self.write("T.m", case("T", ENDINGS)
                   + case("NoClass", '+ (void)setUp { XCTSkip(@"all"); } - (void)testA {abort();}')
                   + case("NoSetUp", """- (void)testA { abort(); } //! caught error: "Error Domain=D
                          - (BOOL)setUpWithError:(NSError **)error {
                              *error = [NSError errorWithDomain:@"D" code:1 userInfo:nil];
                              return NO;
                          }""")
                   + case("Throwing", """- (void)testA { abort(); }
                          + (void)setUp { @throw @"up"; } //! failed: caught "up"
                          """))
        run = self.quince_test("T.m", status=1)
        self.assert_marked_failures(run, "T.m")
        self.assertEqual(run.having("passed"), ["T/testExpected"])
        self.assertEqual(run.having("skipped"),
                         ["NoClass/testA", "T/testSkips", "T/testSkipsInAssertion"])
        self.assertEqual(run.out.count("tore down"), 9)
        self.assertIn("-[T testSkips] : Test skipped: ((1 > 2) is false) - no 3\n", run.out)
        self.assertIn("Expected failure in -[T testExpected]: failed - as foretold\n", run.out)
        self.assertIn("12 tests, with 3 tests skipped and 8 failures (3 unexpected)", run.out)

    def test_waiting_and_measuring(self):
        self.write("T.m", case("T", WAITS, "@property int level;"))
        run = self.quince_test("T.m", status=1)
        self.assert_marked_failures(run, "T.m")
        self.assertEqual(run.having("passed"), ["T/testMeasures", "T/testResults", "T/testSources"])
        values = re.search(r"T.m:\d+: Test Case '-\[T testMeasures\]' measured \[Time, seconds\] "
                           r"average: .* values: \[(.*?)\]", run.out)[1].split(", ")
        self.assertEqual([float(value) >= 0.001 for value in values], [True] * 10)

    def test_what_other_frameworks_build_on(self):
        self.write("Specs/T.m", FRAMEWORK)
        self.write("Specs/Info.plist", '<?xml version="1.0"?><plist version="1.0"><dict>'
                   "<key>CFBundleExecutable</key><string>$(EXECUTABLE_NAME)</string>"
                   "<key>NSPrincipalClass</key><string>Watcher</string></dict></plist>")
        run = self.quince_test("Specs", "--junit", "results.xml", status=1)
        self.assertEqual(re.findall(r"^saw (.*)", run.out, re.M), [
            "bundle Specs.xctest", "suite All tests", "suite Specs.xctest", "suite Made",
            "case -[Made is_even:]",
            'failure ((n % 2) equal to (0)) failed: ("1") is not equal to ("0")',
            "case -[Made is_even:]", "end 2", "suite Outer", "case -[Outer testOverrides]",
            "case -[Outer testRunsOthers]", "end 2", "end 4", "end 4", "end bundle"])
        self.assertNotIn("Hidden", run.out)
        self.assertEqual([self.junit().get(name) for name in ("tests", "failures")], ["4", "1"])
        self.assertEqual(self.quince_test("Specs", "--shard", "2/4").having("passed"),
                         ["Made/is_even:"])

    def test_a_program_linked_by_hand_runs_by_itself_or_under_the_runner(self):
        self.write("T.m", case("T", "- (void)testA {} - (void)testB { XCTFail(); }").replace(
            "#import <XCTest/XCTest.h>", "@import XCTest;"))
        self.execute(QUINCE, "cc", "-fmodules", f"-fmodules-cache-path={self.folder}/modules",
                     "-framework", "XCTest", "T.m", "-o", "tests")
        both = {"T/testA": "passed", "T/testB": "failed"}
        run = self.execute("./tests", status=1)
        self.assertEqual(run.verdicts, both)
        self.assertIn("Executed 2 tests, with 1 failure (0 unexpected)", run.out)
        self.assertEqual(self.execute("./tests", "-XCTest", "T/testA").verdicts,
                         {"T/testA": "passed"})
        self.assertIn("no test matches U", self.execute("./tests", "-XCTest", "U", status=2).err)
        self.assertEqual(self.quince_test("tests", status=1).verdicts, both)
        self.assertEqual(self.quince_test("T.m", f"-fmodules-cache-path={self.folder}/modules",
                                          status=1).verdicts, both)
