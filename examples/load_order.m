// +load runs for superclasses, then subclasses, then categories, all before C constructors.
//
// The definitions stand in the opposite order. Each +load is called directly, so a category's does
// not hide its class's, and Puppy, which has none, does not run Dog's again.
#import <objc/NSObject.h>
#import <stdio.h>

@interface Animal : NSObject
@end
@interface Dog : Animal
@end
@interface Puppy : Dog
@end

__attribute__((constructor)) static void constructor(void) {
    puts("C constructor");
}

@implementation Dog (Tricks)
+ (void)load {
    puts(__func__);
}
@end

@implementation Animal (Sounds)
+ (void)load {
    puts(__func__);
}
@end

@implementation Puppy
@end

@implementation Dog
+ (void)load {
    puts(__func__);
}
@end

@implementation Animal
+ (void)load {
    puts(__func__);
}
@end

int main(void) {
    puts("main");
}

// $ quince run load_order.m
// +[Animal load]
// +[Dog load]
// +[Dog(Tricks) load]
// +[Animal(Sounds) load]
// C constructor
// main
