// The outcome of running one test.
#ifndef XCTEST_XCTESTCASERUN_H
#define XCTEST_XCTESTCASERUN_H

#import <XCTest/XCTestRun.h>

XCT_CLASS
@interface XCTestCaseRun : XCTestRun
@end

#endif
