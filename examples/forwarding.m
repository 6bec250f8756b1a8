// A proxy gets each message that it has no method for as an NSInvocation.
#import <Foundation/Foundation.h>

@interface Spy : NSProxy
@property id target;
@end
@implementation Spy
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [_target methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    printf("passing on -%s\n", sel_getName(invocation.selector));
    [invocation invokeWithTarget:_target];
}
@end

int main(void) {
    @autoreleasepool {
        Spy *spy = [Spy alloc];
        spy.target = @"quince jelly";
        NSRange found = [(NSString *)spy rangeOfString:@"jelly"];
        printf("found at %s\n", NSStringFromRange(found).UTF8String);
    }
}

// $ quince run -fobjc-arc forwarding.m
// passing on -rangeOfString:
// found at {7, 5}
