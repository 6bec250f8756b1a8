// The outcome of running a test case or a suite.
#ifndef XCTEST_XCTESTRUN_H
#define XCTEST_XCTESTRUN_H

#import <XCTest/XCTAbstractTest.h>
#import <XCTest/XCTIssue.h>

XCT_CLASS
@interface XCTestRun : NSObject
+ (instancetype)testRunWithTest:(XCTest *)test;
- (instancetype)initWithTest:(XCTest *)test;
@property(readonly, strong) XCTest *test;

- (void)start;
- (void)stop;
@property(readonly, copy) NSDate *startDate;
@property(readonly, copy) NSDate *stopDate;
@property(readonly) NSTimeInterval totalDuration;
@property(readonly) NSTimeInterval testDuration;

@property(readonly) NSUInteger testCaseCount;
@property(readonly) NSUInteger executionCount;
@property(readonly) NSUInteger skipCount;
@property(readonly) NSUInteger failureCount; // Without the next.
@property(readonly) NSUInteger unexpectedExceptionCount;
@property(readonly) NSUInteger totalFailureCount;
@property(readonly) BOOL hasSucceeded;
@property(readonly) BOOL hasBeenSkipped;

- (void)recordIssue:(XCTIssue *)issue;
- (void)recordFailureWithDescription:(NSString *)description
                              inFile:(NSString *)filePath
                              atLine:(NSUInteger)lineNumber
                            expected:(BOOL)expected;
@end

#endif
