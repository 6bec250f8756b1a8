#import "kit.h"

@interface Guest : Person
@end

@implementation Guest
@end

@implementation Guest (Manners)
- (NSString *)greeting {
    return [NSString stringWithFormat:@"Hello, %@ (%d)", self.name, self.age];
}
@end

__attribute__((constructor)) static void prepare(void) {
    puts("prepare");
}

int main(void) {
    @autoreleasepool {
        Guest *guest = [[Guest new] autorelease];
        guest.age = 7;
        printf("%s; %s; %d\n", guest.who, guest.greeting.UTF8String,
               [guest conformsToProtocol:@protocol(Named)]);
        @try {
            [NSException raise:NSRangeException format:@"at %d", 3];
        } @catch (NSException *exception) {
            puts(exception.reason.UTF8String);
        }
    }
}
