// XCTest for Objective-C. docs/testing.md says how it differs from Apple's.
#ifndef XCTEST_XCTEST_H
#define XCTEST_XCTEST_H

#import <XCTest/XCTAbstractTest.h>
#import <XCTest/XCTContext.h>
#import <XCTest/XCTExpectedFailure.h>
#import <XCTest/XCTIssue.h>
#import <XCTest/XCTKVOExpectation.h>
#import <XCTest/XCTMetric.h>
#import <XCTest/XCTNSNotificationExpectation.h>
#import <XCTest/XCTNSPredicateExpectation.h>
#import <XCTest/XCTWaiter.h>
#import <XCTest/XCTestAssertions.h>
#import <XCTest/XCTestAssertionsImpl.h>
#import <XCTest/XCTestCase.h>
#import <XCTest/XCTestCaseRun.h>
#import <XCTest/XCTestDefines.h>
#import <XCTest/XCTestExpectation.h>
#import <XCTest/XCTestObservation.h>
#import <XCTest/XCTestObservationCenter.h>
#import <XCTest/XCTestRun.h>
#import <XCTest/XCTestSkipping.h>
#import <XCTest/XCTestSuite.h>
#import <XCTest/XCTestSuiteRun.h>

#endif
