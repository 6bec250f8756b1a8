// --leaks: finds the retain cycles that a test leaves behind.
#pragma once

#import <XCTest/XCTest.h>

// Before the user's code makes any object.
void cycles_start_watching(void);
BOOL cycles_are_watched(void);

// Objects from before this are not the test's.
void cycles_begin_test(void);

// An issue for each kind of cycle that the test's objects are in or lead to, and that nothing
// outside holds. A cycle is reported only once.
NSArray<XCTIssue *> *cycles_left_by(XCTestCase *test);
