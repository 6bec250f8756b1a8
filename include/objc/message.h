// The functions that send messages. Cast one to the method's exact type before calling it:
//
//     double area = ((double (*)(id, SEL))objc_msgSend)(shape, @selector(area));
#ifndef _OBJC_MESSAGE_H
#define _OBJC_MESSAGE_H

#include <objc/objc.h>
#include <objc/runtime.h>

// Stands for the receiver in a send to super. Look-up starts at `super_class`.
struct objc_super {
    __unsafe_unretained id receiver;
    __unsafe_unretained Class super_class;
};

#if OBJC_OLD_DISPATCH_PROTOTYPES
#define OBJC_DISPATCH_FUNCTION(result, name, ...) OBJC_EXPORT result name(__VA_ARGS__, ...)
#else
#define OBJC_DISPATCH_FUNCTION(result, name, ...) OBJC_EXPORT void name(void)
#endif

// Each image has a private copy of the sends that the compiler emits. Code that names one gets the
// runtime's instead, whose address is the same in every image and outlives a dlclose.
#ifdef __ELF__
#define OBJC_SEND_FUNCTION(result, name, ...) \
    OBJC_DISPATCH_FUNCTION(result, name, __VA_ARGS__) __asm__("quince_" #name)
#else
#define OBJC_SEND_FUNCTION OBJC_DISPATCH_FUNCTION
#endif

// clang knows these names, with their old prototypes.
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wincompatible-library-redeclaration"
#endif

// Finds the method and jumps to it. For a nil receiver it returns zero.
OBJC_SEND_FUNCTION(id, objc_msgSend, id self, SEL op);
OBJC_DISPATCH_FUNCTION(id, objc_msgSendSuper, struct objc_super *super, SEL op);

// Calls a method without look-up. The receiver must not be nil.
OBJC_DISPATCH_FUNCTION(id, method_invoke, id receiver, Method method);

// An IMP that goes straight to the forward handler.
OBJC_DISPATCH_FUNCTION(id, _objc_msgForward, id receiver, SEL sel);

#ifdef __x86_64__
// For a structure that is returned in memory. A nil receiver leaves that memory alone.
OBJC_SEND_FUNCTION(void, objc_msgSend_stret, id self, SEL op);
OBJC_DISPATCH_FUNCTION(void, objc_msgSendSuper_stret, struct objc_super *super, SEL op);
OBJC_DISPATCH_FUNCTION(void, method_invoke_stret, id receiver, Method method);
OBJC_DISPATCH_FUNCTION(void, _objc_msgForward_stret, id receiver, SEL sel);

// For results on the x87 stack.
OBJC_SEND_FUNCTION(long double, objc_msgSend_fpret, id self, SEL op);
OBJC_SEND_FUNCTION(_Complex long double, objc_msgSend_fp2ret, id self, SEL op);
#endif

#ifdef __clang__
#pragma clang diagnostic pop
#endif

#endif
