// What NSObject gains from Foundation: descriptions, and forwarding to another target.
#include "frameworks/foundation/raise.h"

#include <objc/runtime.h>

const char quince_foundation = 0;

static OBJC_NORETURN void raise_unrecognized(id receiver, SEL selector) {
    bool is_class = object_isClass(receiver);
    raise_formatted(NSInvalidArgumentException, @"%c[%s %s]: unrecognized selector sent to %s %p",
                    is_class ? '+' : '-', object_getClassName(receiver), sel_getName(selector),
                    is_class ? "class" : "instance", (void *)receiver);
}

// The runtime's own versions of these have no strings or exceptions to work with.
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@implementation NSObject (Foundation)

+ (NSString *)description {
    return NSStringFromClass(self);
}

- (NSString *)description {
    return [NSString stringWithFormat:@"<%s: %p>", class_getName([self class]), (void *)self];
}

+ (void)doesNotRecognizeSelector:(SEL)selector {
    raise_unrecognized(self, selector);
}

- (void)doesNotRecognizeSelector:(SEL)selector {
    raise_unrecognized(self, selector);
}

@end

// In forward.S. They send the message again, to the object that forwarding_target returns.
void forward_message(void);
void forward_message_stret(void);
id forwarding_target(id receiver, SEL selector);

id forwarding_target(id receiver, SEL selector) {
    Class cls = object_getClass(receiver);
    if (class_respondsToSelector(cls, @selector(forwardingTargetForSelector:))) {
        id target = [receiver forwardingTargetForSelector:selector];
        if (target && target != receiver)
            return target;
    }
    if (class_respondsToSelector(cls, @selector(doesNotRecognizeSelector:)))
        [receiver doesNotRecognizeSelector:selector];
    // There is no result to return, even if an override of that method came back.
    raise_unrecognized(receiver, selector);
}

__attribute__((constructor)) static void install_forward_handler(void) {
    objc_setForwardHandler((void *)forward_message, (void *)forward_message_stret);
}

static void ignore_load(__attribute__((unused)) id self, __attribute__((unused)) SEL _cmd) {}

// Much code says [super load]. A +load in the category would be run, and counted, at every launch.
__attribute__((constructor)) static void answer_load(void) {
    // By its symbol, since a message would send +initialize, and a look-up would name every class.
    extern struct objc_class root_metaclass __asm__("OBJC_METACLASS_$_NSObject");
    class_addMethod(&root_metaclass, @selector(load), (IMP)ignore_load, "v16@0:8");
}
