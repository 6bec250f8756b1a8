// Sends: nil, arguments and results, resolvers, forwarding and the fast paths.
#include "support.h"

#include <complex.h>
#include <stdio.h>

typedef float floats __attribute__((vector_size(16)));
struct integers {
    long a, b;
};
struct doubles {
    double a, b;
};
struct large {
    long words[6];
};

@interface NSObject (Resolved)
- (double)a:(long)a b:(long)b c:(long)c d:(long)d e:(long)e f:(long)f g:(long)g;
- (struct large)largeA:(long)a b:(long)b c:(long)c d:(long)d x:(double)x;
@end

// Spoils every register that a function may.
static void spoil_registers(void) {
#ifdef __x86_64__
#define SPOIL(n) __asm__ volatile("pcmpeqd %%xmm" #n ", %%xmm" #n ::: "xmm" #n)
    __asm__ volatile(".irp r, rax, rdi, rsi, rdx, rcx, r8, r9, r10, r11\n mov $-1, %%\\r\n .endr" ::
                         : "rax", "rdi", "rsi", "rdx", "rcx", "r8", "r9", "r10", "r11");
    if (__builtin_cpu_supports("avx"))
        __asm__ volatile("vzeroupper");
#else
#define SPOIL(n) __asm__ volatile("movi v" #n ".16b, #255" ::: "v" #n)
    __asm__ volatile(".irp r, 0, 1, 2, 3, 4, 5, 6, 7, 8\n mov x\\r, #-1\n .endr" ::
                         : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8");
#endif
    SPOIL(0);
    SPOIL(1);
    SPOIL(2);
    SPOIL(3);
    SPOIL(4);
    SPOIL(5);
    SPOIL(6);
    SPOIL(7);
}

DECLARE_CLASS(Shapes, NSObject);
@implementation Shapes
- (struct integers)integers {
    return (struct integers){1, 2};
}
- (struct doubles)doubles {
    return (struct doubles){1, 2};
}
- (struct large)large {
    return (struct large){{1, 2, 3, 4, 5, 6}};
}
- (float)single {
    return 1.5F;
}
- (long double)extended {
    return 2.5L;
}
- (long double complex)complexNumber {
    return 1 + 2 * I;
}
ANSWER(who, "Shapes");
CLASS_ANSWER(who, "+Shapes");
@end

DECLARE_CLASS(MoreShapes, Shapes);
@implementation MoreShapes
- (struct large)large {
    struct large result = [super large];
    result.words[5] += 10;
    return result;
}
- (const char *)who {
    return "MoreShapes";
}
- (const char *)other {
    return [super who];
}
+ (const char *)other {
    return [super who];
}
@end

EMPTY_CLASS(MostShapes, MoreShapes);

static Shapes *volatile nobody;

CASE(nil_answers_zero, "R41") {
    // More rounds than the x87 stack has places, to show that it stays balanced.
    for (int round = 0; round < 10; round++) {
        spoil_registers();
        struct integers integers =
            ((struct integers(*)(id, SEL, long))objc_msgSend)(nobody, @selector(integers), -1);
        struct doubles doubles = ((struct doubles(*)(id, SEL, double, double))objc_msgSend)(
            nobody, @selector(doubles), 1, 2);
        CHECK(!integers.a && !integers.b && doubles.a == 0 && doubles.b == 0);
        CHECK(![nobody who] && [nobody single] == 0);
        CHECK([nobody extended] == 0 && [nobody complexNumber] == 0);
    }
}

#ifdef __x86_64__
CASE(nil_leaves_a_result_in_memory_alone, "R41") {
    struct large result = {{7}};
    ((void (*)(struct large *, id, SEL))objc_msgSend_stret)(&result, nobody, @selector(large));
    CHECK_EQUAL(result.words[0], 7);
}
#define STRET(function) function##_stret
#else
#define STRET(function) function
#endif

CASE(every_kind_of_result_comes_back, "R42") {
    MostShapes *object = [MostShapes new];
    for (int cached = 0; cached < 2; cached++) {
        CHECK([object integers].b == 2 && [object doubles].b == 2 && [object single] == 1.5F);
        CHECK([object extended] == 2.5L && [object complexNumber] == 1 + 2 * I);
        CHECK_EQUAL([object large].words[5], 16);
        CHECK_TEXT([object other], "Shapes");
        CHECK_TEXT([MostShapes other], "+Shapes");
    }
}

CASE(super_and_invoke_can_be_called_by_hand, "R42") {
    id object = [MostShapes new];
    struct objc_super above = {object, [Shapes class]};
    for (int cached = 0; cached < 2; cached++) {
        CHECK_TEXT(((const char *(*)(void *, SEL))objc_msgSendSuper)(&above, @selector(who)),
                   "Shapes");
        CHECK_EQUAL(
            ((struct large(*)(void *, SEL))STRET(objc_msgSendSuper))(&above, @selector(large))
                .words[5],
            6);
    }
    Method who = class_getInstanceMethod([Shapes class], @selector(who));
    Method large = class_getInstanceMethod([Shapes class], @selector(large));
    CHECK_TEXT(((const char *(*)(id, Method))method_invoke)(object, who), "Shapes");
    CHECK_EQUAL(((struct large(*)(id, Method))STRET(method_invoke))(object, large).words[5], 6);
}

CASE(a_cache_holds_thousands_of_selectors, "R42") {
    enum { COUNT = 3000 };
    static SEL selectors[COUNT];
    Class cls = make_class([NSObject class], "Wide");
    for (long i = 0; i < COUNT; i++) {
        char name[32];
        snprintf(name, sizeof name, "method%ld", i);
        selectors[i] = sel_registerName(name);
        class_addMethod(cls, selectors[i], imp_implementationWithBlock(^(id receiver) {
                            return i;
                        }),
                        "q@:");
    }
    id object = [cls new];
    for (long i = 0; i < 3L * COUNT; i++)
        CHECK_EQUAL(((long (*)(id, SEL))objc_msgSend)(object, selectors[i % COUNT]), i % COUNT);
}

// ---- Resolvers

static IMP to_resolve;

DECLARE_CLASS(Resolving, NSObject);
@implementation Resolving
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    note("instance:%s", sel_getName(selector));
    if (to_resolve)
        class_addMethod(self, selector, to_resolve, "");
    spoil_registers();
    return NO;
}
+ (BOOL)resolveClassMethod:(SEL)selector {
    note("class:%s", sel_getName(selector));
    if (to_resolve)
        class_addMethod(META(self), selector, to_resolve, "");
    return YES;
}
@end

// Sends a new selector, which misses and resolves to `function`.
#define SEND_COLD(function, ...)                                            \
    (to_resolve = (IMP)(function), ((__typeof__(&(function)))objc_msgSend)( \
                                       [Resolving new], sel_registerName(#function), __VA_ARGS__))

static void take_scalars(id self, SEL _cmd, long a, long b, long c, long d, long e, long f, long g,
                         double p, double q, double r, double s, double t, double u, double v,
                         double w, double x) {
    note("%ld%ld%ld%ld%ld%ld%ld %g%g%g%g%g%g%g%g%g", a, b, c, d, e, f, g, p, q, r, s, t, u, v, w,
         x);
}

static void take_variadic(id self, SEL _cmd, const char *format, ...) {
    char text[64];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    note("%s", text);
}

static float take_vectors(id self, SEL _cmd, floats a, floats b, floats c, floats d, floats e,
                          floats f, floats g, floats h) {
    return (a + b + c + d + e + f + g + h)[3];
}

static struct large make_large(id self, SEL _cmd, long a, long b, long c, long d, double x) {
    return (struct large){{a, b, c, d, (long)x, _cmd == @selector(largeA:b:c:d:x:)}};
}

static void check_large(id receiver) {
    struct large result = [receiver largeA:1 b:2 c:3 d:4 x:5];
    CHECK(memcmp(&result, &(struct large){{1, 2, 3, 4, 5, 1}}, sizeof result) == 0);
}

CASE(arguments_survive_a_miss, "R43") {
    SEND_COLD(take_scalars, 1, 2, 3, 4, 5, 6, 7, 1, 2, 3, 4, 5, 6, 7, 8, 9);
    CHECK_NOTES("instance:take_scalars 1234567 123456789");
    SEND_COLD(take_variadic, "%g %d %g", 1.5, 2, 3.5);
    CHECK_NOTES("instance:take_variadic 1.5 2 3.5");
    floats v = {1, 2, 3, 4};
    CHECK(SEND_COLD(take_vectors, v, v, v, v, v, v, v, v) == 32);
    to_resolve = (IMP)make_large;
    check_large([Resolving new]);
}

#ifdef __x86_64__
#define WIDE_VECTOR_CASE(feature, lanes)                                     \
    typedef double feature##_vector __attribute__((vector_size((lanes)*8))); \
    __attribute__((target(#feature))) static double take_##feature(          \
        id self, SEL _cmd, feature##_vector a, feature##_vector b) {         \
        return (a + b)[(lanes)-1];                                           \
    }                                                                        \
    __attribute__((target(#feature))) static double send_##feature(void) {   \
        feature##_vector v = {0};                                            \
        v[(lanes)-1] = 21;                                                   \
        return SEND_COLD(take_##feature, v, v);                              \
    }                                                                        \
    CASE(feature##_arguments_survive_a_miss, "R43") {                        \
        CHECK(!__builtin_cpu_supports(#feature) || send_##feature() == 42);  \
    }
WIDE_VECTOR_CASE(avx, 4);
WIDE_VECTOR_CASE(avx512f, 8);
#endif

CASE(resolvers_add_methods_whatever_they_return, "R43 R84",
     .environment = "OBJC_PRINT_RESOLVED_METHODS=YES",
     .says = "RESOLVE: method \\+\\[Resolving extra\\] dynamically resolved to 0x[0-9a-f]+\n") {
    to_resolve = ANSWERING("resolved");
    for (int round = 0; round < 2; round++) {
        CHECK_TEXT([[Resolving new] who], "resolved");
        CHECK_TEXT([Resolving extra], "resolved");
    }
    CHECK_NOTES("instance:who class:extra");
}

CASE(an_unresolved_class_message_asks_the_metaclass, "R43") {
    class_replaceMethod(META([NSObject class]), @selector(resolveInstanceMethod:),
                        imp_implementationWithBlock(^BOOL(id receiver, SEL selector) {
                            note("%s", class_isMetaClass(receiver) ? "metaclass" : "class");
                            return class_addMethod([NSObject class], selector, ANSWERING("root"),
                                                   ANSWER_TYPES);
                        }),
                        "c@::");
    CHECK_TEXT([Resolving extra], "root");
    CHECK_NOTES("class:extra metaclass");
}

CASE(a_large_cache_is_flushed_however_much_of_it_is_in_use, "R21") {
    enum { COUNT = 600 };
    Class base = make_class([NSObject class], "Wide"), cls = make_class(base, "Wider");
    id object = [cls new];
    SEL selectors[COUNT];
    IMP inherited = ANSWERING("inherited"), own = ANSWERING("own");
    for (int i = 0; i < COUNT; i++) {
        char name[16];
        snprintf(name, sizeof name, "wide%d", i);
        selectors[i] = sel_registerName(name);
        class_addMethod(base, selectors[i], inherited, ANSWER_TYPES);
    }
    // All are cached at first, and then from 1 to 100 of them before each flush.
    for (int added = 0; added < 200; added++) {
        for (int i = added ? added + added % 100 : COUNT - 1; i >= added; i--)
            CHECK_EQUAL(class_getMethodImplementation(cls, selectors[i]), inherited);
        class_addMethod(cls, selectors[added], own, ANSWER_TYPES);
        CHECK_TEXT(((const char *(*)(id, SEL))objc_msgSend)(object, selectors[added]), "own");
    }
}

CASE(a_miss_is_cached_until_a_flush, "R44") {
    id object = [Resolving new];
    Class cls = [object class];
    CHECK_EQUAL(class_getMethodImplementation(cls, @selector(who)), _objc_msgForward);
    CHECK_EQUAL(object_getMethodImplementation(object, @selector(who)), _objc_msgForward);
    CHECK_EQUAL(STRET(class_getMethodImplementation)(cls, @selector(who)), STRET(_objc_msgForward));
    CHECK_EQUAL(STRET(object_getMethodImplementation)(object, @selector(who)),
                STRET(_objc_msgForward));
    CHECK(![object respondsToSelector:@selector(who)]);
    CHECK_NOTES("instance:who");
    _objc_flush_caches(cls);
    CHECK(![object respondsToSelector:@selector(who)]);
    CHECK_NOTES("instance:who");
}

// ---- Forwarding

DECLARE_CLASS(Forwarding, NSObject);
@implementation Forwarding
- (id)forwardingTargetForSelector:(SEL)selector {
    FAIL("the runtime asked for a target");
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    FAIL("the runtime forwarded an invocation");
}
@end

static double sum_up(id self, SEL _cmd, long a, long b, long c, long d, long e, long f, long g) {
    CHECK([self isMemberOfClass:[Forwarding class]] && _cmd == @selector(a:b:c:d:e:f:g:));
    return (double)(a + b + c + d + e + f + g);
}

CASE(the_forward_handler_gets_the_arguments, "R45") {
    id object = [Forwarding new];
    objc_setForwardHandler(sum_up, make_large);
    for (int cached = 0; cached < 2; cached++)
        CHECK([object a:1 b:2 c:3 d:4 e:5 f:6 g:7] == 28);
    CHECK(((__typeof__(&sum_up))_objc_msgForward)(object, @selector(a:b:c:d:e:f:g:), 1, 1, 1, 1, 1,
                                                  1, 1) == 7);
#ifndef __x86_64__
    objc_setForwardHandler(make_large, NULL);
#endif
    for (int cached = 0; cached < 2; cached++)
        check_large(object);
}

static const char *name_selector(id self, SEL _cmd) {
    return sel_getName(_cmd);
}

CASE(a_null_selector_is_forwarded, "R45") {
    objc_setForwardHandler(name_selector, NULL);
    const char *(*send)(id, SEL) = (void *)objc_msgSend;
    CHECK_TEXT(send(UNTOUCHED(Forwarding), NULL), "<null selector>");
    id object = [Forwarding new];
    CHECK_TEXT(send(object, NULL), "<null selector>");
    [object hash];
    CHECK_TEXT(send(object, NULL), "<null selector>");
}

#define UNRECOGNIZED(method)                                                                   \
    "^objc\\[[0-9]+\\]: " method ": unrecognized selector sent to instance 0x[0-9a-f]+ \\(no " \
    "message forward handler is installed\\)\n"

CASE(an_unrecognized_selector_aborts, "R46", .aborts = true,
     .says = UNRECOGNIZED("-\\[Forwarding who\\]")) {
    [[Forwarding new] who];
}

CASE(an_unrecognized_class_selector_aborts, "R46", .aborts = true,
     .says = UNRECOGNIZED("\\+\\[Forwarding who\\]")) {
    [Forwarding who];
}

CASE(an_unrecognized_selector_with_a_large_result_aborts, "R46", .aborts = true,
     .says = UNRECOGNIZED("-\\[Forwarding large\\]")) {
    [(id)[Forwarding new] large];
}

// ---- Searching a list, by text at first and by selector once it has been searched often

// clang-format off
#define FOUR_ANSWERS(prefix) \
    ANSWER(prefix##0, #prefix "0") ANSWER(prefix##1, #prefix "1") \
    ANSWER(prefix##2, #prefix "2") ANSWER(prefix##3, #prefix "3")
DECLARE_CLASS(Few, NSObject);
@implementation Few
FOUR_ANSWERS(m0)
@end
DECLARE_CLASS(Many, NSObject);
@implementation Many
FOUR_ANSWERS(m3) FOUR_ANSWERS(m2) FOUR_ANSWERS(m1) FOUR_ANSWERS(m0)
@end
// clang-format on

static void check_searches(Class cls) {
    static const char text[] = "m01";
    Method first = class_getInstanceMethod(cls, sel_getUid("m01"));
    CHECK(method_getName(first) == sel_getUid("m01"));
    for (int round = 0; round < 40; round++) {
        _objc_flush_caches(cls);
        char name[] = {'m', '0', (char)('0' + round % 4), 0};
        CHECK_TEXT(call_answer(class_getMethodImplementation(cls, sel_getUid(name)), nil), name);
        CHECK(class_getInstanceMethod(cls, sel_getUid("m01")) == first);
        CHECK(!class_getInstanceMethod(cls, (SEL)text) && !class_getInstanceMethod(cls, (SEL)16));
        CHECK(!class_getInstanceMethod(cls, sel_getUid("m0")));
        CHECK(!class_getInstanceMethod(cls, sel_getUid("m011")));
    }
    CHECK(list_holds(class_copyMethodList(cls, NULL), first));
}

CASE(a_method_stays_the_same_however_often_its_list_is_searched, "R2 R73") {
    check_searches([Few class]);
    check_searches([Many class]);
}

CASE(a_cache_answers_rightly_whatever_collides_in_it, "R42") {
    enum { COUNT = 300 };
    Class cls = make_class([NSObject class], "Crowded");
    id object = [cls new];
    SEL selectors[COUNT];
    for (int i = 0; i < COUNT; i++) {
        char name[128]; // Names of many lengths lie at uneven distances.
        snprintf(name, sizeof name, "%0*d", 3 + i * 37 % 120, i);
        selectors[i] = sel_getUid(name);
        IMP answer = imp_implementationWithBlock(^(id receiver) {
            return i;
        });
        class_addMethod(cls, selectors[i], answer, "i16@0:8");
    }
    for (int i = 0; i < COUNT; i++)
        for (int k = i; k >= 0; k -= 1 + i / 20)
            CHECK_EQUAL(((int (*)(id, SEL))objc_msgSend)(object, selectors[k]), k);
}

CASE(evenly_spaced_selectors_spread_over_a_cache, "") {
    enum { TAKEN = 64, SLOTS = 256 };
    for (int stride = 1; stride <= 256; stride *= 2) {
        bool is_used[SLOTS] = {0};
        int used = 0;
        for (int i = 0; i < TAKEN * stride; i++) {
            char name[32];
            snprintf(name, sizeof name, "spaced%03d_%05d", stride, i);
            uintptr_t slot = (uintptr_t)sel_getName(sel_getUid(name)) / 8 % SLOTS;
            if (i % stride == 0 && !is_used[slot]) {
                is_used[slot] = true;
                used++;
            }
        }
        CHECK(used >= (stride == 1 ? TAKEN : TAKEN * 2 / 3));
    }
}
