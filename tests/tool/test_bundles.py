"""Apps, frameworks and zip files, and the order of their images."""

import itertools
import shutil
import stat
import tarfile
import zipfile
from unicodedata import normalize

from support import PERSON, ToolTest, define, extend, names

APP = "Payload/My App.app"
LOADS = [("Main", name) for name in ("+[Person load]", "+[Person(Chat) load]", "+[Ads load]",
                                     "+[Delegate load]")]
LOADS += [("Share", "+[Person load]"), ("Share", "+[Sheet load]")]


class Bundles(ToolTest):
    def framework(self, folder, name, source, *arguments, **options):
        return self.library(f"{folder}/{name}.framework/{name}", source, *arguments,
                            install_name=f"@rpath/{name}.framework/{name}", **options)

    def build_app(self):
        frameworks = f"{APP}/Frameworks"
        core = self.framework(frameworks, "Core", define("Person", "+load"))
        chat = self.framework(frameworks, "Chat", PERSON + extend("Person(Chat)", "+load"), core)
        ads = self.framework(frameworks, "Ads", define("Ads", "+load"))
        self.framework(frameworks, "Later", define("Later", "+load"))
        lost = self.framework("elsewhere", "Lost", "")
        self.executable(f"{APP}/Main", define("Delegate", "+load"), chat, ads, lost,
                        "-rpath", "@executable_path/Frameworks")
        self.plist(f"{APP}/Info.plist", {"CFBundleExecutable": "Main"}, binary=True)
        self.executable(f"{APP}/PlugIns/Share.appex/Share", define("Sheet", "+load"), core,
                        "-rpath", "@executable_path/../../Frameworks")
        self.write(f"{APP}/Assets.car", "not code")

    def zip(self, name, top):
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted((self.folder / top).rglob("*")):
                inner = str(path.relative_to(self.folder))
                if path.is_symlink():
                    info = zipfile.ZipInfo(inner)
                    info.external_attr = (stat.S_IFLNK | 0o777) << 16
                    archive.writestr(info, str(path.readlink()))
                elif path.is_file():
                    archive.write(path, inner)
                    archive.writestr(f"__MACOSX/{path.parent.name}/._{path.name}", "resource fork")
        return name

    def test_app_folder_and_ipa(self):
        self.build_app()
        self.write(f"{APP}/caf\u00e9.png", "picture")
        for path in APP, APP + "/", "Payload", self.zip("app.ipa", "Payload"):
            answer = self.answer("loads", path)
            self.assertEqual([(load["process"], load["name"]) for load in answer["loads"]], LOADS)
            notes = " ".join(answer["notes"])
            for words in "System libraries were not seen", "Later is embedded but", "Lost, which":
                self.assertIn(words, notes)
            self.assertEqual(names(self.listed("classes", path)),
                             ["Person", "Ads", "Delegate", "Sheet"])
        self.assertEqual(names(self.findings("app.ipa")), ["@rpath/Lost.framework/Lost"])

    def test_tar_files_read_like_zips(self):
        self.build_app()
        for name, mode in ("a.tar.gz", "gz"), ("a.tbz", "bz2"), ("a.tar.xz", "xz"), ("a.tar", ""):
            with tarfile.open(self.folder / name, f"w:{mode}") as archive:
                archive.add(self.folder / APP / "Main", "./elsewhere/twin")
                archive.add(self.folder / "Payload", "./Payload",
                            filter=lambda entry: self.as_hard_link(entry, "./elsewhere/twin"))
            self.assertEqual(self.loads(name), [name for _, name in LOADS])
        self.write("cut.tgz", self.read("a.tar.gz")[:-600])
        self.assertIn("cut.tgz: a damaged or truncated", self.refusal("loads", "cut.tgz"))

    @staticmethod
    def as_hard_link(entry, target):
        if entry.name.endswith("/Main"):
            entry.type, entry.linkname, entry.size = tarfile.LNKTYPE, target, 0
        return entry

    def test_only_an_entry_that_is_needed_can_fail_a_zip(self):
        def spoil(inner):
            """Says that the entry is compressed in a way that libarchive lacks."""
            data = bytearray(self.read("good.ipa"))
            data[data.index(inner.encode()) - 22] = data[data.rindex(inner.encode()) - 36] = 9
            return self.write("app.ipa", bytes(data))
        self.build_app()
        self.zip("good.ipa", "Payload")
        with zipfile.ZipFile(self.folder / "good.ipa", "a") as archive:
            for name in "../notes.txt", "x" * 2000:
                archive.writestr(zipfile.ZipInfo(name), "text")
        for inner in "Assets.car", "Frameworks/Later.framework/Later":
            self.assertEqual(self.loads(spoil(f"{APP}/{inner}")), [name for _, name in LOADS])
            self.findings("app.ipa")
        for inner in "Info.plist", "Main", "Frameworks/Core.framework/Core":
            self.assertIn(f"{inner}: a damaged", self.refusal("loads", spoil(f"{APP}/{inner}")))

    def test_names_match_in_any_letter_case(self):
        top = "payload/Mac.APP/contents"
        kit = self.library(f"{top}/frameworks/kit.framework/KIT", define("Kit", "+load"),
                           install_name="@rpath/Kit.framework/Kit")
        self.executable(f"{top}/macos/\u00e9lan", define("App", "+load"), kit,
                        "-rpath", "@executable_path/../Frameworks")
        self.executable(f"{top}/plugins/Share.AppEx/share", define("Sheet", "+load"))
        self.plist(f"{top}/info.PLIST", {"CFBundleExecutable": "\u00c9lan"})
        for path in "payload/Mac.APP", self.zip("app.ipa", "payload"):
            self.assertEqual(self.loads(path), ["+[Kit load]", "+[App load]", "+[Sheet load]"])
            self.assertNotIn("embedded", self.quince("loads", path))

    def test_a_property_list_is_xml_or_binary(self):
        self.executable("My.app/Main", define("Person", "+load"))
        self.plist("My.app/Info.plist", {"CFBundleExecutable": "Main"})
        text = self.read("My.app/Info.plist").decode()
        self.write("My.app/Info.plist", text[text.index("<!DOCTYPE"):])
        self.assertEqual(self.loads("My.app"), ["+[Person load]"])
        for text in '{"CFBundleExecutable": "Main"}', "[" * 1000000, "{a=" * 1000000:
            self.write("My.app/Info.plist", text)
            self.assertIn("not an XML or binary property list", self.refusal("loads", "My.app"))

    def test_a_zip_within_a_folder_is_noted(self):
        self.build_app()
        self.library("export/libKit.dylib", define("Kit", "+load"))
        self.zip("export/app.ipa", "Payload")
        self.assertEqual(self.loads("export"), ["+[Kit load]"])
        self.assertIn("export/app.ipa was not opened", self.quince("loads", "export"))

    def test_an_app_by_another_name(self):
        self.build_app()
        (self.folder / "latest").symlink_to(APP)
        for path in "latest", f"{APP}/.", f"{APP}/Frameworks/..":
            self.assertEqual(self.loads(path), [name for _, name in LOADS])

    def test_xcarchive(self):
        self.build_app()
        shutil.copytree(self.folder / "Payload", self.folder / "My.xcarchive/Products/Applications")
        self.library("My.xcarchive/SwiftSupport/libswiftCore.dylib", define("Swift", "+load"))
        for path in "My.xcarchive", self.zip("archive.zip", "My.xcarchive"):
            self.assertEqual(self.loads(path), [name for _, name in LOADS])

    def test_helpers_and_system_extensions_are_processes(self):
        for home, name in (("", "Mac"), ("Helpers/Agent.app/Contents/", "Agent"),
                           ("Library/SystemExtensions/Net.systemextension/Contents/", "Net")):
            self.executable(f"Mac.app/Contents/{home}MacOS/{name}", define(name, "+load"))
        self.assertEqual(self.answer("loads", "Mac.app")["processes"], ["Mac", "Agent", "Net"])

    def test_info_plist_as_people_save_it(self):
        self.executable("My.app/Caf\u00e9", define("Person", "+load"))
        self.plist("My.app/Info.plist", {"CFBundleExecutable": "Caf\u00e9"})
        text = "\ufeff" + self.read("My.app/Info.plist").decode().replace("\n", "\r\n")
        for encoding in "utf-8", "utf-16-le", "utf-16-be":
            self.write("My.app/Info.plist", text.encode(encoding))
            self.assertEqual(self.loads("My.app"), ["+[Person load]"])
        self.write("My.app/Info.plist", text.encode("utf-16-le")[:-1])
        self.assertIn("Info.plist: not valid UTF-16", self.refusal("loads", "My.app"))

    def test_a_missing_executable_is_named(self):
        self.plist("My.app/Info.plist", {"CFBundleExecutable": "$(EXECUTABLE_NAME)"})
        self.assertIn("looked for '$(EXECUTABLE_NAME)'", self.refusal("loads", "My.app"))

    def test_budget_counts_each_process(self):
        self.build_app()
        self.assertIn("within the budget of 4", self.quince("loads", "--max", "4", APP))
        self.assertIn("1 over the budget of 3", self.quince("loads", "--max", "3", APP, status=1))
        self.assertTrue(self.answer("loads", "--max=0", APP, status=1)["over_budget"])

    def test_dependencies_are_those_that_otool_shows(self):
        self.build_app()
        images = self.listed("images", APP)
        self.assertEqual(names(images), ["Core", "Chat", "Ads", "Main", "Core", "Share"])
        shown = self.output("llvm-otool-19", "-L", f"{APP}/Main").splitlines()[1:]
        self.assertEqual(
            [f"\t{need['name']} (compatibility version {need['compatibility_version']}, "
             f"current version {need['current_version']})" for need in images[3]["dependencies"]],
            shown)
        self.assertEqual([need["status"] for need in images[3]["dependencies"]],
                         ["found", "found", "missing", "system", "system"])
        self.assertRegex(self.quince("images", APP), r"not found +@rpath/Lost.framework/Lost")

    def test_an_embedded_framework_can_be_added(self):
        self.build_app()
        self.assertEqual(self.loads(APP, f"{APP}/Frameworks/Later.framework")[3:5],
                         ["+[Delegate load]", "+[Later load]"])

    def test_mac_layout_with_links(self):
        home = "Mac.app/Contents/Frameworks/Kit.framework"
        kit = self.library(f"{home}/Versions/A/Kit", define("Kit", "+load"),
                           install_name="@rpath/Kit.framework/Kit")
        (self.folder / home / "Versions/Current").symlink_to("A")
        (self.folder / home / "Kit").symlink_to("Versions/Current/Kit")
        (self.folder / home / "Versions/A/Frameworks").symlink_to("../../..")
        self.executable("Mac.app/Contents/MacOS/Tool", define("Tool", "+load"), kit,
                        "-rpath", "@loader_path/../Frameworks")
        self.plist("Mac.app/Contents/Info.plist", {"CFBundleExecutable": "Tool"})
        for path in "Mac.app", self.zip("mac.zip", "Mac.app"):
            self.assertEqual(self.loads(path), ["+[Kit load]", "+[Tool load]"])
            self.assertNotIn("embedded", self.quince("loads", path))
        self.assertEqual(self.loads(home), ["+[Kit load]"])

    def test_a_framework_that_has_lost_its_links(self):
        self.write("Kit.framework/Versions/A/README", "")
        kit = self.compile("kit.o", define("Kit", "+load"))
        self.archive("Kit.framework/Versions/A/libKit.a", kit)
        self.assertEqual(self.loads("Kit.framework"), ["+[Kit load]"])
        self.archive("Kit.framework/Versions/A/libOther.a", kit)
        self.assertIn("looked for 'Kit'", self.refusal("loads", "Kit.framework"))

    def test_a_package_with_libraries_for_android_too(self):
        self.framework("package/ios", "Kit", define("Kit", "+load"))
        for target, name in ("armv7-linux-android", "old.o"), ("aarch64-linux-android", "new.o"):
            self.compile(f"package/android/{name}", "int f;", target=target, language="c")
        self.archive("package/android/libKit.a", "package/android/old.o", kind="gnu")
        answer = self.answer("loads", "package")
        self.assertEqual(names(answer["loads"]), ["+[Kit load]"])
        self.assertIn("libKit.a, new.o and old.o are for another platform", answer["notes"][0])
        self.assertIn("cannot be read together",
                      self.refusal("loads", "package/ios", "package/android/new.o"))

    def test_many_notes_of_one_kind_are_one(self):
        weak = [self.library(f"gone/lib{name}.dylib", "") for name in "ABC"]
        for name in "One", "Two":
            self.framework(f"Pods/{name}.xcframework/device", name, define(name))
            self.plist(f"Pods/{name}.xcframework/Info.plist", {"AvailableLibraries": [
                {"LibraryIdentifier": folder, "LibraryPath": f"{name}.framework"}
                for folder in ("device", "other")]})
        self.library("Pods/libSdk.dylib", "",
                     *(word for library in weak for word in ("-weak_library", library)))
        first, second, third = self.answer("loads", "Pods")["notes"][:3]
        self.assertRegex(first, "^One.xcframework and Two.xcframework hold .* Read device of each")
        self.assertRegex(second, "^Nothing links to Two and libSdk.dylib. They are taken")
        self.assertRegex(third, "^libA.dylib, libB.dylib and libC.dylib, which libSdk.dylib links")

    def test_composed_and_decomposed_names(self):
        for stored, named in itertools.product(["NFC", "NFD"], repeat=2):
            with self.subTest(stored=stored, named=named):
                app, kit = normalize(stored, "Payload/Café.app"), "한글.framework/한글"
                library = self.library(normalize(stored, f"{app}/Frameworks/{kit}"),
                                       define("Kit", "+load"),
                                       install_name=normalize(named, f"@rpath/{kit}"))
                self.executable(normalize(stored, f"{app}/Café"), define("App", "+load"), library,
                                "-rpath", "@executable_path/Frameworks")
                self.plist(f"{app}/Info.plist", {"CFBundleExecutable": normalize(named, "Café")})
                for path in app, self.zip("app.ipa", "Payload"):
                    self.assertEqual(self.loads(path), ["+[Kit load]", "+[App load]"])
                    self.assertNotIn("embedded", self.quince("loads", path))
                shutil.rmtree(self.folder / "Payload")

    def test_xcframework(self):
        top = "Kit.xcframework"
        self.framework(f"{top}/simulator", "Kit", define("Simulator", "+load"),
                       target="x86_64-apple-ios15-simulator")
        (self.folder / top / "device").mkdir()
        self.archive(f"{top}/device/libKit.a", self.compile("kit.o", define("Device", "+load")))
        self.plist(f"{top}/Info.plist", {"AvailableLibraries": [
            {"LibraryIdentifier": "simulator", "LibraryPath": "Kit.framework",
             "SupportedArchitectures": ["x86_64"], "SupportedPlatform": "ios",
             "SupportedPlatformVariant": "simulator"},
            {"LibraryIdentifier": "device", "LibraryPath": "libKit.a",
             "SupportedArchitectures": ["arm64"], "SupportedPlatform": "ios"}]})
        for path in top, self.zip("kit.zip", top):
            self.assertEqual(self.loads(path), ["+[Device load]"])
            self.assertEqual(self.loads("--arch", "x86_64", path), ["+[Simulator load]"])
            self.assertIn("has no i386 code", self.refusal("loads", "--arch", "i386", path))

    def test_upward_links_and_cycles(self):
        self.library("libhigh.dylib", "")
        self.library("libtop.dylib", define("Top", "+load"))
        self.link("liblow.dylib", "-dylib", "-install_name", "@rpath/liblow.dylib",
                  self.compile("low.o", define("Low", "+load")), "libhigh.dylib",
                  "-upward_library", "libtop.dylib", linker="ld64")
        self.library("libhigh.dylib", define("High", "+load"), "liblow.dylib")
        self.executable("app", define("App", "+load"), "libhigh.dylib", "-rpath", "@loader_path")
        self.assertEqual(self.loads("app"),
                         ["+[Low load]", "+[High load]", "+[App load]", "+[Top load]"])
