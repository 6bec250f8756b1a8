// What XCTest's classes know of each other. Private methods begin with xct_, so that no method of a
// user's subclass overrides one by chance.
#pragma once

#import <XCTest/XCTest.h>

// ---- Tests and runs

@interface XCTest ()
@property(strong) XCTestRun *testRun;
// Set on the tests that the program was started for, as opposed to those that a test runs itself.
@property(copy) NSString *xct_id;
@property(readonly) NSString *xct_methodName;
// Runs it as one that cannot be run, since its suite's set-up threw this.
- (void)xct_runAfterFailedSetUp:(id)thrown;
@end

@interface XCTestSuite ()
// If set, this gives the tests to run, one by one until nil, in place of `tests`.
@property(copy) XCTest * (^xct_nextTest)(void);
@property BOOL xct_isLoggedByRunner;
// The test cases in it and in its suites.
- (NSArray<XCTest *> *)xct_leaves;
- (void)xct_keepOnly:(BOOL (^)(XCTest *leaf))isWanted;
@end

@interface XCTestRun ()
@property(copy) NSString *xct_skipReason; // Not nil if it was skipped.
@end

@class XCTExpectedFailureScope, XCTMeasurement;

@interface XCTestCase ()
// Test frameworks replace or call these two, which Apple's XCTest has too.
+ (NSArray<Class> *)allSubclasses;
- (void)_recordUnexpectedFailureWithDescription:(NSString *)description exception:(id)exception;

// Both under the state lock.
@property(readonly) NSMutableArray<XCTestExpectation *> *xct_expectations;
@property(readonly) NSMutableArray<XCTExpectedFailureScope *> *xct_expectedFailures;
@property(strong) XCTMeasurement *xct_measurement;

// Whether a failure has called for the test to stop, at a point where it could not.
@property BOOL xct_shouldStop;
- (void)xct_stopIfDue;
@end

// The innermost that is running, or nil. From any thread.
XCTestCase *xct_running_case(void);
XCTestSuite *xct_running_suite(void);

// Guards the small state that other threads reach through an assertion or a fulfill. No code of the
// user's runs under it.
void xct_with_state_lock(XCT_NOESCAPE void (^work)(void));

double xct_monotonic_seconds(void);

// ---- Issues

@interface XCTSourceCodeLocation ()
@property(readonly) NSString *xct_path; // As it was given, which may be relative.
@end

XCTSourceCodeLocation *xct_location(const char *file, NSUInteger line);
XCTIssue *xct_issue(XCTIssueType type, NSString *description, XCTSourceCodeLocation *location);
XCTIssue *xct_issue_from_parts(NSString *description, NSString *file, NSUInteger line,
                               BOOL expected);
BOOL xct_issue_is_unexpected(XCTIssue *issue);

// To the running test, or else to the running suite.
void xct_record(XCTIssue *issue);

// The line of the first frame that is in the user's source. Only the runner can tell, so these may
// give nil. The last falls back on the one before.
XCTSourceCodeLocation *xct_location_of_frames(const void *const *frames, size_t count);
XCTSourceCodeLocation *xct_location_of_running_test(void);
XCTSourceCodeLocation *xct_location_of_caller(void);
const void *xct_code_of_test(XCTest *test);

// ---- Exceptions

// Ends a test after a failure. The names are Apple's, which some tests look for.
@interface _XCTestCaseInterruptionException : NSException
@end

@interface _XCTSkipFailureException : NSException
@property(strong) XCTSourceCodeLocation *location;
@end

// Whether an exception from this thread would reach the running test's handler. One cannot leave a
// block that a run loop or a queue has called.
BOOL xct_thread_can_throw(void);

void xct_watch_throws(void);
// For an exception that nothing caught, which is nil if it is not Objective-C's.
XCTIssue *xct_issue_for_uncaught(id thrown);
_Noreturn void xct_raise_misuse(NSString *format, ...) NS_FORMAT_FUNCTION(1, 2);

// ---- Expected failures

// Whether the test expects this issue. If so it has been dealt with.
BOOL xct_take_if_expected(XCTestCase *test, XCTIssue *issue);
void xct_end_expected_failures(XCTestCase *test);

// ---- Expectations

@interface XCTestExpectation ()
// These three are under the state lock. The order is 0 until it is fulfilled.
@property(nonatomic) NSUInteger xct_fulfillmentOrder;
@property(nonatomic) BOOL xct_hasBeenWaitedFor;
@property(nonatomic) int xct_wakeDescriptor; // Of the waiter, or -1.

// For subclasses. One that cannot be told of changes is asked to look, during the wait.
- (BOOL)xct_needsPolling;
- (void)xct_poll;
- (void)xct_stopWatching;
// Counts as a fulfill, unless there have been enough.
- (void)xct_noteMatch;
@end

@interface XCTWaiter ()
@property NSTimeInterval xct_timeout;
@end

BOOL xct_thread_is_waiting(void);
// Fails a test that ran to its end and left an expectation without waiting for it.
void xct_end_expectations(XCTestCase *test, BOOL didFinish);

// ---- Telling the log, the runner and the observers

extern _Atomic bool xct_has_failed;

void xct_report_bundle(BOOL isStarting);
void xct_report_start(XCTestRun *run);
void xct_report_stop(XCTestRun *run);
void xct_report_issue(XCTest *test, XCTIssue *issue); // `test` may be nil.
void xct_report_skip(XCTestRun *run, _XCTSkipFailureException *skip);
void xct_report_expected_failure(XCTestCase *test, XCTExpectedFailure *failure);
