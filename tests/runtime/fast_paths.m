// Each fast path steps aside for an override, however that arrives.
#include "support.h"

EMPTY_CLASS(Middle, NSObject);
EMPTY_CLASS(Leaf, Middle);

struct fast_path {
    const char *selector;
    bool on_class;
    void (^take)(id receiver);
};

static const struct fast_path paths[] = {{"alloc", true,
                                          ^(id cls){
                                              objc_alloc(cls);
}
}
, {"allocWithZone:", true,
   ^(id cls){
       objc_alloc(cls);
}
}
, {"allocWithZone:", true,
   ^(id cls){
       objc_allocWithZone(cls);
}
}
, {"alloc", true,
   ^(id cls){
       objc_alloc_init(cls);
}
}
, {"new", true,
   ^(id cls){
       objc_opt_new(cls);
}
}
, {"alloc", true,
   ^(id cls){
       objc_opt_new(cls);
}
}
, {"self", true,
   ^(id cls){
       objc_opt_self(cls);
}
}
, {"class", true,
   ^(id cls){
       objc_opt_class(cls);
}
}
, {"retain", true,
   ^(id cls){
       objc_retain(cls);
}
}
, {"init", false,
   ^(id object){
       objc_alloc_init(object_getClass(object));
}
}
, {"init", false,
   ^(id object){
       objc_opt_new(object_getClass(object));
}
}
, {"retain", false,
   ^(id object){
       objc_retain(object);
}
}
, {"release", false,
   ^(id object){
       objc_release(_objc_rootRetain(object));
}
}
, {"autorelease", false,
   ^(id object){
       objc_autorelease(_objc_rootRetain(object));
}
}
, {"dealloc", false,
   ^(id object){
       objc_release(objc_alloc(object_getClass(object)));
}
}
, {"self", false,
   ^(id object){
       objc_opt_self(object);
}
}
, {"class", false,
   ^(id object){
       objc_opt_class(object);
}
}
, {"isKindOfClass:", false,
   ^(id object){
       objc_opt_isKindOfClass(object, Nil);
}
}
, {"respondsToSelector:", false,
   ^(id object){
       objc_opt_respondsToSelector(object, @selector(self));
}
}
,
}
;

static int override_calls;

static id override(id self, SEL _cmd) {
    override_calls++;
    return nil;
}

static const struct fast_path *path;
static void (^install)(Class root, Class middle, SEL selector);

static void try_path(void) {
    id receiver = path->on_class ? (id)[Leaf class] : [Leaf new];
    path->take(receiver);
    path->take(receiver);
    Class root = [NSObject class], middle = [Middle class];
    install(path->on_class ? META(root) : root, path->on_class ? META(middle) : middle,
            sel_registerName(path->selector));
    override_calls = 0;
    path->take(receiver);
    CHECK_EQUAL(override_calls, 1);
}

static void try_every_path(void (^how)(Class root, Class middle, SEL selector)) {
    install = how;
    for (path = paths; path < paths + sizeof paths / sizeof *paths; path++) {
        struct outcome child = run_in_child(try_path);
        if (child.wait_status != 0)
            FAIL("path %td, overriding %s: %s", path - paths, path->selector, child.output);
    }
}

CASE(a_method_added_to_a_superclass_is_sent, "R47") {
    try_every_path(^(Class root, Class middle, SEL selector) {
        class_addMethod(middle, selector, (IMP) override, "");
    });
}

CASE(a_swizzle_of_the_root_is_sent, "R47") {
    try_every_path(^(Class root, Class middle, SEL selector) {
        method_setImplementation(class_getInstanceMethod(root, selector), (IMP) override);
    });
}

CASE(an_exchange_with_the_root_is_sent, "R47") {
    try_every_path(^(Class root, Class middle, SEL selector) {
        class_addMethod(middle, @selector(extra), (IMP) override, "");
        method_exchangeImplementations(class_getInstanceMethod(middle, @selector(extra)),
                                       class_getInstanceMethod(root, selector));
    });
}

CASE(an_override_in_a_new_superclass_is_sent, "R47 R73") {
    try_every_path(^(Class root, Class middle, SEL selector) {
        Class inserted = make_class([NSObject class], "Inserted");
        class_addMethod(class_isMetaClass(root) ? META(inserted) : inserted, selector,
                        (IMP) override, "");
        class_setSuperclass(UNTOUCHED(Middle), inserted);
    });
}

CASE(fast_paths_give_what_the_messages_would, "R47") {
    for (int initialized = 0; initialized < 2; initialized++) {
        Class leaf = UNTOUCHED(Leaf);
        id object = objc_opt_new(leaf);
        CHECK(objc_opt_class(object) == leaf && objc_opt_class(leaf) == leaf);
        CHECK(objc_opt_self(object) == object && object_getClass(objc_alloc_init(leaf)) == leaf);
        CHECK(objc_opt_isKindOfClass(object, [Middle class]) &&
              !objc_opt_isKindOfClass(leaf, leaf));
        CHECK(objc_opt_respondsToSelector(object, @selector(init)));
        CHECK(!objc_opt_respondsToSelector(object, @selector(alloc)) &&
              !objc_opt_respondsToSelector(object, NULL));
    }
    CHECK(!objc_alloc(Nil) && !objc_allocWithZone(Nil) && !objc_alloc_init(Nil) &&
          !objc_opt_new(Nil));
    CHECK(!objc_opt_self(nil) && !objc_opt_class(nil) && !objc_opt_isKindOfClass(nil, Nil));
    CHECK(!objc_opt_respondsToSelector(nil, @selector(init)) && !objc_retain(nil) &&
          !objc_autorelease(nil));
}

static id stand_in(id self, SEL _cmd) {
    note("%s", sel_getName(_cmd));
    return self;
}

static void stand_in_for_the_rest(id self, SEL _cmd) {
    note("forwarded-%s", sel_getName(_cmd));
}

CASE(a_mock_can_stand_where_a_class_does, "R47") {
    Class mock = (Class)[make_class([NSObject class], "Mock") new];
    objc_setForwardHandler(stand_in_for_the_rest, stand_in_for_the_rest);
    objc_alloc(mock);
    objc_allocWithZone(mock);
    objc_opt_new(mock);
    CHECK_NOTES("forwarded-alloc forwarded-allocWithZone: forwarded-new");
    class_addMethod(object_getClass(mock), @selector(alloc), (IMP)stand_in, "@16@0:8");
    CHECK_EQUAL([[mock alloc] init], mock);
    CHECK_NOTES("alloc");
}
