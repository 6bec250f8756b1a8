// Replaces GNUstep's NSAutoreleasePool.m, which keeps pools of its own. These are the runtime's.
#include "frameworks/foundation/seam.h"

@implementation NSAutoreleasePool {
    void *token;
    bool is_draining;
}

// The object is the first entry of its pool, so that it goes when an outer pool is drained.
- (instancetype)init {
    token = objc_autoreleasePoolPush();
    return _objc_rootAutorelease(self);
}

- (oneway void)release {
    if (is_draining)
        return;
    is_draining = true;
    if (token)
        objc_autoreleasePoolPop(token);
    [self dealloc];
}

- (void)drain {
    [self release];
}

- (instancetype)retain {
    raise_formatted(NSInvalidArgumentException, @"Cannot retain an autorelease pool");
}

- (instancetype)autorelease {
    raise_formatted(NSInvalidArgumentException, @"Cannot autorelease an autorelease pool");
}

+ (void)addObject:(id)object {
    if (object)
        _objc_rootAutorelease(object);
}

- (void)addObject:(id)object {
    [NSAutoreleasePool addObject:object];
}

// GNUstep's run loop and operation queue reuse one pool in this way.
- (void)emptyPool {
    is_draining = true;
    objc_autoreleasePoolPop(token);
    is_draining = false;
    [self init];
}

@end
