// The forward handler, which the runtime calls for a message that has no method. It replaces that
// of GNUstep's GSFFIInvocation.m, which relies on the typed selectors of GNU's runtimes.
//
// forward.S keeps the argument registers and asks forwarding_route where the message goes: to
// another target, or to a closure with the message's signature, which makes an NSInvocation of it.
#include "frameworks/foundation/seam.h"
#include "frameworks/foundation/signature.h"

struct route {
    id receiver;
    void *function; // NULL to send the message again.
};

void forward_message(void);
void forward_message_stret(void);
struct route forwarding_route(id receiver, SEL selector, bool returns_in_memory);

static void forward_invocation(ffi_cif *interface, void *result, void **arguments, void *context) {
    const struct signature *signature = signature_inside(context);
    id receiver = *(id *)arguments[0];
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:context];
    for (unsigned i = 0; i < signature->count; i++)
        if (signature->arguments[i].size)
            [invocation setArgument:*arguments++ atIndex:i];
    [receiver forwardInvocation:invocation];
    copy_whole_result(invocation, result);
}

static void *forwarder_for(NSMethodSignature *method_signature) {
    struct signature *signature = signature_inside(method_signature);
    if (!signature->forwarder) {
        @synchronized(method_signature) {
            if (!signature->forwarder)
                signature->forwarder =
                    make_closure(signature, forward_invocation, method_signature);
        }
    }
    return signature->forwarder;
}

// With the wrong signature, the receiver would be looked for in the wrong register.
static void require_fit(id receiver, SEL selector, const struct signature *signature,
                        bool returns_in_memory) {
    const char *fault = NULL;
    if (signature->count < 2)
        fault = "has no receiver and selector";
    else if (signature->returns_in_memory != returns_in_memory)
        fault = "and the sender disagree on whether the result is a large structure";
    if (fault)
        raise_formatted(NSInvalidArgumentException,
                        @"-[%s %s] cannot be forwarded: its signature %s",
                        object_getClassName(receiver), sel_getName(selector), fault);
}

struct route forwarding_route(id receiver, SEL selector, bool returns_in_memory) {
    Class cls = object_getClass(receiver);
    if (class_respondsToSelector(cls, @selector(forwardingTargetForSelector:))) {
        id target = [receiver forwardingTargetForSelector:selector];
        if (target && target != receiver)
            return (struct route){target, NULL};
    }
    if (class_respondsToSelector(cls, @selector(methodSignatureForSelector:)) &&
        class_respondsToSelector(cls, @selector(forwardInvocation:))) {
        NSMethodSignature *signature = [receiver methodSignatureForSelector:selector];
        if (signature) {
            require_fit(receiver, selector, signature_inside(signature), returns_in_memory);
            return (struct route){receiver, forwarder_for(signature)};
        }
    }
    if (class_respondsToSelector(cls, @selector(doesNotRecognizeSelector:)))
        [receiver doesNotRecognizeSelector:selector];
    // There is no result to return, even if an override of that method came back.
    raise_unrecognized(receiver, selector);
}

__attribute__((constructor)) static void install_forward_handler(void) {
    objc_setForwardHandler((void *)forward_message, (void *)forward_message_stret);
}
