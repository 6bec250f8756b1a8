// Failures that are known, and should not fail the test until they are mended.
#ifndef XCTEST_XCTEXPECTEDFAILURE_H
#define XCTEST_XCTEXPECTEDFAILURE_H

#import <XCTest/XCTIssue.h>

XCT_CLASS
@interface XCTExpectedFailureOptions : NSObject <NSCopying>
+ (XCTExpectedFailureOptions *)nonStrictOptions;
@property(copy) BOOL (^issueMatcher)(XCTIssue *issue); // By default every issue matches.
@property(getter=isEnabled) BOOL enabled;
@property(getter=isStrict) BOOL strict; // The test fails if the failure does not come.
@end

XCT_CLASS
@interface XCTExpectedFailure : NSObject
@property(readonly, copy) NSString *failureReason;
@property(readonly, copy) XCTIssue *issue;
@end

// For the rest of the test.
XCT_EXPORT void XCTExpectFailure(NSString *reason);
XCT_EXPORT void XCTExpectFailureWithOptions(NSString *reason, XCTExpectedFailureOptions *options);

// For the block, on this thread.
XCT_EXPORT void XCTExpectFailureInBlock(NSString *reason, XCT_NOESCAPE void (^block)(void));
XCT_EXPORT void XCTExpectFailureWithOptionsInBlock(NSString *reason,
                                                   XCTExpectedFailureOptions *options,
                                                   XCT_NOESCAPE void (^block)(void));

#endif
