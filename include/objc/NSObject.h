// The root class, and the protocol that every well-behaved object adopts.
#ifndef _OBJC_NSOBJECT_H_
#define _OBJC_NSOBJECT_H_

#include <objc/NSObjCRuntime.h>
#include <objc/objc.h>

#ifdef __OBJC__

@class NSString, NSMethodSignature, NSInvocation;
struct _NSZone;

@protocol NSObject

// Objects that are equal must have the same hash. NSObject compares addresses.
- (BOOL)isEqual:(id)object;
@property(readonly) NSUInteger hash;

@property(readonly) Class superclass;
- (Class)class;
- (instancetype)self;

// These send a message whose arguments and result are objects.
- (id)performSelector:(SEL)selector;
- (id)performSelector:(SEL)selector withObject:(id)object;
- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second;

- (BOOL)isProxy;

// A kind of a class is an instance of it or of a subclass; a member is an instance of it alone.
- (BOOL)isKindOfClass:(Class)cls;
- (BOOL)isMemberOfClass:(Class)cls;

// Unlike class_conformsToProtocol, this also asks the superclasses.
- (BOOL)conformsToProtocol:(Protocol *)protocol;
- (BOOL)respondsToSelector:(SEL)selector;

- (instancetype)retain OBJC_ARC_UNAVAILABLE;
- (oneway void)release OBJC_ARC_UNAVAILABLE;
- (instancetype)autorelease OBJC_ARC_UNAVAILABLE;
- (NSUInteger)retainCount OBJC_ARC_UNAVAILABLE;
- (struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;

// NSObject answers nil unless Foundation is linked.
@property(readonly, copy) NSString *description;
@optional
@property(readonly, copy) NSString *debugDescription;

@end

__attribute__((objc_root_class, visibility("default")))
@interface NSObject<NSObject> {
    Class isa;
}

// Called, not sent, for each class and category that has its own, when its image loads.
+ (void)load;

// Sent to each class once, before its first other message.
+ (void)initialize;

// +alloc sends +allocWithZone:, which gives zeroed memory with a count of 1. Zones are ignored.
+ (instancetype)alloc;
+ (instancetype)allocWithZone:(struct _NSZone *)zone;
+ (instancetype)new;
- (instancetype)init
#if defined(NS_ENFORCE_NSOBJECT_DESIGNATED_INITIALIZER) && \
    NS_ENFORCE_NSOBJECT_DESIGNATED_INITIALIZER
    NS_DESIGNATED_INITIALIZER
#endif
    ;
- (void)dealloc;
- (void)finalize;

// These send -copyWithZone: and -mutableCopyWithZone:, which a subclass has to supply.
- (id)copy;
- (id)mutableCopy;

// A class is its own copy.
+ (id)copyWithZone:(struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;
+ (id)mutableCopyWithZone:(struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;

+ (Class)class;
+ (Class)superclass;
+ (NSUInteger)hash;
+ (NSString *)description;
+ (NSString *)debugDescription;
+ (BOOL)isSubclassOfClass:(Class)cls;
+ (BOOL)conformsToProtocol:(Protocol *)protocol;
+ (BOOL)instancesRespondToSelector:(SEL)selector;
+ (IMP)instanceMethodForSelector:(SEL)selector;
- (IMP)methodForSelector:(SEL)selector;

// Sent when look-up fails. Add the method with class_addMethod, and look-up is tried again.
+ (BOOL)resolveClassMethod:(SEL)selector;
+ (BOOL)resolveInstanceMethod:(SEL)selector;

// The runtime leaves these to the forward handler. Foundation's handler sends the first two.
- (id)forwardingTargetForSelector:(SEL)selector;
- (void)doesNotRecognizeSelector:(SEL)selector;
- (void)forwardInvocation:(NSInvocation *)invocation;
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector;
+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector;

// A class that keeps its own count overrides these to take part in weak references.
- (BOOL)allowsWeakReference OBJC_ARC_UNAVAILABLE;
- (BOOL)retainWeakReference OBJC_ARC_UNAVAILABLE;

@end

#endif
#endif
