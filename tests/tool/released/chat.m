#import "kit.h"

@implementation Person (Chat)
+ (void)load {
    puts("Person(Chat)");
}
- (const char *)who {
    return "Person(Chat)";
}
@end

@implementation Person (Ads)
- (const char *)who {
    return "Person(Ads)";
}
@end
