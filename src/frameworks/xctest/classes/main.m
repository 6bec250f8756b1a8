// The main function of a test program. Under `quince test` it runs the classes that the runner
// hands it. By itself it runs them all, or those after -XCTest, as Apple's xctest does.
#import "frameworks/xctest/classes/test_log.h"
#import "frameworks/xctest/classes/xctest_internal.h"
#import "frameworks/xctest/leaks/cycles.h"
#import "frameworks/xctest/process/channel.h"
#import "frameworks/xctest/process/last_words.h"

#include <objc/runtime.h>

enum { STATUS_PASSED, STATUS_FAILED, STATUS_NO_TEST };

// They stay until the process ends, as on a Mac.
static NSMutableArray<NSString *> *class_names;
static NSMutableDictionary<NSString *, XCTestSuite *> *class_suites;
static XCTestSuite *outermost;
static id principal;

// This library is initialized before the program, so a crash in a +load is reported too.
__attribute__((constructor)) static void start_xctest(void) {
    channel_open();
    if (channel_is_open())
        last_words_start();
    log_open();
    xct_watch_throws();
    if (getenv(TEST_LEAKS_VARIABLE))
        cycles_start_watching();
}

// ---- Finding the tests

static void make_principal_class(void) {
    NSString *name = NSBundle.mainBundle.infoDictionary[@"NSPrincipalClass"];
    if ([name isKindOfClass:[NSString class]])
        principal = [NSClassFromString(name) new];
}

// One method may be run several times, with different arguments.
static void give_ids(XCTestSuite *suite, NSCountedSet *used) {
    suite.xct_id = @"";
    for (XCTest *test in suite.tests) {
        if ([test isKindOfClass:[XCTestSuite class]]) {
            give_ids((XCTestSuite *)test, used);
            continue;
        }
        NSString *name = [NSStringFromClass([test class])
            stringByAppendingString:[@"/" stringByAppendingString:test.xct_methodName]];
        [used addObject:name];
        NSUInteger count = [used countForObject:name];
        test.xct_id =
            count == 1 ? name : [name stringByAppendingFormat:@"#%lu", (unsigned long)count];
    }
}

static void find_tests_of(Class cls) {
    NSString *name = NSStringFromClass(cls);
    XCTestSuite *suite = [cls defaultTestSuite];
    if (suite.testCaseCount == 0)
        return;
    while (class_suites[name]) // Two libraries may each have a class of one name.
        name = [name stringByAppendingString:@"'"];
    give_ids(suite, [NSCountedSet set]);
    [class_names addObject:name];
    class_suites[name] = suite;
}

static void find_tests(void) {
    class_names = [NSMutableArray array];
    class_suites = [NSMutableDictionary dictionary];
    for (Class cls in [XCTestCase allSubclasses]) {
        @autoreleasepool {
            @try {
                find_tests_of(cls);
            } @catch (id thrown) {
                xct_record(xct_issue_for_uncaught(thrown));
            }
        }
    }
}

// ---- Running them

static NSString *bundle_name(void) {
    return [NSString stringWithFormat:@"%s.xctest", program_invocation_short_name];
}

// `next` may be nil, to run all classes.
static void run_suites(NSString *name, XCTest * (^next)(void)) {
    XCTestSuite *bundle = [XCTestSuite testSuiteWithName:bundle_name()];
    for (NSString *className in class_names)
        if (class_suites[className].testCaseCount > 0)
            [bundle addTest:class_suites[className]];
    bundle.xct_nextTest = next;
    outermost = [XCTestSuite testSuiteWithName:name];
    [outermost addTest:bundle];
    outermost.xct_id = bundle.xct_id = @"";
    outermost.xct_isLoggedByRunner = bundle.xct_isLoggedByRunner = next != nil;
    xct_report_bundle(YES);
    [outermost runTest];
    xct_report_bundle(NO);
}

static void list_tests(void) {
    for (NSString *name in class_names) {
        @autoreleasepool {
            CHANNEL_SEND(TEST_CLASS, utf8_of(name), utf8_of(class_suites[name].name));
            for (XCTest *test in [class_suites[name] xct_leaves])
                CHANNEL_SEND(TEST_CASE, utf8_of(test.xct_id), utf8_of(test.name),
                             class_getName([test class]), utf8_of(test.xct_methodName));
        }
    }
}

// A test's name may differ from one process to the next, if it is made at run time.
static XCTestSuite *select_tests(NSString *className, NSMutableSet<NSString *> *ids) {
    XCTestSuite *suite = class_suites[className];
    if (!suite) {
        xct_record(xct_issue(XCTIssueTypeSystem, @"this process has no such class of tests", nil));
        suite = [XCTestSuite testSuiteWithName:className];
    }
    if (ids.count > 0) {
        [suite xct_keepOnly:^(XCTest *test) {
            BOOL isSelected = [ids containsObject:test.xct_id];
            [ids removeObject:test.xct_id];
            return isSelected;
        }];
    }
    for (NSString *missing in ids)
        CHANNEL_SEND(TEST_FAILURE, utf8_of(missing), "", "0", "this process has no such test");
    suite.xct_isLoggedByRunner = YES;
    return suite;
}

// Returns nil when there is no more to do.
static XCTestSuite *ask_for_work(void) {
    NSMutableSet<NSString *> *ids = [NSMutableSet set];
    channel_send_frames(TEST_READY, NULL, 0, NULL, 0);
    for (;;) {
        struct channel_message message = channel_receive();
        if (message.kind == TEST_RUN)
            return select_tests(@(message.first), ids);
        if (message.kind == TEST_SELECT) {
            [ids addObject:@(message.first) ?: @""];
        } else if (message.kind == TEST_LIST) {
            list_tests();
            channel_send_frames(TEST_READY, NULL, 0, NULL, 0);
        } else {
            return nil;
        }
    }
}

// The outer suites start only once there is a class to run, so merely listing tells no observer.
static int serve_runner(void) {
    __block XCTestSuite *first = ask_for_work();
    if (first) {
        run_suites(@"All tests", ^{
            XCTestSuite *next = first ?: ask_for_work();
            first = nil;
            return next;
        });
    }
    return STATUS_PASSED;
}

static int refuse(const char *problem, const char *subject) {
    fprintf(stderr, "%s: %s%s\n", program_invocation_short_name, problem, subject);
    return STATUS_NO_TEST;
}

static int run_alone(int argc, char **argv) {
    NSArray<NSString *> *filters = nil;
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "-XCTest") == 0 && (++i == argc || strcmp(argv[i], "All") != 0))
            filters = [@(i < argc ? argv[i] : "") ?: @"" componentsSeparatedByString:@","];
    NSMutableSet<NSString *> *unmatched = [NSMutableSet setWithArray:filters ?: @[]];
    for (NSString *name in filters ? class_names : nil) {
        [class_suites[name] xct_keepOnly:^BOOL(XCTest *test) {
            NSString *path = [test.xct_id componentsSeparatedByString:@"#"][0];
            NSArray *names = @[ name, NSStringFromClass([test class]), path ];
            [unmatched minusSet:[NSSet setWithArray:names]];
            return [filters firstObjectCommonWithArray:names] != nil;
        }];
    }
    if (unmatched.count > 0)
        return refuse("no test matches ", utf8_of(unmatched.anyObject));
    if (class_names.count == 0)
        return refuse("found no test", "");
    run_suites(filters ? @"Selected tests" : @"All tests", nil);
    return xct_has_failed ? STATUS_FAILED : STATUS_PASSED;
}

// A program's own main function wins over this one.
__attribute__((visibility("default"))) int main(int argc, char **argv) {
    int status;
    @autoreleasepool {
        make_principal_class();
        find_tests();
        status = channel_is_open() ? serve_runner() : run_alone(argc, argv);
    }
    last_words_expect_exit();
    return status;
}

// But not under `quince test`, which links with --wrap=main.
__attribute__((visibility("default"), alias("main"))) int __wrap_main(int argc, char **argv);
