// A test case's own expectations, and the failures that its waits end in.
#import "frameworks/xctest/classes/xctest_internal.h"

static NSString *quoted(NSArray<XCTestExpectation *> *expectations, NSString *quote) {
    NSMutableArray *parts = [NSMutableArray array];
    for (XCTestExpectation *expectation in expectations)
        [parts addObject:[NSString stringWithFormat:@"%@%@%@", quote, expectation, quote]];
    return [parts componentsJoinedByString:@", "];
}

static NSArray<XCTestExpectation *> *take_unwaited(XCTestCase *test) {
    NSMutableArray *unwaited = [NSMutableArray array];
    __block NSArray *all; // Holds them, so that none is freed under the lock.
    xct_with_state_lock(^{
        all = [test.xct_expectations copy];
        for (XCTestExpectation *expectation in all)
            if (!expectation.xct_hasBeenWaitedFor)
                [unwaited addObject:expectation];
        [test.xct_expectations removeAllObjects];
    });
    return unwaited;
}

static void fail_here(XCTestCase *test, NSString *description) {
    [test
        recordIssue:xct_issue(XCTIssueTypeAssertionFailure, description, xct_location_of_caller())];
}

void xct_end_expectations(XCTestCase *test, BOOL didFinish) {
    NSArray *unwaited = take_unwaited(test);
    [unwaited makeObjectsPerformSelector:@selector(xct_stopWatching)];
    if (didFinish && unwaited.count > 0)
        fail_here(test, [NSString stringWithFormat:@"Failed due to unwaited expectation%s %@.",
                                                   unwaited.count == 1 ? "" : "s",
                                                   quoted(unwaited, @"'")]);
}

@implementation XCTestCase (AsynchronousTesting)

- (XCTestExpectation *)xct_adopt:(XCTestExpectation *)expectation {
    expectation.assertForOverFulfill = YES;
    xct_with_state_lock(^{
        [self.xct_expectations addObject:expectation];
    });
    return expectation;
}

- (XCTestExpectation *)expectationWithDescription:(NSString *)description {
    return [self xct_adopt:[[XCTestExpectation alloc] initWithDescription:description]];
}

- (XCTestExpectation *)expectationForNotification:(NSString *)name
                                           object:(id)object
                                          handler:(XCNotificationExpectationHandler)handler {
    return [self expectationForNotification:name
                                     object:object
                         notificationCenter:NSNotificationCenter.defaultCenter
                                    handler:handler];
}

- (XCTestExpectation *)expectationForNotification:(NSString *)name
                                           object:(id)object
                               notificationCenter:(NSNotificationCenter *)center
                                          handler:(XCNotificationExpectationHandler)handler {
    XCTNSNotificationExpectation *expectation =
        [[XCTNSNotificationExpectation alloc] initWithName:name
                                                    object:object
                                        notificationCenter:center];
    expectation.handler = handler;
    return [self xct_adopt:expectation];
}

- (XCTestExpectation *)keyValueObservingExpectationForObject:(id)object
                                                     keyPath:(NSString *)keyPath
                                               expectedValue:(id)value {
    return [self xct_adopt:[[XCTKVOExpectation alloc] initWithKeyPath:keyPath
                                                               object:object
                                                        expectedValue:value]];
}

- (XCTestExpectation *)keyValueObservingExpectationForObject:(id)object
                                                     keyPath:(NSString *)keyPath
                                                     handler:(XCKeyValueObservingExpectationHandler)
                                                                 handler {
    XCTKVOExpectation *expectation = [[XCTKVOExpectation alloc] initWithKeyPath:keyPath
                                                                         object:object];
    expectation.handler = handler;
    return [self xct_adopt:expectation];
}

- (XCTestExpectation *)expectationForPredicate:(NSPredicate *)predicate
                           evaluatedWithObject:(id)object
                                       handler:(XCPredicateExpectationHandler)handler {
    XCTNSPredicateExpectation *expectation =
        [[XCTNSPredicateExpectation alloc] initWithPredicate:predicate object:object];
    expectation.handler = handler;
    return [self xct_adopt:expectation];
}

- (XCTWaiterResult)xct_waitFor:(NSArray<XCTestExpectation *> *)expectations
                       timeout:(NSTimeInterval)seconds
                  enforceOrder:(BOOL)enforceOrder {
    XCTWaiter *waiter = [[XCTWaiter alloc] initWithDelegate:self];
    return [waiter waitForExpectations:expectations timeout:seconds enforceOrder:enforceOrder];
}

- (void)waitForExpectationsWithTimeout:(NSTimeInterval)seconds
                               handler:(XCWaitCompletionHandler)handler {
    XCTWaiterResult result = [self xct_waitFor:take_unwaited(self) timeout:seconds enforceOrder:NO];
    XCTestErrorCode code = result == XCTWaiterResultTimedOut ? XCTestErrorCodeTimeoutWhileWaiting
                                                             : XCTestErrorCodeFailureWhileWaiting;
    if (handler)
        handler(result == XCTWaiterResultCompleted ? nil
                                                   : [NSError errorWithDomain:XCTestErrorDomain
                                                                         code:code
                                                                     userInfo:nil]);
    [self xct_stopIfDue];
}

- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                    timeout:(NSTimeInterval)seconds
               enforceOrder:(BOOL)enforceOrder {
    [self xct_waitFor:expectations timeout:seconds enforceOrder:enforceOrder];
    [self xct_stopIfDue];
}

- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations {
    [self waitForExpectations:expectations timeout:INFINITY enforceOrder:NO];
}

- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
               enforceOrder:(BOOL)enforceOrder {
    [self waitForExpectations:expectations timeout:INFINITY enforceOrder:enforceOrder];
}

- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                    timeout:(NSTimeInterval)seconds {
    [self waitForExpectations:expectations timeout:seconds enforceOrder:NO];
}

- (void)waiter:(XCTWaiter *)waiter
    didTimeoutWithUnfulfilledExpectations:(NSArray<XCTestExpectation *> *)unfulfilled {
    fail_here(self, [NSString stringWithFormat:@"Asynchronous wait failed: Exceeded timeout of %g "
                                               @"seconds, with unfulfilled expectations: %@.",
                                               waiter.xct_timeout, quoted(unfulfilled, @"\"")]);
}

- (void)waiter:(XCTWaiter *)waiter
    fulfillmentDidViolateOrderingConstraintsForExpectation:(XCTestExpectation *)expectation
                                       requiredExpectation:(XCTestExpectation *)required {
    fail_here(self, [NSString stringWithFormat:@"Failed due to expectation fulfilled in incorrect "
                                               @"order: requires '%@', actually fulfilled '%@'.",
                                               required, expectation]);
}

- (void)waiter:(XCTWaiter *)waiter didFulfillInvertedExpectation:(XCTestExpectation *)expectation {
    fail_here(self,
              [NSString stringWithFormat:@"Fulfilled inverted expectation \"%@\".", expectation]);
}

- (void)nestedWaiter:(XCTWaiter *)waiter wasInterruptedByTimedOutWaiter:(XCTWaiter *)outerWaiter {
    fail_here(self, @"Asynchronous wait failed: Interrupted by timeout of containing waiter.");
}

@end
