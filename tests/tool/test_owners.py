"""Owners, names and source lines: from link maps, archives and debug information."""

import json
import os
import random
import shutil

from fetch import QUINCE
from support import MAIN, SDK, ToolTest, define, extend

PRINT = "int printf(const char *, ...);\n"
SIMULATOR = "x86_64-apple-ios15-simulator"


def constructor(name):
    """Constructors differ only in their names and their strings."""
    body = f'{{ printf("{name}%d", 1); }}'
    return f"{PRINT}__attribute__((constructor)) static void {name}(void) {body}\n"


APP = define("Home", "+load -greet") + constructor("start_app")
CHAT = (define("Chat", "+load") + constructor("start_chat") + "@interface Home : NSObject @end\n"
        + extend("Home(Chat)", "-greet"))
MAIL = extend("NSObject(Mail)", "+load")
OWNERS = {
    "+[Home load]": "app",
    "+[Chat load]": "lib (chat).a",
    "+[NSObject(Mail) load]": "libmail.a",
    "start_app": "app",
    "start_chat": "lib (chat).a",
    "start_mail": "libmail.a"}
ARCHIVES = "lib (chat).a", "libmail.a"


class OwnersTest(ToolTest):
    def build(self, *flags, linker="lld", target="arm64-apple-ios15", order=ARCHIVES, name="app"):
        def compiled(path, source):
            return self.compile(path, source, *flags, target=target)
        for archive in ARCHIVES:
            (self.folder / archive).unlink(missing_ok=True)
        self.archive(ARCHIVES[0], compiled("chat (1).o", CHAT))
        self.archive(ARCHIVES[1], compiled("mail.o", MAIL + constructor("start_mail")))
        return self.link(name, compiled("main.o", APP + MAIN), "-ObjC", *order, "-dead_strip",
                         "-map", f"{name}.map", linker=linker, target=target)

    def steps(self, *arguments):
        document = self.answer("loads", *arguments)
        return sorted(document["loads"] + document["initializers"],
                      key=lambda step: step["position"])

    def owners(self, *arguments):
        return {step["name"]: step["owner"] for step in self.steps(*arguments)}

    def unnamed(self, *arguments):
        """The owners in running order, for where the evidence gives no names."""
        return [step["owner"] for step in self.steps(*arguments)]

    def survives_damage(self, path, *arguments, start=0):
        """$DAMAGE_ROUNDS makes a longer run, for a build with sanitizers."""
        original, generator = self.read(path), random.Random(13)
        for _ in range(int(os.environ.get("DAMAGE_ROUNDS", 40))):
            data = bytearray(original)
            for _ in range(generator.randint(1, 6)):
                at = generator.randrange(start, len(data))
                data[at] = generator.choice([*b"\0\n ()[]9f\xff", generator.randrange(256)])
            self.write(path, bytes(data[:generator.randrange(len(data) * 8)]))
            result = self.attempt(QUINCE, "check", *arguments)
            self.assertIn(result.returncode, (0, 1, 2), result.stderr)
            self.assertEqual(result.stderr.count("\n"), result.returncode == 2, result.stderr)
        self.write(path, original)


class LinkMaps(OwnersTest):
    def test_apple_s_format(self):
        for linker in "ld64", "lld":
            app = self.stripped(self.build(linker=linker))
            self.assertEqual(set(self.unnamed(app)), {"app"})
            self.assertEqual(self.owners(app, "--link-map", "app.map"), OWNERS)
            (clash,) = self.findings(app, "--link-map", "app.map")
            self.assertEqual([(entry["name"], entry["owner"]) for entry in clash["definitions"]],
                             [("Home(Chat)", "lib (chat).a"), ("Home", "app")])
        self.assertRegex(self.quince("loads", app, "--link-map", "app.map"),
                         r"By owner:\n  app +1 \+load method +1 initializer\n")

    def test_the_current_linker_s_spelling_and_as_editors_save_it(self):
        app = self.stripped(self.build(linker="ld64"))
        text = self.read("app.map").decode()
        current = text.replace("mail.a(", "mail.a[2](").replace(").a(", ").a[arm64][12](")
        self.assertNotEqual(current, text)
        for saved in (current.encode(), text.replace("\n", "\r\n").encode("utf-8-sig"),
                      text.replace("\n", "\r").encode("utf-16"), text.expandtabs().encode(),
                      text.encode().replace(b"string: start_app%d",
                                            b"string: \xff\0\n0x1 two lines")):
            self.assertEqual(self.owners(app, "--link-map", self.write("saved", saved)), OWNERS)

    def test_a_static_framework_that_is_one_object(self):
        self.compile("Kit.framework/Kit", MAIL)
        self.executable("app", "", "Kit.framework/Kit", "-map", "app.map")
        for evidence in ["--link-map", "app.map"], ["Kit.framework/Kit"]:
            self.assertEqual(self.unnamed(self.stripped("app"), *evidence), ["Kit"])

    def test_elf_linkers(self):
        self.archive(ARCHIVES[0], self.cc("chat.o", CHAT, "-c", "-ffunction-sections"), kind="gnu")
        self.archive(ARCHIVES[1], self.cc("mail.o", MAIL + constructor("start_mail"), "-c"),
                     kind="gnu")
        self.cc("main.o", APP + MAIN, "-c")
        for linker in "bfd", "gold", "lld", "mold":
            with self.subTest(linker):
                self.quince("cc", f"-fuse-ld={linker}", "main.o", "-ObjC", *ARCHIVES,
                            f"-Wl,-Map={linker}.map", "-o", "app")
                expected = [OWNERS[step["name"]] for step in self.steps("app")]
                app = self.stripped("app")
                self.assertEqual(self.unnamed(app, "--link-map", f"{linker}.map"), expected)
                self.assertEqual(self.unnamed(app, *ARCHIVES), expected)
                self.survives_damage(f"{linker}.map", app, "--link-map", f"{linker}.map")
                self.quince("cc", f"-fuse-ld={linker}", "main.o", "-ObjC", *ARCHIVES[::-1], "-o",
                            "app")
                self.assertIn(
                    f"{linker}.map: not the link map of this build",
                    self.refusal("loads", self.stripped("app"), "--link-map", f"{linker}.map"))

    def test_diff_takes_the_maps_of_both_builds(self):
        old = self.stripped(self.build(name="old"))
        new = self.stripped(self.build(name="new", order=ARCHIVES[::-1]))
        document = self.answer("diff", old, new, "--link-map=old.map", "--link-map=new.map")
        self.assertEqual(len(document["reordered"]["initializers"]), 1)

    def test_each_map_finds_its_image(self):
        self.archive("libmail.a", self.compile("mail.o", MAIL))
        self.library("libkit.dylib", "", "-ObjC", "libmail.a", "-map", "kit.map")
        self.executable("app", APP, "libkit.dylib", "-rpath", "@executable_path", "-map", "app.map")
        self.assertEqual(self.unnamed("app", "--link-map", "kit.map", "--link-map", "app.map"),
                         ["libmail.a", "app", "app"])

    def test_a_map_of_another_build_is_refused(self):
        app = self.stripped(self.build())
        self.build(name="reordered", order=ARCHIVES[::-1])
        self.build("-O2", name="optimized")
        self.build(name="simulator", target=SIMULATOR)
        text = self.read("app.map")
        self.write("cut.map", text[:text.index(b"+[Chat load]")])
        for name, cause in [("reordered", "the image has"), ("optimized", "bytes of text"),
                            ("simulator", "for x86_64"), ("cut", "ends before")]:
            self.assertRegex(
                self.refusal("check", app, "--link-map", f"{name}.map"),
                f"{name}.map: not the link map of this build of stripped/app: .*{cause}")
        self.survives_damage("app.map", app, "--link-map", "app.map")
        self.assertIn("not a link map", self.refusal("loads", app, "--link-map", "main.o"))
        self.assertIn("is empty", self.refusal("loads", app, "--link-map", self.write("empty", "")))
        self.assertIn("only objects", self.refusal("loads", "main.o", "--link-map", "app.map"))
        self.assertIn("is an input",
                      self.refusal("loads", app, "--link-map=app.map", "-o", "app.map"))


class Archives(OwnersTest):
    def test_a_stripped_app(self):
        expected = {("<unnamed>" if name == "start_app" else name): owner
                    for name, owner in OWNERS.items()}
        for flags, linker, target in [((), "lld", "arm64-apple-ios15"),
                                      (("-Os", ), "ld64", "arm64-apple-ios15"),
                                      (("-Os", ), "lld", "arm64-apple-ios15"),
                                      (("-O2", ), "ld64", SIMULATOR)]:
            with self.subTest(flags=flags, linker=linker, target=target):
                app = self.stripped(self.build(*flags, linker=linker, target=target))
                self.assertEqual(self.owners(app, *ARCHIVES[::-1]), expected)
                (clash,) = self.findings(app, *ARCHIVES)
                self.assertEqual((clash["owner"], clash["winner"]), ("lib (chat).a", "Home(Chat)"))
                self.survives_damage(ARCHIVES[0], app, *ARCHIVES)

    def test_twins_in_plain_c_are_told_by_their_strings_or_not_at_all(self):
        silent = "static volatile int n; __attribute__((constructor)) static void f() { n++; }"
        for name, source in ("a", constructor("a")), ("b", constructor("b")), ("c",
                                                                               silent), ("d",
                                                                                         silent):
            self.archive(f"lib{name}.a", self.compile(f"{name}.o", source, "-O2", language="c"))
        archives = [f"lib{name}.a" for name in "abcd"]
        app = self.stripped(self.executable("app", "", "-all_load", *archives))
        self.assertEqual(self.unnamed(app, *archives[::-1]), ["liba.a", "libb.a", "app", "app"])

    def test_identical_methods_keep_their_owners(self):
        for name in "AB":
            source = (f"@interface K{name} : NSObject @end @implementation K{name} +(void)load {{}}"
                      f" @end @implementation NSObject ({name}) - (void)same {{}} @end\n")
            self.archive(f"lib{name}.a", self.compile(f"{name}.o", source))
        for linker, flags in (("lld", ["--icf=all"]), ("lld", ["-objc_category_merging"]),
                              ("ld64", [])):
            app = self.stripped(self.executable("app", "", "-ObjC", "libA.a", "libB.a", *flags,
                                                "-map", "app.map", linker=linker))
            for evidence in ["libB.a", "libA.a"], ["--link-map", "app.map"]:
                with self.subTest(linker=linker, flags=flags, evidence=evidence):
                    self.assertEqual(self.unnamed(app, *evidence), ["libA.a", "libB.a"])
                    (clash,) = self.findings(app, *evidence)
                    self.assertEqual(
                        {entry["name"]: entry["owner"] for entry in clash["definitions"]},
                        {"NSObject(A)": "libA.a", "NSObject(B)": "libB.a"})

    def test_the_app_s_own_category_of_the_same_name(self):
        self.archive("libmail.a", self.compile("mail.o", MAIL))
        own = PRINT + '@implementation NSObject (Mail) + (void)load { printf("own"); } @end\n'
        self.assertEqual(self.unnamed(self.stripped(self.executable("app", own)), "libmail.a"),
                         ["app"])

    def test_two_libraries_in_one_app_hide_each_other_s_methods(self):
        self.archive("liba.a", self.compile("a.o", extend("NSObject(A)", "-log")))
        self.archive("libb.a", self.compile("b.o", extend("UIView(B)", "-log")))
        app = self.stripped(self.executable("app", "", "-ObjC", "liba.a", "libb.a"))
        self.assertEqual(self.findings(app), [])
        (finding,) = self.findings(app, "liba.a", "libb.a")
        self.assertEqual((finding["rule"], finding["owner"]), ("inherited-clash", "libb.a"))


class DebugInformation(OwnersTest):
    def dsym(self, *flags, name="app"):
        source = self.write("Sources/Home.mm", "#import <objc/NSObject.h>\n" + (
            "@interface Home : NSObject @end\n"
            "@implementation Home\n- (void)greet {}\n@end\n"
            "@implementation Home (Chat)\n+ (void)load {}\n- (void)greet {}\n@end\n"
            "namespace shop { __attribute__((constructor)) void open(void) {} }\n") + MAIN)
        self.output("clang-19", "-w", "-g", *flags, "-target", "arm64-apple-ios15", f"-I{SDK}",
                    "-c", source, "-o", f"{name}.o")
        self.link(name, f"{name}.o", "-no_exported_symbols", linker="ld64")
        self.output("dsymutil-19", name, "-o", f"dSYMs/{name}.dSYM")
        return self.stripped(name)

    def test_names_and_lines(self):
        for version in "-gdwarf-4", "-gdwarf-5":
            app = self.dsym(version)
            self.assertEqual([step["name"] for step in self.steps(app)],
                             ["+[Home load]", "<unnamed>"])
            self.assertEqual([(step["name"], step.get("origin"), step["file"], step["line"])
                              for step in self.steps(app, "--dsym", "dSYMs/app.dSYM/")],
                             [("+[Home load]", "Home(Chat)", "Sources/Home.mm", 7),
                              ("shop::open()", None, "Sources/Home.mm", 10)])
        for path in "dSYMs", "dSYMs/app.dSYM/Contents/Resources/DWARF/app":
            self.assertIn("Sources/Home.mm:10", self.quince("loads", app, "--dsym", path))
        self.assertRegex(
            self.quince("check", app, "--dsym", "dSYMs", status=1),
            r"winner +Home\(Chat\) +app, Sources/Home.mm:8\n"
            r" +shadowed +Home +app, Sources/Home.mm:4"
        )
        log = json.loads(self.quince("check", app, "--dsym=dSYMs", "--format=sarif", status=1))
        place = log["runs"][0]["results"][0]["locations"][0]["physicalLocation"]
        self.assertEqual((place["artifactLocation"]["uri"], place["region"]["startLine"]),
                         ("Sources/Home.mm", 8))

    def test_that_of_another_build_is_refused(self):
        self.dsym("-O2", name="other")
        app = self.dsym()
        self.steps(app, "--dsym", "dSYMs")
        self.assertRegex(
            self.refusal("loads", app, "--dsym", "dSYMs/other.dSYM"),
            "DWARF/other: not the debug information of this build of stripped/app: its UUID")
        shutil.copy(self.folder / "stripped/other", self.folder / app)
        self.assertIn("has no debug information", self.refusal("loads", app, "--dsym", "app"))
        self.assertIn("holds no dSYM", self.refusal("loads", app, "--dsym", "stripped"))
        self.assertIn("not a dSYM", self.refusal("loads", app, "--dsym", "Sources/Home.mm"))

    def test_damage_is_refused(self):
        app = self.dsym()
        path = "dSYMs/app.dSYM/Contents/Resources/DWARF/app"
        data = bytearray(self.read(path))
        header = data.index(b"__debug_info\0")
        offset = int.from_bytes(data[header + 48:header + 52], "little")
        self.survives_damage(path, app, "--dsym", path, start=offset - 200)
        data[offset + 4:offset + 6] = b"\x63\0"  # The version.
        self.assertIn("damaged debug information",
                      self.refusal("loads", app, "--dsym", self.write(path, bytes(data))))

    def test_elf(self):
        self.cc("app", APP + MAIN, "-g", "-Wl,--build-id")
        self.output("llvm-objcopy-19", "--only-keep-debug", "--compress-debug-sections", "app",
                    "app.debug")
        steps = self.steps(self.stripped("app"), "--dsym", "app.debug")
        self.assertEqual([(step["name"], step["file"], step["line"]) for step in steps],
                         [("+[Home load]", "app.m", 6), ("start_app", "app.m", 10)])
