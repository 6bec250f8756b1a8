// A failure, and where in the source it happened.
#ifndef XCTEST_XCTISSUE_H
#define XCTEST_XCTISSUE_H

#import <XCTest/XCTestDefines.h>

@class XCTAttachment;

XCT_CLASS
@interface XCTSourceCodeLocation : NSObject
- (instancetype)initWithFileURL:(NSURL *)fileURL lineNumber:(NSInteger)lineNumber;
- (instancetype)initWithFilePath:(NSString *)filePath lineNumber:(NSInteger)lineNumber;
@property(readonly, strong) NSURL *fileURL;
@property(readonly) NSInteger lineNumber;
@end

XCT_CLASS
@interface XCTSourceCodeContext : NSObject
- (instancetype)initWithLocation:(XCTSourceCodeLocation *)location;
// The addresses are not kept.
- (instancetype)initWithCallStackAddresses:(NSArray<NSNumber *> *)addresses
                                  location:(XCTSourceCodeLocation *)location;
@property(readonly, strong) XCTSourceCodeLocation *location;
@end

typedef NS_ENUM(NSInteger, XCTIssueType) {
    XCTIssueTypeAssertionFailure,
    XCTIssueTypeThrownError,
    XCTIssueTypeUncaughtException,
    XCTIssueTypePerformanceRegression,
    XCTIssueTypeSystem,
    XCTIssueTypeUnmatchedExpectedFailure,
};

XCT_CLASS
@interface XCTIssue : NSObject <NSCopying, NSMutableCopying>
- (instancetype)initWithType:(XCTIssueType)type compactDescription:(NSString *)compactDescription;
- (instancetype)initWithType:(XCTIssueType)type
          compactDescription:(NSString *)compactDescription
         detailedDescription:(NSString *)detailedDescription
           sourceCodeContext:(XCTSourceCodeContext *)sourceCodeContext
             associatedError:(NSError *)associatedError
                 attachments:(NSArray<XCTAttachment *> *)attachments;
@property(readonly) XCTIssueType type;
@property(readonly, copy) NSString *compactDescription;
@property(readonly, copy) NSString *detailedDescription;
@property(readonly, strong) XCTSourceCodeContext *sourceCodeContext;
@property(readonly, strong) NSError *associatedError;
@property(readonly, copy) NSArray<XCTAttachment *> *attachments;
@end

XCT_CLASS
@interface XCTMutableIssue : XCTIssue
@property XCTIssueType type;
@property(copy) NSString *compactDescription;
@property(copy) NSString *detailedDescription;
@property(strong) XCTSourceCodeContext *sourceCodeContext;
@property(strong) NSError *associatedError;
@property(copy) NSArray<XCTAttachment *> *attachments;
- (void)addAttachment:(XCTAttachment *)attachment;
@end

#endif
