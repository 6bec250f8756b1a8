// A plug-in's category overrides a method that was already called, until the plug-in is closed.
//
// Attaching the category flushes the method cache. Detaching it is Quince's own addition.
#import "plugin.h"

#import <dlfcn.h>
#import <stdio.h>

@implementation Speaker
- (const char *)greeting {
    return "hello";
}
@end

int main(void) {
    Speaker *speaker = [Speaker new];
    printf("before dlopen: %s\n", [speaker greeting]);
    void *plugin = dlopen("./loud.so", RTLD_NOW);
    if (!plugin) {
        puts(dlerror());
        return 1;
    }
    printf("after dlopen:  %s\n", [speaker greeting]);
    dlclose(plugin);
    printf("after dlclose: %s\n", [speaker greeting]);
}

// $ quince cc -bundle plugin_loud.m -o loud.so
// $ quince run -fobjc-arc plugin.m
// before dlopen: hello
// after dlopen:  HELLO
// after dlclose: hello
