// Replaces GNUstep's NSObjCRuntime.m, which takes only ASCII names, and keeps protocols in a table
// of its own.
#include "frameworks/foundation/seam.h"
#include "frameworks/foundation/type_encoding.h"

NSString *NSStringFromSelector(SEL selector) {
    return selector ? @(sel_getName(selector)) : nil;
}

NSString *NSStringFromClass(Class cls) {
    return cls ? @(class_getName(cls)) : nil;
}

NSString *NSStringFromProtocol(Protocol *protocol) {
    return protocol ? @(protocol_getName(protocol)) : nil;
}

SEL NSSelectorFromString(NSString *name) {
    return name ? sel_registerName(name.UTF8String) : NULL;
}

Class NSClassFromString(NSString *name) {
    return name ? objc_lookUpClass(name.UTF8String) : Nil;
}

Protocol *NSProtocolFromString(NSString *name) {
    return name ? objc_getProtocol(name.UTF8String) : nil;
}

const char *NSGetSizeAndAlignment(const char *type, NSUInteger *size, NSUInteger *alignment) {
    struct type_layout layout = {0};
    // In a walk over a method's encoding, the offset of the type before comes first.
    if (type)
        type += strspn(type, "+-0123456789");
    const char *end = type && *type ? measure_type(type, &layout) : type;
    if (size)
        *size = layout.size;
    if (alignment)
        *alignment = layout.alignment;
    return end;
}
