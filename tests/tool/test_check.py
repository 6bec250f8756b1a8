"""Each rule of `quince check`: that it fires, and that it keeps quiet."""

import json

import jsonschema
from fetch import sarif_schema
from support import MAIN, PERSON, ToolTest, define, extend, names

PROPERTIES = """
@protocol Sized @optional @property int size; @end
@interface Person : NSObject @property int age; @end
@implementation Person - (int)inClass { return 0; } @end
@interface Person (Chat) <Sized>
@property int forgotten;
@property int halfDone;
@property(class, readonly) int shared;
@property int promised;
@property(readonly) int inClass;
@property(getter=isOn, setter=turn:) int on;
@end
@implementation Person (Chat)
@dynamic promised;
- (int)halfDone { return 0; }
- (int)isOn { return 0; }
- (void)turn:(int)on {}
@end
"""


class Clashes(ToolTest):
    def test_what_is_and_is_not_a_clash(self):
        self.executable("app", define("Person", "+load +initialize -dealloc -greet -alone")
                        + extend("Person(Chat)", "+load +initialize -dealloc +greet")
                        + extend("Person(Mail)", "+load -greet") + extend("Person(Fax)", "-greet"))
        self.assertEqual(self.clashes("app"), {
            "-[Person greet]": ["Person(Fax)", "Person(Mail)", "Person"],
            "-[Person dealloc]": ["Person(Chat)", "Person"],
            "+[Person initialize]": ["Person(Chat)", "Person"]})
        self.assertTrue(all(finding["settled"] for finding in self.findings("app")))

    def test_clash_within_a_merged_list(self):
        self.executable("app", define("Person", "-greet") + extend("Person(Chat)", "-greet"),
                        linker="ld64")
        self.assertEqual(self.categories("app"), [])
        self.assertEqual(self.clashes("app"), {"-[Person greet]": ["Person(Chat)", "Person"]})
        (finding,) = self.findings(self.stripped("app"))
        self.assertEqual([finding[key] for key in ("name", "winner", "shadowed", "merged")],
                         ["-[Person greet]", "Person(?)", ["Person"], True])

    def test_definitions_that_share_one_function(self):
        categories = "".join(f"@implementation Person (C{index})\n- (void)same {{}}\n@end\n"
                             for index in range(4000))
        self.executable("app", define("Person") + categories, "--icf=all")
        self.assertEqual(self.clashes("app"), {
            "-[Person same]": [f"Person(C{index})" for index in reversed(range(4000))]})

    def test_across_images(self):
        self.library("libperson.dylib", define("Person", "-greet"))
        for name in "A", "B":
            self.library(f"lib{name}.dylib", PERSON + extend(f"Person({name})", "-greet"),
                         "libperson.dylib")
        libraries = ["-rpath", "@executable_path", "libA.dylib", "libB.dylib", "libperson.dylib"]
        (finding,) = self.findings(self.executable("app", "", *libraries))
        self.assertEqual((finding["winner"], finding["settled"]), ("Person(A)", True))
        self.assertIn("dyld loads libA.dylib before libB.dylib", finding["reason"])

        self.executable("app", PERSON + extend("Person(App)", "-greet"), *libraries)
        (finding,) = self.findings("app")
        self.assertEqual((finding["winner"], finding["settled"]), ("Person(App)", True))

    def test_archive_order_settles_nothing_without_a_linker(self):
        members = [self.compile(f"{name}.o", PERSON + extend(f"Person({name})", "-greet"))
                   for name in "AB"]
        self.archive("libp.a", *members)
        self.assertEqual([self.findings(*inputs)[0]["settled"] for inputs in (
            ["libp.a"], ["--linker", "ld64", "libp.a"], members)], [False, True, True])

    def test_a_library_that_is_loaded_ahead_of_its_user(self):
        self.library("libBase.dylib", extend("NSObject(Base)", "-greet"))
        self.library("libExt.dylib", extend("NSObject(Ext)", "-greet"), "libBase.dylib")
        for order, winner, differs in ("Base Ext", "Base", True), ("Ext Base", "Ext", False):
            self.executable("app", "", "-rpath", "@executable_path",
                            *(f"lib{name}.dylib" for name in order.split()))
            (finding,) = self.findings("app")
            self.assertEqual(finding["winner"], f"NSObject({winner})")
            self.assertEqual("On Quince's runtime NSObject(Ext) would win" in finding["reason"],
                             differs)

    def test_hiding_what_another_owner_added_to_a_superclass(self):
        base = define("Base", "-own") + extend("Base(Logging)", "-log -overridden +load")
        leaf = (define("Middle", "", "Base") + define("Leaf", "-overridden", "Middle")
                + extend("Leaf(Audit)", "-log -own +load"))
        self.assertEqual(self.findings(self.executable("app", base + leaf)), [])
        self.executable("app", "@interface Base : NSObject @end\n" + leaf,
                        self.library("libBase.dylib", base), "-rpath", "@executable_path")
        (finding,) = self.findings("app")
        self.assertEqual(
            [finding[key] for key in ("rule", "severity", "name", "winner", "shadowed")],
            ["inherited-clash", "note", "-[Leaf log]", "Leaf(Audit)", ["Base(Logging)"]])
        self.quince("check", "--fail-on", "warning", "app")
        self.assertEqual(self.findings("--ignore", "inherited-clash", "app"), [])

    def test_hiding_between_system_classes(self):
        general, special = extend("UIResponder(A)", "-log"), extend("UIView(B)", "-log")
        declared = "@interface UIResponder : NSObject @end\n"
        self.archive("libA.a", self.compile("a.o", declared + general))
        self.archive("libB.a", self.compile("b.o", special))
        (finding,) = self.findings("libA.a", "libB.a")
        self.assertEqual((finding["rule"], finding["settled"]), ("inherited-clash", True))
        self.assertEqual(self.findings(self.archive("libAB.a", "a.o", "b.o")), [])

    def test_one_vendor_s_category_in_two_of_its_modules(self):
        source = "".join(extend(f"UIView({name})", "-kit_log -helper") for name in ("A", "B"))
        self.library("libkit.dylib", source + extend("UIView(C)", "-other")
                     + extend("UIView(D)", "-other"))
        self.assertEqual(list(self.clashes("libkit.dylib")), ["-[UIView other]"])
        self.assertEqual(len(self.clashes(self.executable("app", source))), 2)


class Classes(ToolTest):
    def test_class_in_two_images_keeps_its_own_categories(self):
        self.library("libA.dylib", define("Person") + extend("Person(A)", "-greet"))
        self.executable("app", define("Person") + extend("Person(B)", "-greet"), "libA.dylib")
        (finding,) = self.findings("app", "libA.dylib")
        self.assertEqual((finding["rule"], finding["name"]), ("duplicate-class", "Person"))
        self.assertEqual(names(finding["definitions"]), ["libA.dylib", "app"])

    def test_category_on_a_missing_weak_class_is_ignored(self):
        self.library("libA.dylib", define("Person"))
        self.executable("app", PERSON + extend("Person(Chat)", "+load")
                        + define("Child", "+load", "Person"), "-weak_library", "libA.dylib")
        self.assertEqual(self.loads("app"), [])
        self.assertEqual(self.loads("app", "libA.dylib"), ["+[Child load]", "+[Person(Chat) load]"])

    def assert_missing_accessors(self, path):
        findings = {finding["name"]: finding for finding in self.findings(path)}
        self.assertEqual(set(findings), {"Person.forgotten", "Person.halfDone", "Person.shared"})
        self.assertEqual({finding["rule"] for finding in findings.values()}, {"missing-accessor"})
        self.assertIn("implements -[Person setHalfDone:].", findings["Person.halfDone"]["reason"])

    def test_property_without_accessors(self):
        self.assert_missing_accessors(self.executable("app", PROPERTIES))
        self.assert_missing_accessors(self.cc("elf", PROPERTIES + MAIN))

    def test_property_without_accessors_after_merging(self):
        self.executable("app", PROPERTIES, linker="ld64")
        self.assert_missing_accessors(self.stripped("app"))

    def test_an_accessor_from_a_category_on_the_system_superclass(self):
        self.compile("request.o", """
@interface NSURLRequest : NSObject @end
@interface NSMutableURLRequest : NSURLRequest @end
@implementation NSURLRequest (Pin) - (int)pin { return 0; } @end
@interface NSMutableURLRequest (Pin) @property int pin, lost; @end
@implementation NSMutableURLRequest (Pin) - (void)setPin:(int)pin {} @end
""")
        self.assertEqual(names(self.findings("request.o")), ["NSMutableURLRequest.lost"])

    def test_two_copies_of_a_library_are_one_block(self):
        source = ("".join(define(f"Pay{index}") for index in range(50))
                  + extend("UIView(Pay)", "+load -pay -refund"))
        for name in "one/libpay.a", "two/libpay.a":
            (self.folder / name).parent.mkdir()
            self.archive(name, self.compile("pay.o", source))
        self.executable("app", source, self.library("libkit.dylib", source), "-rpath",
                        "@executable_path")
        for inputs in ["app"], ["one/libpay.a", "two/libpay.a"]:
            lines = self.quince("check", *inputs, status=1).splitlines()
            self.assertEqual(lines[-1], "51 findings: 50 duplicate-class, 1 duplicate-category")
            self.assertEqual(sum(line.startswith("warning") for line in lines), 1)
            self.assertLess(len(lines), 15)
        self.assertIn("Pay49", self.quince("check", "-v", "app", status=1))

    def test_two_vendors_categories_of_one_name(self):
        self.library("libA.dylib", extend("NSObject(Search)", "+load -find -shared"))
        self.archive("libB.a",
                     self.compile("b.o", extend("NSObject(Search)", "+load -seek -look -shared")))
        (finding,) = self.findings("libA.dylib", "libB.a")
        self.assertEqual((finding["rule"], finding["name"]), ("method-clash", "-[NSObject shared]"))
        answers = self.answer("why", "libA.dylib", "libB.a", "NSObject(Search)")["answers"]
        self.assertEqual([answer["headline"].split()[-1] for answer in answers],
                         ["libB.a(b.o).", "libA.dylib."])


class System(ToolTest):
    CLASSES = "".join(f"@interface {name} : NSObject @end\n"
                      for name in ("NSDictionary", "UIButton", "MKOddView", "VendorThing"))

    def test_what_the_table_knows(self):
        self.compile("all.o", self.CLASSES + extend("NSDictionary(A)", "+load -count -ownName")
                     + extend("UIButton(A)", "-layoutSubviews +layoutSubviews")
                     + extend("MKOddView(A)", "-dealloc +initialize -description -frame")
                     + extend("VendorThing(A)", "-description")
                     + define("Mine", "", "UIView") + extend("Mine(A)", "-layoutSubviews"))
        findings = self.findings("all.o")
        self.assertEqual({finding["rule"] for finding in findings}, {"system-override"})
        self.assertEqual(names(findings), [
            "-[NSDictionary count]", "-[UIButton layoutSubviews]", "-[MKOddView dealloc]",
            "-[MKOddView description]", "+[MKOddView initialize]"])
        self.assertIn("the system defines in UIView", findings[1]["reason"])
        self.assertIn("The system defines it in UIApplication",
                      self.quince("why", "all.o", "-[UIApplication sendEvent:]"))

    def test_a_real_library_speaks_for_itself(self):
        path = "/System/Library/Frameworks/Geo.framework/Geo"
        self.library(
            f"root{path}",
            define("GEOShape", "-area") + define("GEODisc", "", "GEOShape") + define("GEOScene"),
            install_name=path)
        self.executable(
            "app", "@interface GEOShape : NSObject @end @interface GEODisc : GEOShape @end\n" +
            extend("GEOShape(A)", "-area -own") + extend("GEODisc(A)", "-area") +
            define("GEOScene"), f"root{path}")
        self.assertEqual(self.findings("app"), [])
        self.assertEqual([(finding["rule"], finding["name"])
                          for finding in self.findings("app", "--sysroot", "root")],
                         [("duplicate-class", "GEOScene"), ("system-override", "-[GEOShape area]"),
                          ("system-override", "-[GEODisc area]")])


class Unlinked(ToolTest):
    USE = PERSON + "Class used(void) { return [Person class]; }\n"
    MEMBERS = {
        "person.o": define("Person", "-greet"),
        "chat.o": PERSON + extend("Person(Chat)", "-chat"),
        "over.o": PERSON + extend("Person(Over)", "-greet"),
        "view.o": extend("NSObject(Look)", "-look"),
        "more.o": extend("NSObject(More)", "-more"),
        "plug.o": define("Plug", "+load"),
        "idle.o": define("Idle", "-rest"),
    }
    LEFT_OUT = ["Person(Chat)", "Person(Over)", "NSObject(Look)", "NSObject(More)", "+[Plug load]"]

    def unlinked(self, *paths):
        return [finding for finding in self.findings(*paths) if "unlinked" in finding["rule"]]

    def check(self, linker, *flags):
        self.archive("my lib.a", *(self.compile(*member) for member in self.MEMBERS.items()))
        self.executable("app", self.USE, "my lib.a", *flags, linker=linker)
        for program in "app", self.stripped("app"):
            findings = self.unlinked(program, "my lib.a")
            self.assertEqual(names(findings), self.LEFT_OUT)
            self.assertEqual([findings[0][key] for key in ("rule", "image", "flag", "settled")],
                             ["unlinked-category", "my lib.a(chat.o)", "-ObjC", True])
            self.assertIn("-force_load 'my lib.a'", findings[0]["advice"])
        self.executable("app", self.USE, "-ObjC", "my lib.a", *flags, linker=linker)
        for program in "app", self.stripped("app"):
            self.assertEqual(self.unlinked(program, "my lib.a"), [])

    def test_ld64(self):
        self.check("ld64")

    def test_lld(self):
        self.check("lld")

    def test_lld_merging(self):
        self.check("lld", "-objc_category_merging")

    def test_library_that_was_stripped_before_the_link(self):
        self.compile("chat.o", self.MEMBERS["chat.o"])
        self.archive("libp.a", self.link("bare.o", "-r", "-x", "chat.o", linker="ld64"))
        self.executable("app", self.MEMBERS["person.o"], "-ObjC", "libp.a", linker="ld64")
        symbols = self.output("llvm-nm-19", "app")
        self.assertIn("-[Person greet]", symbols)
        self.assertNotIn("-[Person(Chat) chat]", symbols)
        self.assertEqual((self.categories("app"), self.unlinked("app", "libp.a")), ([], []))

    def test_a_namesake_of_a_linked_category(self):
        self.archive(
            "libp.a",
            self.compile("kept.o", self.MEMBERS["person.o"] + extend("Person(Kit)", "-kept")),
            self.compile("lost.o", PERSON + extend("Person(Kit)", "-lost")),
            self.compile("idle.o", self.MEMBERS["idle.o"]),
            self.compile("nap.o",
                         "@interface Idle : NSObject @end\n" + extend("Idle(Nap)", "-nap")))
        for linker in "ld64", "lld":
            self.executable("app", self.USE, "libp.a", linker=linker)
            for program in "app", self.stripped("app"):
                self.assertEqual([finding["image"] for finding in self.findings(program, "libp.a")],
                                 ["libp.a(lost.o)"])
                answers = self.answer("why", program, "libp.a", "Person(Kit)")["answers"]
                self.assertEqual([answer["verdict"] == "unlinked" for answer in answers],
                                 [False, True])

    def test_an_embedded_framework_that_nothing_links(self):
        self.library(
            "My.app/Frameworks/Kit.framework/Kit",
            extend("NSObject(Sent)", "-sent") + extend("NSObject(Unsent)", "-unsent") +
            extend("NSObject(Answered)", "-answered"))
        self.executable(
            "My.app/My",
            define("Mine", "-answered") + "void use(id any) { [any sent]; [any answered]; }\n",
            "-undefined", "dynamic_lookup")
        self.plist("My.app/Info.plist", {"CFBundleExecutable": "My"})
        (finding,) = self.findings("My.app")
        self.assertEqual([finding[key] for key in ("rule", "name", "owner")],
                         ["unlinked-category", "NSObject(Sent)", "Kit"])

    def test_elf(self):
        members = [self.cc(name, source, "-c") for name, source in self.MEMBERS.items()]
        self.archive("libp.a", *members, kind="gnu")
        self.cc("app", self.USE + MAIN, "libp.a", "-s")
        self.assertEqual(names(self.unlinked("app", "libp.a")), self.LEFT_OUT)
        self.cc("app", self.USE + MAIN, "-ObjC", "libp.a", "-s")
        self.assertEqual(self.unlinked("app", "libp.a"), [])

    def test_thin_archive(self):
        members = [self.cc(f"objects/{name}", source, "-c")
                   for name, source in self.MEMBERS.items()]
        (self.folder / "lib").mkdir()
        self.output("ar", "rcsT", "lib/libp.a", *members)
        self.cc("app", self.USE + MAIN, "lib/libp.a")
        findings = self.unlinked("app", "lib/libp.a")
        self.assertEqual(names(findings), self.LEFT_OUT)
        self.assertEqual(findings[0]["image"], "lib/libp.a(chat.o)")
        (self.folder / "objects/chat.o").unlink()
        self.assertRegex(self.refusal("check", "app", "lib/libp.a"),
                         "lib/libp.a: .*objects/chat.o is not there")


class Sarif(ToolTest):
    def results(self, *arguments, status):
        log = json.loads(self.quince(*arguments, "--format", "sarif", status=status))
        jsonschema.validate(log, sarif_schema(), format_checker=jsonschema.FormatChecker())
        (run,) = log["runs"]
        known = {rule["id"] for rule in run["tool"]["driver"]["rules"]}
        for rule in run["tool"]["driver"]["rules"]:
            self.assertTrue(
                all(rule[key]["text"] for key in ("shortDescription", "fullDescription", "help")))
        self.assertLessEqual({result["ruleId"] for result in run["results"]}, known)
        return run["results"]

    def test_valid_against_the_schema(self):
        self.executable("old", define("Person", "-greet"))
        self.executable("My App", define("Person", "-greet") + extend("Person(A)", "+load -greet"))
        self.assertEqual(self.results("check", "old", status=0), [])
        (result,) = self.results("check", "My App", status=1)
        self.assertIn("Person(A) wins over Person", result["message"]["text"])
        self.assertEqual(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
                         "My%20App")
        self.assertEqual([(result["ruleId"], result["baselineState"])
                          for result in self.results("diff", "old", "My App", status=1)],
                         [("new-load", "new"), ("method-clash", "new")])
