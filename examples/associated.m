// A category keeps a property's value in an associated object, which dies with its owner.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Badge : NSObject
@property(copy) NSString *text;
@end
@implementation Badge
- (void)dealloc {
    printf("the badge \"%s\" is freed\n", _text.UTF8String);
}
@end

@interface Person : NSObject
@end
@implementation Person
- (void)dealloc {
    puts("the person is freed");
}
@end

@interface Person (Badge)
@property(nonatomic) Badge *badge;
@end

@implementation Person (Badge)
- (Badge *)badge {
    return objc_getAssociatedObject(self, @selector(badge));
}
- (void)setBadge:(Badge *)badge {
    objc_setAssociatedObject(self, @selector(badge), badge, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
}
@end

int main(void) {
    @autoreleasepool {
        Person *person = [Person new];
        person.badge = [Badge new];
        person.badge.text = @"Visitor";
        printf("the person wears \"%s\"\n", person.badge.text.UTF8String);
    }
}

// $ quince run -fobjc-arc associated.m
// the person wears "Visitor"
// the person is freed
// the badge "Visitor" is freed
