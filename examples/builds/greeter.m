// Each build in this folder makes a library of this file, and a program of main.m.
#import "greeter.h"

#include <stdio.h>

@implementation Greeter
+ (void)load {
    puts("library loaded");
}

- (const char *)greeting {
    return "hello from the class";
}
@end
