// A category that overrides NSObject's fast paths, long after they were first taken.
#include "support.h"

@implementation NSObject (Overrides)
- (instancetype)retain {
    note("retain");
    return _objc_rootRetain(self);
}
+ (instancetype)allocWithZone:(struct _NSZone *)zone {
    note("allocWithZone");
    return class_createInstance(self, 0);
}
@end
