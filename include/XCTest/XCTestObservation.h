// What an observer is told as tests run.
#ifndef XCTEST_XCTESTOBSERVATION_H
#define XCTEST_XCTESTOBSERVATION_H

#import <XCTest/XCTestDefines.h>

@class XCTestCase, XCTestSuite, XCTIssue, XCTExpectedFailure;

// Of the two methods for a failure, the one with a description is called only if the one with an
// issue is missing.
@protocol XCTestObservation <NSObject>
@optional
- (void)testBundleWillStart:(NSBundle *)testBundle;
- (void)testBundleDidFinish:(NSBundle *)testBundle;

- (void)testSuiteWillStart:(XCTestSuite *)testSuite;
- (void)testSuite:(XCTestSuite *)testSuite didRecordIssue:(XCTIssue *)issue;
- (void)testSuite:(XCTestSuite *)testSuite
    didFailWithDescription:(NSString *)description
                    inFile:(NSString *)filePath
                    atLine:(NSUInteger)lineNumber;
- (void)testSuiteDidFinish:(XCTestSuite *)testSuite;

- (void)testCaseWillStart:(XCTestCase *)testCase;
- (void)testCase:(XCTestCase *)testCase didRecordIssue:(XCTIssue *)issue;
- (void)testCase:(XCTestCase *)testCase didRecordExpectedFailure:(XCTExpectedFailure *)failure;
- (void)testCase:(XCTestCase *)testCase
    didFailWithDescription:(NSString *)description
                    inFile:(NSString *)filePath
                    atLine:(NSUInteger)lineNumber;
- (void)testCaseDidFinish:(XCTestCase *)testCase;
@end

#endif
