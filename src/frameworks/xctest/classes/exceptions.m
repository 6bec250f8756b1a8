// The exceptions by which XCTest ends a test, and the report of one that a test did not catch.
#import "frameworks/xctest/classes/xctest_internal.h"
#import "frameworks/xctest/process/channel.h"

#include <objc/objc-exception.h>
#include <quince/diagnose.h>

@implementation _XCTestCaseInterruptionException
@end

@implementation _XCTSkipFailureException
@end

// By the time that an exception is caught its stack is gone, so each throw notes it.
static _Thread_local struct {
    const void *exception;
    const void *frames[TEST_FRAME_LIMIT];
    unsigned count;
} last_throw;

static objc_exception_preprocessor earlier_preprocessor;

static id note_throw(id exception) {
    if (earlier_preprocessor)
        exception = earlier_preprocessor(exception);
    last_throw.exception = (__bridge const void *)exception;
    last_throw.count = quince_captureStack(last_throw.frames, TEST_FRAME_LIMIT);
    return exception;
}

void xct_watch_throws(void) {
    earlier_preprocessor = objc_setExceptionPreprocessor(note_throw);
}

// Down to where XCTest called the test.
static NSString *describe_last_throw(void) {
    NSMutableString *lines = [NSMutableString string];
    for (unsigned i = 1; i < last_throw.count; i++) {
        char name[256];
        quince_getCodeName(last_throw.frames[i], name, sizeof name);
        if (strstr(name, "[XCTestCase ") || strstr(name, "[XCTestSuite "))
            break;
        XCTSourceCodeLocation *location = xct_location_of_frames(&last_throw.frames[i], 1);
        if (location)
            [lines appendFormat:@"    %@ at %@\n", @(name), location];
        else if (name[0] == '-' || name[0] == '+')
            [lines appendFormat:@"    %@\n", @(name)];
    }
    return lines;
}

XCTIssue *xct_issue_for_uncaught(id thrown) {
    NSString *description = @"failed: caught an exception that is not Objective-C's";
    if ([thrown isKindOfClass:[NSException class]])
        description = [NSString
            stringWithFormat:@"failed: caught \"%@\", \"%@\"", [thrown name], [thrown reason]];
    else if (thrown)
        description = [NSString stringWithFormat:@"failed: caught \"%@\"", thrown];
    BOOL hasStack = thrown && last_throw.exception == (__bridge const void *)thrown;
    XCTSourceCodeLocation *location =
        hasStack ? xct_location_of_frames(last_throw.frames, last_throw.count) : nil;
    XCTMutableIssue *issue = [xct_issue(XCTIssueTypeUncaughtException, description,
                                        location ?: xct_location_of_running_test()) mutableCopy];
    issue.detailedDescription = hasStack ? describe_last_throw() : nil;
    return issue;
}

void xct_raise_misuse(NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    NSString *reason = [[NSString alloc] initWithFormat:format arguments:arguments];
    va_end(arguments);
    @throw [NSException exceptionWithName:NSInternalInconsistencyException
                                   reason:[@"API violation - " stringByAppendingString:reason]
                                 userInfo:nil];
}
