// Instance sizes and variables. layout_bases.m defines the bases, with other sizes than here.
#include "support.h"

DECLARE_CLASS(Grown, NSObject);
@interface Grown (Filling)
- (void)fill;
- (BOOL)isFilled;
@end

@interface Shrunk : NSObject {
    char imagined[64];
}
@end

@interface Slid : Grown {
  @public
    signed char letter;
    long double wide;
    int bits : 3;
    int : 0;
    int more_bits : 5;
}
@end
@implementation Slid
@end

@interface SlidChild : Slid {
  @public
    long last;
}
@end
@implementation SlidChild
@end

@interface Unmoved : Shrunk {
    int first;
}
@end
@implementation Unmoved
@end

@interface Small : NSObject {
  @public
    char letter;
}
@end
@implementation Small
@end

@interface Holder : NSObject {
  @public
    id held;
    int count;
}
@end
@implementation Holder
@end

static ptrdiff_t offset_of(Class cls, const char *name) {
    return ivar_getOffset(class_getInstanceVariable(cls, name));
}

CASE(ivars_slide_past_a_grown_superclass, "R9 R11") {
    // Grown ends at 8 + 41. The overlap of 41 is rounded up to the alignment of `wide`.
    SlidChild *object = [SlidChild new];
    CHECK_EQUAL(offset_of([Slid class], "letter"), 8 + 48);
    CHECK_EQUAL(offset_of([Slid class], "wide"), 16 + 48);
    CHECK_EQUAL(class_getInstanceSize([Slid class]), 40 + 48);
    CHECK_EQUAL((char *)&object->last - (char *)object, offset_of([SlidChild class], "last"));
    CHECK(offset_of([SlidChild class], "last") > offset_of([Slid class], "more_bits"));
    object->letter = 'x';
    object->wide = 2.5L;
    object->more_bits = 9;
    object->last = -1;
    [object fill];
    CHECK(object->letter == 'x' && object->wide == 2.5L && object->more_bits == 9);
    CHECK(object->last == -1 && [object isFilled]);
}

CASE(sliding_is_logged, "R9 R84", .environment = "OBJC_PRINT_IVAR_SETUP=YES",
     .says = "IVARS: sliding ivars for class Slid \\(superclass was 8 bytes, now 49\\)\n") {
    [Slid self];
}

CASE(ivars_never_slide_down, "R9") {
    CHECK_EQUAL(class_getInstanceSize([Shrunk class]), 8);
    CHECK_EQUAL(offset_of([Unmoved class], "first"), 8 + 64);
}

CASE(instances_are_rounded_and_zeroed, "R10") {
    CHECK_EQUAL(class_getInstanceSize([NSObject class]), 8);
    CHECK_EQUAL(class_getInstanceSize([Small class]), 16);
    for (int round = 0; round < 4; round++) {
        char *bare = (char *)[NSObject new];
        Small *small = class_createInstance([Small class], 100);
        char *extra = object_getIndexedIvars(small);
        CHECK_EQUAL(extra - (char *)small, 16);
        CHECK(!small->letter && !bare[15] && !extra[0] && !extra[99]);
        small->letter = bare[15] = extra[0] = extra[99] = 1;
        [small release];
        [(id)bare release];
    }
}

CASE(ivars_are_listed_and_found, "") {
    unsigned count;
    Ivar *ivars = class_copyIvarList([Slid class], &count);
    CHECK(count == 4 && !ivars[4]);
    for (unsigned i = 0; i < count; i++)
        note("%s:%c", ivar_getName(ivars[i]), *ivar_getTypeEncoding(ivars[i]));
    CHECK_NOTES("letter:c wide:D bits:b more_bits:b");
    CHECK_EQUAL(class_getInstanceVariable([SlidChild class], "wide"), ivars[1]);
    CHECK(!class_getInstanceVariable([Slid class], "last"));
    CHECK_EQUAL(class_getClassVariable([Slid class], "isa"),
                class_getInstanceVariable([NSObject class], "isa"));
    CHECK(!class_copyIvarList([Shrunk class], &count) && count == 0);
    free(ivars);
}

CASE(ivars_of_unknown_ownership_are_assigned_unless_told, "") {
    Holder *holder = [Holder new];
    id value = [Tracked newNamed:"value"];
    Ivar ivar = class_getInstanceVariable([Holder class], "held");
    object_setIvar(holder, ivar, value);
    CHECK(holder->held == value && object_getIvar(holder, ivar) == value);
    CHECK_EQUAL(object_setInstanceVariable(holder, "held", nil), ivar);
    CHECK_EQUAL([value retainCount], 1);
    object_setIvarWithStrongDefault(holder, ivar, value);
    [value release];
    void *read;
    CHECK(object_getInstanceVariable(holder, "held", &read) == ivar && read == value);
    CHECK(!object_getInstanceVariable(holder, "absent", &read) && !read);
    CHECK_NOTES("");
    object_setInstanceVariableWithStrongDefault(holder, "held", nil);
    CHECK_NOTES("value");
}

CASE(objects_are_copied_and_built_in_place, "") {
    Holder *original = class_createInstance([Holder class], 8);
    original->count = 42;
    memcpy(object_getIndexedIvars(original), "indexed", 8);
    [original retain];
    Holder *copy = object_copy(original, 8);
    CHECK(copy != original && copy->count == 42 && [copy retainCount] == 1);
    CHECK_TEXT(object_getIndexedIvars(copy), "indexed");
    CHECK(!object_dispose(copy));

    void *bytes = calloc(1, class_getInstanceSize([Holder class]));
    id placed = objc_constructInstance([Holder class], bytes), weak;
    CHECK(placed == bytes && [placed class] == [Holder class]);
    objc_initWeak(&weak, placed);
    objc_setAssociatedObject(placed, "key", original, OBJC_ASSOCIATION_ASSIGN);
    CHECK_EQUAL(objc_destructInstance(placed), bytes);
    CHECK(!weak && !objc_getAssociatedObject(objc_constructInstance([Holder class], bytes), "key"));
    free(bytes);

    id several[5];
    CHECK_EQUAL(class_createInstances([Holder class], 0, several, 5), 5);
    CHECK(several[0] != several[4] && [several[4] isMemberOfClass:[Holder class]]);
}
