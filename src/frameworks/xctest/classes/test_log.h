// The lines of Apple's xctest, on standard output.
#pragma once

#import <XCTest/XCTest.h>

// Takes hold of standard output, so that a test which redirects it does not take these lines too.
void log_open(void);

void log_start(XCTestRun *run);
void log_stop(XCTestRun *run);
void log_issue(XCTest *test, XCTIssue *issue);
void log_skip(XCTest *test, XCTSourceCodeLocation *location, NSString *reason);
void log_expected_failure(XCTest *test, XCTExpectedFailure *failure);
void log_measurement(XCTest *test, XCTSourceCodeLocation *location, NSString *summary);

// "passed", "failed" or "skipped".
const char *verdict_of(XCTestRun *run);

// Never null, even for a string that is not valid Unicode.
const char *utf8_of(NSString *text);
