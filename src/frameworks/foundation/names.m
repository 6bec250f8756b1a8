// Selectors, classes and protocols as strings.
#include "frameworks/foundation/text.h"

#include <objc/runtime.h>

static NSString *string_from(const char *name) {
    LOCAL_TEXT(text);
    text_append_utf8(&text, name, strlen(name));
    return text_string(&text);
}

NSString *NSStringFromSelector(SEL selector) {
    return selector ? string_from(sel_getName(selector)) : nil;
}

NSString *NSStringFromClass(Class cls) {
    return cls ? string_from(class_getName(cls)) : nil;
}

NSString *NSStringFromProtocol(Protocol *protocol) {
    return protocol ? string_from(protocol_getName(protocol)) : nil;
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
