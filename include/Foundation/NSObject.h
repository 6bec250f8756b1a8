// What Foundation adds to the runtime's NSObject. It replaces GNUstep's header, which declares a
// root class of its own.
#ifndef QUINCE_FOUNDATION_NSOBJECT_H
#define QUINCE_FOUNDATION_NSOBJECT_H

#include <Foundation/NSObjCRuntime.h>
#include <Foundation/NSZone.h>
#include <objc/NSObject.h>

@class NSArchiver, NSArray, NSCoder, NSDictionary, NSMutableString, NSPortCoder, NSRecursiveLock;

@protocol NSCopying
- (id)copyWithZone:(NSZone *)zone;
@end

@protocol NSMutableCopying
- (id)mutableCopyWithZone:(NSZone *)zone;
@end

@protocol NSCoding
- (void)encodeWithCoder:(NSCoder *)coder;
- (instancetype)initWithCoder:(NSCoder *)coder;
@end

@protocol NSSecureCoding <NSCoding>
@property(class, readonly) BOOL supportsSecureCoding;
@end

// An object whose content may be thrown away whenever nobody is between a begin and an end.
@protocol NSDiscardableContent
- (BOOL)beginContentAccess;
- (void)endContentAccess;
- (void)discardContentIfPossible;
- (BOOL)isContentDiscarded;
@end

@interface NSObject (NSCoderMethods)
+ (NSInteger)version;
+ (void)setVersion:(NSInteger)version;
- (NSString *)className;
- (Class)classForCoder;
- (Class)classForArchiver;
- (id)replacementObjectForCoder:(NSCoder *)coder;
- (id)replacementObjectForArchiver:(NSArchiver *)archiver;
- (id)awakeAfterUsingCoder:(NSCoder *)coder NS_CONSUMES_SELF NS_RETURNS_RETAINED;
@end

@interface NSObject (NSDiscardableContentProxy)
// A proxy that keeps the receiver's content for as long as the proxy lives.
- (id)autoContentAccessingProxy;
@end

// The timer is the current thread's, and fires while that thread runs its NSRunLoop.
@interface NSObject (TimedPerformers)
- (void)performSelector:(SEL)selector withObject:(id)object afterDelay:(NSTimeInterval)delay;
- (void)performSelector:(SEL)selector
             withObject:(id)object
             afterDelay:(NSTimeInterval)delay
                inModes:(NSArray *)modes;
+ (void)cancelPreviousPerformRequestsWithTarget:(id)target;
+ (void)cancelPreviousPerformRequestsWithTarget:(id)target selector:(SEL)selector object:(id)object;
@end

// Zones are ignored.
FOUNDATION_EXPORT id NSAllocateObject(Class cls, NSUInteger extraBytes,
                                      NSZone *zone) OBJC_ARC_UNAVAILABLE;
FOUNDATION_EXPORT void NSDeallocateObject(id object) OBJC_ARC_UNAVAILABLE;
FOUNDATION_EXPORT id NSCopyObject(id object, NSUInteger extraBytes,
                                  NSZone *zone) OBJC_ARC_UNAVAILABLE;
FOUNDATION_EXPORT BOOL NSShouldRetainWithZone(id object, NSZone *zone) OBJC_ARC_UNAVAILABLE;

FOUNDATION_EXPORT void NSIncrementExtraRefCount(id object) OBJC_ARC_UNAVAILABLE;
FOUNDATION_EXPORT BOOL NSDecrementExtraRefCountWasZero(id object) OBJC_ARC_UNAVAILABLE;
FOUNDATION_EXPORT NSUInteger NSExtraRefCount(id object) OBJC_ARC_UNAVAILABLE;

// GNUstep's other headers count on this.
#import <Foundation/NSDate.h>

#endif
