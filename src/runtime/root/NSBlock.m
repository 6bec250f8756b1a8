// The classes of blocks. block_class.c moves the three concrete ones to where blocks point.
#import <objc/NSObject.h>

#include "runtime/language/block.h"
#include "runtime/root/immortal.h"

OBJC_VISIBLE
@interface NSBlock : NSObject
@end

@implementation NSBlock

IMMORTAL_METHODS

- (id)copy {
    return _Block_copy(self);
}

- (id)copyWithZone:(struct _NSZone *)__attribute__((unused))zone {
    return _Block_copy(self);
}

- (void)invoke {
    ((void (^)(void))self)();
}

@end

@interface __NSStackBlock__ : NSBlock
@end

@implementation __NSStackBlock__
@end

@interface __NSGlobalBlock__ : NSBlock
@end

@implementation __NSGlobalBlock__
@end

@interface __NSMallocBlock__ : NSBlock
@end

@implementation __NSMallocBlock__

- (id)retain {
    return _Block_copy(self);
}

- (oneway void)release {
    _Block_release(self);
}

- (id)autorelease {
    return _objc_rootAutorelease(self);
}

- (NSUInteger)retainCount {
    return LOAD_RELAXED(((struct block *)self)->count);
}

- (BOOL)_tryRetain {
    return block_try_retain((struct block *)self);
}

- (BOOL)_isDeallocating {
    return block_is_deallocating((struct block *)self);
}

@end
