// The insides of NSMethodSignature, for invocations, forwarding and key-value observing.
#pragma once

#import <Foundation/Foundation.h>
#include <ffi.h>

// An argument or the result.
struct value_type {
    const char *encoding;
    char code;     // The first letter of the encoding, past any qualifiers.
    size_t size;   // An array is passed as a pointer, and has that size.
    size_t offset; // In a frame, which holds the result and then the arguments.
};

// There is one for each text of types. It lasts for good, and never changes once it is made.
struct signature {
    struct value_type result, *arguments;
    unsigned count;
    size_t frame_size;
    // As on a Mac, a narrow integer result travels as its whole register. Libraries count on that
    // when they forward a message under another method's signature.
    enum { NOT_NARROW, NARROW_SIGNED, NARROW_UNSIGNED } narrow_result;
    bool returns_in_memory;
    ffi_cif interface; // Without the arguments that have no size, such as empty structures.
    int split;         // See argument_to_split.
    ffi_cif split_interface;
    _Atomic(void *) forwarder; // The exception: forwarding.m sets it when it is first needed.
};

struct signature *signature_inside(NSMethodSignature *signature);

// nil if the class has no such method.
NSMethodSignature *signature_of_method(Class cls, SEL selector);

// Calls a function of this signature with the arguments in `frame`, and leaves the result there.
void call_with_frame(struct signature *signature, IMP function, char *frame);

// Like -getReturnValue:, but with all of a narrow result's register.
void copy_whole_result(NSInvocation *invocation, void *result);

// A function of this signature that calls `body` with the addresses of its result and arguments.
typedef void (*closure_body)(ffi_cif *interface, void *result, void **arguments, void *context);
void *make_closure(struct signature *signature, closure_body body, void *context);
