// What a performance test measures, and how often.
#ifndef XCTEST_XCTMETRIC_H
#define XCTEST_XCTMETRIC_H

#import <XCTest/XCTestDefines.h>

typedef NSString *XCTPerformanceMetric;
XCT_EXPORT XCTPerformanceMetric const XCTPerformanceMetric_WallClockTime;

// Only the three classes below adopt it.
@protocol XCTMetric <NSCopying, NSObject>
@end

XCT_CLASS
@interface XCTClockMetric : NSObject <XCTMetric>
@end

XCT_CLASS
@interface XCTCPUMetric : NSObject <XCTMetric>
- (instancetype)initLimitingToCurrentThread:(BOOL)limitToCurrentThread;
@end

// The growth of what the process has from malloc.
XCT_CLASS
@interface XCTMemoryMetric : NSObject <XCTMetric>
@end

typedef NS_OPTIONS(NSUInteger, XCTMeasurementInvocationOptions) {
    XCTMeasurementInvocationNone = 0,
    XCTMeasurementInvocationManuallyStart = 1 << 0,
    XCTMeasurementInvocationManuallyStop = 1 << 1,
};

XCT_CLASS
@interface XCTMeasureOptions : NSObject <NSCopying>
@property(class, readonly, copy) XCTMeasureOptions *defaultOptions;
@property XCTMeasurementInvocationOptions invocationOptions;
@property NSUInteger iterationCount; // 5 by default. One more comes first, and is not counted.
@end

#endif
