// Fails each allocation in turn. This program replaces malloc, so it is not built with sanitizers.
#include "support.h"

#include <errno.h>
#include <unistd.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

// How many allocations succeed before all fail. Negative for no limit.
static volatile long allowance = -1;

static bool may_allocate(void) {
    if (allowance == 0) {
        errno = ENOMEM;
        return false;
    }
    if (allowance > 0)
        allowance--;
    return true;
}

void *malloc(size_t size) {
    return may_allocate() ? __libc_malloc(size) : NULL;
}
void *calloc(size_t nmemb, size_t size) {
    return may_allocate() ? __libc_calloc(nmemb, size) : NULL;
}
void *realloc(void *ptr, size_t size) {
    return may_allocate() ? __libc_realloc(ptr, size) : NULL;
}

EMPTY_CLASS(Lazy, NSObject);
@implementation Lazy (Waiting)
ANSWER(who, "Lazy");
@end

static const char *answer(id self, SEL _cmd) {
    return "added";
}

static long limit;
static id object;
enum { MEMORY_SUFFICED = 7 };

static void grow_every_table(void) {
    allowance = limit;
    object_setClass(object, objc_getClass("Lazy"));
    CHECK_TEXT([object who], "Lazy");
    Class made = objc_allocateClassPair([Lazy class], "Made", 0);
    CHECK(class_addIvar(made, "number", 4, 2, "i") && class_addProperty(made, "number", NULL, 0));
    CHECK(class_addMethod(META(made), sel_registerName("extra"), (IMP)answer, ANSWER_TYPES));
    objc_registerClassPair(made);
    CHECK_TEXT([made extra], "added");
    objc_registerProtocol(objc_allocateProtocol("Made"));
    CHECK(class_addProtocol(made, objc_getProtocol("Made")));
    static id weak[8];
    @autoreleasepool {
        @synchronized(object) {
            for (int i = 0; i < 8; i++) {
                objc_setAssociatedObject(object, &weak[i], made, OBJC_ASSOCIATION_RETAIN);
                objc_storeWeak(&weak[i], object);
                CHECK(objc_loadWeak(&weak[i]) == object &&
                      objc_getAssociatedObject(object, &weak[i]) == made);
            }
        }
    }
    CHECK(list_holds(objc_copyClassList(NULL), made));
    _exit(allowance > 0 ? MEMORY_SUFFICED : 0);
}

CASE(each_failure_is_reported_or_harmless, "") {
    object = [NSObject new];
    int reported = 0;
    for (limit = 0;; limit++) {
        struct outcome child = run_in_child(grow_every_table);
        if (child.wait_status == MEMORY_SUFFICED << 8)
            break;
        if (aborted(child) && matches(child.output, "^objc\\[[0-9]+\\]: [^\n]*out of memory"))
            reported++;
        else if (child.wait_status != 0)
            FAIL("after %ld allocations, status %#x: %s", limit, child.wait_status, child.output);
    }
    CHECK(reported > 10);
}

static id stand_in(Class cls) {
    return cls;
}

CASE(an_instance_that_cannot_be_had_is_nil, "") {
    Class cls = [Lazy class];
    [[cls new] release];
    CHECK(!class_createInstance(cls, SIZE_MAX - 4) && !class_createInstance(cls, SIZE_MAX / 2));
    _objc_setBadAllocHandler(stand_in);
    allowance = 0;
    id created = class_createInstance(cls, 4000);
    // The runtime may keep a few freed instances for reuse.
    id allocated = nil;
    for (int i = 0; i < 100000 && allocated != cls; i++)
        allocated = [cls alloc];
    allowance = -1;
    CHECK(!created && allocated == cls);
}

CASE(alloc_aborts_without_a_handler, "", .aborts = true, .says = "allocate[^\n]*Lazy") {
    [[Lazy new] release];
    allowance = 0;
    for (int i = 0; i < 100000; i++)
        [Lazy alloc];
}
