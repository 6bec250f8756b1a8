#import "frameworks/xctest/classes/xctest_internal.h"

static XCTestSuite *running_suite; // Under the state lock.

XCTestSuite *xct_running_suite(void) {
    __block XCTestSuite *suite;
    xct_with_state_lock(^{
        suite = running_suite;
    });
    return suite;
}

static void set_running_suite(XCTestSuite *suite) {
    xct_with_state_lock(^{
        running_suite = suite;
    });
}

// The tests of one class, within its +setUp and +tearDown.
@interface XCTestCaseSuite : XCTestSuite
@property Class testCaseClass;
@end

@implementation XCTestCaseSuite

- (void)setUp {
    [self.testCaseClass setUp];
}

- (void)tearDown {
    [self.testCaseClass tearDown];
}

@end

@implementation XCTestSuite {
    NSString *_name;
    NSMutableArray<XCTest *> *_tests;
}

+ (XCTestSuite *)defaultTestSuite {
    XCTestSuite *suite = [self testSuiteWithName:@"All tests"];
    [suite addTest:[self testSuiteForBundlePath:NSBundle.mainBundle.bundlePath]];
    return suite;
}

// A test program is one bundle, whatever libraries its tests are in.
+ (instancetype)testSuiteForBundlePath:(NSString *)bundlePath {
    XCTestSuite *suite = [self testSuiteWithName:bundlePath.lastPathComponent];
    for (Class cls in [XCTestCase allSubclasses]) {
        XCTestSuite *tests = [cls defaultTestSuite];
        if (tests.testCaseCount > 0)
            [suite addTest:tests];
    }
    return suite;
}

+ (instancetype)testSuiteForTestCaseWithName:(NSString *)name {
    NSArray<NSString *> *parts = [name componentsSeparatedByString:@"/"];
    Class cls = NSClassFromString(parts[0]);
    if (![cls isSubclassOfClass:[XCTestCase class]])
        return [self testSuiteWithName:name];
    XCTestSuite *suite = [cls defaultTestSuite];
    if (parts.count > 1)
        [suite xct_keepOnly:^(XCTest *leaf) {
            return [leaf.xct_methodName isEqual:parts[1]];
        }];
    return suite;
}

+ (instancetype)testSuiteForTestCaseClass:(Class)testCaseClass {
    XCTestCaseSuite *suite = [XCTestCaseSuite testSuiteWithName:NSStringFromClass(testCaseClass)];
    suite.testCaseClass = testCaseClass;
    for (NSInvocation *invocation in [testCaseClass testInvocations])
        [suite addTest:[testCaseClass testCaseWithInvocation:invocation]];
    return suite;
}

+ (instancetype)testSuiteWithName:(NSString *)name {
    return [[self alloc] initWithName:name];
}

- (instancetype)init {
    return [self initWithName:NSStringFromClass([self class])];
}

- (instancetype)initWithName:(NSString *)name {
    if ((self = [super init])) {
        _name = [name copy];
        _tests = [NSMutableArray array];
    }
    return self;
}

- (NSString *)name {
    return _name;
}

- (NSString *)description {
    return self.name;
}

- (NSArray<XCTest *> *)tests {
    return [_tests copy];
}

- (void)addTest:(XCTest *)test {
    if (test)
        [_tests addObject:test];
}

- (NSUInteger)testCaseCount {
    NSUInteger count = 0;
    for (XCTest *test in self.tests)
        count += test.testCaseCount;
    return count;
}

- (Class)testRunClass {
    return [XCTestSuiteRun class];
}

- (NSArray<XCTest *> *)xct_leaves {
    NSMutableArray *leaves = [NSMutableArray array];
    for (XCTest *test in self.tests) {
        if ([test isKindOfClass:[XCTestSuite class]])
            [leaves addObjectsFromArray:[(XCTestSuite *)test xct_leaves]];
        else
            [leaves addObject:test];
    }
    return leaves;
}

- (void)xct_keepOnly:(BOOL (^)(XCTest *))isWanted {
    NSMutableArray *kept = [NSMutableArray array];
    for (XCTest *test in _tests) {
        BOOL isSuite = [test isKindOfClass:[XCTestSuite class]];
        if (isSuite)
            [(XCTestSuite *)test xct_keepOnly:isWanted];
        if (isSuite ? test.testCaseCount > 0 : isWanted(test))
            [kept addObject:test];
    }
    _tests = kept;
}

// Returns what it threw, or nil.
static id thrown_by(void (^step)(void)) {
    @try {
        @autoreleasepool {
            step();
        }
        return nil;
    } @catch (id thrown) {
        return thrown;
    }
}

static void run_child(XCTestSuiteRun *run, XCTest *test, id thrownInSetUp) {
    @autoreleasepool {
        if (thrownInSetUp)
            [test xct_runAfterFailedSetUp:thrownInSetUp];
        else
            [test runTest];
        if (test.testRun)
            [run addTestRun:test.testRun];
    }
}

- (void)xct_runChildrenIn:(XCTestSuiteRun *)run thrownInSetUp:(id)thrown {
    if (self.xct_nextTest)
        for (XCTest *test; (test = self.xct_nextTest());)
            run_child(run, test, thrown);
    else
        for (XCTest *test in self.tests)
            run_child(run, test, thrown);
}

- (void)performTest:(XCTestRun *)run {
    XCTestSuite *outer = xct_running_suite();
    self.testRun = run;
    set_running_suite(self);
    [run start];
    id thrown = thrown_by(^{
        [self setUp];
    });
    [self xct_runChildrenIn:(XCTestSuiteRun *)run thrownInSetUp:thrown];
    thrown = thrown_by(^{
        [self tearDown];
    });
    if (thrown && ![thrown isKindOfClass:[_XCTSkipFailureException class]])
        [run recordIssue:xct_issue_for_uncaught(thrown)];
    [run stop];
    set_running_suite(outer);
}

- (void)xct_runAfterFailedSetUp:(id)thrown {
    XCTestSuiteRun *run = [self.testRunClass testRunWithTest:self];
    self.testRun = run;
    [run start];
    [self xct_runChildrenIn:run thrownInSetUp:thrown];
    [run stop];
}

@end
