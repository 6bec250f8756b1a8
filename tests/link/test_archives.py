"""Which members of a static library are linked, and in what order."""

from support import AARCH64, LINKERS, LinkTest

PERSON = "@interface Person : NSObject\n- (const char *)who;\n@end\n"


def category(name, more=""):
    return PERSON + f"""
    #pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
    @implementation Person ({name})
    - (const char *)who {{ return "{name}"; }}
    @end
    {more}"""


def main(calls=""):
    return PERSON + f"int main(void) {{ {calls} puts([[Person new] who]); }}"


class Archives(LinkTest):
    def members(self, *flags):
        self.compile("main", main(), *flags)
        self.compile("plain", "__attribute__((constructor)) static void f(void) { puts(\"C\"); }",
                     *flags)
        self.compile("person", PERSON + '@implementation Person\n'
                     '- (const char *)who { return "Person"; }\n@end', *flags)
        self.compile("a_category_with_a_long_name", category("Chat"), *flags)
        return "a_category_with_a_long_name.o", "plain.o", "person.o"

    def test_apple_flags(self):
        self.archive("libp.a", *self.members())
        for linker in LINKERS:
            for flags, expected in [
                (["libp.a"], "Person\n"),
                (["libp.a", "-ObjC"], "Chat\n"),
                (["-Wl,-ObjC", "-lp", "-L.", "libp.a"], "Chat\n"),
                (["-all_load", "-L.", "-l:libp.a"], "C\nChat\n"),
                (["-force_load", "libp.a"], "C\nChat\n"),
                (["-L.", "-lp", "-Wl,-force_load,libp.a"], "C\nChat\n"),
                (["-Wl,--whole-archive", "libp.a", "-Wl,--no-whole-archive"], "C\nChat\n"),
            ]:
                with self.subTest(linker=linker, flags=flags):
                    self.assertEqual(self.build_and_run("main.o", linker, *flags), expected)

    def test_every_archive_format(self):
        members = self.members()
        (self.folder / "lib").mkdir()
        self.archive("lib/thin.a", *members, flags="rcsT")
        self.output("llvm-ar", "rcs", "--format=bsd", "bsd.a", *members)
        for linker in LINKERS:
            self.assertEqual(self.build_and_run("main.o", "lib/thin.a", "-ObjC", linker), "Chat\n")
            self.assertIn("1 of 1 classes", self.cc_report("main.o", "lib/thin.a", linker))
        self.assertEqual(self.build_and_run("main.o", "bsd.a", "-ObjC", "-fuse-ld=lld"), "Chat\n")

    def test_bitcode_members(self):
        self.archive("libp.a", *self.members("-flto"))
        for linker in LINKERS:
            arguments = ["-flto", "main.o", "libp.a", linker]
            self.assertEqual(self.build_and_run(*arguments), "Person\n")
            self.assertEqual(self.build_and_run(*arguments, "-ObjC"), "Chat\n")

    def test_a_shared_library_is_preferred_unless_static_is_asked_for(self):
        members = self.members()
        self.archive("libp.a", *members)
        self.cc("-shared", "person.o", "-o", "libp.so")
        arguments = ["main.o", "-ObjC", "-L.", "-Wl,-rpath,$ORIGIN"]
        self.assertEqual(self.build_and_run(*arguments, "-lp"), "Person\n")
        self.assertEqual(self.build_and_run(*arguments, "-Wl,-Bstatic,-lp,-Bdynamic"), "Chat\n")

    def test_a_library_in_a_folder_that_only_the_linker_knows(self):
        (self.folder / "root/usr/local/lib").mkdir(parents=True)
        self.archive("root/usr/local/lib/libp.a", *self.members())
        arguments = "main.o", "-fuse-ld=bfd", f"-Wl,--sysroot={self.folder}/root", "-lp"
        self.assertEqual(self.build_and_run(*arguments), "Person\n")
        self.assertEqual(self.build_and_run(*arguments, "-ObjC"), "Chat\n")

    def test_needed_members_keep_archive_order_as_with_ld64(self):
        self.members()
        self.compile("main", main("void second(void); second();"))
        self.compile("first", category("First", "void first(void) {}"))
        self.compile("second", category("Second", "void first(void); void second() { first(); }"))
        self.compile("unused", category("Unused"))
        self.archive("libp.a", "person.o", "first.o", "second.o", "unused.o")
        for linker in LINKERS:
            for mode in "off", "safe", "ld64":
                self.assertEqual(self.build_and_run("main.o", "libp.a", linker, f"--merge={mode}"),
                                 "Second\n")
            self.assertIn("of 2 categories, 2 merged", self.cc_report("main.o", "libp.a", linker))

    def test_names_with_parentheses(self):
        self.members()
        self.compile("main", main("void used(void); used();"))
        member = self.compile("Person(Early)", category("Early", "void used(void) {}"))
        self.compile("late", category("Late"))
        for archive in self.archive("p (1).a", member), self.archive("t.a", member, flags="rcsT"):
            for linker in LINKERS:
                arguments = "main.o", "person.o", archive, "late.o", linker
                self.assertIn("of 2 categories, 2 merged", self.cc_report(*arguments))
                self.assertEqual(self.build_and_run(*arguments), "Late\n")

    def test_members_of_one_name(self):
        self.members()
        self.compile("main", main("void used(void); used();"))
        self.compile("one/extra", category("One", "void used(void) {}"))
        self.compile("two/extra", category("Two"))
        self.archive("libp.a", "person.o", "one/extra.o", "two/extra.o", flags="qcs")
        self.assertEqual(self.build_and_run("main.o", "libp.a", "-ObjC"), "Two\n")
        for linker in LINKERS:
            self.assertIn("of 1 categories, 1 merged",
                          self.cc_report("main.o", "libp.a", linker, "-o", "program"))
            self.assertEqual(self.output("./program"), "One\n")

    def test_a_library_for_another_processor_is_passed_over(self):
        (self.folder / "arm").mkdir()
        self.archive("arm/libp.a", self.compile("other", category("Other"), AARCH64))
        self.archive("libp.a", *self.members())
        self.assertIn("1 merged into their class",
                      self.cc_report("main.o", "-ObjC", "-Larm", "-L.", "-lp", "-o", "program"))
        self.assertEqual(self.output("./program"), "Chat\n")

    def test_the_trial_neither_reads_a_pipe_nor_writes_a_report(self):
        self.archive("libp.a", *self.members())
        for linker in LINKERS:
            printed = self.cc("main.o", "libp.a", linker, "-Wl,--version-script=/dev/stdin,-M",
                              stdin="{ global: main; local: *; };")
            self.assertIn("libp.a", printed)
            self.assertNotRegex(printed, "quince_positions|[.]quince-")
            # Each effect shows that the script was read. mold lets a program export what its
            # script names, and hides nothing that an option exports.
            exports = self.output("nm", "-D", "--defined-only", "a.out")
            if linker == "-fuse-ld=mold":
                self.assertIn(" main\n", exports)
            else:
                self.assertNotIn("Person", exports)

    def test_objects_that_only_the_linker_finds(self):
        self.members()
        self.compile("early", category("Early"))
        self.compile("late", category("Late"))
        script = self.write("more.ld", "INPUT(early.o) EXTERN(main)")
        for linker in LINKERS[:3]:
            arguments = "main.o", "person.o", script, "late.o", linker
            self.assertIn("without merging: the linker found classes or categories",
                          self.cc_report(*arguments, "-o", "program"))
            self.assertEqual(self.output("./program"), "Late\n")
        self.assertIn("cannot link with --merge=ld64: the linker found",
                      self.cc_error("main.o", "person.o", script, "--merge=ld64"))
        self.assertIn("loop.ld: linker scripts name each other",
                      self.cc_error("main.o", self.write("loop.ld", "INPUT(loop.ld)")))

    def test_exclude_libs_still_hides_members(self):
        self.archive("libp.a", *self.members("-fPIC"))
        for linker in LINKERS:
            self.cc("-shared", "-ObjC", "libp.a", "-Wl,--exclude-libs,libp.a", linker, "-o", "p.so")
            self.assertNotIn("Person", self.output("nm", "-D", "p.so"))

    def test_partial_link_takes_the_flags(self):
        self.archive("libp.a", *self.members())
        self.cc("-r", "-ObjC", "libp.a", "-o", "all.o")
        self.assertEqual(self.build_and_run("main.o", "all.o"), "Chat\n")

    def test_damage_is_named(self):
        whole = (self.folder / self.archive("libp.a", *self.members())).read_bytes()
        for size in 20, len(whole) // 2, len(whole) - 10:
            (self.folder / "cut.a").write_bytes(whole[:size])
            self.assertIn("cut.a: truncated", self.cc_error("main.o", "-ObjC", "cut.a"))
