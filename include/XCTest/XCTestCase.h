// The class that tests subclass. Each test method gets an instance of its own.
#ifndef XCTEST_XCTESTCASE_H
#define XCTEST_XCTESTCASE_H

#import <XCTest/XCTContext.h>
#import <XCTest/XCTIssue.h>
#import <XCTest/XCTKVOExpectation.h>
#import <XCTest/XCTMetric.h>
#import <XCTest/XCTNSNotificationExpectation.h>
#import <XCTest/XCTNSPredicateExpectation.h>
#import <XCTest/XCTWaiter.h>
#import <XCTest/XCTestSuite.h>

XCT_CLASS
@interface XCTestCase : XCTest <XCTActivity>
// One for each method that begins with "test" and takes and returns nothing, sorted by name.
@property(class, readonly, copy) NSArray<NSInvocation *> *testInvocations;
@property(class, readonly, strong) XCTestSuite *defaultTestSuite;

// Around all the tests of the class.
+ (void)setUp;
+ (void)tearDown;

+ (instancetype)testCaseWithInvocation:(NSInvocation *)invocation;
+ (instancetype)testCaseWithSelector:(SEL)selector;
- (instancetype)initWithInvocation:(NSInvocation *)invocation;
- (instancetype)initWithSelector:(SEL)selector;
@property(strong) NSInvocation *invocation;

// Sets up, calls the method, and tears down.
- (void)invokeTest;

@property BOOL continueAfterFailure;
// Takes the place of `quince test --timeout` for this test.
@property NSTimeInterval executionTimeAllowance;

// These run after the method and before tearDown, the last one first.
- (void)addTeardownBlock:(void (^)(void))block;
- (void)addAsyncTeardownBlock:(void (^)(void (^completion)(NSError *error)))block;

// Every failure passes through both, so a subclass may override either.
- (void)recordIssue:(XCTIssue *)issue;
- (void)recordFailureWithDescription:(NSString *)description
                              inFile:(NSString *)filePath
                              atLine:(NSUInteger)lineNumber
                            expected:(BOOL)expected;
@end

typedef void (^XCWaitCompletionHandler)(NSError *error);

// A test fails if it has not waited for an expectation that it made with one of these.
@interface XCTestCase (AsynchronousTesting) <XCTWaiterDelegate>
- (XCTestExpectation *)expectationWithDescription:(NSString *)description;
- (XCTestExpectation *)expectationForNotification:(NSString *)name
                                           object:(id)object
                                          handler:(XCNotificationExpectationHandler)handler;
- (XCTestExpectation *)expectationForNotification:(NSString *)name
                                           object:(id)object
                               notificationCenter:(NSNotificationCenter *)center
                                          handler:(XCNotificationExpectationHandler)handler;
- (XCTestExpectation *)keyValueObservingExpectationForObject:(id)object
                                                     keyPath:(NSString *)keyPath
                                               expectedValue:(id)value;
- (XCTestExpectation *)keyValueObservingExpectationForObject:(id)object
                                                     keyPath:(NSString *)keyPath
                                                     handler:(XCKeyValueObservingExpectationHandler)
                                                                 handler;
- (XCTestExpectation *)expectationForPredicate:(NSPredicate *)predicate
                           evaluatedWithObject:(id)object
                                       handler:(XCPredicateExpectationHandler)handler;

// Waits for all that the test has made and not yet waited for.
- (void)waitForExpectationsWithTimeout:(NSTimeInterval)seconds
                               handler:(XCWaitCompletionHandler)handler;
- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations;
- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
               enforceOrder:(BOOL)enforceOrder;
- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                    timeout:(NSTimeInterval)seconds;
- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                    timeout:(NSTimeInterval)seconds
               enforceOrder:(BOOL)enforceOrder;
@end

// These print what they measured. There are no baselines, so being slow fails no test.
@interface XCTestCase (Performance)
@property(class, readonly, copy) NSArray<XCTPerformanceMetric> *defaultPerformanceMetrics;
@property(class, readonly, copy) NSArray<id<XCTMetric>> *defaultMetrics;
@property(class, readonly, copy) XCTMeasureOptions *defaultMeasureOptions;

// Ten times.
- (void)measureBlock:(XCT_NOESCAPE void (^)(void))block;
- (void)measureMetrics:(NSArray<XCTPerformanceMetric> *)metrics
    automaticallyStartMeasuring:(BOOL)automaticallyStartMeasuring
                       forBlock:(XCT_NOESCAPE void (^)(void))block;

- (void)measureWithMetrics:(NSArray<id<XCTMetric>> *)metrics
                     block:(XCT_NOESCAPE void (^)(void))block;
- (void)measureWithOptions:(XCTMeasureOptions *)options block:(XCT_NOESCAPE void (^)(void))block;
- (void)measureWithMetrics:(NSArray<id<XCTMetric>> *)metrics
                   options:(XCTMeasureOptions *)options
                     block:(XCT_NOESCAPE void (^)(void))block;

- (void)startMeasuring;
- (void)stopMeasuring;
@end

#endif
