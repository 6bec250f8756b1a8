// Classes and protocols that are made or changed at run time.
#include "support.h"

#include <stdio.h>

@protocol Ancestor
@end
@protocol Descendant <Ancestor>
@end

@interface Parent : NSObject <Descendant>
@property int inherited;
@end
@implementation Parent
ANSWER(who, "who");
ANSWER(other, "other");
CLASS_ANSWER(who, "+Parent");
@end

EMPTY_CLASS(Child, Parent);

DECLARE_CLASS(Stepparent, NSObject);
@implementation Stepparent
ANSWER(who, "Stepparent");
CLASS_ANSWER(who, "+Stepparent");
@end

CASE(a_name_resolves_once_its_class_is_registered, "R70") {
    char name[] = "Made";
    Class made = objc_allocateClassPair([Parent class], name, 24);
    name[0] = 0;
    CHECK(made && !objc_getClass("Made") && !objc_allocateClassPair(made, "Early", 0));
    CHECK(!objc_allocateClassPair([NSObject class], "Stepparent", 0));
    memset(object_getIndexedIvars(made), 0xff, 24);
    objc_registerClassPair(made);
    CHECK(objc_getClass("Made") == made && objc_getMetaClass("Made") == META(made));
    CHECK(!objc_allocateClassPair([NSObject class], "Made", 0));
    CHECK(class_getSuperclass(META(made)) == META([Parent class]));
    CHECK_EQUAL(META(META(made)), META([NSObject class]));
    CHECK_TEXT([[made new] who], "who");
    CHECK(list_holds(objc_copyClassList(NULL), made));
}

CASE(a_root_class_can_be_made, "R42 R70") {
    Class root = objc_allocateClassPair(Nil, "Root", 0);
    class_addMethod(root, @selector(who), ANSWERING("Root"), ANSWER_TYPES);
    class_addMethod(META(root), @selector(initialize), ANSWERING(""), "v@:");
    objc_registerClassPair(root);
    CHECK(!class_getSuperclass(root) && class_getSuperclass(META(root)) == root);
    CHECK(META(META(root)) == META(root) && class_getInstanceSize(root) == 8);
    CHECK_TEXT([(id)root who], "Root");
}

CASE(a_pair_can_live_in_the_callers_memory, "R70") {
    static void *cls, *meta; // The class lives as long as the process.
    cls = calloc(1, OBJC_MAX_CLASS_SIZE);
    meta = calloc(1, OBJC_MAX_CLASS_SIZE);
    Class made = objc_initializeClassPair([Parent class], "Placed", cls, meta);
    objc_registerClassPair(made);
    CHECK_TEXT([[objc_getClass("Placed") new] who], "who");
}

CASE(ivars_are_added_only_before_registration, "R71") {
    Class made = objc_allocateClassPair([Parent class], "Made", 0);
    CHECK(class_addIvar(made, "letter", 1, 0, "c") && class_addIvar(made, "wide", 16, 4, "D"));
    CHECK(!class_addIvar(made, "letter", 1, 0, "c") &&
          !class_addIvar(META(made), "meta", 1, 0, "c"));
    CHECK(!class_addIvar(made, "huge", (size_t)1 << 33, 0, "c"));
    Ivar letter = class_getInstanceVariable(made, "letter");
    CHECK(letter && class_addIvar(made, "_inherited", 4, 2, "i"));
    class_setIvarLayout(made, (const uint8_t *)"\x11");
    class_setWeakIvarLayout(made, (const uint8_t *)"\x21");
    objc_registerClassPair(made);
    CHECK(!class_addIvar(made, "late", 1, 0, "c") &&
          !class_addIvar([Child class], "late", 1, 0, "c"));
    CHECK_EQUAL(ivar_getOffset(class_getInstanceVariable(made, "wide")), 16);
    CHECK_EQUAL(class_getInstanceSize(made), 40);
    CHECK_TEXT((const char *)class_getIvarLayout(made), "\x11");
    CHECK_TEXT((const char *)class_getWeakIvarLayout(made), "\x21");
}

CASE(adding_overrides_and_replacing_adds, "R72") {
    id child = [Child new];
    CHECK_TEXT([child who], "who");
    CHECK(!class_addMethod([Parent class], @selector(who), ANSWERING("added"), ANSWER_TYPES));
    char types[] = "*@:";
    CHECK(class_addMethod([Child class], @selector(who), ANSWERING("added"), types));
    types[0] = 0;
    CHECK_TEXT(method_getTypeEncoding(class_getInstanceMethod([Child class], @selector(who))),
               "*@:");
    CHECK(
        !class_replaceMethod([Child class], @selector(other), ANSWERING("replaced"), ANSWER_TYPES));
    CHECK_TEXT([child who], "added");
    CHECK_TEXT([child other], "replaced");
    CHECK_TEXT([[Parent new] other], "other");
}

CASE(methods_are_added_and_replaced_in_bulk, "R72") {
    SEL names[] = { @selector(extra), @selector(who) };
    IMP added[] = {ANSWERING("a"), ANSWERING("b")}, replaced[] = {ANSWERING("c"), ANSWERING("d")};
    const char *types[] = {ANSWER_TYPES, ANSWER_TYPES};
    uint32_t failures;
    SEL *failed = class_addMethodsBulk([Parent class], names, added, types, 2, &failures);
    CHECK(failures == 1 && failed[0] == @selector(who) && !failed[1]);
    free(failed);
    id parent = [Parent new], step = [Stepparent new];
    class_replaceMethodsBulk([Stepparent class], names, replaced, types, 2);
    note("%s %s %s %s", [parent extra], [parent who], [step extra], [step who]);
    CHECK_NOTES("a who c d");
    CHECK(!class_addMethodsBulk([Child class], names, added, types, 2, &failures) && !failures);
}

CASE(swizzles_reach_every_cache_at_once, "R73") {
    id child = [Child new];
    Method who = class_getInstanceMethod([Parent class], @selector(who));
    Method other = class_getInstanceMethod([Parent class], @selector(other));
    note("%s %s", [child who], [child other]);
    method_exchangeImplementations(who, other);
    note("%s %s", [child who], [child other]);
    for (char name[] = "a"; name[0] <= 'z'; name[0]++)
        class_addMethod([Parent class], sel_registerName(name), ANSWERING(""), ANSWER_TYPES);
    CHECK_EQUAL(class_getInstanceMethod([Child class], @selector(who)), who);
    note("%s", call_answer(method_setImplementation(who, ANSWERING("set")), nil));
    note("%s", [child who]);
    CHECK_NOTES("who other other who other set");
}

CASE(a_new_superclass_answers_at_once, "R73") {
    Class grandchild = make_class([Child class], "Grandchild");
    id object = [grandchild new];
    note("%s %s", [object who], [grandchild who]);
    CHECK_EQUAL(class_setSuperclass([Child class], [Stepparent class]), [Parent class]);
    note("%s %s", [object who], [grandchild who]);
    class_replaceMethod([Stepparent class], @selector(who), ANSWERING("later"), ANSWER_TYPES);
    note("%s", [object who]);
    CHECK_NOTES("who +Parent Stepparent +Stepparent later");
}

CASE(an_object_changes_class_and_keeps_the_rest, "R73") {
    id object = [[Tracked newNamed:"gone"] retain], weak;
    objc_initWeak(&weak, object);
    Class observed = make_class([Tracked class], "Observed");
    CHECK_EQUAL(object_setClass(object, observed), [Tracked class]);
    CHECK([object class] == observed && [object retainCount] == 2);
    [object release];
    [object release];
    CHECK(!weak);
    CHECK_NOTES("gone");
}

CASE(a_property_name_is_taken_along_the_whole_chain, "R74") {
    const objc_property_attribute_t attributes[] = {{"T", "@"}, {"C", ""}, {"V", "_text"}};
    CHECK(class_addProperty([Child class], "text", attributes, 3));
    CHECK_TEXT(property_getAttributes(class_getProperty([Child class], "text")), "T@,C,V_text");
    CHECK(!class_addProperty([Child class], "text", attributes, 1));
    CHECK(!class_addProperty([Child class], "inherited", attributes, 1));
    class_replaceProperty([Child class], "inherited", attributes, 2);
    CHECK_TEXT(property_getAttributes(class_getProperty([Parent class], "inherited")), "T@,C");
    class_replaceProperty([Child class], "fresh", attributes, 1);
    CHECK(class_getProperty([Child class], "fresh") && !class_getProperty([Parent class], "fresh"));
}

CASE(conformance_follows_protocols_and_not_superclasses, "R75") {
    CHECK(class_conformsToProtocol([Parent class], @protocol(Ancestor)));
    CHECK(!class_conformsToProtocol([Child class], @protocol(Ancestor)));
    CHECK([Child conformsToProtocol:@protocol(Ancestor)]);
    CHECK(!class_addProtocol([Parent class], @protocol(Ancestor)));
    CHECK(class_addProtocol([Child class], @protocol(Descendant)));
    CHECK(class_conformsToProtocol([Child class], @protocol(Ancestor)));
}

CASE(a_protocol_is_changed_before_registration_and_found_after, "R76", .says = "Made") {
    CHECK(!objc_allocateProtocol(protocol_getName(@protocol(Ancestor))));
    Protocol *made = objc_allocateProtocol("Made");
    const objc_property_attribute_t type = {"T", "i"};
    protocol_addMethodDescription(made, @selector(who), "*@:", NO, YES);
    protocol_addProtocol(made, @protocol(Descendant));
    protocol_addProperty(made, "required", &type, 1, YES, YES);
    protocol_addProperty(made, "optional", &type, 1, NO, YES);
    protocol_addProperty(made, "shared", &type, 1, YES, NO);
    CHECK(!objc_getProtocol("Made"));
    objc_registerProtocol(made);
    protocol_addMethodDescription(made, @selector(other), "*@:", NO, YES);
    CHECK(objc_getProtocol("Made") == made && list_holds(objc_copyProtocolList(NULL), made));
    CHECK_TEXT(protocol_getMethodDescription(made, @selector(who), NO, YES).types, "*@:");
    CHECK(!protocol_getMethodDescription(made, @selector(other), NO, YES).name);
    CHECK(protocol_conformsToProtocol(made, @protocol(Ancestor)));
    CHECK(protocol_getProperty(made, "required", YES, YES) &&
          protocol_getProperty(made, "shared", YES, NO));
    CHECK(!protocol_getProperty(made, "optional", NO, YES) &&
          !protocol_getProperty(made, "optional", YES, YES));
}

CASE(disposing_frees_the_name_and_the_associations, "R77") {
    Class made = make_class([Parent class], "Made");
    id value = [Tracked newNamed:"value"];
    objc_setAssociatedObject(made, "key", value, OBJC_ASSOCIATION_RETAIN);
    [value release];
    objc_disposeClassPair(made);
    CHECK_NOTES("value");
    CHECK(!objc_getClass("Made"));
    objc_disposeClassPair(objc_allocateClassPair([Parent class], "Made", 0));
    _objc_flush_caches([Parent class]);
}

CASE(making_and_disposing_holds_memory_flat, "R77") {
    IMP imp = ANSWERING("made");
    long settled = 0;
    for (int round = -100; round < 3000; round++) {
        if (round == 0)
            settled = memory_in_use();
        Class made = objc_allocateClassPair([Parent class], "Made", 0);
        class_addIvar(made, "number", 4, 2, "i");
        class_addMethod(made, @selector(who), imp, ANSWER_TYPES);
        class_addProperty(made, "number", &(objc_property_attribute_t){"T", "i"}, 1);
        class_addProtocol(made, @protocol(Ancestor));
        objc_registerClassPair(made);
        id object = [made new];
        CHECK_TEXT([object who], "made");
        [object release];
        objc_disposeClassPair(made);
    }
    long growth = memory_in_use() - settled;
    if (growth > 16 * 1024)
        FAIL("memory grew by %ld bytes", growth);
}

CASE(a_compiled_class_is_not_disposed, "R77", .says = "objc_disposeClassPair[^\n]*Child") {
    objc_disposeClassPair([Child class]);
    CHECK_TEXT([[objc_getClass("Child") new] who], "who");
}

CASE(subclasses_of_a_disposed_class_are_reparented, "R77",
     .says = "objc_disposeClassPair[^\n]*Middle") {
    Class middle = make_class([Parent class], "Middle");
    class_addMethod(middle, @selector(who), ANSWERING("Middle"), ANSWER_TYPES);
    id object = [make_class(middle, "Leaf") new];
    CHECK_TEXT([object who], "Middle");
    objc_disposeClassPair(middle);
    CHECK(!objc_getClass("Middle") && [object superclass] == [Parent class]);
    CHECK_TEXT([object who], "who");
}

CASE(a_method_without_an_implementation_hides_an_inherited_one, "R72") {
    CHECK(class_addMethod([Child class], @selector(who), NULL, NULL));
    for (int cached = 0; cached < 2; cached++)
        CHECK(class_getMethodImplementation([Child class], @selector(who)) == _objc_msgForward);
}

CASE(a_duplicate_shares_compiled_types_and_properties, "") {
    Method ours = class_getInstanceMethod([Parent class], @selector(who));
    Class copy = objc_duplicateClass([Parent class], "Copy", 0);
    CHECK(class_getProperty(copy, "inherited") == class_getProperty([Parent class], "inherited"));
    Method theirs = class_getInstanceMethod(copy, @selector(who));
    CHECK(ours != theirs && method_getTypeEncoding(ours) == method_getTypeEncoding(theirs));
}

@interface Parent (Added)
@property(readonly) int added;
@end
@implementation Parent (Added)
@dynamic added;
@end

CASE(a_duplicate_has_its_own_copy_of_a_categorys_properties, "") {
    Class copy = objc_duplicateClass([Parent class], "Copy", 0);
    class_replaceProperty(copy, "added", &(objc_property_attribute_t){"T", "d"}, 1);
    CHECK_TEXT(property_getAttributes(class_getProperty(copy, "added")), "Td");
    CHECK_TEXT(property_getAttributes(class_getProperty([Parent class], "added")), "Ti,R,D");
    unsigned count;
    free(class_copyPropertyList(copy, &count));
    CHECK_EQUAL(count, 2);
}

CASE(a_name_that_was_looked_up_follows_its_classes, "R70 R77") {
    for (int i = 0; i < 10000; i++) {
        char name[32];
        snprintf(name, sizeof name, "Passing%d", i / 2);
        Class cls = make_class([NSObject class], name);
        CHECK(objc_getClass(name) == cls && objc_getClass(name) == cls);
        objc_disposeClassPair(cls);
        CHECK(!objc_getClass(name));
    }
}

CASE(a_duplicate_has_its_own_methods, "") {
    Class copy = objc_duplicateClass([Parent class], "Copy", 0);
    CHECK(objc_getClass("Copy") == copy && META(copy) == META([Parent class]));
    CHECK(class_getInstanceSize(copy) == 16 && class_conformsToProtocol(copy, @protocol(Ancestor)));
    class_replaceMethod(copy, @selector(who), ANSWERING("copy"), ANSWER_TYPES);
    CHECK_TEXT([[copy new] who], "copy");
    CHECK_TEXT([[copy new] other], "other");
    CHECK_TEXT([[Parent new] who], "who");
}
