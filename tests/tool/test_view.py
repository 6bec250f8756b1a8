"""The tables of the object layer, against LLVM's tools and against the source."""

import re
from collections import defaultdict

from fetch import QUINCE
from support import ToolTest

SHOW = QUINCE.parent.parent / "tests/tool/show-view"
SOURCE = """
extern int outside;
void called(const char *);
static char text[] = "skipped:found";
void (*pointers[3])(const char *) = {called, called};
char *local = text;
static __attribute__((noinline)) void hidden(void) { called(text + 8); }
int first(void) { hidden(); return outside; }
int firstborn(void) { return 2; }
"""
APPLE = "arm64-apple-ios15", "x86_64-apple-macos12"
LINUX = "aarch64-linux-gnu", "x86_64-linux-gnu"


class View(ToolTest):
    def tables(self, path):
        tables = defaultdict(list)
        for line in self.output(SHOW, path).splitlines():
            kind, _, rest = line.partition(" ")
            tables[kind].append(rest)
        return tables

    def object_for(self, target, *flags):
        return self.compile("a.o", SOURCE, "-O1", "-fPIC", "-funwind-tables", *flags, target=target,
                            language="c")

    def assert_linked(self, path, stripped):
        functions = re.findall(r"0*(\w+) [tT] _?(?:hidden|first|firstborn)\n",
                               self.output("llvm-nm-19", "-n", path))
        self.assertEqual(len(functions), 3)
        for tables in self.tables(path), self.tables(stripped):
            self.assertEqual(set(tables["import"]) - {"dyld_stub_binder"}, {"called", "outside"})
            self.assertEqual(set(tables["export"]), {"first", "firstborn", "local", "pointers"})
            self.assertEqual(tables["start"], functions)
            self.assertEqual((tables["slot"].count("called"), tables["slot"].count("outside")),
                             (3, 1))
        return tables

    def test_linked_mach_o(self):
        for target in APPLE:
            for flag, listings in (("-fixup_chains", ["--dyld-info"]),
                                   ("-no_fixup_chains", ["--rebase", "--bind", "--lazy-bind"])):
                with self.subTest(target=target, flag=flag):
                    self.link("lib", "-dylib", "-undefined", "dynamic_lookup", flag,
                              self.object_for(target), target=target)
                    tables = self.assert_linked("lib", self.stripped("lib"))
                    self.assertEqual(tables["stub"], ["called"])
                    listed = self.output("llvm-objdump-19", "--macho", *listings, "lib")
                    self.assertEqual(tables["fixups"], [str(listed.count("\n__DATA"))])
                    commands = self.output("llvm-otool-19", "-l", "lib").replace("-", "").lower()
                    self.assertIn(f"uuid {tables['id'][0]}\n", commands)

    def test_linked_elf(self):
        for target in LINUX:
            for packing in "none", "relr":
                with self.subTest(target=target, packing=packing):
                    self.output("ld.lld-19", "-shared", "--eh-frame-hdr", "--build-id=0xc0ffee00",
                                f"--pack-dyn-relocs={packing}", "-o", "lib",
                                self.object_for(target))
                    self.output("llvm-objcopy-19", "--strip-sections", "lib", "bare")
                    tables = self.assert_linked("lib", "bare")
                    self.assertEqual((tables["id"], tables["fixups"]), (["c0ffee00"], ["5"]))

    def test_relocations_of_code(self):
        arm64 = {"page found", "offset found", "branch called", "page-got outside",
                 "offset-got outside"}
        x86_64 = {"relative found", "branch called", "relative-got outside"}
        for target in APPLE + LINUX:
            for flags in [[], ["-Wa,--crel,--allow-experimental-crel"]][:1 + (target in LINUX)]:
                with self.subTest(target=target, flags=flags):
                    tables = self.tables(self.object_for(target, *flags))
                    self.assertEqual(set(tables["relocation"]) - {"branch hidden"},
                                     x86_64 if "x86" in target else arm64)
                    self.assertEqual(len(tables["start"]), 3)

    def test_data_among_instructions(self):
        table = '.asciz "seven.."\n'
        marked = f".data_region\n{table}.end_data_region\n"
        for target, data in (APPLE[0], marked), (LINUX[0], table):
            self.compile("a.o", f".text\nstart: nop\n{data}ret\n", target=target,
                         language="assembler")
            self.assertEqual(self.tables("a.o")["data"], ["seven.."])


class Initializers(ToolTest):
    ORDERED = "".join(
        f'__attribute__((constructor{priority})) static void {name}(void) {{ puts("{name}"); }}\n'
        for name, priority in [("plain", ""), ("late", "(300)"), ("early", "(200)")]) + """
        static void before(void) { puts("before"); }
        __attribute__((used, section(".preinit_array"))) static void (*entry)(void) = before;
        int main(void) {}
    """

    def initializers(self, *arguments):
        return [entry["name"] for entry in self.answer("loads", *arguments)["initializers"]]

    def test_priorities_on_elf(self):
        self.cc("app.o", self.ORDERED, "-c")
        self.cc("app", self.ORDERED)
        order = self.output("./app").split()
        self.assertEqual(order, ["before", "early", "late", "plain"])
        self.assertEqual((self.initializers("app.o"), self.initializers("app")), (order, order))

    def test_the_toolchain_adds_none_even_if_stripped(self):
        for flags in ([], ["-s"], ["-s", "-no-pie"], ["-s", "-shared"], ["-s", "-fuse-ld=mold"],
                      ["-s", "--target=aarch64-linux-gnu"]):
            with self.subTest(flags=flags):
                self.assertEqual(self.initializers(self.cc("app", "int main(void) {}", *flags)), [])

    def test_every_form_on_mach_o(self):
        source = "void routine(void) {}\n" + "".join(
            f'__attribute__((constructor)) void {name}(void) {{ asm("" :: "r"(__func__)); }}\n'
            for name in ("one", "two"))
        for linker, flags, expected in [("lld", ["-no_fixup_chains"], []),
                                        ("lld", ["-fixup_chains", "-init_offsets"], []),
                                        ("ld64", ["-dylib", "-init", "_routine"], ["routine"])]:
            with self.subTest(linker=linker, flags=flags):
                self.executable("app", source, *flags, linker=linker)
                self.assertEqual(self.initializers("app"), [*expected, "one", "two"])
