"""Objective-C takes part in link-time optimization, with or without ARC."""

import itertools

from support import AARCH64, LINKERS, QUINCE, LinkTest

COUNTED = """
@interface Counted : NSObject
+ (instancetype)make;
@end
extern int alive;
int twice(int number);
"""
MAKER = COUNTED + """
int alive;
@implementation Counted
+ (instancetype)make { alive++; return [self new]; }
- (void)dealloc { alive--; }
@end
int twice(int number) { return 2 * number; }
"""
USER = COUNTED + """
__attribute__((noinline)) void replace(id *object) { *object = [Counted make]; }
int main(int count, char **words) {
    @autoreleasepool {
        __attribute__((objc_precise_lifetime)) Counted *kept;
        id other;
        @autoreleasepool {
            kept = [Counted make];
            [Counted make];
            replace(&other);
        }
        printf("%d ", alive);
        [other self];
    }
    printf("%d %d", alive, twice(count));
}
"""


class Optimizing(LinkTest):
    def test_arc_code_is_optimized_across_files_and_counts_rightly(self):
        builds = itertools.product(("clang", "clang-19"), ([], [AARCH64]), ("full", "thin"))
        for n, (compiler, target, kind) in enumerate(builds):
            flags = ["-fobjc-arc", "-O2", f"-flto={kind}", *target, LINKERS[(n + n // 4) % 4]]
            with self.subTest(compiler=compiler, flags=flags):
                self.env["QUINCE_CLANG"] = compiler
                for name, text in ("maker", MAKER), ("user", USER):
                    self.compile(name, text, *flags)
                self.assertIn(b"llvm.objc.clang.arc.", (self.folder / "user.o").read_bytes())
                self.output("llvm-ar-19", "rcs", "libmaker.a", "maker.o")
                self.assertEqual(self.build_and_run("user.o", "libmaker.a", *flags), "2 0 2")
                code = self.output("llvm-objdump-19", "--disassemble-symbols=main", "program")
                self.assertIn("<main>", code)
                self.assertNotIn("twice", code)

    def test_bitcode_links_without_the_flag_as_on_a_mac(self):
        objects = [self.compile(name, text, "-fobjc-arc", "-O2", "-flto")
                   for name, text in (("maker", MAKER), ("user", USER))]
        for linker in LINKERS:
            self.assertEqual(self.build_and_run(*objects, linker), "2 0 2")

    def test_cfi_and_devirtualization_beside_arc_and_a_native_category(self):
        self.env["QUINCE_CLANG"] = "clang-19"
        self.compile("native", "@implementation NSObject (Native)\n+ (int)who { return 1; }\n@end")
        self.write("shape.cc", "struct Shape { virtual int sides(); };\n"
                   "int Shape::sides() { return 4; }\nShape *make() { return new Shape; }")
        self.write("main.mm", """
            struct Shape { virtual int sides(); };
            Shape *make();
            @implementation NSObject (Optimized)
            + (int)who { return 2; }
            @end
            static long wrong(long number) { return number; }
            int main(int count, char **words) {
                int (*volatile call)(void) = (int (*)(void))wrong;
                printf("%d %d", make()->sides(), [[[NSObject new] class] who]);
                return count > 1 ? call() : 0;
            }""")
        for kind, mode in ("full", "ld64"), ("thin", "safe"):
            self.output(QUINCE, "c++", "-fobjc-arc", "-O2", f"-flto={kind}", "-fsanitize=cfi",
                        "-fvisibility=hidden", "-fwhole-program-vtables", "-fuse-ld=lld",
                        f"--merge={mode}", "shape.cc", "main.mm", "native.o", "-o", "program")
            self.assertEqual(self.output("./program"), "4 1")
            self.assertLess(self.attempt("./program", "wrong").returncode, 0)

    def test_a_member_that_only_dead_code_needs_stays_linked(self):
        self.compile("early", '__attribute__((constructor)) void early(void) { puts("early"); }')
        self.compile("main", "void early(void); void unused(void) { early(); }\n"
                     "@implementation NSObject (Any)\n- (void)any {}\n@end\nint main(void) {}",
                     "-flto", "-O2")
        self.archive("libearly.a", "early.o")
        for linker in LINKERS:
            self.assertEqual(self.build_and_run("main.o", "libearly.a", "-flto", linker), "early\n")

    def test_errors_and_dependencies_name_the_users_files(self):
        self.compile("maker", MAKER, "-flto=thin", "-fobjc-arc")
        self.compile("user", USER, "-flto=thin", "-fobjc-arc")
        for linker in LINKERS:
            message = self.cc_error("user.o", "-flto=thin", linker)
            self.assertIn("twice", message)
            self.assertNotIn(".quince-", message)
            self.cc("user.o", "maker.o", "-flto=thin", linker, "-Wl,--dependency-file=deps")
            names = set((self.folder / "deps").read_text().replace(":", " ").split()) - {"\\"}
            self.assertLessEqual({"user.o", "maker.o"}, names)
            self.assertEqual([name for name in names if not (self.folder / name).exists()], [])

    def test_a_partial_link_with_mold_is_refused(self):
        self.assertIn("mold drops the symbols of bitcode", self.cc_error(
            "-r", self.compile("maker", MAKER, "-flto", "-fobjc-arc"), "-flto", "-fuse-ld=mold"))

    def test_the_linker_can_still_be_asked_to_stop_early(self):
        self.compile("maker", MAKER, "-fobjc-arc", "-flto")
        self.assertIn("GNU ld", self.cc("maker.o", "-flto", "-Wl,--version"))
        self.cc("-shared", "maker.o", "-flto", "-fuse-ld=lld", "-Wl,--plugin-opt=emit-llvm")
        self.assertEqual((self.folder / "a.out").read_bytes()[:2], b"BC")

    def test_a_second_link_with_a_cache(self):
        objects = [self.compile(name, text, "-fobjc-arc", "-O2", "-flto=thin")
                   for name, text in (("maker", MAKER), ("user", USER))]
        for linker, cache in 2 * [("-fuse-ld=lld", "-Wl,--thinlto-cache-dir=cache"),
                                  ("-fuse-ld=bfd", "-Wl,-plugin-opt=cache-dir=cache")]:
            self.assertEqual(self.build_and_run(*objects, "-flto=thin", linker, cache), "2 0 2")
