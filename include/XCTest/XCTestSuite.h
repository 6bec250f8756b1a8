// A list of test cases and other suites.
#ifndef XCTEST_XCTESTSUITE_H
#define XCTEST_XCTESTSUITE_H

#import <XCTest/XCTAbstractTest.h>

XCT_CLASS
@interface XCTestSuite : XCTest
// Every test in the process.
@property(class, readonly, strong) XCTestSuite *defaultTestSuite;
+ (instancetype)testSuiteForBundlePath:(NSString *)bundlePath;
// The name is "Class" or "Class/method".
+ (instancetype)testSuiteForTestCaseWithName:(NSString *)name;
+ (instancetype)testSuiteForTestCaseClass:(Class)testCaseClass;
+ (instancetype)testSuiteWithName:(NSString *)name;
- (instancetype)initWithName:(NSString *)name;

@property(readonly, copy) NSArray<__kindof XCTest *> *tests;
- (void)addTest:(XCTest *)test;
@end

#endif
