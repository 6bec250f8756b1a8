// Key-value observing, and the subclass that it gives an object.
#include "raises.h"

@interface Shape : NSObject {
    int bare;
}
@property int sides;
@property NSRect frame;
@property long double weight;
@property int manual;
@property(retain) Shape *inner;
@property(readonly) NSMutableArray *marks;
@end

@implementation Shape
+ (BOOL)automaticallyNotifiesObserversOfManual {
    return NO;
}
- (void)insertObject:(id)mark inMarksAtIndex:(NSUInteger)index {
    _marks = _marks ?: [NSMutableArray new];
    [_marks insertObject:mark atIndex:index];
}
- (void)dealloc {
    [_inner release];
    [super dealloc];
}
@end

@interface Watcher : NSObject
@end
@implementation Watcher
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    id value = change[NSKeyValueChangeNewKey];
    if ([value isKindOfClass:[NSArray class]])
        value = [value lastObject];
    note("%s=%s", path.UTF8String, [value description].UTF8String);
}
@end

static Watcher *watch(id object, NSString *path) {
    Watcher *watcher = [Watcher new];
    [object addObserver:watcher forKeyPath:path options:NSKeyValueObservingOptionNew context:NULL];
    return watcher;
}

CASE(the_subclass_lasts_until_the_last_observer_goes, "") {
    Shape *shape = [Shape new];
    Watcher *first = watch(shape, @"sides"), *second = watch(shape, @"frame");
    CHECK_TEXT(object_getClassName(shape), "NSKVONotifying_Shape");
    CHECK(shape.class == [Shape class] && shape.superclass == [NSObject class]);
    [shape removeObserver:second forKeyPath:@"frame"];
    shape.sides = 3;
    [shape removeObserver:first forKeyPath:@"sides"];
    shape.sides = 4;
    CHECK_NOTES("sides=3");
    CHECK(object_getClass(shape) == [Shape class]);
    CHECK_RAISES(NSRangeException, "not.* registered",
                 [shape removeObserver:first forKeyPath:@"sides"]);
}

CASE(setters_of_any_type_and_other_changes_notify, "") {
    Shape *shape = [Shape new];
    for (NSString *key in @[ @"sides", @"bare", @"manual", @"marks" ])
        watch(shape, key);
    [shape setValue:@5 forKey:@"sides"];
    [shape setValue:@6 forKey:@"bare"];
    shape.manual = 1;
    [shape insertObject:@"x" inMarksAtIndex:0];
    CHECK_NOTES("sides=5 bare=6 marks=x");

    for (NSString *key in @[ @"frame", @"weight" ])
        [shape addObserver:[Watcher new] forKeyPath:key options:0 context:NULL];
    shape.frame = NSMakeRect(1, 2, 3, 4);
    shape.weight = 0.1L;
    CHECK(shape.frame.size.height == 4 && shape.weight == 0.1L);
    CHECK_NOTES("frame=(null) weight=(null)");

    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    watch(dictionary, @"key");
    dictionary[@"key"] = @7;
    [dictionary setValue:@8 forKey:@"key"];
    CHECK_NOTES("key=7 key=8");
}

CASE(a_key_path_follows_its_objects, "") {
    Shape *outer = [Shape new], *first = [Shape new], *second = [Shape new];
    outer.inner = first;
    watch(outer, @"inner.sides");
    first.sides = 1;
    outer.inner = second;
    first.sides = 2;
    second.sides = 3;
    CHECK_NOTES("inner.sides=1 inner.sides=0 inner.sides=3");
    CHECK(object_getClass(first) == [Shape class]);
}

CASE(an_observed_object_may_go_before_its_observers, "") {
    Shape *inner = [Shape new];
    @autoreleasepool {
        Shape *outer = [[Shape new] autorelease];
        outer.inner = inner;
        watch(outer, @"inner.sides");
    }
    inner.sides = 1;
    CHECK_NOTES("");
}

CASE(swizzles_and_other_subclasses_still_work, "") {
    Shape *shape = [Shape new];
    Watcher *watcher = watch(shape, @"sides");
    class_replaceMethod([Shape class], @selector(setSides:),
                        imp_implementationWithBlock(^(id self, int sides) {
                            note("swizzled");
                        }),
                        "v@:i");
    Class on_top = make_class(object_getClass(shape), "OnTop");
    object_setClass(shape, on_top);
    shape.sides = 1;
    [shape removeObserver:watcher forKeyPath:@"sides"];
    CHECK_NOTES("swizzled sides=0");
    CHECK(object_getClass(shape) == on_top);
}

CASE(threads_observe_objects_of_one_class, "") {
    on_threads(4, ^(int index) {
        for (int round = 0; round < 20; round++) {
            @autoreleasepool {
                Shape *shape = [[Shape new] autorelease];
                Watcher *watcher = watch(shape, @"manual"), *other = watch(shape, @"frame");
                CHECK(object_getClass(shape) != [Shape class]);
                [shape removeObserver:watcher forKeyPath:@"manual"];
                [shape removeObserver:other forKeyPath:@"frame"];
                CHECK(object_getClass(shape) == [Shape class]);
            }
        }
    });
}
