"""Bad input gets one line that names the file and the cause, and exit status 2."""

import os
import plistlib
import struct
import zipfile

from macho import MachO
from support import MAIN, ToolTest, define, extend

SOURCE = (define("Base") + define("Person", "+load -greet", "Base")
          + extend("Person(Chat)", "+load -chat"))
LC_ENCRYPTION_INFO_64 = 0x2c


class BadInput(ToolTest):
    def assert_refused(self, name, cause, *options):
        for command in "loads", "check":
            line = self.refusal(command, *options, name)
            self.assertIn(name, line)
            self.assertIn(cause, line)

    def image(self):
        return MachO(self.read(self.executable("app", SOURCE, "-no_fixup_chains")))

    def test_files_of_another_kind(self):
        os.mkfifo(self.folder / "pipe")
        self.write("folder/notes.txt", "nothing")
        self.write("Empty.app/Info.plist", "nonsense")
        self.write("Hollow.app/notes.txt", "nothing")
        self.output("clang", "-x", "c", self.write("plain.c", MAIN), "-o", "plain")
        self.compile("old.o", define("Old"), target="i386-apple-macos10.9")
        for name, cause in [
            (self.write("text", "hello, world"), "not a Mach-O or ELF file"),
            (self.write("Main.class", b"\xca\xfe\xba\xbe\0\0\0\x34" + bytes(99)), "not a Mach-O"),
            (self.write("empty", ""), "empty"), (self.write("empty.a", "!<arch>\n"), "empty"),
            (self.write("odd.a", "!<arch>\n" + "x" * 60), "no member's header at byte 8"),
            (self.write("odd-name.a", f"!<arch>\n{'/7':48}{0:<10}`\n"), "name is out of range"),
            ("absent", "No such file"), ("pipe", "not a regular file"), ("folder", "holds no app"),
            ("Empty.app", "property list"), ("Hollow.app", "executable is not there"),
            ("plain", "linked by quince cc"), ("old.o", "legacy runtime"),
            (self.write("symbols", self.image().put("I", 12, 10)), "only debug information"),
        ]:
            self.assert_refused(name, cause)

    def test_a_separate_debug_file(self):
        self.cc("app", define("Person") + MAIN, "-g")
        self.output("objcopy", "--only-keep-debug", "app", "app.debug")
        self.assert_refused("app.debug", "only debug information")

    def test_missing_architecture(self):
        self.executable("app", SOURCE)
        self.archive("libp.a", self.compile("p.o", SOURCE))
        for name in "app", "libp.a":
            self.assert_refused(name, "has no x86_64 code; it has arm64", "--arch", "x86_64")
        self.compile("intel.o", SOURCE, target="x86_64-apple-macos11")
        self.assertIn("intel.o: has no arm64 code", self.refusal("check", "app", "intel.o"))

    def test_encrypted(self):
        image = self.image()
        self.write("app", image.put("I", image.commands[LC_ENCRYPTION_INFO_64] + 16, 1))
        self.assert_refused("app", "encrypted by the App Store")

    def test_truncated(self):
        self.executable("app", SOURCE)
        self.archive("libp.a", self.compile("p.o", SOURCE))
        self.output("llvm-lipo-19", "-create", "app", "-output", "fat")
        with zipfile.ZipFile(self.folder / "app.zip", "w") as archive:
            archive.write(self.folder / "app", "app")
        for name in ("app", "p.o", "libp.a", "fat", "app.zip", self.cc("elf", SOURCE + MAIN),
                     self.cc("elf.o", SOURCE, "-c")):
            data = self.read(name)
            for length in 10, 40, 700, len(data) // 2, len(data) - 20:
                with self.subTest(name=name, length=length):
                    self.assert_refused(self.write("cut", data[:length]), "truncated")

    def test_cyclic_and_out_of_range_metadata(self):
        def damaged(kind, place, value):
            image = self.image()
            return self.write("bad", image.put(kind, place, value))

        image = self.image()
        entry = image.sections["__objc_nlclslist"][2]
        person = image.follow(entry)
        method_list = image.follow(image.first("__objc_catlist") + 16)
        self.assert_refused(damaged("Q", person + 8, image.get("Q", entry)), "its own superclass")
        self.assert_refused(damaged("Q", entry, 0x7000000000), "out of range")
        self.assert_refused(damaged("Q", person + 32, 0), "has no data")
        self.assert_refused(damaged("I", method_list + 4, 0xffffffff), "out of range")
        self.assert_refused(damaged("I", method_list, 0), "0-byte entries")
        self.assert_refused(damaged("I", 36, 0), "load command")

    def test_superclass_cycle_across_objects(self):
        self.compile("a.o", "@interface B : NSObject @end\n" + define("A", "+load", "B"))
        self.compile("b.o", "@interface A : NSObject @end\n" + define("B", "", "A"))
        self.assertIn("its own superclass", self.refusal("loads", "a.o", "b.o"))

    def test_image_from_a_newer_quince(self):
        data = self.read(self.cc("app", SOURCE + MAIN))
        at = data.index(b"Quince\0\0") + 8
        self.write("app", data[:at] + struct.pack("<I", 99) + data[at + 4:])
        self.assert_refused("app", "newer Quince")

    def test_zip_cannot_reach_outside(self):
        data = self.read(self.executable("app", SOURCE))
        for entry in "../escaped", str(self.folder / "escaped"):
            with zipfile.ZipFile(self.folder / "bad.zip", "w") as archive:
                archive.writestr(zipfile.ZipInfo(entry), data)
            self.assert_refused("bad.zip", "outside the archive")
        self.assertFalse((self.folder / "escaped").exists())

        for target in str(self.folder / "app"), "../../app", "Link":
            with zipfile.ZipFile(self.folder / "link.zip", "w") as archive:
                info = zipfile.ZipInfo("Link.app/Link")
                info.external_attr = 0o120777 << 16
                archive.writestr(info, target)
            self.assert_refused("link.zip", "executable is not there")

    def test_zip_cannot_expand_without_bound(self):
        with zipfile.ZipFile(self.folder / "bomb.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) \
                as archive, archive.open("app", "w") as entry:
            entry.write(self.read(self.executable("app", SOURCE)))
            for _ in range(600):
                entry.write(bytes(1 << 20))
        self.assert_refused("bomb.zip", "expand to more than")

    def test_property_list_cannot_expand_without_bound(self):
        self.executable("A.app/A", SOURCE)
        doubling = []
        for _ in range(60):  # The binary form stores each level once.
            doubling = [doubling, doubling]
        for contents in (plistlib.dumps({"key": doubling}, fmt=plistlib.FMT_BINARY),
                         "<plist><dict><key>key</key>" + "<array>" * 100000):
            self.write("A.app/Info.plist", contents)
            self.assert_refused("A.app", "arrays and dictionaries")

    def test_damaged_zip_entry(self):
        with zipfile.ZipFile(self.folder / "app.zip", "w") as archive:
            archive.writestr("app", self.read(self.executable("app", SOURCE)))
        self.write("app.zip", self.read("app.zip").replace(b"Chat\0", b"Chut\0"))
        self.assert_refused("app.zip", "damaged")
