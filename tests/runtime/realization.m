// When classes are realized, and when they get an rwe. Linked without merging.
#include "support.h"

@protocol Waiting
@end
@protocol Added
@end

EMPTY_CLASS(Parent, NSObject);

@interface Lazy : Parent {
    int number;
}
@property int own;
@end
@implementation Lazy
ANSWER(who, "Lazy");
ANSWER(other, "other");
+ (void)initialize {
    note("initialize");
}
@end

EMPTY_CLASS(Child, Lazy);

EMPTY_CLASS(LoadingParent, NSObject);
DECLARE_CLASS(Loading, LoadingParent);
@implementation Loading
+ (void)load {
}
@end

__attribute__((objc_nonlazy_class))
@interface Eager : NSObject
@end
@implementation Eager
@end

// The four pairings of a lazy or non-lazy class with a lazy or non-lazy category.
// clang-format off
#define PAIRING(name, class_load, category_load) \
    DECLARE_CLASS(name, NSObject) \
    @implementation name class_load ANSWER(who, "class") @end \
    @implementation name (Category) category_load ANSWER(who, "category") @end
// clang-format on
PAIRING(LazyLazy, , );
PAIRING(LazyLoading, , NOTE_LOAD("category"));
PAIRING(LoadingLazy, NOTE_LOAD("class"), );
PAIRING(LoadingLoading, NOTE_LOAD("class"), NOTE_LOAD("category"));

EMPTY_CLASS(Adopting, NSObject);
@interface Adopting (Waiting) <Waiting>
@property(readonly) int late;
@end
@implementation Adopting (Waiting)
@dynamic late;
@end

OBJC_ROOT_CLASS
@interface Root {
    Class isa;
}
@end
@implementation Root
CLASS_ANSWER(who, "Root");
@end

CASE(only_nonlazy_classes_are_realized_at_launch, "R5 R6") {
    CHECK_EQUAL(quince_classState(UNTOUCHED(Lazy)), 0);
    CHECK_EQUAL(quince_classState(META(UNTOUCHED(Lazy))), 0);
    CHECK_EQUAL(quince_classState(UNTOUCHED(Loading)), QUINCE_CLASS_REALIZED);
    CHECK_EQUAL(quince_classState(UNTOUCHED(LoadingParent)), QUINCE_CLASS_REALIZED);
    CHECK_EQUAL(quince_classState(UNTOUCHED(Eager)), QUINCE_CLASS_REALIZED);
    CHECK_EQUAL(quince_classState(Nil), 0);
}

CASE(four_pairings_of_class_and_category, "R5 R15 R16") {
    const unsigned attached = QUINCE_CLASS_REALIZED | QUINCE_CLASS_EXTENDED;
    Class classes[] = {UNTOUCHED(LazyLazy), UNTOUCHED(LazyLoading), UNTOUCHED(LoadingLazy),
                       UNTOUCHED(LoadingLoading)};
    for (int i = 0; i < 4; i++) {
        CHECK_EQUAL(quince_classState(classes[i]), i == 0 ? 0 : attached);
        CHECK_TEXT([[classes[i] new] who], "category");
        CHECK_EQUAL(quince_classState(classes[i]), attached | QUINCE_CLASS_INITIALIZED);
    }
    CHECK_TEXT(launch_notes(), "class class category category");
}

CASE(realizing_goes_up_and_never_down, "R6 R11") {
    Class cls = objc_getClass("Lazy");
    CHECK_EQUAL(quince_classState(cls), QUINCE_CLASS_REALIZED);
    CHECK_EQUAL(quince_classState(META(cls)), QUINCE_CLASS_REALIZED);
    CHECK(IS_REALIZED(UNTOUCHED(Parent)) && IS_REALIZED(META(UNTOUCHED(Parent))));
    CHECK(!IS_REALIZED(UNTOUCHED(Child)) && !IS_REALIZED(META(UNTOUCHED(Child))));
    CHECK_NOTES("");
}

// Each of these cases does one thing to the untouched class `cls`.
#define EFFECT(name, rules, wanted, ...)                                         \
    CASE(name, rules) {                                                          \
        Class cls = UNTOUCHED(Lazy);                                             \
        __VA_ARGS__;                                                             \
        CHECK_EQUAL(quince_classState(cls) & ~QUINCE_CLASS_INITIALIZED, wanted); \
    }
#define REALIZES(name, ...) EFFECT(name##_realizes, "R7 R12", QUINCE_CLASS_REALIZED, __VA_ARGS__)
#define EXTENDS(name, ...)                                                                       \
    EFFECT(name##_extends, "R7 R12", QUINCE_CLASS_REALIZED | QUINCE_CLASS_EXTENDED, __VA_ARGS__; \
           CHECK(!IS_EXTENDED(META(cls))))

REALIZES(message, [cls self]);
REALIZES(look_up_by_name, objc_lookUpClass("Lazy"));
REALIZES(method_look_up, class_getInstanceMethod(cls, @selector(who)));
REALIZES(ivar_look_up, class_getInstanceVariable(cls, "number"));
REALIZES(method_list, free(class_copyMethodList(cls, NULL)));
REALIZES(ivar_list, free(class_copyIvarList(cls, NULL)));
REALIZES(property_list, free(class_copyPropertyList(cls, NULL)));
REALIZES(protocol_list, free(class_copyProtocolList(cls, NULL)));
REALIZES(instance_size, class_getInstanceSize(cls));
REALIZES(instance, class_createInstance(cls, 0));
REALIZES(subclassing, objc_allocateClassPair(cls, "Made", 0));
REALIZES(class_count, objc_getClassList(NULL, 0));
REALIZES(class_list, free(objc_copyClassList(NULL)));
REALIZES(replacing, class_replaceMethod(cls, @selector(who), ANSWERING("new"), ANSWER_TYPES));
REALIZES(exchanging,
         method_exchangeImplementations(class_getInstanceMethod(cls, @selector(who)),
                                        class_getInstanceMethod(cls, @selector(other))));
EXTENDS(new_method, class_addMethod(cls, @selector(extra), ANSWERING("new"), ANSWER_TYPES));
EXTENDS(new_property, class_addProperty(cls, "added", NULL, 0));
EXTENDS(new_protocol, class_addProtocol(cls, @protocol(Added)));
EXTENDS(version, class_setVersion(cls, 7); CHECK_EQUAL(class_getVersion(cls), 7));

CASE(questions_that_do_not_realize, "R8") {
    Class cls = UNTOUCHED(Lazy);
    CHECK_TEXT(class_getName(cls), "Lazy");
    CHECK_TEXT(class_getName(META(cls)), "Lazy");
    CHECK_EQUAL(class_getSuperclass(cls), UNTOUCHED(Parent));
    CHECK(!class_isMetaClass(cls) && class_isMetaClass(META(cls)));
    CHECK_EQUAL(class_getVersion(cls), 0);
    CHECK(class_getProperty(cls, "own"));
    free(objc_copyClassNamesForImage(class_getImageName(cls), NULL));
    CHECK(list_holds(objc_copyClassesForImage(class_getImageName(cls), NULL), cls));
    CHECK(!list_holds(objc_copyRealizedClassList(NULL), cls));
    CHECK(list_holds(objc_copyRealizedClassList(NULL), UNTOUCHED(Eager)));
    objc_enumerateClasses(NULL, "Chi", NULL, Nil, ^(Class found, BOOL *stop) {
        note("%s", class_getName(found));
    });
    CHECK_NOTES("Child");
    CHECK_EQUAL(quince_classState(cls), 0);
}

CASE(only_conformance_sees_a_waiting_category, "R8 R15") {
    Class cls = UNTOUCHED(Adopting);
    CHECK(class_conformsToProtocol(cls, @protocol(Waiting)));
    CHECK(!class_conformsToProtocol(cls, @protocol(Added)));
    CHECK(!class_getProperty(cls, "late"));
    CHECK_EQUAL(quince_classState(cls), 0);
    [cls self];
    CHECK(class_getProperty(cls, "late"));
}

CASE(class_and_metaclass_are_extended_separately, "R12 R19") {
    [LazyLazy self];
    CHECK(IS_EXTENDED(UNTOUCHED(LazyLazy)) && !IS_EXTENDED(META(UNTOUCHED(LazyLazy))));
    Class adopting = [Adopting class];
    CHECK(IS_EXTENDED(META(adopting)));
    CHECK(!class_copyProtocolList(META(adopting), NULL));
}

CASE(the_name_of_a_realized_metaclass_extends_it, "R12") {
    Class cls = objc_getClass("Lazy");
    CHECK_TEXT(class_getName(cls), class_getName(META(cls)));
    CHECK(!IS_EXTENDED(cls) && IS_EXTENDED(META(cls)));
}

CASE(a_duplicate_is_extended_and_its_original_is_not, "R12") {
    Class original = [Lazy class];
    CHECK(IS_EXTENDED(objc_duplicateClass(original, "Copy", 0)));
    CHECK(!IS_EXTENDED(original));
}

CASE(a_compiled_root_class_is_given_initialize, "R13") {
    Class root = objc_getClass("Root");
    CHECK(IS_EXTENDED(META(root)) && !IS_EXTENDED(root));
    CHECK(class_getClassMethod(root, @selector(initialize)));
    CHECK_TEXT([Root who], "Root");
    CHECK(!class_copyMethodList(META(make_class(Nil, "MadeRoot")), NULL));
}

CASE(threads_race_to_realize, "R6 R15") {
    on_threads(8, ^(int index) {
        CHECK_TEXT([[(index % 2 ? UNTOUCHED(Child) : UNTOUCHED(Lazy)) new] who], "Lazy");
        CHECK_TEXT([[LazyLazy new] who], "category");
    });
    CHECK_NOTES("initialize initialize");
}
