// The program that is traced. The variable DO picks what it does besides loading.
#import <objc/NSObject.h>
#import <objc/runtime.h>

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

static bool asked_to(const char *action) {
    const char *asked = getenv("DO");
    return asked && strcmp(asked, action) == 0;
}

// clang-format off
@interface Settings : NSObject @end
@implementation Settings
+ (void)initialize { usleep(20000); }
@end

@interface View : NSObject @end
@implementation View
- (void)draw {}
- (void)layOut {}
+ (void)warmUp {}
@end

@implementation View (Older)
- (void)layOut {}
- (void)decorate {}
@end

@implementation View (Newer)
- (void)decorate {}
+ (void)warmUp {}
@end

@interface Button : View @end
@implementation Button
- (void)loggedDraw {}
@end

@interface Thrower : NSObject @end
@implementation Thrower
+ (void)initialize { @throw self; }
@end

@interface Late : NSObject @end
@implementation Late
@end

@interface Sleeper : NSObject @end
@implementation Sleeper
+ (void)load { usleep(50000); }
@end

@interface Analytics : NSObject @end
// clang-format on

@implementation Analytics
+ (void)load {
    [Settings class];
    method_exchangeImplementations(class_getInstanceMethod([Button class], @selector(draw)),
                                   class_getInstanceMethod([Button class], @selector(loggedDraw)));
    @try {
        [Thrower class];
    } @catch (id caught) {
    }
}
@end

@implementation Sleeper (Last)
+ (void)load {
    if (asked_to("crash"))
        raise(SIGKILL);
    if (asked_to("exit"))
        exit(0);
    if (asked_to("open in +load") && !dlopen("./plugin.so", RTLD_NOW))
        abort();
}
@end

static void *open_plugin(void *unused __attribute__((unused))) {
    dlclose(dlopen("./plugin.so", RTLD_NOW));
    return NULL;
}

static void *swizzle(void *count) {
    Method method = class_getInstanceMethod([View class], @selector(draw));
    for (long i = 0; i < (long)count; i++)
        method_setImplementation(method, method_getImplementation(method));
    return NULL;
}

static void on_threads(int count, void *(*work)(void *), void *argument) {
    pthread_t threads[4];
    for (int i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, work, argument);
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

int main(int argc, char **argv) {
    if (asked_to("open on a thread"))
        on_threads(1, open_plugin, NULL);
    if (asked_to("swizzle on threads"))
        on_threads(4, swizzle, (void *)1000);
    if (asked_to("overflow"))
        swizzle((void *)2000000);
    if (asked_to("fork") && fork() == 0) {
        [Late class];
        _exit(0);
    }
    wait(NULL);
    for (int i = 1; i < argc; i++)
        puts(argv[i]);
    fflush(stdout);
    while (asked_to("wait"))
        pause();
    return asked_to("fail") ? 7 : 0;
}
