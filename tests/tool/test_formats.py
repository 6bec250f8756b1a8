"""One program, built in every way that the readers know, must always read the same."""

import re
import struct

from fetch import QUINCE
from macho import LC_DYLD_INFO_ONLY, MachO
from support import MAIN, PERSON, ToolTest, define, extend, methods, names

PROGRAM = f"""
@protocol Named @end
@interface Base : NSObject <Named> @property(readonly) int age; @end
@interface Person : Base @end
@implementation Person {methods("+load -greet")} @end
@implementation Base {methods("+load")} @end
{define("Idle", "-rest")}
{extend("Person(Chat)", "+load -greet")}
{extend("NSObject(Extra)", "+load -describe")}
"""
LOADS = ["+[Base load]", "+[Person load]", "+[Person(Chat) load]", "+[NSObject(Extra) load]"]
CHAINS, NO_CHAINS, RELATIVE = "-fixup_chains", "-no_fixup_chains", "-objc_relative_method_lists"
ARM64E, PTR_64, PTR_32, OFFSET_64, USERLAND, USERLAND24 = 1, 2, 3, 6, 9, 12


class Formats(ToolTest):
    def assert_program(self, *arguments):
        self.assertEqual(self.loads(*arguments), LOADS)
        self.assertEqual(self.categories(*arguments), ["Person(Chat)", "NSObject(Extra)"])
        self.assertEqual(self.clashes(*arguments), {"-[Person greet]": ["Person(Chat)", "Person"]})
        classes = {entry["name"]: entry for entry in self.listed("classes", "-v", *arguments)}
        self.assertEqual({name: (entry["superclass"], entry["lazy"])
                          for name, entry in classes.items()},
                         {"Person": ("Base", False), "Base": ("NSObject", False),
                          "Idle": ("NSObject", True)})
        base = classes["Base"]
        self.assertEqual((names(base["methods"]), names(base["properties"]), base["protocols"]),
                         (["+load", "-age"], ["age"], ["Named"]))

    def assert_linked(self, linker, target, flags, fixups, source=PROGRAM):
        with self.subTest(linker=linker, target=target, flags=flags):
            self.executable("app", source, *flags, target=target, linker=linker)
            self.assertEqual(MachO(self.read("app")).fixups(), fixups)
            self.assert_program("app")
            self.assert_program(self.stripped("app"))

    def test_lld(self):
        self.assert_linked("lld", "arm64-apple-ios15", [NO_CHAINS], None)
        self.assert_linked("lld", "arm64-apple-ios15", [CHAINS], (PTR_64, 1))
        self.assert_linked("lld", "arm64-apple-ios15", [CHAINS, RELATIVE], (PTR_64, 1))
        self.assert_linked("lld", "x86_64-apple-macos11", [NO_CHAINS], None)

    def test_ld64(self):
        for target, flags, fixups in [
            ("arm64-apple-ios12", [], None),
            ("arm64-apple-ios14", [CHAINS], (PTR_64, 1)),
            ("arm64-apple-ios15", [], (OFFSET_64, 1)),
            ("arm64-apple-ios15", ["-bundle"], (OFFSET_64, 1)),
            ("arm64-apple-ios15", ["-dylib", "-flat_namespace"], (OFFSET_64, 1)),
            ("arm64-apple-ios13", ["-dylib", "-interposable"], None),
            ("x86_64-apple-macos12", [CHAINS], (OFFSET_64, 1)),
            ("armv7-apple-ios9", [], None),
            ("i386-apple-ios9-simulator", [], None),
            ("arm64_32-apple-watchos8", [CHAINS], (PTR_32, 1)),
        ]:
            self.assert_linked("ld64", target, flags, fixups)

    def test_older_than_bind_opcodes(self):
        self.executable("app", PROGRAM, "-dylib", target="x86_64-apple-macos10.5", linker="ld64")
        self.assertNotIn(LC_DYLD_INFO_ONLY, MachO(self.read("app")).commands)
        self.assert_program("app")

    def test_nonzero_base_with_relative_lists(self):
        self.executable("app", PROGRAM, NO_CHAINS, target="arm64-apple-ios15", linker="ld64")
        self.assertIsNone(MachO(self.read("app")).fixups())
        self.assert_program("app")
        self.assert_program(self.stripped("app"))
        address, _, offset = MachO(self.read("app")).sections["__objc_methlist"]
        self.assertEqual(address - offset, 1 << 32)

    def test_imports_with_addends(self):
        self.library("libdata.dylib", "char table[1];")
        for addend, layout in ("0x1000", 2), ("-0x1000", 3), ("0x100000000", 3):
            source = f"extern char table[]; char *entry = table + {addend};\n{PROGRAM}"
            self.assert_linked("ld64", "arm64-apple-ios15", ["libdata.dylib"], (OFFSET_64, layout),
                               source)

    def signed_object(self, target):
        """Signs the pointers that Apple's clang signs and this one does not."""
        self.compile("app.s", PROGRAM + MAIN, "-S", target=target)
        assembly = self.read("app.s").decode()
        assembly, functions = re.subn(r'(\.quad\t"[-+]\[.*")', r"\1@AUTH(ia,0,addr)", assembly)
        assembly, classes = re.subn(r"(\.quad\t_OBJC_(META)?CLASS_\$_\w+)",
                                    r"\1@AUTH(da,27361,addr)", assembly)
        self.assertTrue(functions and classes)
        return self.compile("app.o", assembly, target=target, language="assembler")

    def test_arm64e(self):
        for version, fixups in ("12", None), ("14", (ARM64E, 1)), ("15", (USERLAND24, 1)):
            target = f"arm64e-apple-ios{version}"
            for flags in [], ["-no_objc_relative_method_lists"]:
                with self.subTest(target=target, flags=flags):
                    self.assert_program(self.signed_object(target))
                    self.link("app", "app.o", *flags, target=target, linker="ld64")
                    image = MachO(self.read("app"))
                    self.assertEqual(image.fixups(), fixups)
                    self.assertEqual(LC_DYLD_INFO_ONLY in image.commands, not fixups)
                    self.assertEqual(self.answer("images", "app")["architecture"], "arm64e")
                    self.assert_program("app")

    def test_arm64e_with_16_bit_imports(self):
        # This ld64 never writes that form, but with few imports only its number differs.
        target = "arm64e-apple-ios15"
        self.link("app", self.signed_object(target), "-no_objc_relative_method_lists",
                  target=target, linker="ld64")
        record = struct.pack("<HH", 0x4000, USERLAND24)
        self.write("app", self.read("app").replace(record, struct.pack("<HH", 0x4000, USERLAND)))
        self.assertEqual(MachO(self.read("app")).fixups(), (USERLAND, 1))
        self.assert_program("app")

    def test_objects_archives_and_fat_files(self):
        targets = ["arm64-apple-ios15", "x86_64-apple-macos11", "armv7-apple-ios9",
                   "i386-apple-ios9-simulator"]
        arches = [target.split("-")[0] for target in targets]
        for arch, target in zip(arches, targets):
            self.assert_program(self.compile(f"{arch}.o", PROGRAM, "-g", target=target))
            self.assert_program(self.archive(f"{arch}.a", f"{arch}.o"))
        for flags in [], ["-fat64"]:
            self.output("llvm-lipo-19", "-create", *flags, *(f"{arch}.a" for arch in arches),
                        "-output", "fat.a")
            self.assertEqual(self.answer("loads", "fat.a")["architecture"], "arm64")
            for arch in arches:
                self.assertEqual(self.answer("loads", "--arch", arch, "fat.a")["architecture"],
                                 arch)
                self.assert_program("--arch", arch, "fat.a")

    def test_objects_renamed_by_a_partial_link(self):
        for target in "arm64-apple-ios15", "x86_64-apple-macos11", "i386-apple-ios9-simulator":
            self.compile("app.o", PROGRAM, target=target)
            self.link("all.o", "-r", "-x", "app.o", target=target, linker="ld64")
            self.assertNotIn(b"CATEGORY_Person", self.read("all.o"))
            self.assert_program("all.o")

    def test_relative_lists_in_an_object(self):
        source = """
            .text
            first: nop
            .section __TEXT,__objc_methname,cstring_literals
            load: .asciz "load"
            name: .asciz "Relative"
            .section __DATA,__objc_selrefs,literal_pointers
            .p2align 3
            reference: .quad load
            .section __TEXT,__objc_methlist
            .p2align 3
            list: .long 0x8000000c, 1
            .long reference - ., load - ., first - .
            .section __DATA,__objc_const
            .p2align 3
            category: .quad name, _OBJC_CLASS_$_NSObject, 0, list, 0, 0, 0
            .section __DATA,__objc_nlcatlist
            .p2align 3
            .quad category
        """
        for target in "arm64-apple-ios15", "x86_64-apple-macos11":
            self.compile("relative.o", source, target=target, language="assembler")
            self.assertEqual(self.loads("relative.o"), ["+[NSObject(Relative) load]"])

    def test_sections_in_any_data_segment(self):
        for segment in "__DATA", "__DATA_CONST", "__DATA_DIRTY":
            moves = [word for section in ("classlist", "nlclslist", "catlist", "nlcatlist", "data")
                     for word in ("-rename_section", "__DATA", f"__objc_{section}", segment,
                                  f"__objc_{section}")]
            self.assert_program(self.executable("app", PROGRAM, *moves))
            self.assertIn(b"__objc_classlist" + segment.encode() + b"\0", self.read("app"))

    def test_members_of_one_name(self):
        self.compile("one/extra.o", PERSON + extend("Person(One)", "+load -greet"))
        self.compile("two/extra.o", PERSON + extend("Person(Two)", "+load -greet"))
        self.archive("libp.a", "one/extra.o", "two/extra.o")
        self.assertEqual([(load["name"], load["image"]) for load in self.listed("loads", "libp.a")],
                         [("+[Person(One) load]", "libp.a(extra.o)"),
                          ("+[Person(Two) load]", "libp.a(extra.o#2)")])

    def test_bitcode_is_unread_not_empty(self):
        self.compile("plain.o", PROGRAM)
        self.compile("lto.o", define("Hidden", "+load"), "-flto")
        self.archive("libp.a", "lto.o", "plain.o")
        self.assertEqual(names(self.answer("loads", "libp.a")["unread"]), ["libp.a(lto.o)"])
        self.assertIn("libp.a(lto.o) is unread: LLVM bitcode", self.quince("loads", "libp.a"))
        self.assertEqual(names(self.findings("libp.a", rule="unread-member")), ["libp.a(lto.o)"])
        self.assertIn("bitcode", self.refusal("loads", "lto.o"))
        self.assertIn("bitcode", self.refusal("loads", self.archive("only.a", "lto.o")))

    def test_nonlazy_without_load_is_shown_apart(self):
        self.executable("app", "__attribute__((objc_nonlazy_class))\n" + define("Eager", "-work"))
        answer = self.answer("loads", "app")
        self.assertEqual((answer["loads"], names(answer["nonlazy_without_load"])), ([], ["Eager"]))

    def test_elf_linkers_and_modes(self):
        for flags in (["-fuse-ld=bfd"], ["-fuse-ld=gold", "-no-pie"], ["-fuse-ld=lld", "-s"],
                      ["--merge=off", "-fuse-ld=lld"], ["--merge=off", "-no-pie", "-s"],
                      ["--merge=off", "-flto", "-fuse-ld=lld"], ["-fsanitize=address"],
                      ["-fuse-ld=mold"], ["-fuse-ld=mold", "--merge=off", "-s"],
                      ["-shared", "-fPIC"], ["--target=aarch64-linux-gnu"],
                      ["--target=aarch64-linux-gnu", "--merge=off"]):
            with self.subTest(flags=flags):
                self.assert_program(self.cc("app", PROGRAM + MAIN, *flags))

    def test_elf_objects_and_archives(self):
        for flags in ["-g"], ["--target=aarch64-linux-gnu", "-fdata-sections"]:
            self.assert_program(self.cc("app.o", PROGRAM, "-c", *flags))
        self.write("odd.txt", "abc")  # Leaves the next member unaligned.
        self.archive("libp.a", "odd.txt", "app.o", kind="gnu")
        self.assert_program("libp.a")

    def test_compact_relocations(self):
        self.environment = {"QUINCE_CLANG": "clang-19"}
        self.cc("app.o", PROGRAM, "-c", "-Wa,--crel,--allow-experimental-crel")
        self.assertIn(b".crel", self.read("app.o"))
        self.assert_program("app.o")

    def test_metadata_that_cannot_be_read_is_an_error(self):
        self.cc("app.o", PROGRAM + MAIN, "-c", "-fPIC")
        self.output("clang", "-shared", "app.o", "-o", "libbare.so")
        self.assertIn("Objective-C sections but no image note", self.refusal("loads", "libbare.so"))
        self.output("llvm-objcopy-19", "--strip-sections", "libbare.so", "headless.so")
        self.assertIn("no image note", self.refusal("loads", "headless.so"))
        self.output("llvm-objcopy-19", "-R", ".relaobjc_nlclslist", "app.o", "cut.o")
        self.assertIn("has no relocation", self.refusal("loads", "cut.o"))
        self.cc("app", MAIN, "-Wl,--no-as-needed,--allow-shlib-undefined", "./libbare.so")
        self.assertIn("libbare.so: has Objective-C sections", self.refusal("loads", "app"))
        root = "@interface Root { id isa; } @end @implementation Root + (void)load {} @end"
        for runtime in "gnustep-2.0", "gnustep-1.9", "gcc", "objfw":
            for kind in "-c", "-shared":
                self.output("clang", "-w", "-fPIC", f"-fobjc-runtime={runtime}", kind,
                            self.write("other.m", root), "-nostdlib", "-o", "other")
                self.assertIn("not by quince cc", self.refusal("loads", "other"))

    def test_elf_runtime_classes_are_listed_on_request(self):
        self.cc("app", extend("NSObject(Mine)", "-dealloc") + MAIN)
        self.assertEqual(self.listed("classes", "app"), [])
        self.assertIn("NSObject", names(self.listed("classes", "--all", "app")))
        self.assertEqual(self.clashes("app"),
                         {"-[NSObject dealloc]": ["NSObject(Mine)", "NSObject"]})

    def test_elf_library_search(self):
        self.cc("lib/libperson.so", define("Person", "+load"), "-shared", "-fPIC")
        self.cc("app", MAIN, "-Llib", "-lperson")
        self.assertRegex(self.quince("images", "app"), r"not found +libperson\.so")
        self.assertEqual(self.loads("app", "lib/libperson.so"), ["+[Person load]"])
        self.assertIn("+[Person load]",
                      self.attempt(QUINCE, "loads", "app", LD_LIBRARY_PATH="lib").stdout)
        self.write("libperson.so", self.read("lib/libperson.so"))
        for path, is_found in ("absent:", True), (":absent", True), ("absent", False), ("", False):
            text = self.attempt(QUINCE, "loads", "app", LD_LIBRARY_PATH=path).stdout
            self.assertEqual("+[Person load]" in text, is_found, path)
            self.assertEqual(self.attempt("./app", LD_LIBRARY_PATH=path).returncode == 0, is_found)
        for tags in "-Wl,--enable-new-dtags", "-Wl,--disable-new-dtags":
            self.cc("bin/app", MAIN, "-Llib", "-lperson", "-Wl,-rpath,$ORIGIN/../lib", tags)
            self.assertEqual(self.loads("bin/app"), ["+[Person load]"])
            self.cc("bin/app", MAIN, "-Llib", "-lperson", "-Wl,-rpath,absent::lost", tags)
            self.output("bin/app")
            self.assertEqual(self.loads("bin/app"), ["+[Person load]"])


class Swift(ToolTest):
    """There is no Swift compiler here, so these write what it would."""

    def swift_class(self, name):
        self.compile("class.s", define(name, "-work"), "-S")
        assembly, count = re.subn(r"(\.quad\t__OBJC_CLASS_RO_\$_\w+)", r"\1+2",
                                  self.read("class.s").decode())
        self.assertEqual(count, 1)
        return self.compile("class.o", assembly, language="assembler")

    def test_load_in_a_category_on_a_swift_class(self):
        self.link("libmodel.dylib", "-dylib", self.swift_class("User"))
        self.assertEqual([(entry["name"], entry["swift"])
                          for entry in self.listed("classes", "libmodel.dylib")], [("User", True)])
        user = "@interface User : NSObject @end\n"
        for home in "class.o", "libmodel.dylib":
            self.executable("app", user + extend("User(Setup)", "+load"), home)
            self.assertEqual(names(self.findings("app", rule="swift-category-load")),
                             ["+[User(Setup) load]"])
        self.executable("app", user + extend("User(Plain)", "-plain"), home)
        self.assertEqual(self.findings("app"), [])

    def test_stub_classes_and_the_second_category_list(self):
        stub = "__attribute__((objc_class_stub, objc_subclassing_restricted))\n"
        self.compile("stub.o", """
            .data
            .p2align 3
            .globl _OBJC_CLASS_$_Late
            .quad 0
            _OBJC_CLASS_$_Late: .quad 1, 0
        """, language="assembler")
        self.compile("late.o", stub + "@interface Late : NSObject @end\n"
                     + extend("Late(Second)", "-work") + extend("NSObject(First)", "-other"))
        self.assertIn(b"__objc_catlist2", self.read("late.o"))
        self.link("libstub.dylib", "-dylib", "stub.o")
        for name, home in ("local.dylib", "stub.o"), ("apart.dylib", "libstub.dylib"):
            self.link(name, "-dylib", "late.o", home)
            self.assertEqual(self.categories(name), ["NSObject(First)", "Late(Second)"])

    def test_superclass_known_only_by_its_swift_symbol(self):
        self.compile("child.s", define("Child", "-work", "UIView"), "-S")
        assembly = self.read("child.s").decode().replace("_OBJC_CLASS_$_UIView", "_$s3App4UserCN")
        self.compile("child.o", assembly, language="assembler")
        self.assertEqual(self.listed("classes", "child.o")[0]["superclass"], "_TtC3App4User")
