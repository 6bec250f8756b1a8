// Apple's methods for threads, operations and run loops that GNUstep lacks.
#include "frameworks/foundation/seam.h"

#include <objc/runtime.h>

// A property that the class has no variable for is kept under its getter's selector.
static void keep(id object, SEL getter, id value) {
    objc_setAssociatedObject(object, getter, value, OBJC_ASSOCIATION_COPY);
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these are methods.
#define QUALITY_OF_SERVICE                                        \
    - (NSQualityOfService)qualityOfService {                      \
        NSNumber *kept = objc_getAssociatedObject(self, _cmd);    \
        return kept ? kept.integerValue : NSQualityOfServiceDefault; \
    }                                                             \
    - (void)setQualityOfService:(NSQualityOfService)quality {     \
        keep(self, @selector(qualityOfService), @(quality));      \
    }
// NOLINTEND(bugprone-macro-parentheses)

@implementation NSThread (QuinceAdded)
QUALITY_OF_SERVICE
@end

@implementation NSOperationQueue (QuinceAdded)
QUALITY_OF_SERVICE
@end

@implementation NSOperation (QuinceQuality)
QUALITY_OF_SERVICE
@end
// clang-format on

@implementation NSOperation (QuinceAdded)
@dynamic qualityOfService;

- (NSString *)name {
    return objc_getAssociatedObject(self, _cmd);
}

- (void)setName:(NSString *)name {
    keep(self, @selector(name), name);
}

- (BOOL)isAsynchronous {
    return NO;
}

// GNUstep's queues ask by this older name whether an operation finishes itself.
- (BOOL)isConcurrent {
    return self.isAsynchronous;
}

@end

@implementation NSTimer (QuinceAdded)

- (NSTimeInterval)tolerance {
    return [objc_getAssociatedObject(self, _cmd) doubleValue];
}

- (void)setTolerance:(NSTimeInterval)tolerance {
    keep(self, @selector(tolerance), @(tolerance));
}

@end

@implementation NSRunLoop (QuinceAdded)

- (CFRunLoopRef)getCFRunLoop {
    return (CFRunLoopRef)self;
}

- (void)performBlock:(void (^)(void))block {
    [self performInModes:@[ NSDefaultRunLoopMode ] block:block];
}

// Only the main thread's loop may be given a block by another thread.
- (void)performInModes:(NSArray *)modes block:(void (^)(void))block {
    NSOperation *operation = [NSBlockOperation blockOperationWithBlock:block];
    if (self == NSRunLoop.mainRunLoop)
        [operation performSelectorOnMainThread:@selector(start)
                                    withObject:nil
                                 waitUntilDone:NO
                                         modes:modes];
    else
        [self performSelector:@selector(start) target:operation argument:nil order:0 modes:modes];
}

@end

@implementation NSURLConnection (QuinceAdded)

+ (void)sendAsynchronousRequest:(NSURLRequest *)request
                          queue:(NSOperationQueue *)queue
              completionHandler:(void (^)(NSURLResponse *, NSData *, NSError *))handler {
    NSURLRequest *fixed = [[request copy] autorelease];
    dispatch_async(dispatch_get_global_queue(QOS_CLASS_DEFAULT, 0), ^{
        NSURLResponse *response = nil;
        NSError *error = nil;
        NSData *data = [self sendSynchronousRequest:fixed returningResponse:&response error:&error];
        [queue addOperationWithBlock:^{
            handler(response, error ? nil : data, error);
        }];
    });
}

@end

@implementation NSProcessInfo (QuinceAdded)

- (NSString *)userName {
    return NSUserName();
}

// GNUstep's does not call the block.
- (void)performActivityWithOptions:(NSActivityOptions)options
                            reason:(NSString *)reason
                        usingBlock:(void (^)(void))block {
    block();
}

- (NSOperatingSystemVersion)operatingSystemVersion {
    return (NSOperatingSystemVersion){10, 15, 0};
}

- (BOOL)isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion)version {
    NSOperatingSystemVersion own = self.operatingSystemVersion;
    if (own.majorVersion != version.majorVersion)
        return own.majorVersion > version.majorVersion;
    if (own.minorVersion != version.minorVersion)
        return own.minorVersion > version.minorVersion;
    return own.patchVersion >= version.patchVersion;
}

@end
