// A test keeps a stack of scopes. An issue goes to the innermost that matches it.
#import "frameworks/xctest/classes/xctest_internal.h"

#include <pthread.h>

@implementation XCTExpectedFailureOptions

+ (XCTExpectedFailureOptions *)nonStrictOptions {
    XCTExpectedFailureOptions *options = [self new];
    options.strict = NO;
    return options;
}

- (instancetype)init {
    if ((self = [super init])) {
        _issueMatcher = ^BOOL(XCTIssue *issue) {
            return YES;
        };
        _enabled = _strict = YES;
    }
    return self;
}

- (id)copyWithZone:(NSZone *)zone {
    XCTExpectedFailureOptions *copy = [[self class] new];
    copy.issueMatcher = self.issueMatcher;
    copy.enabled = self.enabled;
    copy.strict = self.strict;
    return copy;
}

@end

@interface XCTExpectedFailure ()
@property(copy) NSString *failureReason;
@property(copy) XCTIssue *issue;
@end

@implementation XCTExpectedFailure
@end

@interface XCTExpectedFailureScope : NSObject
@property(copy) NSString *reason;
@property(copy) XCTExpectedFailureOptions *options;
@property(strong) XCTSourceCodeLocation *location;
@property pthread_t thread; // 0 if it holds for every thread.
@property BOOL hasMatched;
@end

@implementation XCTExpectedFailureScope
@end

static XCTExpectedFailureScope *open_scope(XCTestCase *test, NSString *reason,
                                           XCTExpectedFailureOptions *options, pthread_t thread) {
    if (!test)
        xct_raise_misuse(@"a failure can only be expected while a test is running.");
    XCTExpectedFailureScope *scope = [XCTExpectedFailureScope new];
    scope.reason = reason;
    scope.options = options ?: [XCTExpectedFailureOptions new];
    scope.location = xct_location_of_caller();
    scope.thread = thread;
    if (scope.options.enabled)
        xct_with_state_lock(^{
            [test.xct_expectedFailures addObject:scope];
        });
    return scope;
}

static NSArray<XCTExpectedFailureScope *> *scopes_of(XCTestCase *test) {
    __block NSArray *scopes;
    xct_with_state_lock(^{
        scopes = [test.xct_expectedFailures copy];
    });
    return scopes;
}

static void remove_scope(XCTestCase *test, XCTExpectedFailureScope *scope) {
    xct_with_state_lock(^{
        [test.xct_expectedFailures removeObjectIdenticalTo:scope];
    });
}

static void fail_if_unmatched(XCTestCase *test, XCTExpectedFailureScope *scope) {
    if (scope.hasMatched || !scope.options.enabled || !scope.options.strict ||
        test.testRun.hasBeenSkipped)
        return;
    NSString *description =
        [NSString stringWithFormat:@"Expected failure '%@' but none recorded", scope.reason ?: @""];
    [test recordIssue:xct_issue(XCTIssueTypeUnmatchedExpectedFailure, description, scope.location)];
}

void XCTExpectFailure(NSString *reason) {
    XCTExpectFailureWithOptions(reason, nil);
}

void XCTExpectFailureWithOptions(NSString *reason, XCTExpectedFailureOptions *options) {
    open_scope(xct_running_case(), reason, options, 0);
}

void XCTExpectFailureInBlock(NSString *reason, XCT_NOESCAPE void (^block)(void)) {
    XCTExpectFailureWithOptionsInBlock(reason, nil, block);
}

void XCTExpectFailureWithOptionsInBlock(NSString *reason, XCTExpectedFailureOptions *options,
                                        XCT_NOESCAPE void (^block)(void)) {
    XCTestCase *test = xct_running_case();
    XCTExpectedFailureScope *scope = open_scope(test, reason, options, pthread_self());
    @try {
        block();
    } @catch (NSException *exception) {
        if ([exception isKindOfClass:[_XCTestCaseInterruptionException class]] ||
            [exception isKindOfClass:[_XCTSkipFailureException class]])
            @throw;
        [test recordIssue:xct_issue_for_uncaught(exception)];
    } @finally {
        remove_scope(test, scope);
    }
    fail_if_unmatched(test, scope);
}

BOOL xct_take_if_expected(XCTestCase *test, XCTIssue *issue) {
    if (issue.type == XCTIssueTypeUnmatchedExpectedFailure)
        return NO;
    for (XCTExpectedFailureScope *scope in scopes_of(test).reverseObjectEnumerator) {
        BOOL (^matcher)(XCTIssue *) = scope.options.issueMatcher;
        if ((scope.thread && !pthread_equal(scope.thread, pthread_self())) ||
            (matcher && !matcher(issue)))
            continue;
        scope.hasMatched = YES;
        XCTExpectedFailure *failure = [XCTExpectedFailure new];
        failure.failureReason = scope.reason;
        failure.issue = issue;
        xct_report_expected_failure(test, failure);
        return YES;
    }
    return NO;
}

void xct_end_expected_failures(XCTestCase *test) {
    for (XCTExpectedFailureScope *scope in scopes_of(test)) {
        remove_scope(test, scope);
        fail_if_unmatched(test, scope);
    }
}
