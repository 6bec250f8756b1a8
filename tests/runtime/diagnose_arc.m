// <quince/diagnose.h>
#include "support.h"

#include <quince/diagnose.h>
#include <unistd.h>

#define KEPT __attribute__((objc_precise_lifetime))

struct pair {
    id left;
    int gap;
    id right;
};

@interface Screen : NSObject {
  @public
    id first;
    __weak id weak;
    long number;
    __unsafe_unretained id unretained;
    id several[2];
}
@end

@interface Dialog : Screen {
  @public
    char flag;
    struct pair pair;
}
@end

@implementation Screen
- (void)writeStack {
    const void *frames[2];
    quince_writeStack(STDERR_FILENO, frames, quince_captureStack(frames, 2));
    note("done"); // So that the above is no tail call.
}
@end

@implementation Dialog
@end

static void note_reference(const struct quince_reference *reference, void *context) {
    static const char *const kinds[] = {"ivar", "association", "capture", "variable", "manual"};
    id target = reference->target;
    const char *name = [target isKindOfClass:[Tracked class]] ? [(Tracked *)target name] : "block";
    note("%s=%s", reference->ivar ? reference->ivar : kinds[reference->kind], name);
}

#define CHECK_REFERENCES(object, wanted) \
    (quince_visitReferences(object, note_reference, NULL), CHECK_NOTES(wanted))

CASE(strong_ivars_and_owning_associations_are_references, "") {
    KEPT Tracked *a = [Tracked newNamed:"a"], *b = [Tracked newNamed:"b"];
    KEPT Dialog *dialog = [Dialog new];
    CHECK_REFERENCES(dialog, "");
    dialog->first = dialog->weak = dialog->unretained = dialog->pair.left = a;
    dialog->several[1] = dialog->pair.right = b;
    objc_setAssociatedObject(dialog, "assigned", a, OBJC_ASSOCIATION_ASSIGN);
    objc_setAssociatedObject(dialog, "retained", b, OBJC_ASSOCIATION_RETAIN);
    CHECK_REFERENCES(dialog, "pair=a pair=b first=a several=b association=b");
    CHECK_REFERENCES(nil, "");
    CHECK_REFERENCES([Dialog class], "");
}

CASE(strong_captures_are_references, "") {
    KEPT Tracked *a = [Tracked newNamed:"a"], *b = [Tracked newNamed:"b"];
    __weak id weak = a;
    __unsafe_unretained id unretained = a;
    __block id shared = b;
    __block __weak id shared_weakly = b;
    __block int counter = 0;
    KEPT id small = [^{
        return a && weak && shared && shared_weakly && counter++;
    } copy];
    CHECK_REFERENCES(small, "capture=a variable=b");

    // These make the compiler write the layout out as a string.
    struct pair pair = {a, 0, b};
    __block struct pair shared_pair = {b, 0, nil};
    KEPT id large = [^{
        return small && unretained && pair.left && shared_pair.left;
    } copy];
    quince_visitReferences(large, note_reference, NULL);
    CHECK(matches(take_notes(), "^capture=block variable=b capture=a capture=b$"));

    char name[100];
    CHECK(quince_getCodeName(quince_getBlockCode(small), name, sizeof name));
    CHECK_TEXT(name, "__strong_captures_are_references_block_invoke");
}

static void note_born(void *object) {
    note("+%s", object_getClassName((__bridge id)object));
}

static void note_dying(void *object) {
    note("-%s", object_getClassName((__bridge id)object));
}

CASE(observers_hear_of_objects_and_blocks, "") {
    for (int i = 0; i < 3; i++) // The thread now has spare memory.
        (void)[Screen new];
    static id earlier;
    earlier = [Dialog new];
    quince_observeObjects(note_born, note_dying);
    {
        KEPT id screen = [Screen new];
        KEPT id block = ^{
            return screen;
        };
    }
    CHECK(earlier);
    earlier = nil;
    quince_observeObjects(NULL, NULL);
    (void)[Screen new];
    CHECK_NOTES("+Screen +__NSMallocBlock__ -__NSMallocBlock__ -Screen -Dialog");
}

CASE(a_stack_names_methods_and_functions, "",
     .says = "^    #0 -\\[Screen writeStack\\] \\(memory\\+0x[0-9a-f]+\\)\n"
             "    #1 a_stack_names_methods_and_functions \\(memory\\+0x[0-9a-f]+\\)\n$") {
    [[Screen new] writeStack];
    CHECK_NOTES("done");
}

CASE(a_name_is_cut_to_fit, "") {
    char name[8];
    CHECK(quince_getCodeName((const void *)note_born, name, sizeof name));
    CHECK_TEXT(name, "note_bo");
    CHECK(!quince_getCodeName(name, name, sizeof name) && !*name);
}

const char *_NSPrintForDebugger(id object);

CASE(a_debugger_gets_a_description_without_foundation, "") {
    CHECK(matches(_NSPrintForDebugger([Screen new]), "^<Screen: 0x[0-9a-f]+>$"));
    CHECK_TEXT(_NSPrintForDebugger([Screen class]), "Screen");
    CHECK_TEXT(_NSPrintForDebugger(nil), "nil");
}
