// usage: observer CLASS...    prints the +load calls so far, and what each class is made of
#include <objc/message.h>
#include <objc/runtime.h>
#include <quince/introspect.h>
#include <stdio.h>
#include <stdlib.h>

typedef const char *(*naming_method)(id, SEL);

void loaded(const char *name);
void loaded(const char *name) {
    printf("load %s\n", name);
}

static void print_definitions(char sign, const char *name, Class cls, id receiver, SEL selector) {
    unsigned count;
    Method *methods = class_copyMethodList(cls, &count);
    for (unsigned i = 0; i < count; i++)
        if (method_getName(methods[i]) == selector)
            printf("%c%s:%s %s\n", sign, name, sel_getName(selector),
                   ((naming_method)method_getImplementation(methods[i]))(receiver, selector));
    free(methods);
    if (class_respondsToSelector(cls, selector))
        printf("%c%s:%s:winner %s\n", sign, name, sel_getName(selector),
               ((naming_method)objc_msgSend)(receiver, selector));
}

static void print_members(char sign, const char *name, id receiver) {
    Class cls = object_getClass(receiver);
    print_definitions(sign, name, cls, receiver, sel_registerName("who"));
    print_definitions(sign, name, cls, receiver, sel_registerName("what"));
    print_definitions(sign, name, cls, receiver, sel_registerName("when"));
    unsigned count;
    objc_property_t *properties = class_copyPropertyList(cls, &count);
    for (unsigned i = 0; i < count; i++)
        printf("%c%s:properties %s\n", sign, name, property_getName(properties[i]));
    free(properties);
    Protocol **protocols = class_copyProtocolList(cls, &count);
    for (unsigned i = 0; i < count; i++)
        printf("%c%s:protocols %s\n", sign, name, protocol_getName(protocols[i]));
    free((void *)protocols);
    if (quince_classState(cls) & QUINCE_CLASS_EXTENDED)
        printf("extended %c%s\n", sign, name);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        Class cls = objc_getClass(argv[i]);
        id instance = class_createInstance(cls, 0);
        print_members('-', argv[i], instance);
        print_members('+', argv[i], (id)cls);
        object_dispose(instance);
    }
    return 0;
}
