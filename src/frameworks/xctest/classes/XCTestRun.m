#import "frameworks/xctest/classes/xctest_internal.h"

#include <stdatomic.h>

@implementation XCTestRun {
    double _started, _stopped;                 // By the monotonic clock. 0 until then.
    _Atomic NSUInteger _failures, _exceptions; // Any thread may add to them.
}

+ (instancetype)testRunWithTest:(XCTest *)test {
    return [[self alloc] initWithTest:test];
}

- (instancetype)initWithTest:(XCTest *)test {
    if ((self = [super init]))
        _test = test;
    return self;
}

- (void)start {
    xct_report_start(self);
    _started = xct_monotonic_seconds();
}

- (void)stop {
    _stopped = xct_monotonic_seconds();
    xct_report_stop(self);
}

static NSDate *date_of(double moment) {
    return moment > 0 ? [NSDate dateWithTimeIntervalSinceNow:moment - xct_monotonic_seconds()]
                      : nil;
}

- (NSDate *)startDate {
    return date_of(_started);
}

- (NSDate *)stopDate {
    return date_of(_stopped);
}

- (NSTimeInterval)totalDuration {
    return _stopped > 0 ? _stopped - _started : 0;
}

- (NSTimeInterval)testDuration {
    return self.totalDuration;
}

- (NSUInteger)testCaseCount {
    return _test.testCaseCount;
}

- (NSUInteger)executionCount {
    return _started > 0;
}

- (NSUInteger)skipCount {
    return self.hasBeenSkipped;
}

- (NSUInteger)failureCount {
    return _failures;
}

- (NSUInteger)unexpectedExceptionCount {
    return _exceptions;
}

- (NSUInteger)totalFailureCount {
    return self.failureCount + self.unexpectedExceptionCount;
}

- (BOOL)hasSucceeded {
    return _stopped > 0 && self.totalFailureCount == 0;
}

- (BOOL)hasBeenSkipped {
    return self.xct_skipReason != nil;
}

- (void)recordIssue:(XCTIssue *)issue {
    atomic_fetch_add(xct_issue_is_unexpected(issue) ? &_exceptions : &_failures, 1);
    xct_report_issue(_test, issue);
}

- (void)recordFailureWithDescription:(NSString *)description
                              inFile:(NSString *)filePath
                              atLine:(NSUInteger)lineNumber
                            expected:(BOOL)expected {
    [self recordIssue:xct_issue_from_parts(description, filePath, lineNumber, expected)];
}

@end

@implementation XCTestCaseRun
@end

@implementation XCTestSuiteRun {
    NSMutableArray<XCTestRun *> *_runs;
}

- (NSArray<XCTestRun *> *)testRuns {
    return _runs ? [_runs copy] : @[];
}

- (void)addTestRun:(XCTestRun *)testRun {
    if (!_runs)
        _runs = [NSMutableArray array];
    [_runs addObject:testRun];
}

#define SUM_OVER_RUNS(own, property)   \
    ({                                 \
        __typeof__(own) sum = (own);   \
        for (XCTestRun * run in _runs) \
            sum += run.property;       \
        sum;                           \
    })

- (NSTimeInterval)testDuration {
    return SUM_OVER_RUNS(0.0, testDuration);
}

- (NSUInteger)executionCount {
    return SUM_OVER_RUNS((NSUInteger)0, executionCount);
}

- (NSUInteger)skipCount {
    return SUM_OVER_RUNS((NSUInteger)0, skipCount);
}

- (NSUInteger)failureCount {
    return SUM_OVER_RUNS([super failureCount], failureCount);
}

- (NSUInteger)unexpectedExceptionCount {
    return SUM_OVER_RUNS([super unexpectedExceptionCount], unexpectedExceptionCount);
}

- (BOOL)hasBeenSkipped {
    return _runs.count > 0 && self.skipCount == self.executionCount;
}

@end
