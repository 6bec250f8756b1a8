"""Libraries, bundles and programs: how their symbols bind, and what stays loaded."""

from support import LINKERS, LinkTest

NEARBY = ["-L.", "-Wl,-rpath,$ORIGIN"]
BASE = "@interface Base : NSObject { @public int value; }\n@end\n"


def twin(name):
    padding = "".join(f"pad{i}, " for i in range(len(name)))
    return f"""
    @interface Twin : NSObject {{ @public long {padding}value; }}
    @end
    @implementation Twin
    + (const char *)home {{ return "{name}"; }}
    @end
    const char *shared_function(void) {{ return "{name}"; }}
    void {name}(void) {{
        Twin *twin = [Twin new];
        printf("%s %td %s\\n", [Twin home], (char *)&twin->value - (char *)twin, shared_function());
    }}"""


class Images(LinkTest):
    def test_each_library_keeps_its_class_while_c_symbols_interpose(self):
        self.compile("a", twin("a"), "-fPIC")
        self.compile("bb", twin("bb"), "-fPIC")
        self.compile("main", "void a(void), bb(void); int main(void) { a(); bb(); }")
        for linker in LINKERS:
            for flags, function in ([], "a"), (["-Wl,-Bsymbolic-functions"], "bb"):
                with self.subTest(linker=linker, flags=flags):
                    for name in "a", "bb":
                        self.cc("-shared", f"{name}.o", linker, *flags, "--merge=off",
                                "-o", f"lib{name}.so")
                    self.cc("main.o", "-la", "-lbb", *NEARBY, "-o", "program")
                    self.assertEqual(self.attempt("./program").stdout,
                                     f"a 16 a\nbb 24 {function}\n")

    def test_a_library_with_its_own_blocks_runtime_keeps_it(self):
        self.write("own.m", 'void _Block_release(const void *block) { puts("own"); }')
        self.cc("-shared", "own.m", "-o", "libown.so")
        self.compile("main", "void _Block_release(const void *); int main() { _Block_release(0); }")
        for linker in LINKERS:
            self.assertEqual(self.build_and_run("main.o", linker, "-lown", *NEARBY), "own\n")

    def test_asan_poisons_nothing_beside_another_library_s_block_classes(self):
        self.write("own.c", "void *_NSConcreteStackBlock[32] = {0}; long neighbour = 0;")
        self.cc("-shared", "own.c", "-o", "libown.so")
        self.write("main.m", 'extern long neighbour; int main() { printf("%ld", neighbour); }')
        self.assertEqual(self.build_and_run("main.m", "-fsanitize=address", "-lown", *NEARBY), "0")

    def test_a_version_script_still_hides(self):
        self.compile("a", twin("a"), "-fPIC")
        self.write("exports", "{ global: a; local: *; };")
        for linker in LINKERS:
            self.cc("-shared", "a.o", linker, "-Wl,--version-script=exports", "-o", "a.so")
            symbols = self.output("nm", "-D", "--defined-only", "--format=just-symbols", "a.so")
            self.assertEqual(symbols, "a\n")

    def test_a_position_dependent_program_copies_nothing_from_a_library(self):
        self.write("base.m", "@interface Root : NSObject { long grown[4]; }\n@end\n"
                   "@implementation Root\n@end\n")
        self.write("middle.m", "@interface Root : NSObject\n@end\n"
                   + BASE.replace("NSObject", "Root") + "@implementation Base\n@end\n")
        self.cc("-shared", "base.m", "middle.m", "-o", "libbase.so")
        self.compile("main", BASE + """int main(void) {
            Base *base = [Base new];
            printf("%td %d\\n", (char *)&base->value - (char *)base, [^{} copy] != nil);
        }""", "-fno-pic")
        for linker in LINKERS:
            self.assertEqual(self.build_and_run("main.o", "-no-pie", linker, "-lbase", *NEARBY),
                             "40 1\n")
            self.assertNotIn("COPY", self.output("readelf", "-r", "program"))

    def test_as_needed_keeps_a_library_of_categories(self):
        self.write("extra.m", "@implementation NSObject (Extra)\n+ (int)extra { return 5; }\n@end")
        self.cc("-shared", "extra.m", "-o", "libextra.so")
        self.compile("main", "@interface NSObject (Extra)\n+ (int)extra;\n@end\n"
                     'int main(void) { printf("%d", [NSObject extra]); }')
        for linker in LINKERS:
            self.assertEqual(
                self.build_and_run("main.o", linker, "-Wl,--as-needed", "-lextra", *NEARBY), "5")

    def test_a_plug_in_extends_the_program_and_only_a_bundle_unloads(self):
        self.compile("plugin", BASE + """
            @interface Plugin : Base
            @end
            @implementation Plugin
            + (void)load {
                Plugin *plugin = [self new];
                printf("%d ", plugin->value);
                [plugin release];
            }
            @end""", "-fPIC")
        self.compile("main", BASE + """
            @implementation Base
            - (id)init { value = 7; return self; }
            @end
            int main(void) {
                void *plugin = dlopen("./plugin.so", RTLD_NOW);
                if (!plugin)
                    return puts(dlerror());
                dlclose(plugin);
                puts(objc_getClass("Plugin") ? "stays" : "gone");
            }""")
        for linker in LINKERS:
            for kind, fate in ("-bundle", "gone"), ("-shared", "stays"):
                self.cc(kind, "plugin.o", linker, "-o", "plugin.so")
                self.assertEqual(self.build_and_run("main.o", linker), f"7 {fate}\n")

    def test_a_category_in_a_library_keeps_its_place_under_the_programs(self):
        def named(name):
            return BASE + f"""@implementation Base ({name})
                + (void)who {{ puts("{name}"); }}
                @end
                """

        self.cc("-shared", self.write("library.m", named("Library")), "-o", "libextra.so")
        self.compile("main", named("Program") + "@implementation Base\n@end\n"
                     "int main(void) { [Base who]; }")
        for mode in "off", "safe":
            self.assertEqual(
                self.build_and_run("main.o", "-lextra", *NEARBY, f"--merge={mode}"), "Program\n")

    def test_the_runtime_is_called_without_the_plt(self):
        self.write("main.m", "id keep; int main(void) { id object = [NSObject new];"
                   "keep = [object self]; return [object hash] == 0; }")
        for compiler in "clang", "clang-19":
            self.build_and_run("main.m", "-fobjc-arc", "-O2", QUINCE_CLANG=compiler)
            relocations = self.output("readelf", "-rW", "program")
            self.assertRegex(relocations, "GLOB_DAT.* quince_objc_msgSend")
            self.assertNotRegex(relocations, r"JUMP_SLOT.* objc_(msgSend|retain|release)\b")
