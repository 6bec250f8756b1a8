// Each event goes to the runner if it concerns one of the runner's tests, and to the log and the
// observers unless observation is suspended.
#import "frameworks/xctest/classes/test_log.h"
#import "frameworks/xctest/classes/xctest_internal.h"
#import "frameworks/xctest/process/channel.h"

#include <objc/message.h>
#include <stdatomic.h>

static NSArray<id<XCTestObservation>> *observers; // Under the state lock. Replaced, never changed.
static atomic_int suspensions;

_Atomic bool xct_has_failed;

static NSArray<id<XCTestObservation>> *current_observers(void) {
    __block NSArray *current;
    xct_with_state_lock(^{
        current = observers;
    });
    return current;
}

@implementation XCTestObservationCenter

+ (XCTestObservationCenter *)sharedTestObservationCenter {
    static XCTestObservationCenter *shared;
    xct_with_state_lock(^{
        if (!shared)
            shared = [XCTestObservationCenter new];
    });
    return shared;
}

static void set_observing(id observer, BOOL isObserving) {
    // Keeps a removed observer from being freed under the lock.
    __attribute__((objc_precise_lifetime)) NSArray *earlier = current_observers();
    xct_with_state_lock(^{
        NSMutableArray *changed = [NSMutableArray arrayWithArray:observers ?: @[]];
        [changed removeObjectIdenticalTo:observer];
        if (isObserving)
            [changed addObject:observer];
        observers = changed;
    });
}

- (void)addTestObserver:(id<XCTestObservation>)observer {
    set_observing(observer, YES);
}

- (void)removeTestObserver:(id<XCTestObservation>)observer {
    set_observing(observer, NO);
}

// Apple's has it too. Test frameworks run failing tests of their own within it.
- (void)_suspendObservationForBlock:(void (^)(void))block {
    suspensions++;
    @try {
        block();
    } @finally {
        suspensions--;
    }
}

@end

static bool is_heard(XCTest *test) {
    return suspensions == 0 || test.xct_id;
}

static bool is_suite(XCTest *test) {
    return [test isKindOfClass:[XCTestSuite class]];
}

// Ends are told in the opposite order to starts, so that observers nest.
static void tell_observers(SEL selector, id subject, bool isEnd) {
    NSArray<id<XCTestObservation>> *all = current_observers();
    for (NSUInteger i = 0; i < all.count; i++) {
        id observer = all[isEnd ? all.count - 1 - i : i];
        if ([observer respondsToSelector:selector])
            ((void (*)(id, SEL, id))objc_msgSend)(observer, selector, subject);
    }
}

void xct_report_bundle(BOOL isStarting) {
    if (current_observers().count > 0)
        tell_observers(isStarting ? @selector(testBundleWillStart:)
                                  : @selector(testBundleDidFinish:),
                       NSBundle.mainBundle, !isStarting);
}

void xct_report_start(XCTestRun *run) {
    XCTest *test = run.test;
    if (!is_heard(test))
        return;
    log_start(run);
    if (test.xct_id && !is_suite(test)) {
        const void *code = xct_code_of_test(test);
        channel_send_frames(TEST_STARTED, CHANNEL_FIELDS(utf8_of(test.xct_id)), &code, 1);
    }
    tell_observers(is_suite(test) ? @selector(testSuiteWillStart:) : @selector(testCaseWillStart:),
                   test, false);
}

void xct_report_stop(XCTestRun *run) {
    XCTest *test = run.test;
    if (!is_heard(test))
        return;
    tell_observers(is_suite(test) ? @selector(testSuiteDidFinish:) : @selector(testCaseDidFinish:),
                   test, true);
    log_stop(run);
    if (test.xct_id && !is_suite(test)) {
        char nanoseconds[32];
        snprintf(nanoseconds, sizeof nanoseconds, "%lld", (long long)(run.totalDuration * 1e9));
        CHANNEL_SEND(TEST_FINISHED, utf8_of(test.xct_id), verdict_of(run), nanoseconds,
                     utf8_of(run.xct_skipReason));
    }
}

static void tell_of_issue(id<XCTestObservation> observer, id test, XCTIssue *issue) {
    NSString *text = issue.compactDescription, *file = issue.sourceCodeContext.location.xct_path;
    NSUInteger line = issue.sourceCodeContext.location.lineNumber;
    if (is_suite(test)) {
        if ([observer respondsToSelector:@selector(testSuite:didRecordIssue:)])
            [observer testSuite:test didRecordIssue:issue];
        else if ([observer respondsToSelector:@selector(testSuite:
                                                  didFailWithDescription:inFile:atLine:)])
            [observer testSuite:test didFailWithDescription:text inFile:file atLine:line];
    } else if ([observer respondsToSelector:@selector(testCase:didRecordIssue:)]) {
        [observer testCase:test didRecordIssue:issue];
    } else if ([observer respondsToSelector:@selector(testCase:
                                                didFailWithDescription:inFile:atLine:)]) {
        [observer testCase:test didFailWithDescription:text inFile:file atLine:line];
    }
}

void xct_report_issue(XCTest *test, XCTIssue *issue) {
    if (test && !is_heard(test))
        return;
    log_issue(test, issue);
    if (!test || test.xct_id) {
        XCTSourceCodeLocation *location = issue.sourceCodeContext.location;
        char line[32];
        snprintf(line, sizeof line, "%ld", (long)location.lineNumber);
        xct_has_failed = true;
        CHANNEL_SEND(TEST_FAILURE, utf8_of(test.xct_id), utf8_of(location.xct_path), line,
                     utf8_of(issue.compactDescription), utf8_of(issue.detailedDescription),
                     xct_issue_is_unexpected(issue) ? "unexpected" : "");
    }
    if (test)
        for (id<XCTestObservation> observer in current_observers())
            tell_of_issue(observer, test, issue);
}

void xct_report_skip(XCTestRun *run, _XCTSkipFailureException *skip) {
    run.xct_skipReason = skip.reason;
    if (is_heard(run.test))
        log_skip(run.test, skip.location, skip.reason);
}

void xct_report_expected_failure(XCTestCase *test, XCTExpectedFailure *failure) {
    if (!is_heard(test))
        return;
    log_expected_failure(test, failure);
    for (id<XCTestObservation> observer in current_observers())
        if ([observer respondsToSelector:@selector(testCase:didRecordExpectedFailure:)])
            [observer testCase:test didRecordExpectedFailure:failure];
}
