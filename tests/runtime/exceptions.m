// Exceptions among Objective-C and C frames. Built into a program without C++ and one with it.
#include "support.h"

#include <objc/objc-exception.h>
#include <stdio.h>

EMPTY_CLASS(Failure, Tracked);
EMPTY_CLASS(BadFailure, Failure);

// clang-format off
__attribute__((weak_import)) DECLARE_CLASS(Missing, NSObject)
    // clang-format on

    // Leaves the exception as the object's only owner.
    __attribute__((noinline)) static void throw_new(Class cls, const char *name) {
    id object = [cls newNamed:name];
    @try {
        @throw object;
    } @finally {
        [object release];
    }
}

static void classify(Class cls) {
    @try {
        throw_new(cls, "freed");
    } @catch (Missing *exception) {
        note("Missing");
    } @catch (Failure *exception) {
        note("Failure");
    } @catch (id exception) {
        note("id");
    }
}

CASE(a_catch_takes_a_class_and_its_subclasses, "R66 R67") {
    classify([Failure class]);
    classify([BadFailure class]);
    classify([Tracked class]);
    CHECK_NOTES("Failure freed Failure freed id freed");
}

CASE(nil_and_classes_can_be_thrown, "R66") {
    id things[] = {nil, [Failure class]};
    for (int i = 0; i < 2; i++) {
        @try {
            @throw things[i];
        } @catch (Failure *exception) {
            note("Failure");
        } @catch (id exception) {
            note("%d", exception == things[i]);
        }
    }
    CHECK_NOTES("1 1");
}

CASE(rethrowing_keeps_the_object_through_nested_handlers, "R66 R68") {
    @try {
        @try {
            throw_new([Failure class], "outer");
        } @catch (Failure *exception) {
            classify([Tracked class]);
            @throw;
        } @finally {
            note("finally");
        }
    } @catch (Tracked *exception) {
        note("caught-%s", exception.name);
    }
    CHECK_NOTES("id freed finally caught-outer outer");
}

CASE(throwing_from_a_handler_releases_the_first, "R66") {
    @try {
        @try {
            throw_new([Failure class], "first");
        } @catch (...) {
            throw_new([Failure class], "second");
        }
    } @catch (...) {
        note("caught");
    }
    CHECK_NOTES("first caught second");
}

static id substitute(id exception) {
    return [[BadFailure newNamed:"substitute"] autorelease];
}

static int match_nothing(Class cls, id exception) {
    note("match-%s", class_getName(cls));
    return 0;
}

CASE(the_preprocessor_chooses_what_is_thrown, "R66") {
    objc_exception_preprocessor old = objc_setExceptionPreprocessor(substitute);
    CHECK_EQUAL(old([Failure class]), [Failure class]);
    @try {
        @throw [NSObject class];
    } @catch (Failure *exception) {
        note("%s", exception.name);
    }
    CHECK_NOTES("substitute");
}

CASE(the_matcher_chooses_the_catch, "R67") {
    objc_exception_matcher old = objc_setExceptionMatcher(match_nothing);
    classify([Failure class]);
    CHECK(matches(take_notes(), "^(match-Failure )+id freed$"));
    CHECK_EQUAL(objc_setExceptionMatcher(old), match_nothing);
    classify([Failure class]);
    CHECK_NOTES("Failure freed");
}

DECLARE_CLASS(Throwing, NSObject);
@implementation Throwing
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    throw_new([Failure class], "resolver");
    return NO;
}
@end

// In exception_frames.c.
void call_through_c(void (^body)(void));

CASE(exceptions_cross_c_frames_and_resolvers, "R68") {
    for (int round = 0; round < 2; round++) {
        @try {
            call_through_c(^{
                [[Throwing new] who];
            });
        } @catch (Failure *exception) {
            note("caught");
        }
        CHECK_NOTES("c-cleanup caught resolver");
    }
}

CASE(each_thread_has_its_own_exceptions, "R66") {
    on_threads(4, ^(int index) {
        id mine = [NSObject new];
        for (int round = 0; round < 200; round++) {
            @try {
                @try {
                    @throw mine;
                } @catch (id inner) {
                    @throw;
                }
            } @catch (id outer) {
                CHECK_EQUAL(outer, mine);
            }
        }
        CHECK_EQUAL([mine retainCount], 1);
    });
}

CASE(leaving_a_thread_runs_finally, "R68") {
    join_thread(start_thread(^{
        @try {
            pthread_exit(NULL);
        } @catch (id exception) {
            note("id");
        } @finally {
            note("finally");
        }
    }));
    CHECK_NOTES("finally");
}

CASE(an_uncaught_exception_names_its_class, "R69", .aborts = true,
     .says = "uncaught exception.*BadFailure") {
    @throw [BadFailure newNamed:"lost"];
}

DECLARE_CLASS(NSException, Tracked); // Stands in for Foundation's.
@implementation NSException
+ (void)fail {
    @throw [self newNamed:"lost"];
}
@end

@implementation Failure (Throwing)
+ (void)fail {
    @throw [self newNamed:"lost"];
}
@end

#define SHOWS_THROW(name, method)     \
    CASE(name, "R69", .aborts = true, \
         .says = "thrown from:\n    #0 \\+\\[" method " fail\\] [^#]*#1 " #name)

SHOWS_THROW(an_uncaught_exception_shows_its_throw, "Failure\\(Throwing\\)") {
    [Failure fail];
    note("returned");
}

SHOWS_THROW(the_throw_is_shown_after_a_finally, "Failure\\(Throwing\\)") {
    @try {
        [Failure fail];
    } @finally {
        @try {
            [NSException fail];
        } @catch (id other) {
        }
    }
}

SHOWS_THROW(the_first_throw_is_shown_after_handlers_throw_again, "NSException") {
    @try {
        @try {
            [NSException fail];
        } @catch (NSException *inner) {
            @throw;
        }
    } @catch (NSException *outer) {
        @throw outer;
    }
}

static void report_uncaught(id exception) {
    dprintf(2, "handler saw %s\n", [(Tracked *)exception name]);
}

CASE(an_uncaught_exception_goes_to_the_handler, "R69", .aborts = true,
     .says = "handler saw lost\n") {
    objc_setUncaughtExceptionHandler(report_uncaught);
    throw_new([Failure class], "lost");
}

CASE(terminating_in_a_catch_goes_to_the_handler, "R69", .aborts = true,
     .says = "handler saw held\n") {
    objc_setUncaughtExceptionHandler(report_uncaught);
    @try {
        throw_new([Failure class], "held");
    } @catch (id exception) {
        objc_terminate();
    }
}
