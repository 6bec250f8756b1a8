// Something that a test waits for.
#ifndef XCTEST_XCTESTEXPECTATION_H
#define XCTEST_XCTESTEXPECTATION_H

#import <XCTest/XCTestDefines.h>

XCT_CLASS
@interface XCTestExpectation : NSObject
- (instancetype)initWithDescription:(NSString *)expectationDescription;
@property(copy) NSString *expectationDescription;
@property(getter=isInverted) BOOL inverted; // It must not be fulfilled.
@property NSUInteger expectedFulfillmentCount;
// Whether one fulfill too many raises. It is on for the expectations that a test case makes.
@property BOOL assertForOverFulfill;

// From any thread.
- (void)fulfill;
@end

#endif
