// Prints all that the runtime tells of a class that has one of everything, then changes it.
#import <objc/NSObject.h>
#import <objc/runtime.h>
#include <stdio.h>
#include <stdlib.h>

@protocol Named
- (const char *)name;
@end

@protocol Counted <NSObject>
@end

@interface Shape : NSObject <Named> {
    signed char letter;
    unsigned bits : 3, : 0, more : 2;
    __weak id watcher;
    long double area;
}
@property(nonatomic, copy) id label;
@property(class, readonly) int made;
@end

@interface Shape (Sides) <Counted>
@property(readonly) int sides;
@property(class, readonly) int most;
@end

@implementation Shape
+ (int)made {
    return 1;
}
- (const char *)name {
    return "shape";
}
@end

@implementation Shape (Sides)
+ (int)most {
    return 12;
}
- (int)sides {
    return 3; // The debugger stops here.
}
- (int)corners {
    return 4;
}
@end

static int by_name(const void *a, const void *b) {
    return __builtin_strcmp(sel_getName(method_getName(*(const Method *)a)),
                            sel_getName(method_getName(*(const Method *)b)));
}

static void describe(Class cls) {
    const uint8_t *strong = class_getIvarLayout(cls), *weak = class_getWeakIvarLayout(cls);
    printf("%s size %zu layouts %x %x\n", class_getName(cls), class_getInstanceSize(cls),
           strong ? *strong : 0, weak ? *weak : 0);
    unsigned count;
    Method *methods = class_copyMethodList(cls, &count);
    qsort(methods, count, sizeof *methods, by_name);
    for (unsigned i = 0; i < count; i++)
        printf("method %s %s\n", sel_getName(method_getName(methods[i])),
               method_getTypeEncoding(methods[i]));
    free(methods);
    Ivar *ivars = class_copyIvarList(cls, &count);
    for (unsigned i = 0; i < count; i++)
        printf("ivar %s %s %td\n", ivar_getName(ivars[i]), ivar_getTypeEncoding(ivars[i]),
               ivar_getOffset(ivars[i]));
    free(ivars);
    objc_property_t *properties = class_copyPropertyList(cls, &count);
    for (unsigned i = 0; i < count; i++)
        printf("property %s %s\n", property_getName(properties[i]),
               property_getAttributes(properties[i]));
    free(properties);
    Protocol *__unsafe_unretained *protocols = class_copyProtocolList(cls, &count);
    for (unsigned i = 0; i < count; i++)
        printf("protocol %s\n", protocol_getName(protocols[i]));
    free((void *)protocols);
}

int main(void) {
    Class cls = objc_getClass("Shape");
    printf("root %s\n", class_getName(object_getClass(object_getClass(cls))));
    describe(cls);
    describe(object_getClass(cls));

    Shape *shape = [Shape new];
    Method sides = class_getInstanceMethod(cls, @selector(sides));
    printf("before %d\n", shape.sides);
    method_exchangeImplementations(sides, class_getInstanceMethod(cls, @selector(corners)));
    class_addMethod(cls, @selector(added), method_getImplementation(sides), "i@:");
    printf("after %d, same handle %d\n", shape.sides,
           sides == class_getInstanceMethod(cls, @selector(sides)));
    return 0;
}
