// What every object can do, and which type it is.
#include "bridge.h"

#include <objc/objc-internal.h>

// An allocator only has to be an object, and differ from the others.
const CFAllocatorRef kCFAllocatorDefault = NULL;
const CFAllocatorRef kCFAllocatorSystemDefault = (const void *)CFSTR("kCFAllocatorSystemDefault");
const CFAllocatorRef kCFAllocatorMalloc = (const void *)CFSTR("kCFAllocatorMalloc");
const CFAllocatorRef kCFAllocatorNull = (const void *)CFSTR("kCFAllocatorNull");

CFAllocatorRef CFAllocatorGetDefault(void) {
    return kCFAllocatorSystemDefault;
}

CFAllocatorRef CFGetAllocator(CFTypeRef object) {
    return kCFAllocatorSystemDefault;
}

static id required(CFTypeRef object, const char *caller) {
    if (!object) {
        fprintf(stderr, "%s was called with NULL\n", caller);
        abort();
    }
    return (id)object;
}

CFTypeRef CFRetain(CFTypeRef object) {
    return objc_retain(required(object, __func__));
}

void CFRelease(CFTypeRef object) {
    objc_release(required(object, __func__));
}

CFTypeRef CFAutorelease(CFTypeRef object) {
    return objc_autorelease(required(object, __func__));
}

CFIndex CFGetRetainCount(CFTypeRef object) {
    return [required(object, __func__) retainCount];
}

Boolean CFEqual(CFTypeRef a, CFTypeRef b) {
    return a == b || [(id)a isEqual:(id)b];
}

CFHashCode CFHash(CFTypeRef object) {
    return [(id)object hash];
}

CFStringRef CFCopyDescription(CFTypeRef object) {
    @autoreleasepool {
        return (CFStringRef)[[(id)object description] copy];
    }
}

void CFShow(CFTypeRef object) {
    @autoreleasepool {
        fprintf(stderr, "%s\n", object ? [(id)object description].UTF8String : "(null)");
    }
}

#define EACH_TYPE(X) X(String) X(Number) X(Array) X(Dictionary) X(Set) X(Data) X(Date) X(Null)

#define ENUMERATOR(name) TYPE_##name,
enum { TYPE_OTHER = 1, TYPE_Boolean, EACH_TYPE(ENUMERATOR) };

#define DEFINE_GETTER(name)              \
    CFTypeID CF##name##GetTypeID(void) { \
        return TYPE_##name;              \
    }
EACH_TYPE(DEFINE_GETTER)
DEFINE_GETTER(Boolean)

#define RETURN_IF_KIND(name)                         \
    if ([(id)object isKindOfClass:[NS##name class]]) \
        return TYPE_##name;

CFTypeID CFGetTypeID(CFTypeRef object) {
    if (object == kCFBooleanTrue || object == kCFBooleanFalse)
        return TYPE_Boolean;
    EACH_TYPE(RETURN_IF_KIND)
    return TYPE_OTHER;
}
