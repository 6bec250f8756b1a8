// A property in an extension gets a variable and accessors. One in a category gets neither.
//
// An extension is compiled into its class. A category arrives when the layout is already fixed.
#import <objc/NSObject.h>
#import <objc/runtime.h>
#import <stdio.h>

@interface Person : NSObject
@end

@interface Person ()
@property int age;
@end

@interface Person (Measures)
@property int height;
@end

@implementation Person
@end

@implementation Person (Measures)
@dynamic height; // Without this, clang warns that the accessors are missing.
@end

static void report(const char *property, const char *variable) {
    Class cls = [Person class];
    printf("%-6s  declared: %s  variable: %-3s  getter: %s\n", property,
           class_getProperty(cls, property) ? "yes" : "no",
           class_getInstanceVariable(cls, variable) ? "yes" : "no",
           class_respondsToSelector(cls, sel_registerName(property)) ? "yes" : "no");
}

int main(void) {
    report("age", "_age");
    report("height", "_height");
}

// $ quince run extension.m
// age     declared: yes  variable: yes  getter: yes
// height  declared: yes  variable: no   getter: no
