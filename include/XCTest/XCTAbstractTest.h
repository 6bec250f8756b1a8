// What a test case and a suite have in common.
#ifndef XCTEST_XCTABSTRACTTEST_H
#define XCTEST_XCTABSTRACTTEST_H

#import <XCTest/XCTestDefines.h>

@class XCTestRun;

XCT_CLASS
@interface XCTest : NSObject
@property(readonly) NSUInteger testCaseCount;
@property(readonly, copy) NSString *name;
@property(readonly) Class testRunClass;
@property(readonly, strong) XCTestRun *testRun; // Nil until it runs.

// Makes a run of testRunClass, and performs the test in it.
- (void)runTest;
- (void)performTest:(XCTestRun *)run;

// A test case calls these in this order, around its method. A suite calls setUp and tearDown.
- (void)setUpWithCompletionHandler:(void (^)(NSError *error))completion;
- (BOOL)setUpWithError:(NSError **)error;
- (void)setUp;
- (void)tearDown;
- (BOOL)tearDownWithError:(NSError **)error;
- (void)tearDownWithCompletionHandler:(void (^)(NSError *error))completion;
@end

#endif
