// Finding a class's tests, running one, and recording its failures.
#import "frameworks/xctest/classes/xctest_internal.h"
#import "frameworks/xctest/leaks/cycles.h"
#import "frameworks/xctest/process/channel.h"

#include <objc/runtime.h>

static const NSTimeInterval DEFAULT_ALLOWANCE = 600; // What Apple's reports.

static XCTestCase *running_case; // Under the state lock.

XCTestCase *xct_running_case(void) {
    __block XCTestCase *test;
    xct_with_state_lock(^{
        test = running_case;
    });
    return test;
}

static void set_running_case(XCTestCase *test) {
    xct_with_state_lock(^{
        running_case = test;
    });
}

// The test whose step this thread is in, with a handler that an exception would reach.
static _Thread_local __unsafe_unretained XCTestCase *guarded_case;

BOOL xct_thread_can_throw(void) {
    return guarded_case && !xct_thread_is_waiting();
}

// The issue that is on its way through both of the methods that record one.
static _Thread_local struct passage {
    __unsafe_unretained XCTestCase *test;
    __unsafe_unretained XCTIssue *issue;
} passage;

static void restore_passage(const struct passage *outer) {
    passage = *outer;
}

const void *xct_code_of_test(XCTest *test) {
    if (![test isKindOfClass:[XCTestCase class]])
        return NULL;
    SEL selector = ((XCTestCase *)test).invocation.selector;
    return (const void *)method_getImplementation(
        class_getInstanceMethod(object_getClass(test), selector));
}

@implementation XCTestCase {
    NSMutableArray *_teardownSteps; // Under the state lock.
    NSTimeInterval _allowance;      // 0 unless the test has set it.
}

@synthesize xct_expectations = _xct_expectations, xct_expectedFailures = _xct_expectedFailures;
@dynamic name;

// ---- Finding tests

+ (NSArray<Class> *)allSubclasses {
    unsigned count;
    Class *classes = objc_copyClassList(&count);
    NSMutableArray<Class> *found = [NSMutableArray array];
    for (unsigned i = 0; i < count; i++) {
        Class ancestor = class_getSuperclass(classes[i]);
        while (ancestor && ancestor != self)
            ancestor = class_getSuperclass(ancestor);
        if (ancestor)
            [found addObject:classes[i]];
    }
    free(classes);
    [found sortUsingComparator:^NSComparisonResult(Class a, Class b) {
        return strcmp(class_getName(a), class_getName(b)) < 0 ? NSOrderedAscending
                                                              : NSOrderedDescending;
    }];
    return found;
}

static bool is_test_method(Method method) {
    const char *name = sel_getName(method_getName(method));
    return strncmp(name, "test", 4) == 0 && !strchr(name, ':') &&
           method_getTypeEncoding(method)[0] == 'v';
}

static int compare_selectors(const void *left, const void *right) {
    const char *a = sel_getName(*(const SEL *)left), *b = sel_getName(*(const SEL *)right);
    int order = strcasecmp(a, b);
    return order != 0 ? order : strcmp(a, b);
}

static NSInvocation *invocation_for(SEL selector, NSMethodSignature *signature) {
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
    invocation.selector = selector;
    return invocation;
}

+ (NSArray<NSInvocation *> *)testInvocations {
    NSMutableData *found = [NSMutableData data];
    for (Class cls = self; cls != [XCTestCase class]; cls = class_getSuperclass(cls)) {
        unsigned count;
        Method *methods = class_copyMethodList(cls, &count);
        for (unsigned i = 0; i < count; i++)
            if (is_test_method(methods[i]))
                [found appendBytes:&(SEL){method_getName(methods[i])} length:sizeof(SEL)];
        free(methods);
    }
    SEL *selectors = found.mutableBytes;
    size_t count = found.length / sizeof(SEL);
    if (count > 1)
        qsort(selectors, count, sizeof *selectors, compare_selectors);
    NSMethodSignature *signature = [NSMethodSignature signatureWithObjCTypes:"v@:"];
    NSMutableArray *invocations = [NSMutableArray arrayWithCapacity:count];
    for (size_t i = 0; i < count; i++)
        if (i == 0 || selectors[i] != selectors[i - 1]) // An override is found twice.
            [invocations addObject:invocation_for(selectors[i], signature)];
    return invocations;
}

+ (XCTestSuite *)defaultTestSuite {
    return [XCTestSuite testSuiteForTestCaseClass:self];
}

+ (void)setUp {
}

+ (void)tearDown {
}

+ (instancetype)testCaseWithInvocation:(NSInvocation *)invocation {
    return [[self alloc] initWithInvocation:invocation];
}

+ (instancetype)testCaseWithSelector:(SEL)selector {
    return [[self alloc] initWithSelector:selector];
}

- (instancetype)init {
    return [self initWithInvocation:nil];
}

- (instancetype)initWithInvocation:(NSInvocation *)invocation {
    if ((self = [super init])) {
        _invocation = invocation;
        _continueAfterFailure = YES;
    }
    return self;
}

- (instancetype)initWithSelector:(SEL)selector {
    NSMethodSignature *signature = [[self class] instanceMethodSignatureForSelector:selector];
    return signature ? [self initWithInvocation:invocation_for(selector, signature)] : nil;
}

- (NSUInteger)testCaseCount {
    return 1;
}

- (NSString *)xct_methodName {
    return @(sel_getName(self.invocation.selector));
}

- (NSString *)name {
    char *text;
    if (asprintf(&text, "-[%s %s]", class_getName([self class]),
                 sel_getName(self.invocation.selector)) < 0)
        return nil;
    NSString *name = @(text);
    free(text);
    return name;
}

- (NSString *)description {
    return self.name;
}

- (Class)testRunClass {
    return [XCTestCaseRun class];
}

- (NSMutableArray<XCTestExpectation *> *)xct_expectations {
    return _xct_expectations ?: (_xct_expectations = [NSMutableArray array]);
}

- (NSMutableArray<XCTExpectedFailureScope *> *)xct_expectedFailures {
    return _xct_expectedFailures ?: (_xct_expectedFailures = [NSMutableArray array]);
}

- (void)addAttachment:(XCTAttachment *)attachment {
}

// ---- Running

- (NSTimeInterval)executionTimeAllowance {
    return _allowance > 0 ? _allowance : DEFAULT_ALLOWANCE;
}

- (void)setExecutionTimeAllowance:(NSTimeInterval)seconds {
    _allowance = seconds;
    if (self == xct_running_case())
        [self xct_tellAllowance];
}

- (void)xct_tellAllowance {
    if (_allowance > 0 && self.xct_id)
        CHANNEL_SEND(TEST_ALLOWANCE, @(ceil(_allowance)).stringValue.UTF8String);
}

// Returns whether the step ran to its end.
- (BOOL)xct_guard:(XCT_NOESCAPE void (^)(void))step {
    XCTestCase *outer = guarded_case;
    guarded_case = self;
    id thrown = nil;
    BOOL didFinish = NO;
    @try {
        step();
        didFinish = YES;
    } @catch (id exception) {
        thrown = exception;
    } @catch (...) {
    }
    guarded_case = nil; // Recording the exception must not throw another.
    if ([thrown isKindOfClass:[_XCTSkipFailureException class]])
        xct_report_skip(self.testRun, thrown);
    else if (!didFinish && ![thrown isKindOfClass:[_XCTestCaseInterruptionException class]])
        [self recordIssue:xct_issue_for_uncaught(thrown)];
    guarded_case = outer;
    return didFinish;
}

- (BOOL)xct_guardFailable:(XCT_NOESCAPE BOOL (^)(NSError **))step {
    __block BOOL didSucceed = NO;
    [self xct_guard:^{
        NSError *error = nil;
        if ((didSucceed = step(&error)))
            return;
        XCTMutableIssue *issue =
            [xct_issue(XCTIssueTypeThrownError,
                       [NSString stringWithFormat:@"failed: caught error: \"%@\"", error],
                       xct_location_of_caller()) mutableCopy];
        issue.associatedError = error;
        [self recordIssue:issue];
    }];
    return didSucceed;
}

typedef void (^asynchronous_step)(void (^completion)(NSError *error));

- (BOOL)xct_guardAsynchronous:(asynchronous_step)step {
    return [self xct_guardFailable:^BOOL(NSError *__autoreleasing *error) {
        XCTestExpectation *done = [[XCTestExpectation alloc] initWithDescription:@"completion"];
        __block NSError *result;
        step(^(NSError *stepError) {
            result = stepError;
            [done fulfill];
        });
        BOOL isDone = [XCTWaiter waitForExpectations:@[ done ]] == XCTWaiterResultCompleted;
        return !isDone || !(*error = result);
    }];
}

- (BOOL)xct_overrides:(SEL)selector {
    return class_getMethodImplementation(object_getClass(self), selector) !=
           class_getMethodImplementation([XCTest class], selector);
}

- (BOOL)xct_setUp {
    if ([self xct_overrides:@selector(setUpWithCompletionHandler:)] &&
        ![self xct_guardAsynchronous:^(void (^completion)(NSError *)) {
            [self setUpWithCompletionHandler:completion];
        }])
        return NO;
    return [self xct_guardFailable:^(NSError **error) {
               return [self setUpWithError:error];
           }] &&
           [self xct_guard:^{
               [self setUp];
           }];
}

- (void)addTeardownBlock:(void (^)(void))block {
    void (^step)(void) = [block copy];
    xct_with_state_lock(^{
        if (!self->_teardownSteps)
            self->_teardownSteps = [NSMutableArray array];
        [self->_teardownSteps addObject:step];
    });
}

- (void)addAsyncTeardownBlock:(asynchronous_step)block {
    __weak XCTestCase *test = self;
    [self addTeardownBlock:^{
        [test xct_guardAsynchronous:block];
    }];
}

- (void (^)(void))xct_takeTeardownStep {
    __block void (^step)(void);
    xct_with_state_lock(^{
        if ((step = self->_teardownSteps.lastObject))
            [self->_teardownSteps removeLastObject];
    });
    return step;
}

// Every step runs, whatever became of those before it.
- (void)xct_tearDown {
    self.xct_shouldStop = NO;
    for (void (^step)(void); (step = [self xct_takeTeardownStep]);)
        [self xct_guard:step];
    [self xct_guard:^{
        [self tearDown];
    }];
    [self xct_guardFailable:^(NSError **error) {
        return [self tearDownWithError:error];
    }];
    if ([self xct_overrides:@selector(tearDownWithCompletionHandler:)])
        [self xct_guardAsynchronous:^(void (^completion)(NSError *)) {
            [self tearDownWithCompletionHandler:completion];
        }];
}

// Without ARC, set-up often keeps objects that only the pool holds, so it gets no pool of its own.
// The test does, so that tear-down can check that its objects are gone.
- (void)invokeTest {
    self.xct_shouldStop = NO;
    BOOL didFinish = [self xct_setUp];
    @autoreleasepool {
        didFinish = didFinish && [self xct_guard:^{
                        [self.invocation invokeWithTarget:self];
                    }];
    }
    [self xct_tearDown];
    [self xct_guard:^{
        xct_end_expectations(self, didFinish);
    }];
}

- (void)performTest:(XCTestRun *)run {
    XCTestCase *outer = xct_running_case();
    BOOL looksForCycles = self.xct_id != nil && cycles_are_watched();
    self.testRun = run;
    set_running_case(self);
    @autoreleasepool {
        [run start];
        [self xct_tellAllowance];
    }
    if (looksForCycles)
        cycles_begin_test();
    @autoreleasepool {
        [self xct_guard:^{
            [self invokeTest];
        }];
    }
    if (looksForCycles)
        for (XCTIssue *issue in cycles_left_by(self))
            if (!xct_take_if_expected(self, issue))
                [run recordIssue:issue];
    xct_end_expected_failures(self);
    [run stop];
    set_running_case(outer);
}

// ---- Failures

// Where it cannot throw, the test stops at the end of its wait instead.
- (void)xct_stopIfDue {
    if (!self.xct_shouldStop || guarded_case != self || !xct_thread_can_throw())
        return;
    self.xct_shouldStop = NO;
    @throw
        [[_XCTestCaseInterruptionException alloc] initWithName:@"_XCTestCaseInterruptionException"
                                                        reason:@"Interrupting test"
                                                      userInfo:nil];
}

- (void)xct_accept:(XCTIssue *)issue {
    if (!self.testRun) { // An instance that only lends its assertions to the running test.
        xct_record(issue);
        return;
    }
    if (!xct_take_if_expected(self, issue))
        [self.testRun recordIssue:issue];
    if (!self.continueAfterFailure) {
        self.xct_shouldStop = YES;
        [self xct_stopIfDue];
    }
}

// Each of the two methods calls the other, unless the other has called it.
- (void)recordIssue:(XCTIssue *)issue {
    __attribute__((cleanup(restore_passage))) struct passage outer = passage;
    if (outer.test == self && !outer.issue) {
        passage = (struct passage){0};
        [self xct_accept:issue];
        return;
    }
    passage = (struct passage){self, issue};
    XCTSourceCodeLocation *location = issue.sourceCodeContext.location;
    [self recordFailureWithDescription:issue.compactDescription
                                inFile:location.xct_path
                                atLine:location.lineNumber
                              expected:!xct_issue_is_unexpected(issue)];
}

- (void)recordFailureWithDescription:(NSString *)description
                              inFile:(NSString *)filePath
                              atLine:(NSUInteger)lineNumber
                            expected:(BOOL)expected {
    __attribute__((cleanup(restore_passage))) struct passage outer = passage;
    XCTIssue *issue = xct_issue_from_parts(description, filePath, lineNumber, expected);
    if (outer.test != self || !outer.issue) {
        passage = (struct passage){self, nil};
        [self recordIssue:issue];
        return;
    }
    // The first issue says more, unless an override has changed it on the way.
    XCTSourceCodeLocation *location = outer.issue.sourceCodeContext.location;
    BOOL isUnchanged = description == outer.issue.compactDescription &&
                       filePath == location.xct_path &&
                       lineNumber == (NSUInteger)location.lineNumber;
    passage = (struct passage){0};
    [self xct_accept:isUnchanged ? outer.issue : issue];
}

- (void)_recordUnexpectedFailureWithDescription:(NSString *)description exception:(id)exception {
    XCTMutableIssue *issue = [xct_issue_for_uncaught(exception) mutableCopy];
    issue.compactDescription = description;
    [self recordIssue:issue];
}

@end
