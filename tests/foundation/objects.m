// Descriptions, names, logging, exceptions, forwarding and dispatch_once.
#include "raises.h"

struct large {
    long words[6];
};

@protocol Working
- (double)a:(long)a
          b:(long)b
          c:(long)c
          d:(long)d
          e:(long)e
          f:(long)f
          g:(long)g
          x:(double)x
          y:(float)y;
- (struct large)largeWith:(long)number;
- (NSString *)format:(NSString *)format, ...;
@end

@interface Worker : NSObject <Working>
@end
@implementation Worker
- (double)a:(long)a
          b:(long)b
          c:(long)c
          d:(long)d
          e:(long)e
          f:(long)f
          g:(long)g
          x:(double)x
          y:(float)y {
    note("%s %ld%ld%ld%ld%ld%ld%ld", object_getClassName(self), a, b, c, d, e, f, g);
    return x + y;
}
- (struct large)largeWith:(long)number {
    return (struct large){{[self class] == [Worker class], [5] = number}};
}
- (NSString *)format:(NSString *)format, ... {
    va_list arguments;
    va_start(arguments, format);
    NSString *result = [[NSString alloc] initWithFormat:format arguments:arguments];
    va_end(arguments);
    return [result autorelease];
}
- (void)take:(int)number {
    NSParameterAssert(number != 0);
    NSAssert(number > 0, @"%d is negative", number);
}
ANSWER(who, "Worker");
@end

@interface Front : NSObject
@property(assign) id target;
@end
@implementation Front
- (id)forwardingTargetForSelector:(SEL)selector {
    // Formatting uses the registers that hold the arguments.
    CHECK([NSString stringWithFormat:@"%f %f %d %d %d", 9.0, 9.0, 9, 9, 9]);
    return _target;
}
+ (id)forwardingTargetForSelector:(SEL)selector {
    return [[Worker new] autorelease];
}
@end

static id front_for(id target) {
    Front *front = [Front new];
    front.target = target;
    return front;
}

CASE(a_message_goes_on_to_the_target_whole, "R45") {
    id<Working> front = front_for(front_for([Worker new]));
    for (int cached = 0; cached < 2; cached++) {
        CHECK([front a:1 b:2 c:3 d:4 e:5 f:6 g:7 x:1.5 y:2] == 3.5);
        CHECK_NOTES("Worker 1234567");
        struct large result = [front largeWith:9];
        CHECK(result.words[0] == 1 && result.words[5] == 9);
        CHECK_STRING(([front format:@"%g %d", 2.5, 3]), "2.5 3");
        CHECK_TEXT([Front who], "Worker");
    }
}

CASE(an_unrecognized_selector_raises, "") {
    Front *selfish = front_for(nil);
    selfish.target = selfish;
    CHECK_RAISES(NSInvalidArgumentException,
                 "^-\\[Front who\\]: unrecognized selector sent to instance 0x[0-9a-f]+$",
                 [selfish who]);
    CHECK_RAISES(NSInvalidArgumentException, "^-\\[Front largeWith:\\]",
                 [front_for(nil) largeWith:1]);
    CHECK_RAISES(NSInvalidArgumentException, "^-\\[Worker other\\]",
                 [front_for([Worker new]) other]);
    CHECK_RAISES(NSInvalidArgumentException,
                 "^\\+\\[Worker who\\]: unrecognized selector sent to class 0x", [Worker who]);
    CHECK_RAISES(NSInvalidArgumentException, "copyWithZone:", [[Worker new] copy]);
}

CASE(objects_describe_themselves, "") {
    id worker = [Worker new];
    CHECK([[worker description] isEqual:[NSString stringWithFormat:@"<Worker: %p>", worker]]);
    CHECK([[worker debugDescription] isEqual:[worker description]]);
    CHECK_STRING([Worker description], "Worker");
    CHECK_STRING([Worker debugDescription], "Worker");
}

static bool has_loaded;

DECLARE_CLASS(Loading, NSObject);
@implementation Loading
+ (void)load {
    [super load];
    has_loaded = true;
}
@end

CASE(a_load_may_call_super, "") {
    CHECK(has_loaded);
}

CASE(names_go_to_strings_and_back, "") {
    CHECK_STRING(NSStringFromSelector(@selector(largeWith:)), "largeWith:");
    CHECK_STRING(NSStringFromClass([Worker class]), "Worker");
    CHECK_STRING(NSStringFromProtocol(@protocol(Working)), "Working");
    CHECK(NSSelectorFromString(@"größe") == sel_registerName("größe"));
    CHECK(NSClassFromString(@"Worker") == [Worker class] &&
          NSProtocolFromString(@"Working") == @protocol(Working));
    CHECK(!NSClassFromString(@"Absent") && !NSProtocolFromString(@"Absent"));
    CHECK(!NSStringFromSelector(NULL) && !NSStringFromClass(Nil) && !NSStringFromProtocol(nil));
    CHECK(!NSSelectorFromString(nil) && !NSClassFromString(nil) && !NSProtocolFromString(nil));
}

#define LOG_PREFIX "[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9:]{8}\\.[0-9]{3} foundation\\[[0-9]+:[0-9]+\\] "

CASE(a_log_is_one_line_with_a_prefix, "",
     .says = "^" LOG_PREFIX "größe 3\n" LOG_PREFIX "ended\n$") {
    NSLog(@"%@ %d", @"größe", 3);
    NSLog(@"ended\n");
}

CASE(exceptions_carry_a_name_and_a_reason, "") {
    CHECK_RAISES(NSGenericException, "^code 7$",
                 [NSException raise:NSGenericException format:@"code %d", 7]);
    @autoreleasepool {
        id info = [[Tracked newNamed:"info"] autorelease];
        NSException *made = [NSException exceptionWithName:@"Own" reason:@"why" userInfo:info];
        CHECK(made.userInfo == info && [made.description isEqual:@"why"]);
        CHECK_RAISES(@"Own", "why", [made raise]);
    }
    CHECK_NOTES("info");
}

CASE(assertions_raise, "",
     .says = "\\*\\*\\* Assertion failure in -\\[Worker take:\\], [^\n]*objects\\.m:[0-9]+\n") {
    [[Worker new] take:1];
    CHECK_RAISES(NSInternalInconsistencyException, "^-2 is negative$", [[Worker new] take:-2]);
    CHECK_RAISES(NSInternalInconsistencyException, "not satisfying: number != 0$",
                 [[Worker new] take:0]);
}

static void log_uncaught(NSException *exception) {
    NSLog(@"handler saw %@", exception.name);
}

CASE(an_uncaught_exception_tells_its_reason, "", .aborts = true,
     .says = "handler saw Own\n.*\\*\\*\\* Terminating app due to uncaught exception 'Own', "
             "reason: 'why'\n") {
    NSSetUncaughtExceptionHandler(log_uncaught);
    CHECK(NSGetUncaughtExceptionHandler() == log_uncaught);
    [NSException raise:@"Own" format:@"why"];
}

static void count_call(void *calls) {
    linger();
    ++*(int *)calls;
}

CASE(once_runs_once_and_the_others_wait, "") {
    static dispatch_once_t once;
    static int calls;
    on_threads(8, ^(int index) {
        dispatch_once_f(&once, &calls, count_call);
        CHECK_EQUAL(calls, 1);
    });
}

CASE(once_runs_again_after_an_exception, "") {
    static dispatch_once_t once;
    CHECK_RAISES(@"Own", "why", dispatch_once(&once, ^{
                     [NSException raise:@"Own" format:@"why"];
                 }));
    for (int round = 0; round < 2; round++)
        dispatch_once(&once, ^{
            note("ran");
        });
    CHECK_NOTES("ran");
}

CASE(once_within_itself_aborts, "", .aborts = true, .says = "within its own block") {
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        dispatch_once(&once, ^{
                      });
    });
}
