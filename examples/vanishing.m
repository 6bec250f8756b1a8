// Apple's linker makes a category vanish into its class, +load and all, unless both have +load.
#import <objc/NSObject.h>
#import <stdio.h>

@interface Analytics : NSObject
@end

@implementation Analytics
+ (void)load {
    puts(__func__);
}
@end

@interface Person : NSObject
@end

@implementation Person
#ifdef OWN_LOAD
+ (void)load {
    puts(__func__);
}
#endif
@end

// Categories load after classes, so this seems sure to find Analytics ready.
@implementation Person (Chat)
+ (void)load {
    puts(__func__);
}
@end

int main(void) {}

// $ quince run vanishing.m
// +[Analytics load]
// +[Person(Chat) load]
// $ quince cc --merge=ld64 -s vanishing.m -o app && ./app
// +[Person(Chat) load]
// +[Analytics load]
// $ quince categories app | grep Chat
// Person(Chat)  into Person, with its +load  app
// $ quince cc --merge=ld64 -DOWN_LOAD -s vanishing.m -o app && ./app
// +[Analytics load]
// +[Person load]
// +[Person(Chat) load]
// $ quince categories app | grep Chat
// Person(Chat)  non-lazy, +load  app
