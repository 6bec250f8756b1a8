// A program with three libraries, linked as -lbase -lleft -lright, and the plug-ins that it opens.
#include "images/base.h"

#include <dlfcn.h>
#include <errno.h>

#define PLUGIN_LOADS "Plugin Base(Plugin) plugin-constructor"

@interface NSObject (Plugin)
- (const char *)fromPlugin;
@end

static void open_plugin(void) {
    open_image("plugin.so");
}

DECLARE_CLASS(Program, NSObject);
@implementation Program
+ (void)load {
    note("Program");
    if (running_case("dlopen_on_another_thread_hands_over_its_loads")) {
        join_thread(start_thread(^{
            open_plugin();
        }));
        note("joined");
    }
}
@end

@implementation Base (Program)
NOTE_LOAD("Base(Program)");
ANSWER(who, "Program");
- (void)fromProgram {
}
@end

NOTE_CONSTRUCTOR("program-constructor");

CASE(images_take_turns_with_dependencies_first, "R26") {
    CHECK_TEXT(launch_notes(), "Base base-constructor Base(Right) Right-constructor Base(Left) "
                               "Left-constructor Program Base(Program) program-constructor");
}

CASE(all_launch_images_are_mapped_before_the_first_load, "R1 R14") {
    CHECK(program_class_was_realized);
    CHECK(program_category_was_attached);
}

CASE(categories_attach_in_the_order_that_images_load, "R16 R17") {
    CHECK_TEXT([[Base new] who], "Program");
    CHECK_TEXT([[Base new] other], "Left");
    note_definitions([Base class], @selector(who));
    CHECK_NOTES("Program Left Right Base");
}

CASE(selectors_and_protocols_are_one_across_images, "R2 R3") {
    struct references (*of_plugin)(void) = dlsym(open_image("plugin.so"), "references_of_plugin");
    struct references all[] = {
        references_of_base(), of_plugin(), {@selector(sharedName:), @protocol(Shared)}};
    for (int i = 0; i < 3; i++) {
        CHECK_EQUAL(all[i].selector, sel_registerName("sharedName:"));
        CHECK_EQUAL(all[i].protocol, objc_getProtocol("Shared"));
    }
}

CASE(a_selector_registered_first_is_the_one_that_an_image_gets, "R2") {
    char name[] = "pluginOnlySelector";
    SEL early = sel_registerName(name);
    name[0] = 0;
    open_plugin();
    CHECK(class_respondsToSelector(objc_getClass("Plugin"), early));
    CHECK_TEXT(sel_getName(early), "pluginOnlySelector");
}

static void note_image(const struct mach_header *header) {
    Dl_info image;
    CHECK(dladdr(header, &image) && image.dli_fbase == header);
    note("<%s>", basename(image.dli_fname));
    if (strstr(image.dli_fname, "plugin.so"))
        CHECK(objc_getClass("Plugin"));
}

CASE(image_callbacks_come_between_mapping_and_load, "R4") {
    objc_addLoadImageFunc(note_image);
    const char *known = take_notes();
    CHECK(strstr(known, "<libbase.so>") && strstr(known, "<libleft.so>") &&
          strstr(known, "<images>"));
    open_plugin();
    CHECK_NOTES("<plugin.so> " PLUGIN_LOADS);
}

CASE(a_late_category_flushes_hits_and_misses, "R15 R21") {
    Derived *object = [Derived new];
    for (int round = 0; round < 2; round++) {
        CHECK_TEXT([object who], "Program");
        CHECK_TEXT([Derived who], "+Base");
        CHECK(![object respondsToSelector:@selector(extra)]);
        CHECK(![Derived respondsToSelector:@selector(fromPlugin)]);
    }
    open_plugin();
    CHECK_TEXT([object who], "Base(Plugin)");
    CHECK_TEXT([Derived who], "+Base(Plugin)");
    CHECK_TEXT([object extra], "Base(Plugin)");
    CHECK_TEXT([(id)[Derived class] fromPlugin], "NSObject(Plugin)");
}

CASE(a_late_category_waits_for_a_lazy_class, "R15") {
    open_plugin();
    CHECK(!IS_REALIZED(UNTOUCHED(LazyBase)));
    CHECK_TEXT([[LazyBase new] who], "LazyBase(Plugin)");
}

CASE(a_late_category_ends_the_fast_paths, "R47") {
    objc_retain(objc_alloc([Derived class]));
    objc_retain(objc_alloc([Derived class]));
    open_image("overrides.so");
    objc_retain(objc_alloc([Derived class]));
    CHECK_NOTES("allocWithZone retain");
}

CASE(dlopen_in_the_load_of_a_class_only_queues, "R31") {
    when_noted("A", open_plugin);
    open_image("nested.so");
    CHECK_NOTES("A plugin-constructor B Plugin A() B() Base(Plugin) nested-constructor");
}

CASE(dlopen_in_the_load_of_a_category_only_queues, "R31") {
    when_noted("A()", open_plugin);
    open_image("nested.so");
    CHECK_NOTES("A B A() plugin-constructor B() Plugin Base(Plugin) nested-constructor");
}

static void use_the_runtime_on_another_thread(void) {
    join_thread(start_thread(^{
        note("%s", [[LazyBase new] who]);
        make_class([Base class], "MadeDuringLoad");
    }));
    CHECK(objc_getClass("MadeDuringLoad"));
}

CASE(other_threads_use_the_runtime_during_load, "R32") {
    when_noted("A", use_the_runtime_on_another_thread);
    open_image("nested.so");
    CHECK_NOTES("A LazyBase B A() B() nested-constructor");
}

CASE(dlopen_on_another_thread_hands_over_its_loads, "R32") {
    CHECK_TEXT(
        strstr(launch_notes(), "Program"),
        "Program plugin-constructor joined Plugin Base(Program) Base(Plugin) program-constructor");
}

#define DUPLICATE_WARNING                                                              \
    "Class Twin is implemented in both [^\n]*\\.so \\(0x[0-9a-f]+\\) and [^\n]*\\.so " \
    "\\(0x[0-9a-f]+\\)\\. "

CASE(the_first_class_keeps_its_name, "R81 R85", .says = DUPLICATE_WARNING) {
    open_image("twin.so");
    CHECK_NOTES("second");
    CHECK_TEXT([objc_getClass("Twin") who], "first");
}

CASE(duplicates_are_reported_at_once_on_request, "R81",
     .environment = "OBJC_DEBUG_DUPLICATE_CLASSES=YES", .says = DUPLICATE_WARNING) {
    open_image("twin.so");
}

CASE(duplicates_can_be_fatal, "R82", .environment = "OBJC_DEBUG_DUPLICATE_CLASSES=fatal",
     .aborts = true, .says = DUPLICATE_WARNING) {
    open_image("twin.so");
}

CASE(duplicates_can_be_silent, "R82", .environment = "OBJC_DEBUG_DUPLICATE_CLASSES=NO") {
    open_image("twin.so");
    CHECK(objc_getClass("Twin"));
}

CASE(images_and_their_classes_have_names, "") {
    const char *path = class_getImageName([Base class]);
    CHECK_TEXT(path, image_path("libbase.so"));
    CHECK_TEXT(class_getImageName([Program class]), image_path("images"));
    CHECK(!class_getImageName(make_class([Base class], "Made")));
    unsigned count;
    const char **names = objc_copyClassNamesForImage(path, &count);
    for (unsigned i = 0; i < count; i++)
        note("%s", names[i]);
    free(names);
    CHECK_NOTES("Base Derived LazyBase Twin");
    CHECK(!objc_copyClassNamesForImage("absent", &count) && count == 0);
}

CASE(the_program_answers_to_the_name_that_dladdr_gives, "") {
    program_invocation_name = "./started-as";
    Dl_info info;
    CHECK(dladdr(UNTOUCHED(Program), &info));
    CHECK(list_holds(objc_copyClassesForImage(info.dli_fname, NULL), UNTOUCHED(Program)));
}

CASE(classes_are_enumerated_by_image_and_filter, "") {
    void *plugin = open_image("plugin.so");
    make_class([Derived class], "Made");
    take_notes();
    void (^name)(Class, BOOL *) = ^(Class cls, BOOL *stop) {
        note("%s", class_getName(cls));
    };
    objc_enumerateClasses(plugin, NULL, NULL, [Base class], name);
    CHECK_NOTES("Plugin LazyPlugin");
    objc_enumerateClasses(plugin, NULL, NULL, [Derived class], name);
    objc_enumerateClasses(plugin, NULL, @protocol(Shared), Nil, name);
    CHECK_NOTES("");
    objc_enumerateClasses(NULL, "Pro", NULL, Nil, name);
    objc_enumerateClasses(OBJC_DYNAMIC_CLASSES, NULL, NULL, [Base class], name);
    CHECK_NOTES("Program Made");
    objc_enumerateClasses(plugin, NULL, NULL, Nil, ^(Class cls, BOOL *stop) {
        name(cls, stop);
        *stop = YES;
    });
    CHECK_NOTES("Plugin");
}

CASE(a_future_class_becomes_the_real_one, "") {
    Class future = objc_getFutureClass("LazyPlugin");
    CHECK(future && future == objc_getFutureClass("LazyPlugin") && !objc_getClass("LazyPlugin"));
    open_plugin();
    CHECK_EQUAL(objc_getClass("LazyPlugin"), future);
    CHECK_TEXT([[future new] who], "Base(Plugin)");
    CHECK_EQUAL(objc_getFutureClass("Base"), [Base class]);
}

CASE(images_are_logged, "R83 R84", .environment = "OBJC_PRINT_IMAGES=YES",
     .says = "^objc\\[[0-9]+\\]: IMAGES: processing [0-9]+ newly-mapped images\\.\\.\\.\n\n.*"
             "IMAGES: loading image for [^\n]*libbase\\.so[^\n]*\n\n.*"
             "IMAGES: processing 1 newly-mapped images.*"
             "IMAGES: loading image for [^\n]*bundle\\.so \\(bundle\\)[^\n]*\n\n.*"
             "IMAGES: unloading image for [^\n]*bundle\\.so \\(bundle\\)\n\n$") {
    dlclose(open_image("bundle.so"));
}

CASE(replaced_methods_are_logged, "R84", .environment = "OBJC_PRINT_REPLACED_METHODS=YES",
     .says = "REPLACED: -\\[Base who\\]  by category Right  \\(IMP was 0x[0-9a-f]+ "
             "\\([^\n]*libbase\\.so\\), now 0x[0-9a-f]+ \\([^\n]*libright\\.so\\)\\)\n",
     .never_says = "load\\]") {}

CASE(class_setup_is_logged, "R84", .environment = "OBJC_PRINT_CLASS_SETUP=YES",
     .says = "CLASS: found category -Base\\(Plugin\\)\n.*"
             "CLASS: attaching 1 categories to existing class 'Base'\n.*"
             "CLASS: realizing class 'LazyBase' 0x[0-9a-f]+ 0x[0-9a-f]+ #0 .*"
             "CLASS: methodizing class 'LazyBase' \\(meta\\)\n.*"
             "CLASS: attaching 1 categories to class 'LazyBase' \\(meta\\)\n") {
    open_plugin();
    [LazyBase self];
}
