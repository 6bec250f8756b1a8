// A category does not replace a method. It goes in front, and the others can still be called.
#import <objc/NSObject.h>
#import <objc/runtime.h>
#import <stdio.h>
#import <stdlib.h>

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@interface Person : NSObject
- (void)greet;
@end

@implementation Person
- (void)greet {
    puts(__func__);
}
@end

@implementation Person (Formal)
- (void)greet {
    puts(__func__);
}
@end

@implementation Person (Casual)
- (void)greet {
    puts(__func__);
}
@end

int main(void) {
    Person *person = [Person new];
    puts("A message reaches the category that was linked last:");
    [person greet];

    puts("The method list holds all three:");
    unsigned count;
    Method *methods = class_copyMethodList([Person class], &count);
    for (unsigned i = 0; i < count; i++)
        if (method_getName(methods[i]) == @selector(greet))
            ((void (*)(id, SEL))method_getImplementation(methods[i]))(person, @selector(greet));
    free(methods);
}

// $ quince run -fobjc-arc shadowed.m
// A message reaches the category that was linked last:
// -[Person(Casual) greet]
// The method list holds all three:
// -[Person(Casual) greet]
// -[Person(Formal) greet]
// -[Person greet]
