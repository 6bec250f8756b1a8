"""Which file a dependency means, and the orders of images: by dyld's rules, and beside glibc."""

import json
import os
import shutil
import struct

from fetch import QUINCE
from support import MAIN, PERSON, SDK, ToolTest, define, extend, names

RPATH = "-rpath", "@loader_path"
WHO = '@implementation NSObject ({0}) + (void)load {{ puts("{0}"); }} @end\n'


class Dyld(ToolTest):
    def clashing(self, name, *arguments, folder=""):
        return self.library(f"{folder}lib{name}.dylib", extend(f"NSObject({name})", "-who +load"),
                            *arguments, install_name=f"@rpath/lib{name}.dylib")

    def verdict(self, *paths):
        (answer,) = self.answer("why", *paths, "-[NSObject who]")["answers"]
        order = [name[len("NSObject("):-1] for name in [answer["winner"], *answer["shadowed"]]]
        return order, answer["settled"]

    def test_the_image_loaded_first_wins(self):
        base = self.clashing("Base")
        ext = self.clashing("Ext", base)
        for line, order in ([base, ext], ["Base", "Ext"]), ([ext, base], ["Ext", "Base"]):
            self.executable("app", "", *line, *RPATH)
            self.assertEqual(self.verdict("app"), (order, True))
            self.assertEqual(self.loads("app"), ["+[NSObject(Base) load]", "+[NSObject(Ext) load]"])
        self.assertIn("dyld-1378", " ".join(self.answer("loads", "app")["notes"]))
        self.executable("app", extend("NSObject(App)", "-who"), base, ext, *RPATH)
        self.assertEqual(self.verdict("app"), (["App", "Base", "Ext"], True))
        self.assertEqual(self.verdict(ext, base), (["Ext", "Base"], False))

    def test_loading_is_neither_breadth_first_nor_depth_first(self):
        a = self.clashing("A", self.clashing("C", self.clashing("E")))
        self.executable("app", "", a, self.clashing("B", self.clashing("D")), *RPATH)
        self.assertEqual(self.verdict("app"), (["A", "B", "C", "E", "D"], True))

    def test_the_image_loaded_last_keeps_a_class_name(self):
        for name in "libA.dylib", "libB.dylib":
            self.library(name, define("Twin"))
        self.executable("app", "", "libA.dylib", "libB.dylib", *RPATH)
        (finding,) = self.findings("app", rule="duplicate-class")
        self.assertEqual((finding["winner"], finding["settled"]), ("libB.dylib", True))

    def test_run_paths_are_those_of_the_way_down(self):
        """The executable loads B, but dyld first reaches B's own libraries through A."""
        for folder in "near", "far":
            self.library(f"{folder}/libC.dylib", define(folder, "+load"),
                         install_name="@rpath/libC.dylib")
        b = self.library("libB.dylib", "", "far/libC.dylib")
        a = self.library("libA.dylib", "", b, "-rpath", "@loader_path/near")
        for line, load in ([a, b], "+[near load]"), ([b, a], "+[far load]"):
            self.executable("app", "", *line, *RPATH, "-rpath", "@executable_path/far")
            self.assertEqual(self.loads("app"), [load])

    def test_a_name_relative_to_its_user_matches_no_install_name(self):
        users = []
        for folder in "one", "two":
            helper = self.library(f"{folder}/libhelp.dylib", define(folder, "+load"),
                                  install_name="@loader_path/libhelp.dylib")
            users.append(self.library(f"{folder}/libuser.dylib", "", helper))
        self.executable("app", "", *users, *RPATH)
        self.assertEqual(self.loads("app"), ["+[one load]", "+[two load]"])

    def test_swift_comes_from_the_system_if_that_is_searched_first(self):
        swift = self.library("libswiftCore.dylib", define("Swift", "+load"))
        system = "-rpath", "/usr/lib/swift"
        self.assertEqual(self.loads(self.executable("app", "", swift, *system, *RPATH)), [])
        self.assertEqual(self.loads(self.executable("app", "", swift, *RPATH, *system)),
                         ["+[Swift load]"])

    def delayed_app(self, late, source="", *arguments, flags=8):
        """No linker here writes the command for -delay_library, so it is patched in."""
        below = self.library("libBelow.dylib", define("Below", "+load"))
        late += define("Late", "+load")
        linked_against = "" if "dynamic_lookup" in arguments else late
        roomy = "@rpath/XXXXlibLate.dylib"
        self.library("libLate.dylib", linked_against, below, install_name=roomy)
        self.executable("app", source, "libLate.dylib", *arguments, *RPATH)
        data = bytearray(self.read("app"))
        at = data.index(roomy.encode()) - 24
        struct.pack_into("<II", data, at + 8, 28, 0x1a741800)
        data[at + 24:at + 48] = struct.pack("<I", flags) + b"@rpath/libLate.dylib"
        self.library("libLate.dylib", late, below)
        return self.write("app", bytes(data))

    def test_delayed_libraries_do_not_run(self):
        self.assertEqual(self.loads(self.delayed_app("")), [])
        self.assertEqual(self.listed("classes", "app"), [])
        self.assertIn("libLate.dylib is linked with delayed", self.quince("loads", "app"))
        call = "void late(void); void (*use)(void) = late;"
        self.assertEqual(self.loads(self.delayed_app("void late(void) {}", call)), [])
        self.assertEqual(self.loads(self.delayed_app("", "", "libBelow.dylib")), ["+[Below load]"])

    def test_what_cancels_a_delay(self):
        call = "void late(void); void (*use)(void) = late;"
        interposing = '__attribute__((used, section("__DATA,__interpose"))) void *pair[2] = {0};'
        self.library("libLate.dylib", "")
        self.library("libUser.dylib", "", "libLate.dylib")
        for cause, arguments, flags in [
            ("a re-export", [""], 8 | 2),
            ("another's plain link", ["", "", "libUser.dylib"], 8),
            ("interposing", [interposing], 8),
            ("a weak definition", ["__attribute__((weak)) void late(void) {}", call], 8),
            ("a flat lookup", ["void late(void) {}", call, "-undefined", "dynamic_lookup"], 8),
        ]:
            with self.subTest(cause):
                self.assertEqual(self.loads(self.delayed_app(*arguments, flags=flags)),
                                 ["+[Below load]", "+[Late load]"])


class Glibc(ToolTest):
    def shared(self, path, label, *arguments):
        return self.cc(path, WHO.format(label), "-shared", "-fPIC", *arguments)

    def assert_runs(self, app, *labels):
        self.assertEqual(self.output(app).split(), list(labels))
        self.assertEqual(self.loads(app), [f"+[NSObject({label}) load]" for label in labels])

    def test_a_library_answers_to_the_name_that_it_was_asked_for_by(self):
        self.shared("libBase.so", "Base")
        self.shared("libExt.so", "Ext", "-L.", "-lBase")  # It has no run path.
        self.cc("app", MAIN, "-L.", "-lBase", "-lExt", "-Wl,-rpath,$ORIGIN")
        self.assert_runs("./app", "Base", "Ext")

    def test_one_file_under_several_names_is_loaded_once(self):
        self.shared("libreal.so", "Real")
        (self.folder / "libsoft.so").symlink_to("libreal.so")
        os.link(self.folder / "libreal.so", self.folder / "libhard.so")
        self.cc("app", MAIN, "-L.", "-lsoft", "-lhard", "-lreal", "-Wl,-rpath,$ORIGIN")
        self.assert_runs("./app", "Real")

    def test_a_base_name_never_counts(self):
        self.shared("a/libutil.so", "A")
        self.shared("b/libutil.so", "B")
        self.shared("libtop.so", "Top", "-Lb", "-lutil", "-Wl,-rpath,$ORIGIN/b")
        self.cc("app", MAIN, "a/libutil.so", "./libtop.so")
        self.assert_runs("./app", "B", "Top", "A")
        self.assertEqual(self.loads("."), self.loads("app"))

    def test_variables_and_subfolders(self):
        self.shared("lib/x86_64-linux-gnu/libl.so", "Lib")
        self.shared("hw/libh.so", "Plain")
        self.shared("hw/glibc-hwcaps/x86-64-v2/libh.so", "V2")
        self.cc("bin/app", MAIN, "-Llib/x86_64-linux-gnu", "-Lhw", "-ll", "-lh",
                "-Wl,-rpath,${ORIGIN}/../$LIB:$ORIGIN/../hw")
        self.assert_runs("bin/app", "V2", "Lib")
        (self.folder / "link").symlink_to("bin/app")
        self.assert_runs("./link", "V2", "Lib")
        shutil.rmtree(self.folder / "hw/glibc-hwcaps")
        self.shared("hw/tls/libh.so", "Old")  # Only glibc before 2.37 looks there.
        self.assert_runs("bin/app", *self.output("bin/app").split())

    def test_only_the_old_kind_of_run_path_is_inherited(self):
        self.shared("deep/libdeep.so", "Deep")
        self.shared("env/libdeep.so", "Env")
        self.output("clang", "-shared", self.write("middle.c", ""), "-Wl,--no-as-needed", "-Ldeep",
                    "-ldeep", "-o", "libmiddle.so")
        self.environment = {"LD_LIBRARY_PATH": "$ORIGIN/env"}
        for tags, label in ("disable", "Deep"), ("enable", "Env"):
            self.cc("app", MAIN, "-Wl,--no-as-needed", "./libmiddle.so", "-Wl,-rpath,$ORIGIN/deep",
                    f"-Wl,--{tags}-new-dtags")
            self.assert_runs("./app", label)

    def test_ld_so_conf_of_a_sysroot(self):
        self.shared("root/opt/kit/libkit.so", "Kit")
        self.cc("app", MAIN, "-Lroot/opt/kit", "-lkit")
        (self.folder / "root/usr").mkdir()
        self.write("root/etc/ld.so.conf", "# Folders\ninclude more/*.conf\n")
        self.write("root/etc/more/kit.conf", "  /opt/kit  # Ours\ninclude /etc/ld.so.conf\n")
        self.assertEqual(self.loads("app"), [])
        self.assertEqual(self.loads("--sysroot", "root", "app"), ["+[NSObject(Kit) load]"])


class Sharing(ToolTest):
    def test_each_process_has_its_own_winner_among_shared_classes(self):
        kit = self.library("libkit.dylib", define("Person", "-who +load")
                           + define("Guest", "", "Person") + define("Idle", "+load"))
        guest = PERSON + "@interface Guest : Person @end\n"
        sources = {"a": guest + extend("Guest(A)", "-other") + extend("Person(A)", "-who +load"),
                   "b": guest + define("Child", "+load", "Guest"),
                   "c": guest + extend("Guest(C)", "-who"),
                   "d": define("Person")}
        for name, source in sources.items():
            self.executable(name, source, kit, *RPATH)
        together = self.answer("why", *sources, "-[Guest who]")["answers"]
        self.assertEqual([answer["winner"] for answer in together],
                         ["Person(A)", "Person", "Guest(C)", "Person"])
        self.assertEqual(self.loads(*sources), sum((self.loads(name) for name in sources), []))
        self.assertEqual(sorted(names(self.findings(*sources))),
                         sorted({name for app in sources for name in names(self.findings(app))}))

    def test_a_library_is_held_once(self):
        kit = self.library("libkit.dylib", "".join(define(f"C{index}") for index in range(2000)))
        app = self.read(self.executable("app", define("Test", "+load"), kit, "-rpath", "."))
        for index in range(1000):
            self.write(f"tests/t{index}", app)
        # A copy for each process would take twice this.
        self.output("prlimit", f"--data={250 << 20}", QUINCE, "check", "tests")


class Mixes(ToolTest):
    def make_pods(self):
        self.library("Pods/Kit.framework/Kit", define("Person", "+load -greet"))
        self.archive("Pods/libChat.a",
                     self.compile("chat.o", PERSON + extend("Person(Chat)", "+load -greet")),
                     self.compile("room.o", define("Room", "+load")))
        self.archive("Pods/libAds.a", self.compile("ads.o", define("Ads", "+load")))
        return ["+[Person load]", "+[Ads load]", "+[Room load]", "+[Person(Chat) load]"]

    def test_without_an_executable_everything_is_one_link(self):
        loads = self.make_pods()
        for paths in ["Pods"], ["Pods/Kit.framework", "Pods/libAds.a", "Pods/libChat.a"]:
            self.assertEqual(self.loads(*paths), loads)
            self.assertTrue(self.answer("loads", *paths)["predicted"])
            self.assertEqual(self.clashes(*paths), {"-[Person greet]": ["Person(Chat)", "Person"]})
            self.assertEqual(len(self.findings(*paths)), 1)
            self.assertIn("Kit", names(self.listed("images", *paths)))
        self.quince("loads", "Pods", "--max", "3", status=1)

    def test_a_tool_among_the_libraries_is_not_their_program(self):
        loads = self.make_pods()
        for target in "arm64-apple-macos12", "x86_64-apple-macos12":
            self.executable("Pods/A-upload", define("Uploader", "+load"), target=target)
            self.write("tools/upload", self.read("Pods/A-upload"))
            self.assertEqual(self.loads("Pods"), loads)
            self.assertEqual(self.loads("Pods/Kit.framework", "tools"), loads[:1])
            self.assertIn("A-upload is for another", self.quince("loads", "Pods"))

    def test_objects_that_a_library_was_made_from_are_evidence(self):
        person = self.compile("person.o", define("Person", "+load"))
        chat = self.compile("chat.o", PERSON + extend("Person(Chat)", "+load"))
        self.link("both/libKit.dylib", "-dylib", person)
        self.archive("both/libKit.a", person, chat)
        paths = "both/libKit.dylib", "both/libKit.a"
        self.assertEqual(self.loads(*paths), ["+[Person load]"])
        self.assertEqual([finding["rule"] for finding in self.findings(*paths)],
                         ["unlinked-category"])
        for arguments in ["--linker", "none", *paths], ["both"]:
            self.assertEqual(names(self.findings(*arguments, rule="duplicate-class")), ["Person"])


UIKIT = "/System/Library/Frameworks/UIKit.framework/UIKit"
CORE = "/System/Library/PrivateFrameworks/Core.framework/Core"
STUBS = {
    2: f"""--- !tapi-tbd-v2
archs: [ arm64 ]
install-name: {UIKIT}
exports:
  - archs: [ arm64 ]
    re-exports: [ {CORE} ]
    objc-classes: [ _Own ]
undefineds:
  - objc-classes: [ _Free ]
...
""",
    4: f"""--- !tapi-tbd
tbd-version: 4
targets: [ arm64-ios ]
install-name: '{UIKIT}'
reexported-libraries:
  - targets: [ arm64-ios ]
    libraries: [ '{CORE}' ]
exports:
  - targets: [ arm64-ios ]
    objc-classes: [ Own ]
...
""",
    5: json.dumps({"tapi_tbd_version": 5, "main_library": {
        "install_names": [{"name": UIKIT}], "reexported_libraries": [{"names": [CORE]}],
        "exported_symbols": [{"data": {"objc_class": ["Own"]}}],
        "undefined_symbols": [{"data": {"objc_class": ["Free"]}}]}}, indent="\t"),
}
CORE_STUB = f"--- !tapi-tbd-v3\ninstall-name: {CORE}\nexports:\n  - objc-classes: [ _Passed ]\n"


class System(ToolTest):
    def taken(self, *arguments):
        return sorted(name for finding in self.findings(*arguments) for name in
                      [finding["name"], *finding.get("names", [])])

    def test_stubs_of_every_version(self):
        self.executable("app", define("Own") + define("_Passed") + define("Free"),
                        self.write("link.tbd", STUBS[4].replace("reexported-libraries", "#")
                                   .replace("  - targets: [ arm64-ios ]\n    libraries", "#")))
        self.write(f"root{CORE}.tbd", CORE_STUB)
        self.assertEqual(self.findings("app"), [])
        for version, text in STUBS.items():
            with self.subTest(version=version):
                stub = self.write(f"root{UIKIT}.tbd", "\ufeff" + text.replace("\n", "\r\n"))
                self.assertEqual(self.taken("--sysroot", "root", "app"), ["Own", "_Passed"])
                self.assertEqual(self.taken("app", stub), ["Own"])
        self.write("both.tbd", STUBS[4] + CORE_STUB)
        self.assertEqual(self.taken("app", "both.tbd"), ["Own", "_Passed"])
        self.write("flat/any.tbd", STUBS[4])
        self.assertEqual(self.taken("--sysroot", "flat", "app"), ["Own"])

    def test_real_libraries_in_a_sysroot(self):
        uikit = self.library(f"root{UIKIT}", define("Person", "+load -draw"), install_name=UIKIT)
        self.executable("app", PERSON + extend("Person(Mine)", "-draw"), uikit)
        (answer,) = self.answer("why", "--sysroot", "root", "app", "-[Person draw]")["answers"]
        self.assertEqual((answer["winner"], answer["shadowed"]), ("Person(Mine)", ["Person"]))
        self.assertEqual(self.loads("--sysroot", "root", "app"), [])

    def test_a_library_from_the_shared_cache_serves_as_a_stub(self):
        uikit = self.library(f"root{UIKIT}", define("Own"), install_name=UIKIT)
        self.executable("app", define("Own"), uikit)
        data = bytearray(self.read(uikit))
        data[27] |= 0x80
        self.write(uikit, bytes(data))
        self.assertEqual(self.taken("--sysroot", "root", "app"), ["Own"])
        self.assertIn("shared cache", self.refusal("check", uikit))

    def test_bad_stubs_and_sysroots(self):
        self.executable("app", "")
        for text, cause in [("", "is empty"), ("just: text\n", "no install name"),
                            ("a: [", "not a .tbd stub (line"), ("[" * 100000, "nested more than")]:
            self.assertIn(cause, self.refusal("check", "app", self.write("bad.tbd", text)))
        self.assertIn("holds no code", self.refusal("check", SDK / "libobjc.tbd"))
        self.assertIn("takes a folder", self.refusal("check", "app", "--sysroot", "absent"))
        (self.folder / "empty").mkdir()
        self.assertIn("not a sysroot", self.refusal("check", "app", "--sysroot", "empty"))
