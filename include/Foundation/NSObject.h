// The protocols of objects that can be copied.
#ifndef QUINCE_FOUNDATION_NSOBJECT_H
#define QUINCE_FOUNDATION_NSOBJECT_H

#include <Foundation/NSObjCRuntime.h>
#include <objc/NSObject.h>

// Zones are ignored.
typedef struct _NSZone NSZone;

@protocol NSCopying
- (id)copyWithZone:(NSZone *)zone;
@end

@protocol NSMutableCopying
- (id)mutableCopyWithZone:(NSZone *)zone;
@end

#endif
