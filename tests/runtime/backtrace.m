// The program that backtrace.py steps through.
#include <objc/NSObject.h>
#include <objc/runtime.h>

struct large {
    long words[6];
};

@interface Base : NSObject
@end
@implementation Base
- (struct large)large {
    return (struct large){{0}};
}
@end

@interface Subject : Base
@end
@interface Subject (Resolved)
- (void)resolved;
@end

@implementation Subject
+ (void)load {
}
+ (void)initialize {
}
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return class_addMethod(self, selector,
                           imp_implementationWithBlock(^(id receiver){
                           }),
                           "v@:");
}
- (struct large)large {
    return [super large];
}
@end

static void send_all(Subject *subject) {
    [subject resolved];
    [subject large];
}

int main(void) {
    Subject *subject = [Subject new];
    send_all(subject);
    send_all(subject);
    send_all(nil);
}
