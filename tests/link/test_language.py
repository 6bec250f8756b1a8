"""Rules of the language that depend on how a program was compiled or linked."""

from support import LINKERS, QUINCE, LinkTest

# The claim is called through the PLT, and has not been bound when -held first returns.
FIRST_RETURN = """
static __weak id slot;
static void *keep(void *self, SEL sel) { puts("autoreleased"); return self; }
@interface Holder : NSObject @end
@implementation Holder
- (id)held { return slot; }
@end
int main(void) {
    class_addMethod([Holder class], sel_getUid("autorelease"), (IMP)keep, "@@:");
    Holder *holder = [Holder new];
    slot = holder;
    return [holder held] != holder;
}"""

HANDLERS = r"""
#import "header.h"
#include <string>
static id thrown;
static void fail() { @throw thrown; }
int main() {
    thrown = [NSObject new];
    try { fail(); } catch (NSObject *const &caught) { printf("%d", caught == thrown); }
    try { fail(); } catch (const id &caught) { printf("%d", caught == thrown); }
    try { fail(); } catch (id<NSObject> const /* why not */
                           &caught) { printf("%d", caught == thrown); }
    try { fail(); } catch(NSObject*__strong&caught) { printf("%d", caught == thrown); }
    printf("%d", 1'0 == 10 && '"' && catch_in_header(fail) == thrown);

    // These keep their references.
    try {
        try { throw (char *)nullptr; } catch (char *&text) { text = (char *)" changed"; throw; }
    } catch (char *text) { printf("%s", text); }
    try {
        try { throw std::string(); } catch (std::string &text) { text = " too"; throw; }
    } catch (std::string &text) { printf("%s", text.c_str()); }
    printf(" %s %s", "catch (id &x)", R"x(" catch (id &x))x");
}"""

HEADER = """
#pragma once
#include "header.h"
static id catch_in_header(void (*body)()) {
    try { body(); } catch (NSObject *const &caught) { return caught; }
    return nil;
}"""


class Claims(LinkTest):
    def test_a_first_return_is_claimed_with_each_kind_of_plt(self):
        unit = self.compile("main", FIRST_RETURN, "-fobjc-arc")
        for flags in [*([linker] for linker in {*LINKERS, "-fuse-ld=mold"}), ["-Wl,-z,ibtplt"]]:
            with self.subTest(flags=flags):
                self.assertEqual(self.build_and_run(unit, "-Wl,-z,lazy", *flags), "")


class Handlers(LinkTest):
    def test_a_cxx_handler_takes_an_object_by_reference(self):
        self.write("sources/header.h", HEADER)
        source = self.write("sources/main.mm", HANDLERS)
        for flags in ["-O0"], ["-O2", "-fobjc-arc"]:
            with self.subTest(flags=flags):
                self.output(QUINCE, "c++", "-std=c++17", *flags, source, "-MD", "-o", "program")
                self.assertEqual(self.output("./program"),
                                 '11111 changed too catch (id &x) " catch (id &x)')
                self.assertRegex((self.folder / "program.d").read_text(),
                                 r"^program: sources/main.mm(?s:(?!.*/proc/).*) sources/header.h")
