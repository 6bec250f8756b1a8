#import "kit.h"

@implementation Person
+ (void)load {
    puts("Person");
}
- (const char *)who {
    return "Person";
}
- (NSString *)name {
    return @"Zoë";
}
@end
