#include "frameworks/foundation/seam.h"

void raise_formatted(NSExceptionName name, NSString *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    [NSException raise:name format:format arguments:arguments];
    abort();
}

void *require_memory(void *memory) {
    if (!memory)
        raise_formatted(NSMallocException, @"out of memory");
    return memory;
}

void *allocate_zeroed(size_t size) {
    return require_memory(calloc(1, size ?: 1));
}

void *variable_of(id object, const char *name) {
    Ivar variable = class_getInstanceVariable(object_getClass(object), name);
    assert(variable);
    return (char *)object + ivar_getOffset(variable);
}

bool descends_from(Class cls, Class ancestor) {
    while (cls && cls != ancestor)
        cls = class_getSuperclass(cls);
    return cls != Nil;
}

// A category's methods are listed ahead of those that they replace, and GNUstep's objects are
// linked first.
IMP replaced_method(Class cls, SEL selector) {
    unsigned count;
    Method *methods = class_copyMethodList(cls, &count);
    while (count && method_getName(methods[count - 1]) != selector)
        count--;
    assert(count);
    IMP original = method_getImplementation(methods[count - 1]);
    free(methods);
    return original;
}
