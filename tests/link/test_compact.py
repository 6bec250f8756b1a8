"""Compact metadata behaves as the compiler's does, however the program is built."""

import random
import re

from support import AARCH64, HERE, LINKERS, PREFIX, QUINCE, LinkTest

SOURCE = HERE / "introspect_arc.m"
BUILD = ["-fobjc-arc", SOURCE]
MERGED = "1 of 1 classes made compact\nquince: --merge=safe: of 1 categories, 1 merged into their"


def many_classes(count):
    return "".join(
        f"@interface C{n} : NSObject {{ int x; }}\n@end\n"
        f"@implementation C{n}\n" + "".join(f"+ (int)m{k} {{ return {n}; }}\n" for k in range(5))
        + f"@end\n@implementation C{n} (Extra)\n+ (int)extra {{ return -{n}; }}\n@end\n"
        for n in range(count)
    ) + f'int main(void) {{ printf("%d %d", [C{count - 1} m4], [C{count - 1} extra]); }}'


class Compact(LinkTest):
    def test_introspection_and_swizzling_are_unchanged(self):
        for compiler in "clang", "clang-19":
            expected = self.build_and_run(*BUILD, "--merge=off", QUINCE_CLANG=compiler)
            for line in ("method sides i16@0:8", "ivar area D 32", "property most Ti,R",
                         "root NSObject", "protocol Counted", "before 3", "after 4, same handle 1"):
                self.assertIn(line + "\n", expected)
            for flags in [
                *([linker, "-O2", "-ffunction-sections", "-Wl,--gc-sections", "-s"]
                  for linker in LINKERS),
                *([linker, "-no-pie", "-g", "-gz"] for linker in LINKERS),
                ["-fno-data-sections"], ["-fvisibility=hidden"], ["-fuse-ld=lld", "-Wl,--icf=all"],
                ["-fsanitize=address,undefined"], ["-fsanitize=thread"], ["--coverage"],
                [AARCH64], [AARCH64, "-fuse-ld=lld"], [AARCH64, "-fuse-ld=gold"],
            ]:
                with self.subTest(compiler=compiler, flags=flags):
                    self.assertIn(MERGED, self.cc_report(*BUILD, *flags, "-o", "program",
                                                         QUINCE_CLANG=compiler))
                    self.assertEqual(self.run_built(flags), expected)
                    for counts in self.folder.glob("*.gcda"):
                        counts.unlink()

    def test_objects_from_a_partial_link(self):
        expected = self.build_and_run(*BUILD, "--merge=off")
        for linker in LINKERS:
            self.cc("-r", *BUILD, linker, "-o", "partial.o")
            self.assertIn(MERGED, self.cc_report("partial.o", linker, "-o", "program"))
            self.assertEqual(self.output("./program"), expected)

    def test_what_lto_makes_is_merged_too(self):
        expected = self.build_and_run(*BUILD, "--merge=off")
        for linker, kind in zip(LINKERS, ("full", "thin", "thin", "full")):
            self.assertIn(MERGED,
                          self.cc_report(*BUILD, f"-flto={kind}", "-O2", linker, "-o", "program"))
            self.assertEqual(self.output("./program"), expected)

    def test_compact_relocations(self):
        expected = self.build_and_run(*BUILD, "--merge=off", QUINCE_CLANG="clang-19")
        self.cc("-c", "-g", *BUILD, "-Wa,--crel,--allow-experimental-crel", "-o", "crel.o",
                QUINCE_CLANG="clang-19")
        self.assertIn(".crel.text", self.output("llvm-readelf-19", "-S", "crel.o"))
        self.cc("-c", self.write("c.c", 'int puts(const char *); int main(void) { puts("C"); }'),
                "-Wa,--crel,--allow-experimental-crel", QUINCE_CLANG="clang-19")
        self.archive("libc1.a", "c.o")
        for linker in "-fuse-ld=lld-19", "-fuse-ld=gold":
            self.assertIn(MERGED, self.cc_report("crel.o", linker, "-o", "program"))
            self.assertEqual(self.output("./program"), expected)
            self.assertEqual(self.build_and_run("libc1.a", linker), "C\n")

    def test_only_class_objects_are_left_to_relocate(self):
        def relocations(mode):
            self.assertEqual(self.build_and_run("many.o", "-fuse-ld=gold", mode), "199 -199")
            return self.output("readelf", "-r", "program").count("R_X86_64")

        self.compile("many", many_classes(200))
        self.assertGreater(relocations("--merge=off"), 200 * 35)
        size = (self.folder / "program").stat().st_size
        # Four pointers in a class, three in its metaclass, and one in the list of classes.
        self.assertLess(relocations("--merge=safe"), 200 * 8 + 30)
        self.assertLess((self.folder / "program").stat().st_size, size * 0.8)

    def test_the_linker_gets_few_sections(self):
        self.compile("many", many_classes(200))
        self.cc("many.o", "-fuse-ld=lld", "-Wl,-Map=map")
        self.assertLess((self.folder / "map").read_text().count("many.o:("), 30)

    def test_more_sections_than_an_elf_header_can_count(self):
        variables = "".join(f"int v{n} = {n};\n" for n in range(66000))
        self.compile("many", variables + many_classes(3).replace("[C2 m4]", "v65999"))
        self.assertIn("3 of 3 classes", self.cc_report("many.o", "-fuse-ld=lld", "-o", "program"))
        self.assertEqual(self.output("./program"), "65999 -2")

    def test_gdb_finds_a_merged_method_and_its_line(self):
        self.cc(*BUILD, "-g", "-o", "program")
        line = SOURCE.read_text().split("// The debugger stops here")[0].count("\n") + 1
        session = self.attempt("gdb", "-nx", "-batch", "-ex", "break -[Shape(Sides) sides]",
                               "-ex", f"info line {SOURCE.name}:{line}", "program").stdout
        self.assertRegex(session, f"Breakpoint 1 at .*{SOURCE.name}, line {line}")
        self.assertRegex(session, rf"Line {line} .* <-\[Shape\(Sides\) sides\]\+")


class Outputs(LinkTest):
    def test_the_same_input_gives_the_same_bytes_and_stays_as_it_was(self):
        self.cc("-c", "-g", *BUILD, "-o", "shape.o")
        self.compile("extra", "@interface Shape : NSObject\n@end\n"
                     "@implementation Shape (Extra)\n- (void)extra {}\n@end")
        self.archive("extra.a", "extra.o")
        before = (self.folder / "shape.o").read_bytes()
        for linker in LINKERS:
            results = set()
            for _ in range(2):
                self.cc("shape.o", "extra.a", "-ObjC", linker, "-o", "program")
                results.add((self.folder / "program").read_bytes())
            self.assertEqual(len(results), 1)
        self.assertEqual((self.folder / "shape.o").read_bytes(), before)

    def test_a_failed_link_names_the_users_files_and_leaves_nothing(self):
        self.compile("sub/broken",
                     many_classes(1) + "void absent(void); void f(void) { absent(); }")
        self.archive("sub/libbroken.a", "sub/broken.o")
        before = sorted(self.folder.rglob("*"))
        for linker in LINKERS:
            for name in "sub/broken.o", "sub/libbroken.a":
                message = self.cc_error(name, "--merge=ld64", linker, "-o", "program")
                self.assertIn("absent", message)
                self.assertIn(name, message)
                self.assertNotIn(".quince-", message)
        self.assertEqual(sorted(self.folder.rglob("*")), before)

    def test_maps_and_dependency_files_name_lasting_files(self):
        self.compile("many", many_classes(1))
        for linker in LINKERS:
            self.cc("-shared", "many.o", linker, "-Wl,-Map=map,--dependency-file=deps",
                    "-o", "a.so")
            for report in "map", "deps":
                text = (self.folder / report).read_text()
                self.assertIn("many.o", text)
                self.assertNotIn(".quince-", text)
            self.assertRegex(text, f"(?s)^a.so:.*{re.escape(str(PREFIX))}")

    def test_bfd_names_a_map_after_the_output(self):
        self.compile("many", many_classes(1))
        (self.folder / "maps").mkdir()
        for given, written in ("%", "a.so.map"), ("%.txt", "a.so.txt"), ("maps", "maps/a.so.map"):
            self.cc("-shared", "many.o", "-fuse-ld=bfd", f"-Wl,-Map={given}", "-o", "a.so")
            text = (self.folder / written).read_text()
            self.assertIn("many.o", text)
            self.assertNotIn(".quince-", text)

    def test_lld_escapes_the_names_in_a_dependency_file(self):
        self.compile("many", many_classes(1))
        (self.folder / "my code").mkdir()
        (self.folder / "many.o").rename(self.folder / "my code/a #$.o")
        self.cc("-shared", "my code/a #$.o", "-fuse-ld=lld", "-Wl,--dependency-file=deps")
        text = (self.folder / "deps").read_text()
        self.assertIn(r" my\ code/a\ \#$$.o ", text)
        self.assertNotIn(".quince-", text)

    def test_output_to_a_device(self):
        self.cc(*BUILD, "-o", "/dev/null")
        self.assertTrue((self.folder / "/dev/null").is_char_device())

    def test_damaged_objects_never_crash_the_link_step(self):
        self.cc("-c", *BUILD, "-o", "shape.o")
        original = (self.folder / "shape.o").read_bytes()
        generator = random.Random(1)
        for _ in range(60):
            damaged = bytearray(original)
            for _ in range(12):
                damaged[generator.randrange(len(damaged))] = generator.choice([0, 1, 8, 127, 255])
            (self.folder / "damaged.o").write_bytes(damaged)
            # `true` stands in for the linker, whose own robustness is not under test.
            result = self.attempt(QUINCE, "cc", "damaged.o", "--ld-path=/bin/true")
            if result.returncode:
                self.assertRegex(result.stderr,
                                 "^quince: error: damaged.o: .*\n.*exit code 1 .*\n$")
