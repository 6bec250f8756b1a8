// Asking about selectors, methods, properties, protocols and objects.
#include "support.h"

#include <objc/Protocol.h>
#include <stdio.h>

struct point {
    double x, y;
};

@protocol Named
- (id)name;
@end

@protocol Drawing <Named>
@property(readonly) int layer;
@property(class, readonly) int count;
- (void)drawOn:(Tracked *)surface;
+ (void)prepare;
@optional
- (void)erase;
+ (void)finish;
@end

@interface Shape : NSObject
@property(nonatomic, copy, getter=label) Tracked *title;
@end
@implementation Shape
- (struct point)move:(struct point)by times:(const int *)times then:(void (^)(void))block {
    return by;
}
- (id)first:(id)first {
    return first;
}
- (id)first:(id)first second:(id)second {
    return second;
}
+ (id)first:(id)first {
    return first;
}
+ (id)first:(id)first second:(id)second {
    return second;
}
@end

EMPTY_CLASS(Circle, Shape);

CASE(a_name_has_one_selector, "R2") {
    char name[] = "first:";
    CHECK(sel_registerName(name) == @selector(first:) && sel_getUid(name) == @selector(first:));
    CHECK(sel_isEqual(sel_lookUpByName(name), @selector(first:)) &&
          !sel_isEqual(@selector(a), @selector(b)));
    CHECK(sel_isMapped(@selector(first:)) && !sel_isMapped((SEL)(void *)name) &&
          !sel_isMapped(NULL));
    CHECK(!sel_lookUpByName("never registered"));
    CHECK_TEXT(sel_getName(sel_registerName("")), "");
    CHECK_TEXT(sel_getName(sel_registerName("größe:")), "größe:");
    CHECK_TEXT(sel_getName(NULL), "<null selector>");
}

CASE(threads_agree_on_new_selectors, "R2") {
    static SEL found[4][2000];
    on_threads(4, ^(int index) {
        for (int i = 0; i < 2000; i++)
            found[index][i] =
                sel_registerName((char[]){'s', (char)('A' + i / 50), (char)('A' + i % 50), 0});
    });
    CHECK(memcmp(found[0], found[1], 3 * sizeof found[0]) == 0);
}

CASE(a_method_list_is_sorted_by_selector_address, "R18") {
    unsigned count;
    Method *methods = class_copyMethodList([Shape class], &count);
    CHECK(count == 5 && !methods[5]);
    for (unsigned i = 1; i < count; i++)
        CHECK((uintptr_t)method_getName(methods[i - 1]) < (uintptr_t)method_getName(methods[i]));
    free(methods);
    CHECK(!class_copyMethodList([Circle class], &count) && count == 0);
}

CASE(a_method_tells_its_types, "") {
    Method method = class_getInstanceMethod([Circle class], @selector(move:times:then:));
    CHECK_EQUAL(method_getNumberOfArguments(method), 5);
    CHECK_COPIED_TEXT(method_copyReturnType(method), "{point=dd}");
    const char *wanted[] = {"@", ":", "{point=dd}", "r^i", "@?"};
    for (unsigned i = 0; i < 5; i++)
        CHECK_COPIED_TEXT(method_copyArgumentType(method, i), wanted[i]);
    CHECK(!method_copyArgumentType(method, 5));
    char buffer[8] = "xxxxxxx";
    method_getReturnType(method, buffer, 3);
    CHECK_TEXT(buffer, "{poxxxx");
    method_getArgumentType(method, 3, buffer, sizeof buffer);
    CHECK(memcmp(buffer, "r^i\0\0\0\0", sizeof buffer) == 0);
    method_getArgumentType(method, 9, buffer, sizeof buffer);
    CHECK_TEXT(buffer, "");
    struct objc_method_description *description = method_getDescription(method);
    CHECK_EQUAL(description->name, method_getName(method));
    CHECK_TEXT(description->types, method_getTypeEncoding(method));
}

CASE(a_property_tells_its_attributes, "") {
    objc_property_t property = class_getProperty([Circle class], "title");
    CHECK_TEXT(property_getAttributes(property), "T@\"Tracked\",C,N,Glabel,V_title");
    unsigned count;
    objc_property_attribute_t *attributes = property_copyAttributeList(property, &count);
    for (unsigned i = 0; i < count; i++)
        note("%s=%s", attributes[i].name, attributes[i].value);
    free(attributes);
    CHECK_NOTES("T=@\"Tracked\" C= N= G=label V=_title");
    CHECK_COPIED_TEXT(property_copyAttributeValue(property, "G"), "label");
    CHECK_COPIED_TEXT(property_copyAttributeValue(property, "C"), "");
    CHECK(!property_copyAttributeValue(property, "W"));
    CHECK(!class_copyPropertyList([Circle class], &count) && count == 0);
}

CASE(a_protocol_tells_its_members, "") {
    Protocol *drawing = @protocol(Drawing);
    CHECK([(id)drawing class] == [Protocol class] && [(id)drawing retain] == drawing);
    CHECK(protocol_isEqual(drawing, objc_getProtocol("Drawing")) &&
          !protocol_isEqual(drawing, @protocol(Named)));
    CHECK(!protocol_conformsToProtocol(@protocol(Named), drawing));
    CHECK(list_holds(protocol_copyProtocolList(drawing, NULL), @protocol(Named)));
    const unsigned counts[2][2] = {{1, 1}, {2, 2}};
    for (int required = 0; required < 2; required++) {
        for (int instance = 0; instance < 2; instance++) {
            unsigned count;
            struct objc_method_description *list =
                protocol_copyMethodDescriptionList(drawing, (BOOL)required, (BOOL)instance, &count);
            CHECK(count == counts[required][instance] && !list[count].name);
            CHECK_EQUAL(list[0].name, sel_registerName(sel_getName(list[0].name)));
            free(list);
        }
    }
    CHECK_TEXT(protocol_getMethodDescription(drawing, @selector(name), YES, YES).types, "@16@0:8");
    CHECK(!protocol_getMethodDescription(drawing, @selector(erase), YES, YES).name);
    CHECK_TEXT(_protocol_getMethodTypeEncoding(drawing, @selector(drawOn:), YES, YES),
               "v24@0:8@\"Tracked\"16");
    CHECK(list_holds(protocol_copyPropertyList(drawing, NULL),
                     protocol_getProperty(drawing, "layer", YES, YES)));
    CHECK(list_holds(protocol_copyPropertyList2(drawing, NULL, YES, NO),
                     protocol_getProperty(drawing, "count", YES, NO)));
}

CASE(classes_are_listed_and_named, "R7") {
    int count = objc_getClassList(NULL, 0);
    unsigned copied;
    Class *all = objc_copyClassList(&copied), few[3] = {Nil};
    CHECK(copied == (unsigned)count && !all[count]);
    CHECK(list_holds(all, [Circle class]));
    CHECK(objc_getClassList(few, 2) == count && few[1] && !few[2]);
    CHECK_EQUAL(objc_getRequiredClass("Circle"), [Circle class]);
    CHECK(object_isClass([Circle class]) && object_isClass(META([Circle class])) &&
          !object_isClass([Circle new]));
    CHECK_TEXT(object_getClassName([Circle new]), "Circle");
}

CASE(a_required_class_must_exist, "", .aborts = true, .says = "'Absent'") {
    objc_getRequiredClass("Absent");
}

CASE(nothing_in_gives_nothing_out, "") {
    unsigned count = 1;
    CHECK_TEXT(class_getName(Nil), "nil");
    CHECK_TEXT(object_getClassName(nil), "nil");
    CHECK(!object_getClass(nil) && !object_setClass(nil, [Shape class]) && !object_isClass(nil));
    CHECK(!object_copy(nil, 0) && !object_dispose(nil) && !object_getIvar(nil, NULL));
    CHECK(!objc_getClass(NULL) && !objc_lookUpClass(NULL) && !objc_getMetaClass(NULL));
    CHECK(!objc_getFutureClass(NULL));
    CHECK(!class_getSuperclass(Nil) && !class_isMetaClass(Nil) && !class_getVersion(Nil));
    CHECK(!class_getInstanceSize(Nil) && !class_createInstance(Nil, 0) && !class_getImageName(Nil));
    CHECK(!class_getInstanceMethod(Nil, @selector(a)) &&
          !class_getClassMethod([Shape class], NULL));
    CHECK(!class_getMethodImplementation(Nil, @selector(a)) &&
          !class_respondsToSelector(Nil, @selector(a)));
    CHECK(!class_getInstanceVariable([Shape class], NULL) &&
          !class_getProperty([Shape class], NULL));
    CHECK(!class_copyMethodList(Nil, &count) && count == 0);
    CHECK(!class_copyIvarList(Nil, NULL) && !class_copyPropertyList(Nil, NULL) &&
          !class_copyProtocolList(Nil, NULL));
    CHECK(!class_addMethod(Nil, @selector(a), ANSWERING(""), "") &&
          !class_addProtocol(Nil, @protocol(Named)));
    CHECK(!class_conformsToProtocol(Nil, @protocol(Named)) &&
          !class_conformsToProtocol([Shape class], nil));
    CHECK(!method_getName(NULL) && !method_getImplementation(NULL) &&
          !method_getTypeEncoding(NULL));
    CHECK(!method_getNumberOfArguments(NULL) && !method_copyReturnType(NULL) &&
          !method_setImplementation(NULL, NULL));
    CHECK(!ivar_getName(NULL) && !ivar_getTypeEncoding(NULL) && !ivar_getOffset(NULL));
    CHECK(!protocol_conformsToProtocol(nil, nil) && !protocol_copyProtocolList(nil, NULL));
    CHECK(!protocol_copyMethodDescriptionList(nil, YES, YES, NULL) &&
          !property_copyAttributeList(NULL, NULL));
    method_exchangeImplementations(NULL, NULL);
}

// ---- NSObject

@interface NSObject (Undeclared)
- (BOOL)isFault;
- (BOOL)_tryRetain;
- (BOOL)_isDeallocating;
+ (BOOL)isAncestorOfObject:(id)object;
@end

CASE(objects_and_classes_answer_alike, "") {
    Class circle = [Circle class];
    id receivers[] = {[Circle new], circle}, one = [NSObject new], two = [NSObject new];
    for (int i = 0; i < 2; i++) {
        id it = receivers[i];
        CHECK([it self] == it && [it class] == circle && [it superclass] == [Shape class]);
        CHECK([it isMemberOfClass:object_getClass(it)] && ![it isMemberOfClass:[Shape class]]);
        CHECK([it isKindOfClass:[NSObject class]] && [it isKindOfClass:[Shape class]] == (i == 0));
        CHECK([it respondsToSelector:@selector(label)] == (i == 0) &&
              ![it respondsToSelector:NULL]);
        CHECK([it conformsToProtocol:@protocol(NSObject)] &&
              ![it conformsToProtocol:@protocol(Named)]);
        CHECK([it hash] == (NSUInteger)it && [it isEqual:it] && ![it isEqual:one]);
        CHECK(![it isProxy] && ![it isFault] && ![it forwardingTargetForSelector:@selector(a)]);
        CHECK([it methodForSelector:@selector(first:)] ==
              object_getMethodImplementation(it, @selector(first:)));
        CHECK([it performSelector:@selector(self)] == it);
        CHECK([it performSelector:@selector(first:) withObject:one] == one);
        CHECK([it performSelector:@selector(first:second:) withObject:one withObject:two] == two);
        CHECK([it _tryRetain] && ![it _isDeallocating] && [it allowsWeakReference] &&
              [it retainWeakReference]);
        CHECK(![it description] && ![it debugDescription] && [it init] == it);
    }
    CHECK([Circle isSubclassOfClass:[Shape class]] && ![Shape isSubclassOfClass:circle]);
    CHECK([Shape isAncestorOfObject:receivers[0]] && ![Shape isAncestorOfObject:one]);
    CHECK([Circle instancesRespondToSelector:@selector(label)]);
    CHECK([Circle instanceMethodForSelector:@selector(label)] ==
          [receivers[0] methodForSelector:@selector(label)]);
    CHECK([(id)circle copy] == circle && [(id)circle mutableCopy] == circle);
    CHECK([Circle copyWithZone:NULL] == circle && [Circle mutableCopyWithZone:NULL] == circle);
    CHECK_TEXT([(Tracked *)[[Tracked newNamed:"a"] copy] name], "copy-of-a");
    CHECK_TEXT([(Tracked *)[[Tracked newNamed:"a"] mutableCopy] name], "mutable-copy");
}

CASE(the_root_has_every_promised_method, "") {
    FILE *list = fopen(image_path("../interface.txt"), "r");
    CHECK(list);
    int checked = 0;
    for (char line[256]; fgets(line, sizeof line, list);) {
        line[strcspn(line, "\n")] = 0;
        size_t signs = strspn(line, "+-");
        for (size_t i = 0; i < signs; i++, checked++) {
            Class side = line[i] == '+' ? META([NSObject class]) : [NSObject class];
            Method method = class_getInstanceMethod(side, sel_registerName(line + signs));
            if (!list_holds(class_copyMethodList(side, NULL), method))
                FAIL("NSObject lacks %c%s", line[i], line + signs);
        }
    }
    CHECK(fclose(list) == 0 && checked > 70);
}

CASE(an_object_can_disown_a_selector, "", .aborts = true,
     .says = "-\\[Circle label\\]: unrecognized selector sent to instance 0x") {
    [[Circle new] doesNotRecognizeSelector:@selector(label)];
}

// ---- Hooks

static objc_hook_getClass next_class_hook;
static objc_hook_getImageName next_image_hook;

static BOOL find_alias(const char *name, Class *found) {
    note("%s", name);
    if (strcmp(name, "Alias") != 0)
        return next_class_hook(name, found);
    *found = objc_getClass("Circle");
    return YES;
}

static BOOL name_image(Class cls, const char **name) {
    if (cls != [Circle class])
        return next_image_hook(cls, name);
    *name = "elsewhere";
    return YES;
}

CASE(hooks_form_chains, "") {
    objc_setHook_getClass(find_alias, &next_class_hook);
    objc_setHook_getImageName(name_image, &next_image_hook);
    CHECK(objc_getClass("Alias") == [Circle class] && objc_getClass("Shape") &&
          !objc_getClass("Absent"));
    CHECK_NOTES("Alias Absent");
    CHECK_TEXT(class_getImageName([Circle class]), "elsewhere");
    CHECK_TEXT(class_getImageName([Shape class]), image_path("introspection"));
}

static void note_mutation(id collection) {
    note("%s", object_getClassName(collection));
}

CASE(a_mutation_goes_to_its_handler, "") {
    objc_setEnumerationMutationHandler(note_mutation);
    objc_enumerationMutation([Circle new]);
    CHECK_NOTES("Circle");
}

CASE(a_mutation_without_a_handler_aborts, "", .aborts = true, .says = "mutat") {
    objc_enumerationMutation([Circle new]);
}
