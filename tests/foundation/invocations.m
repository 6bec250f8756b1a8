// NSMethodSignature, NSInvocation, -forwardInvocation: and NSProxy.
#include "raises.h"

// clang-format off
typedef struct { float x, y; } two_floats;
typedef struct { float v[3]; } three_floats;
typedef struct { double x, y, width, height; } four_doubles;
typedef struct { char tag; double value; } mixed;
typedef struct { double value; int tag; } mixed_backwards;
typedef struct { float value; int tag; float more; } mixed_word;
typedef struct { char bytes[3]; } three_bytes;
typedef struct { short counts[5]; } ten_bytes;
typedef struct { long words[3]; } three_words;
typedef struct { int tag; char text[100]; } large;
typedef struct { long double value; } wrapped_long_double;
typedef struct { long double first, second; } two_long_doubles;
typedef struct { unsigned low : 3, high : 20; char after; } bit_fields;
typedef union { float real; int whole; } either;
typedef union { float one; float two[2]; } float_union;
// clang-format on

// For each type: a name, a value, and a part of it that a wrong register would spoil.
#define EACH_TYPE(X)                                           \
    X(signed char, Char, -5, )                                 \
    X(unsigned short, Short, 65535, )                          \
    X(bool, Bool, true, )                                      \
    X(int, Int, -7, )                                          \
    X(long, Long, LONG_MIN, )                                  \
    X(float, Float, 1.5f, )                                    \
    X(double, Double, 2.5, )                                   \
    X(long double, LongDouble, 1.0L / 3, )                     \
    X(_Complex float, ComplexFloat, 1 + 2i, )                  \
    X(_Complex double, Complex, 1 + 2i, )                      \
    X(_Complex long double, ComplexLong, 1 + 2i, )             \
    X(SEL, Selector, @selector(who), )                         \
    X(two_floats, TwoFloats, .y = 2, .y)                       \
    X(three_floats, ThreeFloats, .v[2] = 3, .v[2])             \
    X(four_doubles, FourDoubles, .height = 4, .height)         \
    X(mixed, Mixed, .value = 5, .value)                        \
    X(mixed_backwards, Backwards, .tag = 6, .tag)              \
    X(mixed_word, MixedWord, .more = 7, .more)                 \
    X(three_bytes, ThreeBytes, .bytes[2] = 8, .bytes[2])       \
    X(ten_bytes, TenBytes, .counts[4] = 9, .counts[4])         \
    X(three_words, ThreeWords, .words[2] = 10, .words[2])      \
    X(large, Large, .text[99] = 11, .text[99])                 \
    X(wrapped_long_double, Wrapped, .value = 12, .value)       \
    X(two_long_doubles, TwoLongDoubles, .second = 13, .second) \
    X(bit_fields, BitFields, .after = 14, .after)              \
    X(either, Either, .real = 15, .real)                       \
    X(float_union, FloatUnion, .two[1] = 16, .two[1])

// The numbers around the value show that it took the right registers. `late` comes when only one
// integer register is left on x86-64.
// NOLINTBEGIN(bugprone-macro-parentheses): these are types and designators.
#define ECHO(type, name, ...)                                                   \
    -(type)echo##name : (type)value then : (int)whole and : (double)real {      \
        CHECK(whole == 41 && real == 4.5);                                      \
        return value;                                                           \
    }                                                                           \
    -(type)late##name : (double)real : (int)a : (int)b : (int)c : (type)value { \
        CHECK(real == 4.5 && a == 1 && b == 2 && c == 3);                       \
        return value;                                                           \
    }

@interface Echo : NSObject
@end
@implementation Echo
EACH_TYPE(ECHO)
- (__int128)twice:(__int128)value {
    return 2 * value;
}
- (id)same:(id)object {
    return object;
}
- (int)second:(int[4])numbers {
    return numbers[1];
}
- (void)fail {
    [NSException raise:@"Own" format:@"why"];
}
@end

@interface Relay : NSProxy
@property(assign) id target;
@end
@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [_target methodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:_target];
}
@end

static id relay_to(id target) {
    Relay *relay = [[Relay alloc] autorelease];
    relay.target = target;
    return relay;
}

#define CHECK_ECHO(type, name, initializer, part)                                                 \
    {                                                                                             \
        type value = {initializer};                                                               \
        CHECK([echo echo##name:value then:41 and:4.5] part == value part);                        \
        CHECK([echo late##name:4.5:1:2:3:value] part == value part);                              \
        CHECK_EQUAL(                                                                              \
            [echo methodSignatureForSelector:@selector(echo##name:then:and:)].methodReturnLength, \
            sizeof value);                                                                        \
    }
// NOLINTEND(bugprone-macro-parentheses)

CASE(every_kind_of_value_goes_through_a_proxy_and_back, "") {
    Echo *echo = relay_to([Echo new]);
    EACH_TYPE(CHECK_ECHO)
    CHECK([echo twice:(__int128)3 << 70] == (__int128)3 << 71);
    CHECK_EQUAL(([echo second:(int[4]){1, 2}]), 2);
    CHECK_RAISES(@"Own", "why", [echo fail]);
}

CASE(a_proxy_answers_for_its_target, "") {
    id proxy = relay_to(@"text");
    CHECK([proxy isProxy] && [proxy class] == [Relay class] && [proxy length] == 4);
    CHECK([proxy isKindOfClass:[NSString class]] && ![proxy isKindOfClass:[Relay class]]);
    CHECK([proxy respondsToSelector:@selector(length)] &&
          [proxy conformsToProtocol:@protocol(NSCopying)]);
    CHECK([@[ @1, proxy ] indexOfObject:proxy] == 1 && [@"text" compare:proxy] == NSOrderedSame);
    CHECK_RAISES(NSInvalidArgumentException, "unrecognized", [proxy who]);
    CHECK_RAISES(NSInvalidArgumentException, "NSProxy methodSignature", [(id)[NSProxy alloc] who]);

    id weak;
    @autoreleasepool {
        objc_initWeak(&weak, relay_to(nil));
        CHECK(objc_loadWeak(&weak));
    }
    CHECK(!objc_loadWeak(&weak));
}

@interface Deaf : NSObject
@end
@implementation Deaf
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [Echo instanceMethodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    note("%s", sel_getName(invocation.selector));
}
@end

CASE(a_result_that_nobody_sets_is_zero, "") {
    Echo *deaf = (id)[Deaf new];
    CHECK(![deaf same:@1] && [deaf echoLarge:(large){1} then:0 and:0].tag == 0);
    CHECK_NOTES("same: echoLarge:then:and:");
}

static NSInvocation *invocation_of(SEL selector) {
    NSInvocation *invocation = [NSInvocation
        invocationWithMethodSignature:[Echo instanceMethodSignatureForSelector:selector]];
    invocation.selector = selector;
    return invocation;
}

CASE(values_are_retained_only_on_request, "") {
    Echo *echo = [Echo new];
    id object = [Tracked newNamed:"kept"], result;
    @autoreleasepool {
        NSInvocation *invocation = invocation_of(@selector(same:));
        [invocation setArgument:&object atIndex:2];
        [invocation invokeWithTarget:echo];
        [invocation getReturnValue:&result];
        CHECK(result == object && [object retainCount] == 1);
        [invocation retainArguments];
        [object release];
        CHECK_NOTES("");
        [invocation invokeWithTarget:nil];
        [invocation getReturnValue:&result];
        CHECK(!result);
        CHECK_RAISES(NSInvalidArgumentException, "out of bounds",
                     [invocation getArgument:&result atIndex:3]);
    }
    CHECK_NOTES("kept");
}

CASE(an_invocation_calls_a_block_and_copies_what_it_retains, "") {
    int base = 40;
    int (^add)(const char *) = ^(const char *digits) {
        return base + (int)strtol(digits, NULL, 10);
    };
    NSMethodSignature *signature = [NSMethodSignature signatureWithObjCTypes:_Block_signature(add)];
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
    char digits[] = "2", *argument = digits;
    invocation.target = add;
    [invocation setArgument:&argument atIndex:1];
    [invocation retainArguments];
    digits[0] = '9';
    [invocation invoke];
    int sum;
    [invocation getReturnValue:&sum];
    CHECK(sum == 42 && invocation.target != add);
}

// It announces a BOOL, and has another method answer with a pointer.
@interface Misdeclared : NSObject
@end

@implementation Misdeclared
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [NSMethodSignature signatureWithObjCTypes:"c@:"];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    invocation.selector = @selector(self);
    [invocation invoke];
}
@end

CASE(a_narrow_result_keeps_its_whole_register, "") {
    id object = [Misdeclared new];
    CHECK([object performSelector:@selector(lastObject)] == object);
}

CASE(another_object_may_stand_in_for_a_block, "") {
    NSMethodSignature *signature = [NSMethodSignature signatureWithObjCTypes:"v@:@?"];
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
    id given = [NSMutableArray arrayWithObject:@"matcher"], kept;
    [invocation setArgument:&given atIndex:2];
    [invocation retainArguments];
    [invocation getArgument:&kept atIndex:2];
    CHECK(kept != given && [kept isEqual:given]);
}

CASE(signatures_read_what_clang_writes, "") {
    NSMethodSignature *signature = [NSMethodSignature
        signatureWithObjCTypes:
            "Vv40@?0@\"Widget<A><B>\"8@?<v@?@\"X\"@?<v@?>>16r^{pair<int, (x)=y>=i}24"];
    CHECK(signature.numberOfArguments == 4 && signature.isOneway);
    CHECK_TEXT([signature getArgumentTypeAtIndex:1], "@\"Widget<A><B>\"");
    CHECK_TEXT([signature getArgumentTypeAtIndex:2], "@?");
    CHECK([[NSMethodSignature signatureWithObjCTypes:"v@:"]
        isEqual:[NSMethodSignature signatureWithObjCTypes:"v16@0:8"]]);
    NSUInteger size, alignment;
    CHECK_TEXT(NSGetSizeAndAlignment("{s=\"a\"@\"b\"c\"d\"@\"Widget\"}i", &size, &alignment), "i");
    CHECK(size == 24 && alignment == 8);
}

CASE(a_bad_encoding_raises, "") {
    char deep[1000] = {0};
    memset(deep, '^', sizeof deep - 1);
    const char *bad[] = {
        "", "{s=i", "[4i", "[i]", "@\"X", "^", "v@:!", "[99999999999i]", "[70000[70000c]]", deep};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        CHECK_RAISES(NSInvalidArgumentException, "type",
                     [NSMethodSignature signatureWithObjCTypes:bad[i]]);
}
