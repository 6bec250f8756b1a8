// Issues, and finding the line that one belongs to.
#import "frameworks/xctest/classes/xctest_internal.h"
#import "frameworks/xctest/process/channel.h"

#include <quince/diagnose.h>

#include <unistd.h>

@implementation XCTSourceCodeLocation

- (instancetype)initWithFileURL:(NSURL *)fileURL lineNumber:(NSInteger)lineNumber {
    return [self initWithFilePath:fileURL.path lineNumber:lineNumber];
}

- (instancetype)initWithFilePath:(NSString *)filePath lineNumber:(NSInteger)lineNumber {
    if ((self = [super init])) {
        _xct_path = [filePath copy];
        _lineNumber = lineNumber;
    }
    return self;
}

- (NSURL *)fileURL {
    return _xct_path.length > 0 ? [NSURL fileURLWithPath:_xct_path] : nil;
}

- (NSString *)description {
    return [NSString stringWithFormat:@"%@:%ld", _xct_path, (long)_lineNumber];
}

@end

@implementation XCTSourceCodeContext

- (instancetype)initWithLocation:(XCTSourceCodeLocation *)location {
    if ((self = [super init]))
        _location = location;
    return self;
}

- (instancetype)initWithCallStackAddresses:(NSArray<NSNumber *> *)addresses
                                  location:(XCTSourceCodeLocation *)location {
    return [self initWithLocation:location];
}

@end

@interface XCTIssue ()
@property XCTIssueType type;
@property(copy) NSString *compactDescription;
@property(copy) NSString *detailedDescription;
@property(strong) XCTSourceCodeContext *sourceCodeContext;
@property(strong) NSError *associatedError;
@property(copy) NSArray<XCTAttachment *> *attachments;
@end

@implementation XCTIssue

- (instancetype)initWithType:(XCTIssueType)type compactDescription:(NSString *)compactDescription {
    return [self
               initWithType:type
         compactDescription:compactDescription
        detailedDescription:nil
          sourceCodeContext:[[XCTSourceCodeContext alloc] initWithLocation:xct_location_of_caller()]
            associatedError:nil
                attachments:@[]];
}

- (instancetype)initWithType:(XCTIssueType)type
          compactDescription:(NSString *)compactDescription
         detailedDescription:(NSString *)detailedDescription
           sourceCodeContext:(XCTSourceCodeContext *)sourceCodeContext
             associatedError:(NSError *)associatedError
                 attachments:(NSArray<XCTAttachment *> *)attachments {
    if ((self = [super init])) {
        _type = type;
        _compactDescription = [compactDescription copy];
        _detailedDescription = [detailedDescription copy];
        _sourceCodeContext = sourceCodeContext;
        _associatedError = associatedError;
        _attachments = [attachments copy] ?: @[];
    }
    return self;
}

- (id)xct_copyAs:(Class)cls {
    return [[cls alloc] initWithType:self.type
                  compactDescription:self.compactDescription
                 detailedDescription:self.detailedDescription
                   sourceCodeContext:self.sourceCodeContext
                     associatedError:self.associatedError
                         attachments:self.attachments];
}

- (id)copyWithZone:(NSZone *)zone {
    return [self xct_copyAs:[XCTIssue class]];
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    return [self xct_copyAs:[XCTMutableIssue class]];
}

- (NSString *)description {
    return self.compactDescription;
}

@end

@implementation XCTMutableIssue

@dynamic type, compactDescription, detailedDescription, sourceCodeContext, associatedError,
    attachments;

- (void)addAttachment:(XCTAttachment *)attachment {
    self.attachments = [self.attachments arrayByAddingObject:attachment];
}

@end

XCTSourceCodeLocation *xct_location(const char *file, NSUInteger line) {
    if (!file || !*file)
        return nil;
    NSString *path =
        @(file) ?: [NSString stringWithCString:file encoding:NSISOLatin1StringEncoding];
    return [[XCTSourceCodeLocation alloc] initWithFilePath:path lineNumber:(NSInteger)line];
}

XCTIssue *xct_issue(XCTIssueType type, NSString *description, XCTSourceCodeLocation *location) {
    return [[XCTIssue alloc] initWithType:type
                       compactDescription:description
                      detailedDescription:nil
                        sourceCodeContext:[[XCTSourceCodeContext alloc] initWithLocation:location]
                          associatedError:nil
                              attachments:nil];
}

XCTIssue *xct_issue_from_parts(NSString *description, NSString *file, NSUInteger line,
                               BOOL expected) {
    return xct_issue(expected ? XCTIssueTypeAssertionFailure : XCTIssueTypeUncaughtException,
                     description, xct_location(file.UTF8String, line));
}

BOOL xct_issue_is_unexpected(XCTIssue *issue) {
    return issue.type == XCTIssueTypeUncaughtException || issue.type == XCTIssueTypeThrownError;
}

void xct_record(XCTIssue *issue) {
    XCTestCase *test = xct_running_case();
    XCTestRun *suiteRun = xct_running_suite().testRun;
    if (test)
        [test recordIssue:issue];
    else if (suiteRun)
        [suiteRun recordIssue:issue];
    else
        xct_report_issue(nil, issue);
}

// The answer comes over the channel, which only the main thread reads.
XCTSourceCodeLocation *xct_location_of_frames(const void *const *frames, size_t count) {
    if (!channel_is_open() || gettid() != getpid())
        return nil;
    channel_send_frames(TEST_LOCATE, NULL, 0, frames, count);
    struct channel_message answer = channel_receive();
    return xct_location(answer.first, strtoul(answer.second, NULL, 10));
}

XCTSourceCodeLocation *xct_location_of_running_test(void) {
    const void *code = xct_code_of_test(xct_running_case());
    return xct_location_of_frames(&code, 1);
}

XCTSourceCodeLocation *xct_location_of_caller(void) {
    const void *frames[TEST_FRAME_LIMIT];
    unsigned count = quince_captureStack(frames, TEST_FRAME_LIMIT);
    return xct_location_of_frames(frames, count) ?: xct_location_of_running_test();
}
