// The outcome of running a suite. Its counts include those of its tests.
#ifndef XCTEST_XCTESTSUITERUN_H
#define XCTEST_XCTESTSUITERUN_H

#import <XCTest/XCTestRun.h>

XCT_CLASS
@interface XCTestSuiteRun : XCTestRun
@property(readonly, copy) NSArray<XCTestRun *> *testRuns;
- (void)addTestRun:(XCTestRun *)testRun;
@end

#endif
