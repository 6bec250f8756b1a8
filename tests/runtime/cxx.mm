// Objective-C++: C++ instance variables, and exceptions of both languages in each other's frames.
#include "cxx_frames.h"
#include "support.h"

#include <Block.h>
#include <cstdio>
#include <exception>
#include <objc/objc-exception.h>
#include <stdexcept>
#include <string>

template <char Letter> struct Member {
    Member() {
        note("%c", Letter);
    }
    ~Member() {
        note("~%c", Letter);
    }
};

@interface Outer : NSObject {
    Member<'o'> outer;
}
@property std::string text;
@end
@implementation Outer
- (void)dealloc {
    note("Outer");
    [super dealloc];
}
@end

static id weak_to_inner;

struct Witness {
    ~Witness() {
        note("%s", weak_to_inner ? "still-set" : "zeroed");
    }
};

@interface Inner : Outer {
    Member<'i'> inner;
}
@end
@implementation Inner
- (void)dealloc {
    note("Inner");
    [super dealloc];
}
@end

@interface Associated : NSObject {
    Witness witness;
}
@end
@implementation Associated
@end

CASE(an_object_is_built_from_the_root_and_taken_apart_towards_it, "R57") {
    id object = objc_storeWeak(&weak_to_inner, [Inner new]), value = [Associated new];
    CHECK_NOTES("o i");
    objc_setAssociatedObject(object, "key", value, OBJC_ASSOCIATION_RETAIN);
    [value release];
    [object release];
    CHECK_NOTES("Inner Outer ~i ~o still-set");
    CHECK(!weak_to_inner);
}

CASE(a_subclass_made_at_run_time_inherits_the_structors, "R57") {
    object_dispose(class_createInstance(make_class([Inner class], "Made"), 0));
    CHECK_NOTES("o i ~i ~o");
}

struct Associating {
    id owner;
    ~Associating() {
        id value = [Tracked newNamed:"late"];
        objc_setAssociatedObject(owner, "key", value, OBJC_ASSOCIATION_RETAIN);
        [value release];
    }
};

@interface LateOwner : NSObject {
  @public
    Associating member;
}
@end
@implementation LateOwner
@end

CASE(a_first_association_set_by_a_destructor_is_released, "R52 R57") {
    LateOwner *object = [LateOwner new];
    object->member.owner = object;
    [object release];
    CHECK_NOTES("late");
}

CASE(atomic_properties_copy_cxx_objects, "R63") {
    Outer *object = [Outer new];
    on_threads(3, ^(int index) {
        for (int round = 0; round < 1000; round++) {
            object.text = std::string(100, (char)('a' + index));
            std::string read = object.text;
            CHECK(read == std::string(100, read[0]));
        }
    });
}

CASE(blocks_copy_cxx_objects, "") {
    std::string (^block)(void);
    {
        std::string captured(40, 'a');
        __block std::string shared(40, 'b');
        block = Block_copy(^{
            return shared += captured;
        });
    }
    CHECK(block() == std::string(40, 'b') + std::string(40, 'a'));
    Block_release(block);
}

static void throw_object() {
    id object = [Tracked newNamed:"object"];
    @try {
        @throw object;
    } @finally {
        [object release];
    }
}

CASE(an_object_passes_through_cxx_frames, "R68") {
    @try {
        Noisy local("local");
        call_and_rethrow(throw_object);
    } @catch (Tracked *exception) {
        note("caught");
    }
    CHECK_NOTES("cxx-saw-other ~cxx-frame ~local caught object");
    call_and_swallow(throw_object);
    CHECK_NOTES("swallowed object");
    CHECK_EQUAL(std::uncaught_exceptions(), 0);
}

CASE(a_cxx_exception_passes_through_objective_c_handlers, "R67 R68") {
    try {
        @try {
            @try {
                call_and_rethrow(throw_from_cxx);
            } @catch (id exception) {
                note("id");
            } @finally {
                note("finally");
            }
        } @catch (...) {
            note("anything");
            @throw;
        }
    } catch (int) {
        note("int");
    } catch (const std::logic_error &exception) {
        note("%s", exception.what());
    }
    CHECK_NOTES("~thrower cxx-saw-range ~cxx-frame finally anything range");
    CHECK_EQUAL(std::uncaught_exceptions(), 0);
    CHECK(!std::current_exception());
}

CASE(a_cxx_catch_takes_an_object_by_class, "R67 R68") {
    try {
        throw_object();
    } catch (const std::exception &) {
        note("exception");
    } catch (Outer *) {
        note("Outer");
    } catch (Tracked *exception) {
        note("caught-%s", exception.name);
    }
    CHECK_NOTES("caught-object object");
}

CASE(a_cxx_throw_of_an_object_is_caught_by_class, "R67 R68") {
    @try {
        throw [Tracked newNamed:"object"]; // NOLINT: throwing a pointer is the subject.
    } @catch (Tracked *exception) {
        note("caught-%s", exception.name);
    }
    CHECK_NOTES("caught-object");
}

CASE(handlers_of_both_languages_nest, "R68") {
    try {
        throw_from_cxx();
    } catch (const std::exception &outer) {
        call_and_swallow(throw_object);
        @try {
            throw_object();
        } @catch (id inner) {
            call_and_swallow(throw_from_cxx);
        }
        note("%s", outer.what());
    }
    CHECK_NOTES("~thrower swallowed object ~thrower swallowed object range");
}

DECLARE_CLASS(Unready, NSObject);
@implementation Unready
+ (void)initialize {
    throw_from_cxx();
}
+ (BOOL)resolveClassMethod:(SEL)selector {
    throw 7;
}
@end

CASE(a_cxx_exception_leaves_initialize_and_resolvers, "R39 R68") {
    call_and_swallow([] { [Unready self]; });
    CHECK(IS_INITIALIZED([Unready class]));
    try {
        [Unready who];
    } catch (int number) {
        note("%d", number);
    }
    CHECK_NOTES("~thrower swallowed 7");
}

static void install_handlers() {
    objc_setUncaughtExceptionHandler([](id) { dprintf(2, "objc handler\n"); });
}

CASE(an_uncaught_object_goes_on_to_terminate, "R69", .aborts = true,
     .says = "objc handler\n.*terminate") {
    install_handlers();
    throw_object();
}

CASE(an_uncaught_cxx_exception_skips_the_handler, "R69", .aborts = true, .says = "out_of_range",
     .never_says = "objc handler") {
    install_handlers();
    throw_from_cxx();
}
