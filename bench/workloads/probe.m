// usage: probe NAME [PLUGIN]
//
// Takes the place of the large app's main, and measures one thing that grows with its size.
#import "probe.h"
#include "stopwatch.h"

#include <dlfcn.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>

enum { NAME_SIZE = 32, OBJECT_COUNT = 50000, SWIZZLE_COUNT = 10, LOOKUP_PASSES = 10 };

long total; // The app's +load methods count themselves here.
static const char *plugin_path;

// clang-format off
@implementation ROOT (Probe)
+ (void)ping {}
- (int)answer0 { return 0; }
- (int)answer1 { return 1; }
- (int)answer2 { return 2; }
- (int)answer3 { return 3; }
- (int)answer4 { return 4; }
- (int)answer5 { return 5; }
- (int)answer6 { return 6; }
- (int)answer7 { return 7; }
@end

@interface ROOT (Plugin)
- (long)plugged0;
@end
// clang-format on

static void require(int condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "probe: %s\n", what);
        exit(1);
    }
}

// One name for each class: the prefix, its number, the suffix.
static char *make_names(const char *prefix, const char *suffix) {
    char *names = malloc((size_t)class_count * NAME_SIZE);
    require(names != NULL, "out of memory");
    for (int i = 0; i < class_count; i++)
        snprintf(names + i * NAME_SIZE, NAME_SIZE, "%s%d%s", prefix, i, suffix);
    return names;
}

static id new_instance(int class_number) {
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "C%d", class_number);
    return [[objc_getClass(name) alloc] init];
}

static void warm_every_class(void) {
    ping_every_class();
    for (int i = 0; i < class_count; i++) {
        ROOT *object = new_instance(i);
        int sum = [object answer0] + [object answer1] + [object answer2] + [object answer3] +
                  [object answer4] + [object answer5] + [object answer6] + [object answer7];
        require(sum == 28, "wrong answers");
        [object release];
    }
}

// Time

static void first_message(void) {
    double start = stopwatch_start();
    ping_every_class();
    stopwatch_stop(start, class_count);
}

static void look_up_classes(const char *names) {
    for (int i = 0; i < class_count; i++)
        require(objc_getClass(names + i * NAME_SIZE) != Nil, "a class is missing");
}

static void register_selectors(const char *names) {
    for (int i = 0; i < class_count; i++)
        require(sel_registerName(names + i * NAME_SIZE) != NULL, "no selector");
}

static void time_first_pass(void (*pass)(const char *), char *names) {
    double start = stopwatch_start();
    pass(names);
    stopwatch_stop(start, class_count);
    free(names);
}

static void time_later_passes(void (*pass)(const char *), char *names) {
    pass(names);
    double start = stopwatch_start();
    for (int i = 0; i < LOOKUP_PASSES; i++)
        pass(names);
    stopwatch_stop(start, (long)class_count * LOOKUP_PASSES);
    free(names);
}

static void get_class_first(void) {
    time_first_pass(look_up_classes, make_names("C", ""));
}

static void get_class(void) {
    time_later_passes(look_up_classes, make_names("C", ""));
}

static void selector_new(void) {
    time_first_pass(register_selectors, make_names("fresh", ":"));
}

static void selector_known(void) {
    time_later_passes(register_selectors, make_names("own", "_1"));
}

static void root_swizzle(void) {
    warm_every_class();
    ROOT *object = new_instance(class_count - 1);
    Class root = class_getSuperclass(objc_getClass("C0"));
    IMP spare = class_getMethodImplementation(root, @selector(answer1));
    double start = stopwatch_start();
    for (int i = 1; i <= SWIZZLE_COUNT; i++) {
        spare = class_replaceMethod(root, @selector(answer0), spare, "i16@0:8");
        require([object answer0] == i % 2, "the old method still answers");
    }
    stopwatch_stop(start, SWIZZLE_COUNT);
}

static void plugin(void) {
    warm_every_class();
    double start = stopwatch_start();
    void *handle = dlopen(plugin_path, RTLD_NOW);
    stopwatch_stop(start, 1);
    require(handle != NULL, "cannot open the plug-in");
    require([new_instance(0) plugged0] == 1, "the plug-in's category is not attached");
}

// Memory

// The pages that this process has written, so malloc, private arenas and data all count alike.
static long dirty_bytes(void) {
    malloc_trim(0);
    FILE *file = fopen("/proc/self/smaps_rollup", "r");
    require(file != NULL, "cannot read /proc/self/smaps_rollup");
    long kibibytes = -1;
    for (char line[256]; fgets(line, sizeof line, file);)
        if (sscanf(line, "Anonymous: %ld", &kibibytes) == 1)
            break;
    fclose(file);
    require(kibibytes >= 0, "no anonymous memory is listed");
    return kibibytes * 1024;
}

static void print_bytes(long bytes, long count) {
    printf("{\"count\": %ld, \"bytes\": %ld}\n", count, bytes);
}

static void bytes_object(void) {
    Class cls = object_getClass(new_instance(0));
    long before = dirty_bytes();
    for (int i = 0; i < OBJECT_COUNT; i++)
        require([[cls alloc] init] != nil, "out of memory");
    print_bytes(dirty_bytes() - before, OBJECT_COUNT);
}

// Runtimes differ in how much of a class they build before main, so these two count it all.
static void bytes_class(void) {
    ping_every_class();
    print_bytes(dirty_bytes(), class_count);
}

static void bytes_warm_class(void) {
    warm_every_class();
    print_bytes(dirty_bytes(), class_count);
}

#ifndef PEER_GCC
static void bytes_association(void) {
    static id owners[OBJECT_COUNT / 10];
    const int count = sizeof owners / sizeof *owners;
    id value = new_instance(0);
    for (int i = 0; i < count; i++)
        owners[i] = new_instance(0);
    long before = dirty_bytes();
    for (int i = 0; i < count; i++)
        objc_setAssociatedObject(owners[i], owners, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    print_bytes(dirty_bytes() - before, count);
}
#endif

static const struct {
    const char *name;
    void (*run)(void);
} probes[] = {
    {"first_message", first_message},
    {"get_class_first", get_class_first},
    {"get_class", get_class},
    {"selector_new", selector_new},
    {"selector_known", selector_known},
    {"root_swizzle", root_swizzle},
    {"plugin", plugin},
    {"bytes_object", bytes_object},
    {"bytes_class", bytes_class},
    {"bytes_warm_class", bytes_warm_class},
#ifndef PEER_GCC
    {"bytes_association", bytes_association},
#endif
};

int main(int argc, char **argv) {
    require(argc >= 2, "usage: probe NAME [PLUGIN]");
    plugin_path = argv[2];
    // A huge page would count as 2 MiB however little of it is used.
    if (strncmp(argv[1], "bytes_", 6) == 0)
        prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    for (size_t i = 0; i < sizeof probes / sizeof *probes; i++) {
        if (strcmp(probes[i].name, argv[1]) == 0) {
            probes[i].run();
            return 0;
        }
    }
    require(0, "no such probe");
}
