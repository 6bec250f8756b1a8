// Named steps within a test, and attachments. With no result bundle, these are not saved.
#ifndef XCTEST_XCTCONTEXT_H
#define XCTEST_XCTCONTEXT_H

#import <XCTest/XCTestDefines.h>

typedef NS_ENUM(NSInteger, XCTAttachmentLifetime) {
    XCTAttachmentLifetimeKeepAlways,
    XCTAttachmentLifetimeDeleteOnSuccess,
};

XCT_CLASS
@interface XCTAttachment : NSObject
+ (instancetype)attachmentWithData:(NSData *)payload;
+ (instancetype)attachmentWithData:(NSData *)payload uniformTypeIdentifier:(NSString *)identifier;
+ (instancetype)attachmentWithString:(NSString *)string;
@property(readonly, copy) NSString *uniformTypeIdentifier;
@property(copy) NSString *name;
@property(copy) NSDictionary *userInfo;
@property XCTAttachmentLifetime lifetime;
@end

@protocol XCTActivity <NSObject>
@property(readonly, copy) NSString *name;
- (void)addAttachment:(XCTAttachment *)attachment;
@end

XCT_CLASS
@interface XCTContext : NSObject
+ (void)runActivityNamed:(NSString *)name block:(XCT_NOESCAPE void (^)(id<XCTActivity>))block;
@end

#endif
