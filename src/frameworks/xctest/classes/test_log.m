#import "frameworks/xctest/classes/test_log.h"

#import "frameworks/xctest/classes/xctest_internal.h"

#include <fcntl.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

// Well above those that tests open and count.
enum { LOWEST_LOG_DESCRIPTOR = 100 };

static int destination = STDOUT_FILENO;

void log_open(void) {
    int copy = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, LOWEST_LOG_DESCRIPTOR);
    if (copy >= 0)
        destination = copy;
}

// In one write if it can be, so that lines from several threads stay whole.
__attribute__((format(printf, 1, 2))) static void print(const char *format, ...) {
    int saved_errno = errno;
    va_list arguments;
    va_start(arguments, format);
    char *text;
    ssize_t length = vasprintf(&text, format, arguments), done = 0;
    va_end(arguments);
    if (length < 0)
        return;
    fflush(stdout);
    while (done < length) {
        ssize_t written = write(destination, text + done, length - done);
        if (written < 0 && errno != EINTR)
            break;
        done += written > 0 ? written : 0;
    }
    free(text);
    errno = saved_errno;
}

const char *utf8_of(NSString *text) {
    @try {
        const char *bytes = text.UTF8String;
        if (bytes || !text)
            return bytes ?: "";
    } @catch (NSException *exception) {
    }
    __autoreleasing NSMutableData *lossy = [[text dataUsingEncoding:NSASCIIStringEncoding
                                               allowLossyConversion:YES] mutableCopy];
    [lossy increaseLengthBy:1];
    return lossy.bytes ?: "";
}

static const char *place_of(XCTSourceCodeLocation *location) {
    return location.xct_path.length > 0 ? utf8_of(location.description) : "<unknown>:0";
}

const char *verdict_of(XCTestRun *run) {
    if (run.totalFailureCount > 0)
        return "failed";
    return run.hasBeenSkipped ? "skipped" : "passed";
}

static const char *plural(NSUInteger count) {
    return count == 1 ? "" : "s";
}

static void print_suite_event(XCTest *suite, const char *event) {
    struct timespec now;
    struct tm local;
    char time[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(time, sizeof time, "%F %T", localtime_r(&now.tv_sec, &local));
    print("Test Suite '%s' %s at %s.%03ld.\n", utf8_of(suite.name), event, time,
          now.tv_nsec / 1000000);
}

void log_start(XCTestRun *run) {
    if (![run.test isKindOfClass:[XCTestSuite class]])
        print("Test Case '%s' started.\n", utf8_of(run.test.name));
    else if (!((XCTestSuite *)run.test).xct_isLoggedByRunner)
        print_suite_event(run.test, "started");
}

void log_stop(XCTestRun *run) {
    if (![run.test isKindOfClass:[XCTestSuite class]]) {
        print("Test Case '%s' %s (%.3f seconds).\n", utf8_of(run.test.name), verdict_of(run),
              run.totalDuration);
        return;
    }
    if (((XCTestSuite *)run.test).xct_isLoggedByRunner)
        return;
    unsigned long tests = run.executionCount, skips = run.skipCount,
                  failures = run.totalFailureCount;
    char skipped[48] = "";
    if (skips > 0)
        snprintf(skipped, sizeof skipped, "%lu test%s skipped and ", skips, plural(skips));
    print_suite_event(run.test, failures > 0 ? "failed" : "passed");
    print("\t Executed %lu test%s, with %s%lu failure%s (%lu unexpected) in %.3f (%.3f) seconds\n",
          tests, plural(tests), skipped, failures, plural(failures),
          (unsigned long)run.unexpectedExceptionCount, run.testDuration, run.totalDuration);
}

void log_issue(XCTest *test, XCTIssue *issue) {
    NSString *details = issue.detailedDescription;
    print("%s: error: %s : %s\n%s%s", place_of(issue.sourceCodeContext.location),
          test ? utf8_of(test.name) : "(outside any test)", utf8_of(issue.compactDescription),
          utf8_of(details), details.length == 0 || [details hasSuffix:@"\n"] ? "" : "\n");
}

void log_skip(XCTest *test, XCTSourceCodeLocation *location, NSString *reason) {
    print("%s: %s : %s\n", place_of(location), utf8_of(test.name), utf8_of(reason));
}

void log_expected_failure(XCTest *test, XCTExpectedFailure *failure) {
    print("%s: Expected failure in %s: %s\nReason: (%s)\n",
          place_of(failure.issue.sourceCodeContext.location), utf8_of(test.name),
          utf8_of(failure.issue.compactDescription), utf8_of(failure.failureReason));
}

void log_measurement(XCTest *test, XCTSourceCodeLocation *location, NSString *summary) {
    print("%s: Test Case '%s' %s\n", place_of(location), utf8_of(test.name), utf8_of(summary));
}
