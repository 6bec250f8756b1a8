"""The start object: its note, its copy of the hit path, and an image's hardening."""

import shutil
import struct
import unittest

from support import AARCH64, HERE, PREFIX, QEMU, QUINCE, LinkTest

EVERY_LINKER = [f"-fuse-ld={name}" for name in ("bfd", "gold", "lld", "mold")]
RUNTIME = PREFIX / "lib/quince/x86_64"
LONG_PATH = ":".join(f"/a/folder/that/is/not/there/{n}" for n in range(200))

LIBRARY = """
@interface Base : NSObject @end
@implementation Base
+ (void)load { puts("Base"); }
+ (long)seven { return 7; }
+ (long)ask:(id)other { return [other seven]; }
@end
"""
PROGRAM = """
@interface Base : NSObject + (long)seven; + (long)ask:(id)other; @end
@interface Leaf : Base @end
@implementation Leaf
+ (void)load { puts("Leaf"); }
+ (long)seven { return [super seven] * 2; }
@end
int main(void) { printf("%ld %ld\\n", [Base ask:[Leaf class]], [Base seven]); }
"""
ANSWER = "Base\nLeaf\n14 7\n"


class StartTest(LinkTest):
    def objects(self):
        return self.compile("base", LIBRARY, "-fPIC"), self.compile("main", PROGRAM)

    def link_with_old_start(self, version, *arguments):
        self.output("clang", f"-DVERSION={version}", f"-I{HERE}/../../src", "-fPIC",
                    HERE / "version_1_start.c", *arguments, RUNTIME / "libobjc-quince.so",
                    f"-Wl,-rpath,{RUNTIME}:$ORIGIN")


class Notes(StartTest):
    def test_images_survive_the_tools_that_package_them(self):
        base, main = self.objects()
        tools = [
            ["chrpath", "--replace", f"{RUNTIME}:$ORIGIN"],
            ["objcopy", "--strip-unneeded"],
            ["eu-strip"],
            ["patchelf", "--set-rpath", f"$ORIGIN:{RUNTIME}:{LONG_PATH}"],
            ["patchelf", "--add-needed", "libm.so.6"],
        ]
        for flags in [*([linker] for linker in EVERY_LINKER), ["-no-pie"]]:
            self.cc("-shared", base, "-o", "libbase.so", "-Wl,-rpath,$ORIGIN",
                    *(set(flags) - {"-no-pie"}))
            self.cc(main, "-L.", "-lbase", "-Wl,-rpath,$ORIGIN", "-o", "program", *flags)
            for tool in tools:
                with self.subTest(flags=flags, tool=tool[:2]):
                    self.output(*tool, "libbase.so")
                    self.output(*tool, "program")
                    self.assertEqual(self.output("./program"), ANSWER)
            self.assertIn("2 +load methods", self.output(QUINCE, "loads", "program"))

    def test_so_does_the_runtime(self):
        self.cc(*self.objects(), "-o", "program")
        shutil.copy(RUNTIME / "libobjc-quince.so.1", self.folder)
        self.output("patchelf", "--set-rpath", LONG_PATH, "libobjc-quince.so.1")
        self.output("patchelf", "--set-rpath", "$ORIGIN", "program")
        self.assertIn(str(self.folder), self.output("ldd", "program"))
        self.assertEqual(self.output("./program"), ANSWER)

    def test_an_image_without_its_note_is_found_in_its_turn(self):
        self.cc(*self.objects(), "-o", "program")
        self.output("objcopy", "--remove-section=.note.quince", "program")
        self.assertEqual(self.output("./program"), ANSWER)

    def test_old_and_new_images_work_together(self):
        base, main = self.objects()
        for version, linker in zip([1, 2, 1, 2], EVERY_LINKER):
            with self.subTest(linker=linker):
                self.link_with_old_start(version, linker, "-shared", base, "-o", "libbase.so")
                self.assertEqual(
                    self.build_and_run(linker, main, "-L.", "-lbase", "-Wl,-rpath,$ORIGIN"), ANSWER)
                self.cc(linker, "-shared", base, "-o", "libbase.so")
                self.link_with_old_start(version, linker, main, "-L.", "-lbase", "-o", "program")
                self.assertEqual(self.output("./program"), ANSWER)

    def test_an_old_image_whose_note_was_moved_gets_one_line(self):
        base, main = self.objects()
        for victim, flags in ("libbase.so", []), ("program", []), ("program", ["-no-pie"]):
            with self.subTest(victim=victim, flags=flags):
                self.link_with_old_start(1, "-shared", base, "-o", "libbase.so")
                self.link_with_old_start(2, *flags, main, "-L.", "-lbase", "-o", "program")
                self.output("patchelf", "--set-rpath", f"$ORIGIN:{RUNTIME}:{LONG_PATH}", victim)
                self.assertRegex(self.attempt("./program").stderr,
                                 rf"\Aobjc\[\d+\]: \S+/{victim} was changed after linking.*\n\Z")

    def test_a_later_version_is_refused_by_name(self):
        self.link_with_old_start(4, *self.objects(), "-o", "program")
        self.assertRegex(self.attempt("./program").stderr, "program has note version 4")


# Counts the sends that the image's own copy passes on.
COUNTING = """
#import <objc/objc-internal.h>
static int passed_on;
#define COUNT(name) long count_##name(void *self, SEL sel) __asm__("quince_" #name); \\
    long count_##name(void *self, SEL sel) { \\
        passed_on++; \\
        return ((long (*)(void *, SEL))dlsym(RTLD_DEFAULT, #name))(self, sel); \\
    }
COUNT(objc_msgSend) COUNT(objc_msgSendSuper2)
@interface Base : NSObject @end
@implementation Base - (long)seven { return 7; } @end
@interface Leaf : Base @end
@implementation Leaf - (long)seven { return [super seven] + 1; } @end
int main(void) {
    _objc_registerTaggedPointerClass(1, [Base class]);
    Base *receivers[] = {[Leaf new], nil, (id)_objc_makeTaggedPointer(1, 5)};
    long sum = 0;
    for (int pass = 0; pass < 11; pass++) {
        if (pass == 1)
            passed_on = 0;
        for (int i = 0; i < 3; i++)
            sum += [receivers[i] seven];
    }
    printf("%ld %d\\n", sum, passed_on);
}
"""


class HitPath(StartTest):
    def test_hits_stay_in_the_image_unless_its_layout_is_another(self):
        source = self.write("main.m", COUNTING)
        for flags in [], [AARCH64]:
            with self.subTest(flags=flags):
                self.assertEqual(self.build_and_run(source, "-D_GNU_SOURCE", *flags), "165 0\n")
                image = bytearray((self.folder / "program").read_bytes())
                struct.pack_into("<I", image, image.index(b"Qnc3") + 16, 99)
                (self.folder / "program").write_bytes(image)
                self.assertEqual(self.run_built(flags), "165 30\n")

    def test_a_send_has_one_address_which_outlives_a_bundle(self):
        self.cc("-bundle", "-o", "bundle.so", self.write("bundle.m", """
            #import <objc/message.h>
            void *address(void) { [NSObject hash]; return objc_msgSend; }"""))
        self.assertEqual(self.build_and_run("-D_GNU_SOURCE", self.write("main.m", """
            #import <objc/message.h>
            int main(void) {
                void *bundle = dlopen("./bundle.so", RTLD_NOW);
                id (*send)(id, SEL) = ((void *(*)(void))dlsym(bundle, "address"))();
                dlclose(bundle);
                printf("%d %d %s\\n", (void *)send == objc_msgSend,
                       send == dlsym(RTLD_DEFAULT, "objc_msgSend"),
                       class_getName(send([NSObject class], @selector(self))));
            }""")), "1 1 NSObject\n")

    def test_a_null_selector_is_forwarded_for_a_class_of_an_old_image(self):
        base = self.compile("base", "@interface A : NSObject @end @implementation A @end", "-fPIC")
        self.link_with_old_start(1, "-shared", base, "-o", "libbase.so")
        source = self.write("main.m", """
            #import <objc/message.h>
            extern char cls __asm__("OBJC_CLASS_$_A");
            static void forward(id self, SEL sel) { puts(sel_getName(sel)); }
            int main(void) {
                objc_setForwardHandler(forward, forward);
                ((void (*)(void *, SEL))objc_msgSend)(&cls, NULL);
            }""")
        self.assertEqual(
            self.build_and_run(source, "-fPIC", "-L.", "-lbase", "-Wl,-rpath,$ORIGIN"),
            "<null selector>\n")

    def test_selectors_fall_in_the_same_slots_in_every_run(self):
        self.cc("-o", "program", self.write("main.m", """
            #include <stdlib.h>
            int main(int argc, char **argv) {
                char name[32];
                for (int i = 0; i < 30000; i++) {
                    malloc(argc * 24);
                    sprintf(name, "name%d", i);
                    SEL sel = i ? sel_getUid(name) : @selector(init);
                    if (i % 3000 == 0)
                        printf("%lx\\n", (unsigned long)sel_getName(sel) % 65536);
                }
            }"""))
        self.assertEqual(len({self.output("./program", *"x" * n) for n in range(3)}), 1)


class Hardening(StartTest):
    def test_an_image_keeps_its_marking(self):
        source = self.write("base.m", LIBRARY)
        for flags, marks in (["-fcf-protection"], "IBT, SHSTK"), (
                [AARCH64, "-mbranch-protection=standard"], "BTI, PAC"):
            self.cc(*flags, "-shared", "-nostartfiles", source, "-o", "libbase.so")
            self.assertIn(marks, self.output("readelf", "--notes", "libbase.so"))

    def test_every_indirect_branch_lands_on_a_pad(self):
        """qemu enforces BTI in a library that is marked for it."""
        self.cc(AARCH64, "-mbranch-protection=standard", "-shared", "-nostartfiles", "-O1", "-o",
                "libbase.so", self.write("base.m", LIBRARY + """
                id objc_msgSend(id, SEL, ...);
                id (*volatile send)(id, SEL, ...) = objc_msgSend;
                void run(void) {
                    for (int i = 0; i < 2; i++)
                        printf("%ld\\n", (long)send([Base class], @selector(ask:), [Base class]));
                }"""))
        self.cc(AARCH64, self.write("main.c", "void run(void); int main(void) { run(); }"), "-L.",
                "-lbase", "-Wl,-rpath,$ORIGIN", "-o", "program")
        self.assertEqual(self.output(*QEMU, "-cpu", "max", "./program"), "Base\n7\n7\n")

    def test_classes_made_at_run_time_work_under_memory_tagging(self):
        self.cc(AARCH64, "-o", "program", self.write("main.m", """
            #include <stdlib.h>
            static void use(Class cls) {
                id object = [cls new];
                printf("%s %d\\n", object_getClassName(object), [object isKindOfClass:cls]);
                [object release];
            }
            int main(void) {
                printf("tagged: %d\\n", (unsigned long)malloc(1) >> 56 != 0);
                for (int i = 0; i < 2; i++) {
                    Class made = objc_allocateClassPair([NSObject class], "Made", 5000 * i);
                    objc_registerClassPair(made);
                    use(made);
                    objc_disposeClassPair(made);
                }
                Class original = objc_allocateClassPair([NSObject class], "Original", 0);
                objc_registerClassPair(original);
                use(objc_duplicateClass(original, "Copy", 0));
                Class future = objc_getFutureClass("Base");
                dlopen("./bundle.so", RTLD_NOW);
                use(future);
            }"""))
        self.cc(AARCH64, "-bundle", self.write("base.m", LIBRARY), "-o", "bundle.so")
        self.assertEqual(
            self.output(*QEMU, "-cpu", "max", "./program", GLIBC_TUNABLES="glibc.mem.tagging=3"),
            "tagged: 1\nMade 1\nMade 1\nCopy 1\nBase\nBase 1\n")


class Dependencies(StartTest):
    """A library's category wins over its dependency's, however the loader came by that (R16)."""

    def setUp(self):
        super().setUp()
        for name in "Base", "Top":
            self.compile(name, f"""@implementation NSObject ({name})
                + (const char *)who {{ return "{name}"; }} @end""", "-fPIC")
        self.compile("main", """@interface NSObject (Who) + (const char *)who; @end
            int main(void) { puts([NSObject who]); }""")
        for folder in "a", "b/glibc-hwcaps/x86-64-v2":
            (self.folder / folder).mkdir(parents=True)
        self.cc("-shared", self.write("other.c", "int other;"), "-o", "a/libutil.so")
        self.cc("-shared", "Base.o", "-o", "b/libutil.so")

    def expect_top_to_win(self, dependency, ahead):
        """`ahead` are loaded before Top, so only the dependency can put Base's category first."""
        self.cc("-shared", "Top.o", *dependency, "-o", "libtop.so")
        self.cc("main.o", "-Wl,--no-as-needed", *ahead, self.folder / "libtop.so", "-o", "program")
        self.assertEqual(self.output("./program"), "Top\n")

    def test_by_path_beside_a_namesake(self):
        paths = [self.folder / name / "libutil.so" for name in "ab"]
        self.expect_top_to_win(paths[1:], paths)

    def test_by_search_beside_a_namesake(self):
        self.expect_top_to_win(["-Lb", "-lutil", "-Wl,-rpath,$ORIGIN/b"],
                               [self.folder / name / "libutil.so" for name in "ab"])

    def test_by_the_identity_of_the_file(self):
        (self.folder / "b/libalias.so").symlink_to("libutil.so")
        self.expect_top_to_win(["-Lb", "-lalias", "-Wl,-rpath,$ORIGIN/b"],
                               [self.folder / "b/libutil.so"])

    def test_by_the_name_that_another_asked_for(self):
        shutil.copy(self.folder / "b/libutil.so", self.folder / "b/glibc-hwcaps/x86-64-v2")
        self.expect_top_to_win(["-Lb", "-lutil"], [
            self.folder / "a/libutil.so", "-Lb", "-lutil", "-Wl,-rpath,$ORIGIN/b"])


if __name__ == "__main__":
    unittest.main()
