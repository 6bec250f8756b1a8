// What is left after dlclose. The bundle's memory is gone, so whatever still points at it crashes.
#include "images/base.h"

#include <dlfcn.h>

static bool is_listed(const char *file) {
    bool found = false;
    const char **names = objc_copyImageNames(NULL);
    for (const char **name = names; *name; name++)
        found |= strcmp(*name, image_path(file)) == 0;
    free(names);
    return found;
}

static void close_bundle(void *bundle) {
    CHECK(dlclose(bundle) == 0);
    CHECK(!dlopen(image_path("bundle.so"), RTLD_NOW | RTLD_NOLOAD));
}

// Reads all that the runtime can list.
static void walk_everything(void) {
    Class *classes = objc_copyClassList(NULL);
    for (Class *cls = classes; *cls; cls++) {
        CHECK(!strstr(class_getName(*cls), "Plugin"));
        Method *methods = class_copyMethodList(*cls, NULL);
        for (Method *method = methods; method && *method; method++)
            CHECK(*sel_getName(method_getName(*method)) && *method_getTypeEncoding(*method));
        free(methods);
    }
    free(classes);
    Protocol **protocols = objc_copyProtocolList(NULL);
    for (Protocol **protocol = protocols; *protocol; protocol++)
        CHECK(*protocol_getName(*protocol));
    free(protocols);
    _objc_flush_caches(Nil);
}

CASE(a_bundle_goes_and_comes_back_afresh, "R79") {
    for (int round = 0; round < 3; round++) {
        void *bundle = open_image("bundle.so");
        CHECK(is_listed("bundle.so"));
        [objc_getClass("Plugin") self];
        CHECK_NOTES("Plugin Base(Plugin) plugin-constructor Plugin-initialize");
        close_bundle(bundle);
        CHECK(!is_listed("bundle.so") && is_listed("libbase.so"));
        CHECK(!objc_getClass("Plugin") && !objc_getClass("LazyPlugin"));
        walk_everything();
    }
}

CASE(a_library_stays_loaded, "R79") {
    dlclose(open_image("plugin.so"));
    CHECK(is_listed("plugin.so"));
    CHECK_TEXT([[Base new] who], "Base(Plugin)");
}

static void open_and_close_bundle(void) {
    close_bundle(open_image("bundle.so"));
}

CASE(queued_loads_are_cancelled, "R79") {
    when_noted("A", open_and_close_bundle);
    open_image("nested.so");
    CHECK_NOTES("A plugin-constructor B A() B() nested-constructor");
}

CASE(selectors_and_protocol_names_outlive_the_bundle, "R80") {
    void *bundle = open_image("bundle.so");
    Method *methods = class_copyMethodList(objc_getClass("Plugin"), NULL);
    SEL selector = method_getName(methods[method_getName(methods[0]) == @selector(who)]);
    free(methods);
    Protocol *protocol = objc_getProtocol("PluginOnly");
    const char *name = protocol_getName(protocol);
    CHECK(class_conformsToProtocol([Base class], protocol));
    close_bundle(bundle);
    CHECK_TEXT(sel_getName(selector), "pluginOnlySelector");
    CHECK_EQUAL(sel_registerName("pluginOnlySelector"), selector);
    CHECK_TEXT(name, "PluginOnly");
    walk_everything();
}

CASE(shadowed_methods_answer_again, "R79") {
    Derived *object = [Derived new];
    void *bundle = open_image("bundle.so");
    for (int round = 0; round < 2; round++) {
        CHECK_TEXT([object who], "Base(Plugin)");
        CHECK_TEXT([Derived who], "+Base(Plugin)");
        CHECK([object respondsToSelector:@selector(extra)]);
        CHECK([Derived respondsToSelector:@selector(fromPlugin)]);
    }
    close_bundle(bundle);
    CHECK_TEXT([object who], "Base");
    CHECK_TEXT([Derived who], "+Base");
    CHECK(![object respondsToSelector:@selector(extra)]);
    CHECK(![Derived respondsToSelector:@selector(fromPlugin)]);
    CHECK(!class_getProperty([Base class], "pluginProperty"));
    CHECK(!class_copyProtocolList([Base class], NULL));
}

CASE(waiting_categories_are_forgotten, "R79") {
    open_and_close_bundle();
    CHECK(!IS_REALIZED(UNTOUCHED(LazyBase)));
    CHECK_TEXT([[LazyBase new] who], "LazyBase");
    CHECK_TEXT([LazyBase who], "+LazyBase");
}

CASE(swizzles_and_added_methods_go_with_their_code, "R79") {
    Derived *object = [Derived new];
    void *bundle = open_image("bundle.so");
    ((void (*)(void))dlsym(bundle, "meddle"))();
    CHECK_TEXT([object other], "from-plugin");
    CHECK_TEXT([object extra], "from-plugin");
    close_bundle(bundle);
    CHECK_TEXT([object other], "Base");
    CHECK(![object respondsToSelector:@selector(extra)]);
    walk_everything();
}

CASE(an_exchange_with_a_category_method_is_undone, "R79") {
    Base *object = [Base new];
    void *bundle = open_image("bundle.so");
    method_exchangeImplementations(class_getInstanceMethod([Base class], @selector(other)),
                                   class_getInstanceMethod([Base class], @selector(extra)));
    CHECK_TEXT([object other], "Base(Plugin)");
    close_bundle(bundle);
    CHECK_TEXT([object other], "Base");
}

CASE(an_added_method_goes_even_after_an_exchange, "R79") {
    Derived *object = [Derived new];
    for (int round = 0; round < 2; round++) {
        void *bundle = open_image("bundle.so");
        ((void (*)(void))dlsym(bundle, "add_and_exchange"))();
        CHECK_TEXT([object other], "from-plugin");
        CHECK_TEXT([object extra], "Base");
        close_bundle(bundle);
        CHECK_TEXT([object other], "Base");
        CHECK(![object respondsToSelector:@selector(extra)]);
    }
}

CASE(subclasses_are_reparented_and_associations_released, "R79") {
    void *bundle = open_image("bundle.so");
    Class plugin = objc_getClass("Plugin");
    id object = [make_class(plugin, "Survivor") new], value = [Tracked newNamed:"value"];
    objc_setAssociatedObject(plugin, "key", value, OBJC_ASSOCIATION_RETAIN);
    [value release];
    CHECK_TEXT([object who], "Plugin");
    take_notes();
    close_bundle(bundle);
    CHECK_NOTES("value");
    CHECK_EQUAL([object superclass], [Base class]);
    CHECK_TEXT([object who], "Base");
}

CASE(its_weak_variables_and_association_keys_go, "R79") {
    id owner = [Tracked newNamed:"owner"], held = [Tracked newNamed:"held"], weak = nil;
    objc_storeWeak(&weak, owner);
    void *bundle = open_image("bundle.so");
    @autoreleasepool {
        id value = [[Tracked newNamed:"value"] autorelease];
        ((void (*)(id, id, id))dlsym(bundle, "entangle"))(owner, held, value);
        id kept = [[Tracked newNamed:"kept"] autorelease];
        objc_setAssociatedObject(owner, &weak, kept, OBJC_ASSOCIATION_RETAIN);
    }
    take_notes();
    close_bundle(bundle);
    CHECK_NOTES("value");
    [owner release];
    [held release];
    CHECK_NOTES("owner kept held");
    CHECK(!weak);
}

CASE(its_observers_are_not_called_again, "R4 R79") {
    void *bundle = open_image("bundle.so");
    ((void (*)(void))dlsym(bundle, "observe"))();
    close_bundle(bundle);
    CHECK_TEXT([LazyBase who], "+LazyBase");
    open_image("twin.so");
}

CASE(an_unclaimed_constant_does_not_outlive_the_bundle, "R62 R79") {
    void *bundle = open_image("bundle.so");
    pthread_t caller = start_thread(^{
        CHECK(((id(*)(void))dlsym(bundle, "return_constant"))());
        reach("returned");
        await("closed");
    });
    await("returned");
    close_bundle(bundle);
    reach("closed");
    join_thread(caller);
}

CASE(what_unloading_autoreleases_goes_before_the_bundle, "R79") {
    @autoreleasepool {
        void *bundle = open_image("bundle.so");
        id value = [objc_getClass("PluginLitterer") new];
        objc_setAssociatedObject(objc_getClass("Plugin"), "key", value, OBJC_ASSOCIATION_RETAIN);
        [value release];
        close_bundle(bundle);
    }
}

CASE(wrappers_from_two_bundles_come_off_in_either_order, "R73 R79") {
    Base *object = [Base new];
    for (int first = 0; first < 2; first++) {
        void *bundles[] = {open_image("inner.so"), open_image("outer.so")};
        take_notes();
        note("%s", [object other]);
        CHECK_NOTES("outer inner Base");
        dlclose(bundles[first]);
        note("%s", [object other]);
        CHECK_NOTES(first ? "inner Base" : "outer Base");
        dlclose(bundles[!first]);
        note("%s", [object other]);
        CHECK_NOTES("Base");
    }
}

static Base *survivor;

static void use_bundle_at_exit(void) {
    CHECK_TEXT([survivor who], "Base(Plugin)");
}

CASE(nothing_is_unloaded_at_exit, "R79", .environment = "OBJC_PRINT_IMAGES=YES",
     .never_says = "unloading image") {
    atexit(use_bundle_at_exit);
    open_image("bundle.so");
    survivor = [Base new];
}

CASE(a_thousand_rounds_hold_memory_flat, "R79") {
    Derived *object = [Derived new];
    long settled = 0;
    for (int round = -50; round < 1000; round++) {
        if (round == 0)
            settled = memory_in_use();
        void *bundle = open_image("bundle.so");
        ((void (*)(void))dlsym(bundle, "meddle"))();
        [[objc_getClass("Plugin") new] release];
        CHECK_TEXT([object who], "Base(Plugin)");
        close_bundle(bundle);
        CHECK_TEXT([object who], "Base");
        take_notes();
    }
    long growth = memory_in_use() - settled;
    if (growth > 16 * 1024)
        FAIL("memory grew by %ld bytes", growth);
}
