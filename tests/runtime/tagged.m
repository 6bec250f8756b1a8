// Tagged pointers.
#include "support.h"

DECLARE_CLASS(Number, NSObject);
@implementation Number
- (intptr_t)value {
    return _objc_getTaggedPointerSignedValue(self);
}
- (const char *)who {
    return [super self] == self ? "Number" : "wrong";
}
@end

EMPTY_CLASS(Extended, Number);

CASE(tagged_pointers_answer_as_their_class, "R55") {
    CHECK(_objc_taggedPointersEnabled() && objc_debug_taggedpointer_mask == 1UL << 63);
    CHECK_EQUAL(objc_debug_taggedpointer_obfuscator >> 52, 0);
    const objc_tag_index_t tags[] = {0, 6, 8, 263};
    for (int i = 0; i < 8; i++) {
        objc_tag_index_t tag = tags[i % 4];
        Class cls = tag < 8 ? UNTOUCHED(Number) : UNTOUCHED(Extended);
        _objc_registerTaggedPointerClass(tag, cls);
        Number *number = _objc_makeTaggedPointer(tag, (uintptr_t)-i);
        CHECK(_objc_isTaggedPointer(number) && _objc_getTaggedPointerTag(number) == tag);
        CHECK_EQUAL([number value], -i);
        CHECK_TEXT([number who], "Number");
        CHECK(object_getClass(number) == cls && [number class] == cls &&
              _objc_getClassForTag(tag) == cls);
        CHECK([number isKindOfClass:[Number class]] && !object_isClass(number));
        CHECK(objc_opt_class(number) == cls &&
              objc_opt_respondsToSelector(number, @selector(value)));
    }
    CHECK(!_objc_getClassForTag(5));
    CHECK_EQUAL(_objc_getTaggedPointerValue(_objc_makeTaggedPointer(8, UINTPTR_MAX)),
                (1UL << 52) - 1);
}

CASE(tagged_pointers_are_not_counted, "R55") {
    _objc_registerTaggedPointerClass(OBJC_TAG_NSNumber, [Number class]);
    id number = _objc_makeTaggedPointer(OBJC_TAG_NSNumber, 42), weak;
    @autoreleasepool {
        [[[number retain] autorelease] release];
        [number performSelector:@selector(release)];
    }
    objc_initWeak(&weak, number);
    CHECK_EQUAL(objc_loadWeakRetained(&weak), number);
    objc_destroyWeak(&weak);
    objc_setAssociatedObject(number, "key", number, OBJC_ASSOCIATION_RETAIN);
    CHECK_EQUAL(objc_getAssociatedObject(number, "key"), number);
    @try {
        @synchronized(number) {
            @throw number;
        }
    } @catch (Number *caught) {
        note("%ld", [caught value]);
    }
    CHECK_NOTES("42");
}

CASE(a_tag_has_one_class, "", .aborts = true, .says = "tag") {
    _objc_registerTaggedPointerClass(3, [Number class]);
    _objc_registerTaggedPointerClass(3, [Extended class]);
}

CASE(a_tag_must_be_in_range, "", .aborts = true, .says = "tag") {
    _objc_registerTaggedPointerClass(OBJC_TAG_RESERVED_264, [Number class]);
}
