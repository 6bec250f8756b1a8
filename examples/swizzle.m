// A category wraps a method by exchanging it with one of its own in +load.
#import <objc/NSObject.h>
#import <objc/runtime.h>
#import <stdio.h>

@interface Screen : NSObject
- (void)appear;
@end
@implementation Screen
- (void)appear {
    puts("the screen appears");
}
@end

@implementation Screen (Tracking)
+ (void)load {
    method_exchangeImplementations(class_getInstanceMethod(self, @selector(appear)),
                                   class_getInstanceMethod(self, @selector(tracked_appear)));
}

- (void)tracked_appear {
    printf("tracking -%s\n", sel_getName(_cmd));
    [self tracked_appear]; // Since the exchange, this name leads to the original.
}
@end

int main(void) {
    [[Screen new] appear];
}

// $ quince run -fobjc-arc swizzle.m
// tracking -appear
// the screen appears
