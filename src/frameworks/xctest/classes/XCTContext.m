// Activities and attachments. Apple's XCTest saves them for Xcode to show. Here they let a test
// build and run, and observers see an issue's attachments.
#import "frameworks/xctest/classes/xctest_internal.h"

@implementation XCTAttachment

+ (instancetype)attachmentWithData:(NSData *)payload {
    return [self attachmentWithData:payload uniformTypeIdentifier:@"public.data"];
}

+ (instancetype)attachmentWithString:(NSString *)string {
    return [self attachmentWithData:nil uniformTypeIdentifier:@"public.plain-text"];
}

+ (instancetype)attachmentWithData:(NSData *)payload uniformTypeIdentifier:(NSString *)identifier {
    XCTAttachment *attachment = [self new];
    attachment->_uniformTypeIdentifier = [identifier copy];
    attachment.lifetime = XCTAttachmentLifetimeDeleteOnSuccess;
    return attachment;
}

@end

@interface XCTContext () <XCTActivity>
@property(copy) NSString *name;
@end

@implementation XCTContext

+ (void)runActivityNamed:(NSString *)name block:(XCT_NOESCAPE void (^)(id<XCTActivity>))block {
    XCTContext *activity = [self new];
    activity.name = name;
    block(activity);
}

- (void)addAttachment:(XCTAttachment *)attachment {
}

@end
