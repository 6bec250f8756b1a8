// The root class. shortcuts.h says when the runtime does the work of these methods itself.
#import <objc/NSObject.h>

#include "runtime/support/log.h"

#include <limits.h>

// +load is declared for subclasses to define.
#pragma clang diagnostic ignored "-Wincomplete-implementation"
#pragma clang diagnostic ignored "-Wunused-parameter"

static BOOL descends_from(Class cls, Class ancestor) {
    while (cls && cls != ancestor)
        cls = class_getSuperclass(cls);
    return cls != Nil;
}

static BOOL inherits_conformance(Class cls, Protocol *protocol) {
    while (cls && !class_conformsToProtocol(cls, protocol))
        cls = class_getSuperclass(cls);
    return cls != Nil;
}

static SEL checked(id self, SEL sel) {
    if (!sel)
        [self doesNotRecognizeSelector:sel];
    return sel;
}

__attribute__((noreturn)) static void fail_without_invocations(id self, SEL sel) {
    fatal("%c[NSObject %s] needs Foundation, which is not loaded; link with -framework Foundation",
          object_isClass(self) ? '+' : '-', sel_getName(sel));
}

// Where a class answers as an instance does, it has its own method all the same: a category or a
// swizzle that changes one must not change the other.
// NOLINTNEXTLINE(bugprone-macro-parentheses): the signs start methods.
#define FOR_CLASS_AND_INSTANCE(...) +__VA_ARGS__ - __VA_ARGS__

@implementation NSObject

+ (void)initialize {
}

// clang-format off
FOR_CLASS_AND_INSTANCE((id)self { return (id)self; })
FOR_CLASS_AND_INSTANCE((NSUInteger)hash { return _objc_rootHash(self); })
FOR_CLASS_AND_INSTANCE((BOOL)isEqual:(id)other { return other == (id)self; })
FOR_CLASS_AND_INSTANCE((BOOL)isFault { return NO; })
FOR_CLASS_AND_INSTANCE((BOOL)isProxy { return NO; })
FOR_CLASS_AND_INSTANCE((struct _NSZone *)zone { return (struct _NSZone *)_objc_rootZone(self); })
FOR_CLASS_AND_INSTANCE((id)init { return (id)self; })
FOR_CLASS_AND_INSTANCE((NSString *)description { return nil; })
FOR_CLASS_AND_INSTANCE((NSString *)debugDescription { return [self description]; })
FOR_CLASS_AND_INSTANCE((id)forwardingTargetForSelector:(SEL)sel { return nil; })

FOR_CLASS_AND_INSTANCE((id)performSelector:(SEL)sel {
    return SEND(id, self, checked(self, sel));
})

FOR_CLASS_AND_INSTANCE((id)performSelector:(SEL)sel withObject:(id)object {
    return SEND_WITH(id, self, checked(self, sel), object);
})

FOR_CLASS_AND_INSTANCE((id)performSelector:(SEL)sel withObject:(id)first withObject:(id)second {
    return ((id (*)(id, SEL, id, id))objc_msgSend)(self, checked(self, sel), first, second);
})

FOR_CLASS_AND_INSTANCE((IMP)methodForSelector:(SEL)sel {
    return object_getMethodImplementation(self, checked(self, sel));
})

FOR_CLASS_AND_INSTANCE((void)doesNotRecognizeSelector:(SEL)sel {
    fatal("%c[%s %s]: unrecognized selector sent to instance %p", object_isClass(self) ? '+' : '-',
          object_getClassName(self), sel_getName(sel), (void *)self);
})

FOR_CLASS_AND_INSTANCE((NSMethodSignature *)methodSignatureForSelector:(SEL)sel {
    fail_without_invocations(self, _cmd);
})

FOR_CLASS_AND_INSTANCE((void)forwardInvocation:(NSInvocation *)invocation {
    [self doesNotRecognizeSelector:SEND(SEL, invocation, sel_registerName("selector"))];
})
// clang-format on

+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)sel {
    fail_without_invocations(self, _cmd);
}

+ (Class)class {
    return self;
}

- (Class)class {
    return object_getClass(self);
}

+ (Class)superclass {
    return class_getSuperclass(self);
}

- (Class)superclass {
    return class_getSuperclass([self class]);
}

+ (BOOL)isMemberOfClass:(Class)cls {
    return object_getClass(self) == cls;
}

- (BOOL)isMemberOfClass:(Class)cls {
    return [self class] == cls;
}

+ (BOOL)isKindOfClass:(Class)cls {
    return descends_from(object_getClass(self), cls);
}

- (BOOL)isKindOfClass:(Class)cls {
    return descends_from([self class], cls);
}

+ (BOOL)isSubclassOfClass:(Class)cls {
    return descends_from(self, cls);
}

+ (BOOL)isAncestorOfObject:(NSObject *)object {
    return descends_from([object class], self);
}

+ (BOOL)respondsToSelector:(SEL)sel {
    return class_respondsToSelector(object_getClass(self), sel);
}

- (BOOL)respondsToSelector:(SEL)sel {
    return class_respondsToSelector([self class], sel);
}

+ (BOOL)instancesRespondToSelector:(SEL)sel {
    return class_respondsToSelector(self, sel);
}

+ (IMP)instanceMethodForSelector:(SEL)sel {
    return class_getMethodImplementation(self, checked(self, sel));
}

+ (BOOL)conformsToProtocol:(Protocol *)protocol {
    return inherits_conformance(self, protocol);
}

- (BOOL)conformsToProtocol:(Protocol *)protocol {
    return inherits_conformance([self class], protocol);
}

+ (BOOL)resolveClassMethod:(SEL)sel {
    return NO;
}

+ (BOOL)resolveInstanceMethod:(SEL)sel {
    return NO;
}

+ (id)alloc {
    return _objc_rootAlloc(self);
}

+ (id)allocWithZone:(struct _NSZone *)zone {
    return _objc_rootAllocWithZone(self, (objc_zone_t)zone);
}

+ (id)new {
    return objc_alloc_init(self);
}

+ (void)dealloc {
}

- (void)dealloc {
    _objc_rootDealloc(self);
}

- (void)finalize {
}

+ (id)copy {
    return (id)self;
}

+ (id)copyWithZone:(struct _NSZone *)zone {
    return (id)self;
}

+ (id)mutableCopy {
    return (id)self;
}

+ (id)mutableCopyWithZone:(struct _NSZone *)zone {
    return (id)self;
}

- (id)copy {
    return [(id)self copyWithZone:NULL];
}

- (id)mutableCopy {
    return [(id)self mutableCopyWithZone:NULL];
}

+ (id)retain {
    return (id)self;
}

+ (oneway void)release {
}

+ (id)autorelease {
    return (id)self;
}

+ (NSUInteger)retainCount {
    return ULONG_MAX;
}

+ (BOOL)_tryRetain {
    return YES;
}

+ (BOOL)_isDeallocating {
    return NO;
}

+ (BOOL)allowsWeakReference {
    return YES;
}

+ (BOOL)retainWeakReference {
    return YES;
}

- (id)retain {
    return _objc_rootRetain(self);
}

- (oneway void)release {
    _objc_rootRelease(self);
}

- (id)autorelease {
    return _objc_rootAutorelease(self);
}

- (NSUInteger)retainCount {
    return _objc_rootRetainCount(self);
}

- (BOOL)_tryRetain {
    return _objc_rootTryRetain(self);
}

- (BOOL)_isDeallocating {
    return _objc_rootIsDeallocating(self);
}

- (BOOL)allowsWeakReference {
    return ![self _isDeallocating];
}

- (BOOL)retainWeakReference {
    return [self _tryRetain];
}

@end
