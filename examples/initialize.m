// +initialize is an ordinary message, sent just before a class's first one.
//
// So, unlike +load, it is inherited, a category's hides the class's, and an unused class gets none.
#import <objc/NSObject.h>
#import <objc/runtime.h>
#import <stdio.h>

@interface Animal : NSObject
@end
@implementation Animal
+ (void)initialize {
    printf("%s for %s\n", __func__, class_getName(self));
}
@end

@interface Dog : Animal
@end
@implementation Dog
@end

@interface Cat : Animal
@end
@implementation Cat
+ (void)initialize {
    puts(__func__);
}
@end
@implementation Cat (Indoor)
+ (void)initialize {
    puts(__func__);
}
@end

@interface Unused : Animal
@end
@implementation Unused
@end

int main(void) {
    puts("first message to Dog");
    [Dog self];
    puts("second message to Dog");
    [Dog self];
    puts("first message to Cat");
    [Cat self];
}

// $ quince run initialize.m
// first message to Dog
// +[Animal initialize] for Animal
// +[Animal initialize] for Dog
// second message to Dog
// first message to Cat
// +[Cat(Indoor) initialize]
