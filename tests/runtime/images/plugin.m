// Built as a library, which stays loaded, and as a bundle, which does not.
#include "base.h"

@protocol PluginOnly
- (void)pluginOnlySelector;
@end

@interface Plugin : Base <PluginOnly>
@end
@implementation Plugin
+ (void)load {
    note("Plugin");
}
+ (void)initialize {
    note("Plugin-initialize");
}
ANSWER(who, "Plugin");
- (void)pluginOnlySelector {
}
@end

EMPTY_CLASS(LazyPlugin, Base);

DECLARE_CLASS(PluginLitterer, NSObject);
@implementation PluginLitterer
- (void)dealloc {
    [[LazyPlugin new] autorelease];
    [super dealloc];
}
@end

@interface Base (Plugin) <PluginOnly>
@property(readonly) int pluginProperty;
@end
@implementation Base (Plugin)
@dynamic pluginProperty;
NOTE_LOAD("Base(Plugin)");
ANSWER(who, "Base(Plugin)");
ANSWER(extra, "Base(Plugin)");
CLASS_ANSWER(who, "+Base(Plugin)");
- (void)pluginOnlySelector {
}
@end

@implementation LazyBase (Plugin)
ANSWER(who, "LazyBase(Plugin)");
CLASS_ANSWER(who, "+LazyBase(Plugin)");
@end

@implementation NSObject (Plugin)
- (const char *)fromPlugin {
    return "NSObject(Plugin)";
}
@end

NOTE_CONSTRUCTOR("plugin-constructor");

struct references references_of_plugin(void) {
    return (struct references) {
        @selector(sharedName:), @protocol(Shared)
    };
}

static const char *answer_from_plugin(id self, SEL _cmd) {
    return "from-plugin";
}

// Leaves the plug-in's code in classes that outlive it.
void meddle(void) {
    class_replaceMethod([Base class], @selector(other), (IMP)answer_from_plugin, ANSWER_TYPES);
    class_addMethod([Derived class], @selector(extra), (IMP)answer_from_plugin, ANSWER_TYPES);
}

// As ARC returns a literal: an object that lies in the plug-in's own memory.
id return_constant(void) {
    return objc_retainAutoreleaseReturnValue(^{
    });
}

// For a host that cannot send messages.
const char *ask_plugin(void) {
    return [[Derived new] who];
}

// Leaves the plug-in's addresses in what the runtime keeps about objects that outlive it.
void entangle(id owner, id only_held, id value) {
    static id variables[3];
    static char keys[2];
    objc_storeWeak(&variables[0], owner);
    objc_storeWeak(&variables[1], owner);
    objc_storeWeak(&variables[2], only_held);
    objc_setAssociatedObject(owner, &keys[0], value, OBJC_ASSOCIATION_RETAIN);
    objc_setAssociatedObject(owner, &keys[1], [[Plugin new] autorelease], OBJC_ASSOCIATION_RETAIN);
}

static void ignore_image(const struct mach_header *header) {}
static void ignore_class(void *context, Class cls) {}

void observe(void) {
    objc_addLoadImageFunc(ignore_image);
    _objc_addWillInitializeClassFunc(ignore_class, NULL);
}

// The usual swizzle, for code that has no category to keep its method in.
void add_and_exchange(void) {
    CHECK(
        class_addMethod([Derived class], @selector(extra), (IMP)answer_from_plugin, ANSWER_TYPES));
    method_exchangeImplementations(class_getInstanceMethod([Derived class], @selector(other)),
                                   class_getInstanceMethod([Derived class], @selector(extra)));
}
