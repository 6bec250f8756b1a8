#import "greeter.h"

#include <stdio.h>

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@implementation Greeter (Program)
+ (void)load {
    puts("program loaded");
}

- (const char *)greeting {
    return "hello from the category";
}
@end

int main(void) {
    Greeter *greeter = [Greeter new];
    puts([greeter greeting]);
    [greeter release];
}
