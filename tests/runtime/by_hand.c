// What clang never emits: Swift's stubs and initializers, rare flags, and broken metadata.
#include "by_hand.h"

#include <dlfcn.h>
#include <quince/introspect.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ANSWER_FUNCTION(own)
ANSWER_FUNCTION(repeated)
ANSWER_FUNCTION(from_catlist)
ANSWER_FUNCTION(from_catlist2)
ANSWER_FUNCTION(on_stub)

METHOD_LIST(plain_methods, 4, METHOD("who", own), METHOD("twice", own), METHOD("a", own),
            METHOD("twice", repeated));
static struct pair plain = {PAIR(plain, "Plain", 0, .methods = &plain_methods)};
LIST_IN(objc_classlist, plain);

CASE(the_first_duplicate_in_a_list_wins, "R18") {
    CHECK_TEXT(ask(class_createInstance(CLASS_OF(plain), 0), "twice"), "own");
}

// This image has no image info, so the last field of a category is not there to be read.
METHOD_LIST(second_methods, 1, METHOD("who", from_catlist2));
static struct category second = {"Second", CLASS_OF(plain), &second_methods,
                                 .class_properties = (void *)1};
LIST_IN(objc_catlist2, second);

METHOD_LIST(first_methods, 1, METHOD("who", from_catlist));
static struct category first = {"First", CLASS_OF(plain), &first_methods,
                                .class_properties = (void *)1};
LIST_IN(objc_catlist, first);

CASE(catlist2_is_read_after_catlist, "R24") {
    CHECK_TEXT(ask(class_createInstance(CLASS_OF(plain), 0), "who"), "from_catlist2");
}

CASE(class_properties_are_read_only_if_the_image_has_them, "R20") {
    CHECK(!class_copyPropertyList(objc_getMetaClass("Plain"), NULL));
}

// ---- Swift

static struct pair behind_stub = {PAIR(behind_stub, "BehindStub", CLASS_IS_SWIFT_STABLE)};

static Class make_class_for_stub(Class stub, void *unused) {
    note("initializer");
    return _objc_realizeClassFromSwift(CLASS_OF(behind_stub), stub);
}

static struct stub_class stub = {1, make_class_for_stub};
LIST_IN(objc_stublist, stub);

METHOD_LIST(stub_methods, 1, METHOD("who", on_stub));
METHOD_LIST(stub_class_methods, 1, METHOD("classWho", on_stub));
static struct category stub_category = {"OnStub", (Class)&stub, &stub_methods, &stub_class_methods};
LIST_IN(objc_catlist2, stub_category);

CASE(a_category_waits_for_the_class_behind_a_stub, "R24") {
    CHECK_TEXT(launch_notes(), "");
    Class reference = (Class)((char *)&stub + 1);
    CHECK_EQUAL(objc_loadClassref(&reference), CLASS_OF(behind_stub));
    CHECK(reference == CLASS_OF(behind_stub) && objc_loadClassref(&reference) == reference);
    CHECK_NOTES("initializer");
    CHECK_TEXT(ask(class_createInstance(reference, 0), "who"), "on_stub");
    CHECK_TEXT(ask(reference, "classWho"), "on_stub");
    CHECK_EQUAL(objc_getClass("BehindStub"), reference);
}

static Class finish_layout(Class cls, void *unused);
static struct pair unfinished = {
    PAIR(unfinished, "Unfinished", CLASS_IS_SWIFT_STABLE, .flags = RO_HAS_SWIFT_INITIALIZER),
    .initializer = finish_layout};
LIST_IN(objc_classlist, unfinished);

static Class finish_layout(Class cls, void *unused) {
    note("%d", objc_getClass("Plain") != Nil);
    unfinished.ro.instance_size = 64;
    return _objc_realizeClassFromSwift(cls, cls);
}

CASE(a_metadata_initializer_runs_once_and_unlocked, "R24") {
    CHECK_EQUAL(ask(CLASS_OF(unfinished), "self"), CLASS_OF(unfinished));
    CHECK_EQUAL(class_getInstanceSize(objc_getClass("Unfinished")), 64);
    CHECK_NOTES("1");
}

CASE(load_in_a_category_on_a_swift_class_aborts, "R25", .aborts = true, .says = "Swift") {
    open_image("swift_load.so");
}

CASE(a_nonlazy_class_with_an_initializer_aborts, "R25", .aborts = true, .says = "Swift") {
    open_image("swift_nonlazy.so");
}

static struct pair unlisted = {PAIR(unlisted, "Unlisted", 0)};

CASE(a_pair_outside_the_class_list_can_be_read, "") {
    CHECK(!objc_getClass("Unlisted"));
    Class cls = objc_readClassPair(CLASS_OF(unlisted), &(struct objc_image_info){0, 0});
    CHECK(cls == CLASS_OF(unlisted) && objc_getClass("Unlisted") == cls);
    CHECK_EQUAL(ask(cls, "superclass"), ROOT);
}

static struct pair nameless = {PAIR(nameless, NULL, CLASS_IS_SWIFT_STABLE)};
static objc_hook_lazyClassNamer next_namer;

static const char *name_class(Class cls) {
    note("asked");
    return cls == CLASS_OF(nameless) ? "NamedLate" : next_namer(cls);
}

CASE(a_class_can_be_named_when_first_asked, "") {
    objc_setHook_lazyClassNamer(name_class, &next_namer);
    Class cls = _objc_realizeClassFromSwift(CLASS_OF(nameless), NULL);
    CHECK_EQUAL(ask(cls, "self"), cls);
    CHECK_NOTES("");
    CHECK_TEXT(class_getName(cls), "NamedLate");
    CHECK_TEXT(class_getName(cls), "NamedLate");
    CHECK_NOTES("asked");
}

static struct pair forbidding = {
    PAIR(forbidding, "Forbidding", 0, .flags = RO_FORBIDS_ASSOCIATED_OBJECTS)};
LIST_IN(objc_classlist, forbidding);

CASE(a_class_can_forbid_associations_for_its_subclasses, "R53", .aborts = true,
     .says = "of class Heir which does not allow associated objects") {
    Class heir = objc_allocateClassPair(CLASS_OF(forbidding), "Heir", 0);
    objc_registerClassPair(heir);
    objc_setAssociatedObject(class_createInstance(heir, 0), "key", (id)heir,
                             OBJC_ASSOCIATION_ASSIGN);
}

// ---- Bad input

#define ONE_LINE(text) "^objc\\[[0-9]+\\]: [^\n]*" text "[^\n]*\n(qemu[^\n]*\n)?$"

CASE(a_superclass_cycle_aborts, "", .aborts = true,
     .says = ONE_LINE("(superclass cycle[^\n]*(Hen|Egg)|(Hen|Egg)[^\n]*superclass cycle)")) {
    ask(dlsym(open_image("cycle.so"), "hen"), "self");
}

CASE(a_cycle_cannot_be_made_at_run_time, "", .aborts = true, .says = ONE_LINE("superclass cycle")) {
    Class below = objc_allocateClassPair(CLASS_OF(plain), "Below", 0);
    objc_registerClassPair(below);
    class_setSuperclass(CLASS_OF(plain), below);
}

CASE(a_send_to_an_unknown_class_aborts, "", .aborts = true,
     .says = ONE_LINE("Attempt to use unknown class")) {
    struct pair *stray = malloc(sizeof *stray);
    *stray = (struct pair){PAIR(*stray, "Stray", 0)};
    ask(CLASS_OF(*stray), "self");
}

CASE(an_unknown_note_version_aborts, "", .aborts = true,
     .says = ONE_LINE("(future\\.so[^\n]*note version|note version[^\n]*future\\.so)")) {
    static char bytes[1 << 20];
    FILE *file = fopen(image_path("nested.so"), "rb");
    CHECK(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    CHECK(feof(file) && fclose(file) == 0);
    // The version follows the note's type and its padded owner.
    char *type = memmem(bytes, size, "\1\0\0\0Quince\0", 12);
    CHECK(type);
    type[12] = 99;
    file = fopen(image_path("future.so"), "wb");
    CHECK(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    open_image("future.so");
}
