// What every header of XCTest needs.
#ifndef XCTEST_XCTESTDEFINES_H
#define XCTEST_XCTESTDEFINES_H

#import <Foundation/Foundation.h>

#ifdef __cplusplus
#define XCT_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define XCT_EXPORT extern __attribute__((visibility("default")))
#endif
#define XCT_CLASS __attribute__((visibility("default")))
#define XCT_NOESCAPE __attribute__((noescape))

XCT_EXPORT NSString *const XCTestErrorDomain;

typedef NS_ENUM(NSInteger, XCTestErrorCode) {
    XCTestErrorCodeTimeoutWhileWaiting,
    XCTestErrorCodeFailureWhileWaiting,
};

#endif
