// Replaces GNUstep's NSProxy.m, which keeps a count of its own, has a +load, and forwards other
// messages than Apple's does.
#include "frameworks/foundation/seam.h"
#include "frameworks/foundation/signature.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses): the signs start methods.
#define FOR_CLASS_AND_INSTANCE(...) +__VA_ARGS__ - __VA_ARGS__

static OBJC_NORETURN void require_override(id proxy, SEL selector) {
    raise_formatted(NSInvalidArgumentException, @"*** -[NSProxy %s] called on a %s",
                    sel_getName(selector), object_getClassName(proxy));
}

// Puts a question that has one pointer for its argument to whatever the proxy stands for.
static BOOL forward_question(NSProxy *proxy, SEL selector, void *argument) {
    NSMethodSignature *signature = signature_of_method(CLASS(NSProxy), selector);
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
    invocation.target = proxy;
    invocation.selector = selector;
    [invocation setArgument:&argument atIndex:2];
    [proxy forwardInvocation:invocation];
    BOOL answer;
    [invocation getReturnValue:&answer];
    return answer;
}

static void ignore_load(id self, SEL _cmd) {}

@implementation NSProxy

+ (void)initialize {
    class_addMethod(METACLASS(NSProxy), @selector(load), (IMP)ignore_load, "v16@0:8");
}

+ (id)alloc {
    return _objc_rootAlloc(self);
}

+ (id)allocWithZone:(NSZone *)zone {
    return class_createInstance(self, 0);
}

// Apple's has none, and forwards it. GNUstep's subclasses send it to super.
- (id)init {
    return self;
}

- (void)dealloc {
    _objc_rootDealloc(self);
}

// clang-format off
+ (id)retain { return (id)self; }
+ (oneway void)release {}
+ (id)autorelease { return (id)self; }
+ (NSUInteger)retainCount { return NSUIntegerMax; }
+ (BOOL)allowsWeakReference { return YES; }
+ (BOOL)retainWeakReference { return YES; }
+ (id)copyWithZone:(NSZone *)zone { return (id)self; }
+ (Class)class { return self; }
+ (Class)superclass { return class_getSuperclass(self); }
+ (BOOL)isProxy { return NO; }

- (id)retain { return _objc_rootRetain(self); }
- (oneway void)release { _objc_rootRelease(self); }
- (id)autorelease { return _objc_rootAutorelease(self); }
- (NSUInteger)retainCount { return _objc_rootRetainCount(self); }
- (BOOL)allowsWeakReference { return !_objc_rootIsDeallocating(self); }
- (BOOL)retainWeakReference { return _objc_rootTryRetain(self); }
- (Class)class { return object_getClass(self); }
- (Class)superclass { return class_getSuperclass(object_getClass(self)); }
- (BOOL)isProxy { return YES; }

FOR_CLASS_AND_INSTANCE((id)self { return (id)self; })
FOR_CLASS_AND_INSTANCE((NSZone *)zone { return NSDefaultMallocZone(); })
FOR_CLASS_AND_INSTANCE((NSUInteger)hash { return _objc_rootHash(self); })
FOR_CLASS_AND_INSTANCE((BOOL)isEqual:(id)other { return other == (id)self; })
FOR_CLASS_AND_INSTANCE((NSString *)debugDescription { return [self description]; })
FOR_CLASS_AND_INSTANCE((id)forwardingTargetForSelector:(SEL)selector { return nil; })

// GNUstep calls what this returns with the proxy as the receiver, so it must not be forwarded.
FOR_CLASS_AND_INSTANCE((IMP)methodForSelector:(SEL)selector {
    return object_getMethodImplementation(self, selector);
})

FOR_CLASS_AND_INSTANCE((void)doesNotRecognizeSelector:(SEL)selector {
    raise_unrecognized(self, selector);
})

FOR_CLASS_AND_INSTANCE((id)performSelector:(SEL)selector {
    return ((id (*)(id, SEL))objc_msgSend)(self, selector);
})

FOR_CLASS_AND_INSTANCE((id)performSelector:(SEL)selector withObject:(id)object {
    return ((id (*)(id, SEL, id))objc_msgSend)(self, selector, object);
})

FOR_CLASS_AND_INSTANCE((id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second {
    return ((id (*)(id, SEL, id, id))objc_msgSend)(self, selector, first, second);
})
// clang-format on

// ---- A class answers for itself.

+ (NSString *)description {
    return NSStringFromClass(self);
}

+ (BOOL)isSubclassOfClass:(Class)ancestor {
    return descends_from(self, ancestor);
}

+ (BOOL)isKindOfClass:(Class)ancestor {
    return descends_from(object_getClass(self), ancestor);
}

+ (BOOL)isMemberOfClass:(Class)cls {
    return object_getClass(self) == cls;
}

+ (BOOL)conformsToProtocol:(Protocol *)protocol {
    Class cls = self;
    while (cls && !class_conformsToProtocol(cls, protocol))
        cls = class_getSuperclass(cls);
    return cls != Nil;
}

+ (BOOL)respondsToSelector:(SEL)selector {
    return class_respondsToSelector(object_getClass(self), selector);
}

+ (BOOL)instancesRespondToSelector:(SEL)selector {
    return class_respondsToSelector(self, selector);
}

+ (IMP)instanceMethodForSelector:(SEL)selector {
    return class_getMethodImplementation(self, selector);
}

+ (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return signature_of_method(object_getClass(self), selector);
}

+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector {
    return signature_of_method(self, selector);
}

+ (void)forwardInvocation:(NSInvocation *)invocation {
    [self doesNotRecognizeSelector:invocation.selector];
}

// ---- An instance asks what it stands for.

- (NSString *)description {
    return [NSString stringWithFormat:@"<%s: %p>", object_getClassName(self), (void *)self];
}

- (BOOL)isKindOfClass:(Class)cls {
    return forward_question(self, @selector(isKindOfClass:), cls);
}

- (BOOL)isMemberOfClass:(Class)cls {
    return forward_question(self, @selector(isMemberOfClass:), cls);
}

- (BOOL)conformsToProtocol:(Protocol *)protocol {
    return forward_question(self, @selector(conformsToProtocol:), protocol);
}

- (BOOL)respondsToSelector:(SEL)selector {
    return forward_question(self, @selector(respondsToSelector:), selector);
}

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    require_override(self, @selector(methodSignatureForSelector:));
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    require_override(self, @selector(forwardInvocation:));
}

@end
