// Each operation repeats `count` times. GCC's runtime counts no references, so it lacks some.
#import "operations.h"

#include <stdlib.h>
#include <string.h>

// clang-format off
#define X8(f, p) f(p##0) f(p##1) f(p##2) f(p##3) f(p##4) f(p##5) f(p##6) f(p##7)
#define X64(f) X8(f, m0) X8(f, m1) X8(f, m2) X8(f, m3) X8(f, m4) X8(f, m5) X8(f, m6) X8(f, m7)
#define METHOD(n) -(void)n {} // NOLINT(bugprone-macro-parentheses)
#define SEND(n) [object n];
#define SUBCLASS(n) @interface Wide_##n : Wide @end @implementation Wide_##n @end
#define INSTANCE(n) wide[filled++] = [[Wide_##n alloc] init];

@interface Base : ROOT @end
@implementation Base
+ (void)classNop {}
- (void)nop {}
- (void)left {}
- (void)right {}
@end

@interface Derived : Base @end
@implementation Derived
- (void)superNop:(long)count { for (long i = 0; i < count; i++) [super nop]; }
@end

@interface Wide : ROOT @end
@implementation Wide
X64(METHOD)
@end
X64(SUBCLASS)

static id wide[64];
// clang-format on

static void nop(void) {}
static void (*volatile indirect)(void) = nop;

static void op_call(struct subject *subject __attribute__((unused)), long count) {
    for (long i = 0; i < count; i++)
        indirect();
}

static void op_send(struct subject *subject, long count) {
    Derived *object = subject->object;
    for (long i = 0; i < count; i++)
        [object nop];
}

static void op_send_wide(struct subject *subject __attribute__((unused)), long count) {
    for (long i = 0; i < count / 64; i++) {
        Wide *object = wide[i & 63];
        X64(SEND)
    }
}

static void op_send_super(struct subject *subject, long count) {
    [(Derived *)subject->object superNop:count];
}

static void op_send_class(struct subject *subject __attribute__((unused)), long count) {
    for (long i = 0; i < count; i++)
        [Derived classNop];
}

static void op_alloc(struct subject *subject __attribute__((unused)), long count) {
    for (long i = 0; i < count; i++)
        [[[Derived alloc] init] release];
}

static void op_swizzle(struct subject *subject, long count) {
    Class base = objc_getClass("Base");
    IMP spare = class_getMethodImplementation(base, @selector(right));
    for (long i = 0; i < count; i++) {
        spare = class_replaceMethod(base, @selector(left), spare, "v16@0:8");
        [(Derived *)subject->object left];
    }
}

static void op_sync(struct subject *subject, long count) {
    id object = subject->object;
    for (long i = 0; i < count; i++) {
        @synchronized(object) {
            indirect();
        }
    }
}

__attribute__((noinline)) static void thrower(id object) {
    @throw object;
}

static void op_throw(struct subject *subject, long count) {
    for (long i = 0; i < count; i++) {
        @try {
            thrower(subject->object);
        } @catch (Base *caught) {
        }
    }
}

#ifndef PEER_GCC
static char key;

static void op_retain(struct subject *subject, long count) {
    id object = subject->object;
    for (long i = 0; i < count; i++)
        objc_release(objc_retain(object));
}

static void op_pool(struct subject *subject, long count) {
    for (long i = 0; i < count / 100; i++) {
        void *pool = objc_autoreleasePoolPush();
        for (int j = 0; j < 100; j++)
            objc_autorelease(objc_retain(subject->object));
        objc_autoreleasePoolPop(pool);
    }
}

static void op_weak(struct subject *subject, long count) {
    for (long i = 0; i < count; i++) {
        objc_storeWeak(&subject->weak, i & 1 ? subject->object : subject->other);
        objc_release(objc_loadWeakRetained(&subject->weak));
    }
}

static void op_assoc_set(struct subject *subject, long count) {
    for (long i = 0; i < count; i++)
        objc_setAssociatedObject(subject->object, &key, subject->values[i & 1],
                                 OBJC_ASSOCIATION_RETAIN_NONATOMIC);
}

static void op_assoc_get(struct subject *subject, long count) {
    objc_setAssociatedObject(subject->object, &key, subject->other,
                             OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    for (long i = 0; i < count; i++)
        if (objc_getAssociatedObject(subject->object, &key) != subject->other)
            abort();
}

static void op_assoc_new(struct subject *subject, long count) {
    for (long i = 0; i < count; i++) {
        id owner = [[Derived alloc] init];
        objc_setAssociatedObject(owner, &key, subject->other, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        [owner release];
    }
}
#endif

static const struct {
    const char *name;
    operation *run;
} operations[] = {
    {"call", op_call},
    {"send", op_send},
    {"send_wide", op_send_wide},
    {"send_super", op_send_super},
    {"send_class", op_send_class},
    {"alloc", op_alloc},
    {"swizzle", op_swizzle},
    {"sync", op_sync},
    {"throw", op_throw},
#ifndef PEER_GCC
    {"retain", op_retain},
    {"pool", op_pool},
    {"weak", op_weak},
    {"assoc_set", op_assoc_set},
    {"assoc_get", op_assoc_get},
    {"assoc_new", op_assoc_new},
#endif
};

operation *find_operation(const char *name) {
    for (size_t i = 0; i < sizeof operations / sizeof *operations; i++)
        if (strcmp(operations[i].name, name) == 0)
            return operations[i].run;
    return NULL;
}

void prepare_operations(void) {
    int filled = 0;
    X64(INSTANCE)
}

struct subject new_subject(void) {
    return (struct subject){
        .object = [[Derived alloc] init],
        .other = [[Derived alloc] init],
        .values = {[[Wide_m00 alloc] init], [[Wide_m01 alloc] init]},
    };
}
