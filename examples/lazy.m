// A class is realized at launch only if it, or one of its categories, has +load.
//
// The four classes are the four pairings. Whichever it is, the category wins in the end.
#import <objc/NSObject.h>
#import <objc/runtime.h>
#import <quince/introspect.h>
#import <stdio.h>

@interface Greeter : NSObject
+ (const char *)greeting;
@end
@implementation Greeter
+ (const char *)greeting {
    return "class";
}
@end

@interface Neither : Greeter
@end
@implementation Neither
@end
@implementation Neither (Extra)
+ (const char *)greeting {
    return "category";
}
@end

@interface ClassLoads : Greeter
@end
@implementation ClassLoads
+ (void)load {
}
@end
@implementation ClassLoads (Extra)
+ (const char *)greeting {
    return "category";
}
@end

@interface CategoryLoads : Greeter
@end
@implementation CategoryLoads
@end
@implementation CategoryLoads (Extra)
+ (void)load {
}
+ (const char *)greeting {
    return "category";
}
@end

@interface BothLoad : Greeter
@end
@implementation BothLoad
+ (void)load {
}
@end
@implementation BothLoad (Extra)
+ (void)load {
}
+ (const char *)greeting {
    return "category";
}
@end

// The categories hold class methods, so they go to the metaclass.
static const char *state(Class cls) {
    unsigned mask = quince_classState(object_getClass(cls));
    return mask & QUINCE_CLASS_EXTENDED   ? "attached"
           : mask & QUINCE_CLASS_REALIZED ? "realized"
                                          : "untouched";
}

int main(void) {
    printf("%-14s %-10s %-9s %s\n", "class", "at launch", "answer", "afterwards");
    // Enumerating hands over the classes without realizing them.
    objc_enumerateClasses(NULL, NULL, NULL, [Greeter class], ^(Class cls, BOOL *stop) {
        printf("%-14s %-10s ", class_getName(cls), state(cls));
        printf("%-9s ", [cls greeting]);
        puts(state(cls));
    });
}

// $ quince run --merge=off lazy.m
// class          at launch  answer    afterwards
// Neither        untouched  category  attached
// ClassLoads     attached   category  attached
// CategoryLoads  attached   category  attached
// BothLoad       attached   category  attached
