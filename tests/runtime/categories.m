// Categories and +load within one image. categories_later.m is linked after this file.
#include "categories.h"

// Ahead of its superclass on purpose.
@implementation Student
NOTE_LOAD("Student");
@end

@implementation Person
@dynamic own, repeated;
NOTE_LOAD("Person");
ANSWER(who, "Person");
ANSWER(other, "Person");
CLASS_ANSWER(who, "+Person");
@end

EMPTY_CLASS(Heir, Person);

@interface Person (Early) <Early, Own>
@property(readonly) short repeated;
@property(class, readonly) int population;
@end
@implementation Person (Early)
@dynamic repeated;
NOTE_LOAD("Person(Early)");
ANSWER(who, "Early");
ANSWER(other, "Early");
CLASS_ANSWER(who, "+Early");
+ (int)population {
    return 3;
}
@end

static BOOL initialized_before_message, initialized_after_message;
static const char *answer_during_load;
static id load_receiver;
static SEL load_selector;

@implementation First
+ (void)load {
    note("First");
    load_receiver = self;
    load_selector = _cmd;
    initialized_before_message = IS_INITIALIZED(self);
    answer_during_load = [self extra];
    initialized_after_message = IS_INITIALIZED(self);
    [[Tracked newNamed:"autoreleased"] autorelease];
    method_setImplementation(class_getClassMethod(UNTOUCHED(Second), _cmd),
                             imp_implementationWithBlock(^(id receiver) {
                                 note("swizzled");
                             }));
}
@end

@implementation Second
NOTE_LOAD("Second");

@end

@implementation NSObject (Everywhere)
- (const char *)everywhere {
    return "root";
}
@end

NOTE_CONSTRUCTOR("constructor");

CASE(load_order_within_an_image, "R26 R27 R28 R29 R30") {
    CHECK_TEXT(launch_notes(), "Person Student First Second Person(Early) Person(Late) "
                               "Student(Late) autoreleased constructor");
}

CASE(load_is_called_and_not_sent, "R28") {
    CHECK(load_receiver == UNTOUCHED(First) && load_selector == @selector(load));
    CHECK(!initialized_before_message && initialized_after_message);
    CHECK(!IS_INITIALIZED(UNTOUCHED(Person)));
}

CASE(load_can_call_a_category_from_a_later_file, "R14") {
    CHECK_TEXT(answer_during_load, "First(Late)");
}

CASE(an_explicit_load_is_an_ordinary_message, "R29") {
    [Heir load];
    [Second load];
    CHECK_NOTES("Person(Late) swizzled");
}

CASE(the_last_category_wins, "R16 R20") {
    CHECK_TEXT([[Person new] who], "Late");
    CHECK_TEXT([[Person new] other], "Early");
    CHECK_TEXT([[Heir new] who], "Late");
    CHECK_TEXT([Person who], "+Late");
    CHECK_TEXT([[Student new] who], "Student(Late)");
    CHECK_TEXT([[Student new] other], "Early");
}

CASE(shadowed_methods_stay_callable, "R17") {
    note_definitions([Person class], @selector(who));
    CHECK_NOTES("Late Early Person");
    note_definitions(META([Person class]), @selector(who));
    CHECK_NOTES("+Late +Early +Person");
    class_addMethod([Person class], @selector(extra), ANSWERING("added"), ANSWER_TYPES);
    Method *methods = class_copyMethodList([Person class], NULL);
    CHECK_EQUAL(method_getName(methods[0]), @selector(extra));
    free(methods);
}

CASE(properties_and_protocols_go_in_front, "R19") {
    objc_property_t *properties = class_copyPropertyList([Person class], NULL);
    for (objc_property_t *property = properties; *property; property++)
        note("%s:%c", property_getName(*property), property_getAttributes(*property)[1]);
    free(properties);
    CHECK_NOTES("late:i repeated:s own:i repeated:i");
    CHECK_EQUAL(property_getAttributes(class_getProperty([Heir class], "repeated"))[1], 's');

    Protocol **protocols = class_copyProtocolList([Person class], NULL);
    for (Protocol **protocol = protocols; *protocol; protocol++)
        note("%s", protocol_getName(*protocol));
    free(protocols);
    CHECK_NOTES("Late Early Own Own");
    CHECK([Heir conformsToProtocol:@protocol(Late)]);
}

CASE(class_properties_go_to_the_metaclass, "R20") {
    CHECK_EQUAL(Person.population, 3);
    CHECK(class_getProperty(META([Person class]), "population"));
    CHECK(!class_getProperty([Person class], "population"));
}

CASE(a_category_on_the_root_reaches_objects_and_classes, "R42") {
    CHECK_TEXT([[Heir new] everywhere], "root");
    CHECK_TEXT([(id)[Heir class] everywhere], "root");
}

CASE(adding_and_replacing_meet_the_winning_category, "R72") {
    Class person = [Person class];
    CHECK(!class_addMethod([Student class], @selector(who), ANSWERING("added"), ANSWER_TYPES));
    IMP old = class_replaceMethod(person, @selector(who), ANSWERING("replaced"), "v@:");
    CHECK_TEXT(call_answer(old, nil), "Late");
    CHECK_TEXT(method_getTypeEncoding(class_getInstanceMethod(person, @selector(who))),
               ANSWER_TYPES);
    note_definitions(person, @selector(who));
    CHECK_NOTES("replaced Early Person");
}

CASE(loads_are_logged, "R83 R84", .environment = "OBJC_PRINT_LOAD_METHODS=YES",
     .says = "LOAD: class 'Person' scheduled for \\+load\n.*"
             "LOAD: category 'Person\\(Early\\)' scheduled for \\+load\n.*"
             "\nobjc\\[[0-9]+\\]: LOAD: \\+\\[Person load\\]\n\n.*"
             "LOAD: \\+\\[Person\\(Early\\) load\\]\n\n") {}

// clang-format off
__attribute__((weak_import)) DECLARE_CLASS(Missing, NSObject)
    // clang-format on

    @implementation Missing(Ignored)
NOTE_LOAD("Missing(Ignored)");
@end

DECLARE_CLASS(Orphan, Missing);
@implementation Orphan
NOTE_LOAD("Orphan");
@end
@implementation Orphan (Ignored)
NOTE_LOAD("Orphan(Ignored)");
@end

EMPTY_CLASS(OrphansChild, Orphan);

CASE(what_rests_on_a_missing_class_is_dropped, "R22 R23") {
    CHECK(!matches(launch_notes(), "Missing|Orphan"));
    CHECK(![Missing class] && ![Orphan class] && ![OrphansChild new]);
    CHECK(!objc_getClass("Missing") && !objc_getClass("Orphan") && !objc_getClass("OrphansChild"));
    CHECK(!list_holds(objc_copyClassList(NULL), UNTOUCHED(OrphansChild)));
}

CASE(a_dropped_class_is_logged, "R84", .environment = "OBJC_PRINT_CLASS_SETUP=YES",
     .says = "CLASS: IGNORING class 'Orphan' with missing weak-linked superclass\n") {}
