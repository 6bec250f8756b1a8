// The peers' root classes.
#import "root.h"

#if defined(PEER_LIBOBJC2)
@implementation Root
+ (void)_TrivialAllocInit {
}
- (void)_ARCCompliantRetainRelease {
}
+ (id)alloc {
    return class_createInstance(self, 0);
}
- (id)init {
    return self;
}
- (id)retain {
    return objc_retain(self);
}
- (void)release {
    objc_release(self);
}
- (id)autorelease {
    return objc_autorelease(self);
}
- (void)dealloc {
    object_dispose(self);
}
@end
#elif defined(PEER_OBJFW)
@implementation Root
- (void)_usesRuntimeRR {
}
+ (id)alloc {
    return class_createInstance(self, 0);
}
- (id)init {
    return self;
}
- (id)retain {
    return _objc_rootRetain(self);
}
- (void)release {
    _objc_rootRelease(self);
}
- (id)autorelease {
    return _objc_rootAutorelease(self);
}
- (void)dealloc {
    object_dispose(self);
}
@end
#elif defined(PEER_GCC)
// This runtime counts no references: an object has one owner.
@implementation Root
+ (id)alloc {
    return class_createInstance(self, 0);
}
- (id)init {
    return self;
}
- (id)retain {
    return self;
}
- (void)release {
    [self dealloc];
}
- (id)autorelease {
    return self;
}
- (void)dealloc {
    object_dispose(self);
}
@end
#endif
