// Wraps -other in +load, as swizzling libraries do. Built twice, with LAYER as inner and as outer.
#include "base.h"

@implementation Base (LAYER)
+ (void)load {
    method_exchangeImplementations(class_getInstanceMethod(self, @selector(other)),
                                   class_getInstanceMethod(self, @selector(LAYER)));
}
- (const char *)LAYER {
    note("%s", sel_getName(@selector(LAYER)));
    return [self LAYER];
}
@end
