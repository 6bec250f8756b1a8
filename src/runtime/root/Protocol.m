// The class of protocol objects.
#import <objc/Protocol.h>

#include "runtime/root/immortal.h"
#include "runtime/support/base.h"

@implementation Protocol

IMMORTAL_METHODS

- (const char *)name {
    return protocol_getName(self);
}

- (BOOL)conformsTo:(Protocol *)other {
    return protocol_conformsToProtocol(self, other);
}

- (BOOL)isEqual:(id)other {
    return object_getClass(other) == object_getClass(self) && protocol_isEqual(self, other);
}

// Equal protocols have the same name.
- (NSUInteger)hash {
    return (NSUInteger)sel_getName(sel_registerName(protocol_getName(self)));
}

@end
