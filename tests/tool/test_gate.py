"""The gate: initializers, order, blame, accept files, what a baseline covers, and Markdown."""

import json
import random
import unicodedata

from fetch import HERE
from support import PERSON, ToolTest, define, extend, names

CLASH = define("Person", "-greet") + extend("Person(Chat)", "-greet")
SWIFT = '__attribute__((objc_runtime_name("%s")))\n'
BESIDE = "-rpath", "@executable_path"


def constructor(name):
    body = '{ asm("" :: "r"(__func__)); }'
    return f"__attribute__((constructor)) static void {name}(void) {body}\n"


class Initializers(ToolTest):
    def test_they_stand_beside_load_in_running_order(self):
        source = "namespace shop { __attribute__((constructor)) void open() {} }"
        self.link("libplain.dylib", "-dylib", "-install_name", "@rpath/libplain.dylib",
                  self.compile("plain.o", source, language="c++"))
        self.executable("app",
                        constructor("start") + define("Home", "+load"), "libplain.dylib", *BESIDE)
        document = self.answer("loads", "app")
        self.assertEqual([(step["position"], step["name"], step["owner"])
                          for step in document["loads"] + document["initializers"]],
                         [(2, "+[Home load]", "app"), (1, "shop::open()", "libplain.dylib"),
                          (3, "start", "app")])
        self.assertEqual([(image["name"], image["initializers"], image["classes"])
                          for image in self.listed("images", "app")], [("libplain.dylib", 1, 0),
                                                                       ("app", 1, 1)])
        for name in "shop::open()", "shop::open", "_ZN4shop4openEv":
            self.assertIn("as step 1", self.quince("why", "app", name))
        self.quince("loads", "app", "--max", "1", "--max-initializers", "2")
        self.assertEqual(
            self.quince("loads", "app", "--max-initializers", "1", status=1).splitlines()[-1],
            "1 +load method and 2 initializers, 1 initializer over the budget of 1")

    def test_moving_a_load_into_a_constructor_is_no_improvement(self):
        self.executable("old/app", define("Home", "+load") + constructor("first"))
        self.executable("app", define("Home") + constructor("first") + constructor("second"))
        document = self.answer("diff", "old/app", "app", status=1)
        self.assertEqual(names(document["added"]["initializers"]), ["second"])
        (image,) = document["images"]
        self.assertEqual((image["old"]["initializers"], image["new"]["initializers"]), (1, 2))
        stripped = self.stripped("app")
        self.assertEqual(
            names(self.answer("diff", "old/app", stripped, status=1)["added"]["initializers"]),
            ["<unnamed>"])
        self.quince("diff", "app", stripped)
        self.quince("diff", stripped, "app")
        self.quince("diff", "old/app", stripped, "--accept",
                    self.write("ok", "new-initializer <unnamed> in app # fine"))

    def test_a_budget_does_not_pass_on_what_was_not_read(self):
        self.archive("libkit.a", self.compile("a.o", define("A", "+load")),
                     self.compile("b.o", define("B", "+load"), "-flto"))
        self.assertIn("libkit.a(b.o): is LLVM bitcode",
                      self.refusal("loads", "libkit.a", "--max", "1"))
        self.quince("loads", "libkit.a", "--max", "0", status=1)

    def test_a_symbol_that_spells_out_to_gigabytes_stays_mangled(self):
        digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
        symbol = "_Z1f1AIiiE" + "".join(f"S_IS{digit}_S{digit}_E" for digit in digits)
        self.executable(
            "app", f'void f(void) asm("_{symbol}"); __attribute__((constructor)) void f(void) {{}}')
        self.assertEqual(names(self.answer("loads", "app")["initializers"]), [symbol])


class SwiftNames(ToolTest):
    NAMES = {
        "_TtC4Shop4Cart": "Shop.Cart",
        "_TtCO4Shop7Billing4Card": "Shop.Billing.Card",
        "_TtC4ShopP33_0123456789ABCDEF0123456789ABCDEF6Secret": "Shop.Secret",
        "_TtCE4ShopCSo6UIView5Badge": "UIView.Badge",
        "_TtCs12_SwiftObject": "Swift._SwiftObject",
        "_TtCFFC4Shop4Cart3payFT_T_U3_FT_T_L0_4Bill": "Shop.Cart.pay.Bill",
        "_TtC4Shop9Cart": None,
        "_TtCCCC": None}

    def test_read_and_typed_as_in_source(self):
        self.executable(
            "app", "".join(SWIFT % name + define(f"C{index}", "-total")
                           for index, name in enumerate(self.NAMES)) + extend("C0(Tax)", "-total"))
        self.assertEqual(
            {entry["name"]: entry.get("display_name")
             for entry in self.listed("classes", "app")}, self.NAMES)
        for format_name in "text", "markdown":
            text = self.quince("check", "app", "--format", format_name, status=1)
            self.assertIn("-[Shop.Cart total]", text)
            self.assertNotIn("_TtC", text)
        for name in "Shop.Cart", "_TtC4Shop4Cart":
            self.assertIn("-[Shop.Cart total] runs", self.quince("why", "app", f"-[{name} total]"))
            self.quince("check", "app", "--accept",
                        self.write("ok", f"method-clash -[{name} total] # fine"))
        self.assertIn("did you mean 'Shop.Cart'?", self.refusal("why", "app", "Cart"))


class Changes(ToolTest):
    def test_the_fewest_moves_explain_a_changed_order(self):
        classes = [f"C{index}" for index in range(9)]
        self.executable("app", "".join(define(name, "+load") for name in classes))
        now = [f"+[{name} load]" for name in classes]
        generator = random.Random(13)
        for _ in range(20):
            old = generator.sample(now, len(now))
            loads = [{"name": name} for name in old]
            self.write("old.json", json.dumps({"schema": 1, "loads": loads}))
            reordered = self.answer("diff", "old.json", "app")["reordered"]["loads"]
            longest = []
            for index, name in enumerate(old):
                longest.append(1 + max((longest[at]
                                        for at in range(index) if old[at] < name), default=0))
            self.assertEqual(len(reordered), len(now) - max(longest))
            for entry in reordered:
                first, second = ((entry["name"], entry["now_before"]) if "now_before" in entry
                                 else (entry["now_after"], entry["name"]))
                self.assertLess(now.index(first), now.index(second))
                self.assertGreater(old.index(first), old.index(second))

    def test_the_image_that_gained_a_copy_is_blamed(self):
        hook = extend("NSObject(Hook)", "+load")
        for folder, first in ("old", ""), ("new", hook):
            self.executable(f"{folder}/app", "", *BESIDE,
                            self.library(f"{folder}/A", first, install_name="@rpath/A"),
                            self.library(f"{folder}/B", hook, install_name="@rpath/B"))
        added = self.answer("diff", "old/app", "new/app", status=1)["added"]
        self.assertEqual([[entry["image"] for entry in added[part]]
                          for part in ("loads", "categories")], [["new/A"]] * 2)
        self.assertEqual([finding["rule"] for finding in added["findings"]], ["duplicate-category"])

    def test_a_changed_winner_names_the_old_one_when_stripped_too(self):
        first, second = extend("UIView(A)", "-greet"), extend("UIView(B)", "-greet")
        old = self.stripped(self.executable("old", first + second))
        new = self.stripped(self.executable("new", second + first))
        (finding,) = self.answer("diff", old, new, status=1)["added"]["findings"]
        self.assertEqual((finding["was"]["winner"], finding["winner"]), ("UIView(B)", "UIView(A)"))
        self.assertIn("0 added, 0 removed, 1 changed", self.quince("diff", old, new, status=1))

    def test_an_app_that_cannot_launch_fails(self):
        self.executable("app", "", self.library("libkit.dylib", ""), "-weak_library",
                        self.library("libweak.dylib", ""), *BESIDE)
        self.quince("baseline", "app", "-o", "base.json")
        (self.folder / "libweak.dylib").unlink()
        self.quince("diff", "base.json", "app")
        self.library("libuser.dylib", "", "libkit.dylib")
        (self.folder / "libkit.dylib").unlink()
        (finding,) = self.answer("diff", "base.json", "app", status=1)["added"]["findings"]
        self.assertEqual((finding["rule"], finding["name"]),
                         ("missing-library", "@rpath/libkit.dylib"))
        self.assertEqual(self.findings("libuser.dylib"), [])


class Baselines(ToolTest):
    def test_no_paths_and_a_line_for_each_entry(self):
        saved = []
        for folder, more in ("here", ""), ("there/deep", ""), ("more", define("Added", "+load")):
            member = self.compile("chat.o", PERSON + extend("Person(Lost)", "-lost"))
            self.executable(f"{folder}/app", CLASH + constructor("start") + more,
                            self.library("libgone.dylib", ""))
            self.archive(f"{folder}/libchat.a", member)
            saved.append(
                self.quince("baseline", self.folder / folder / "app",
                            self.folder / folder / "libchat.a"))
        self.assertEqual(saved[0], saved[1])
        self.assertEqual(len(json.loads(saved[0])["findings"]), 3)
        changed = [line for line in saved[2].splitlines() if line not in saved[0].splitlines()]
        self.assertEqual([line.split(",")[0].strip() for line in changed],
                         ['"loads": [', '{"name": "+[Added load]"', '{"name": "app"'])

    def test_one_of_the_first_release_passes_and_says_what_it_lacks(self):
        old = (define("Person", "-greet") + extend("Person(Chat)", "+load -greet") +
               define("Gone", "+load"))
        self.executable("old", old + constructor("start") + extend("UIView(Mine)", "-dealloc"))
        document = self.answer("diff", HERE / "baseline-schema-1.json", "old")
        self.assertIn("initializers", document["not_compared"])
        self.assertIn("system-override", document["rules_not_compared"])
        self.assertEqual(document["set_aside"], 1)
        self.assertRegex(self.quince("diff", HERE / "baseline-schema-1.json", "old"),
                         "Not compared.*initializers.*system-override")

    def test_a_list_that_was_lost_is_refused(self):
        document = json.loads(self.quince("baseline", self.executable("app", CLASH)))
        del document["initializers"]
        self.assertIn("lacks that list",
                      self.refusal("diff", self.write("base.json", json.dumps(document)), "app"))

    def test_decomposed_unicode(self):
        self.executable("Café",
                        define("Crème", "+load -brûlé") + extend("Crème(Thé)", "+load -brûlé"))
        text = json.dumps(json.loads(self.quince("baseline", "Café")), ensure_ascii=False)
        self.write("base.json", unicodedata.normalize("NFD", text))
        document = self.answer("diff", "base.json", "Café")
        self.assertFalse(
            any([*document["added"].values(), *document["removed"].values(), document["images"]]))
        self.write("ok", unicodedata.normalize("NFD", "method-clash -[Crème brûlé] # yes"))
        self.quince("check", "Café", "--accept", "ok")


class Accepting(ToolTest):
    FILE = ("# Known.\n\nmethod-clash\t-[Person greet]   # Chat: on purpose, see #12\n"
            "method-clash '-[Person gone]' # was removed\nnew-load +[Later load] # for diff\n")

    def test_single_findings_with_reasons(self):
        self.executable("app", CLASH)
        windows = self.FILE.replace("\n", "\r\n").encode("utf-16")
        for saved in self.FILE, windows, self.FILE.replace("   ", "\xa0"):
            document = self.answer("check", "app", "--accept", self.write("ok", saved))
            self.assertEqual([
                (entry["name"], entry["accepted_because"]) for entry in document["accepted"]],
                             [("-[Person greet]", "Chat: on purpose, see #12")])
            self.assertEqual([(entry["name"], entry["line"]) for entry in document["stale"]],
                             [("-[Person gone]", 4)])
        text = self.quince("check", "app", "--accept", "ok")
        self.assertIn("ok:4 is stale", text)
        self.assertEqual(text.splitlines()[-1], "No findings; 1 accepted; 1 stale acceptance")

        self.executable(
            "new", CLASH + define("Later", "+load") + extend("Later(A)", "-one") +
            extend("Later(B)", "-one"))
        self.assertEqual(names(self.findings("new", "--accept", "ok")), ["-[Later one]"])
        document = self.answer("diff", "app", "new", "--accept", "ok", "--ignore", "method-clash")
        self.assertEqual((names(document["accepted"]), document["ignored"]),
                         (["+[Later load]"], [{"rule": "method-clash", "count": 1}]))

    def test_bad_lines(self):
        self.executable("app", CLASH)
        for line, cause in [("method-clash -[Person greet]", "ok:2: gives no reason"),
                            ("method-clash -[Person greet] #", "gives no reason"),
                            ("method-clsh x # y", "did you mean 'method-clash'?"),
                            ("method-clash # y", "names no finding"), ("\0", "not text")]:
            self.assertIn(cause,
                          self.refusal("check", "app", "--accept", self.write("ok", f"#\n{line}")))
        self.assertIn("No such file", self.refusal("check", "app", "--accept", "absent"))


class Markdown(ToolTest):
    def test_a_comment_is_short(self):
        self.executable("old", "")
        self.executable(
            "app", "".join(
                define(f"C{index}", "+load -a") + extend(f"C{index}(X)", "-a")
                for index in range(300)))
        for arguments, title in [(("diff", "old"), "diff: failed"), (("check", ), "check: failed"),
                                 (("loads", "--max=9"), "loads: failed")]:
            lines = self.quince(*arguments, "app", "--format=markdown", status=1).splitlines()
            self.assertEqual(lines[0], f"### Quince {title}")
            self.assertIn("300", lines[2])
            self.assertLess(len(lines), 70)
        self.assertIn("diff: passed", self.quince("diff", "app", "app", "--format=markdown"))

    def test_names_stay_text(self):
        name = "`|<b>[a](b)@team\n"
        placeholder = "P" * len(name)
        self.executable("app", define(placeholder, "+load -greet")
                        + extend(f"{placeholder}(A)", "-greet"))
        self.write("app", self.read("app").replace(placeholder.encode(), name.encode()))
        self.executable("old", "")
        for line in self.quince("diff", "old", "app", "--format=markdown", status=1).splitlines():
            self.assertEqual(line.count("`") - line.count("\\`") & 1, 0, line)
            outside = "".join(line.replace("\\`", "").split("`")[::2])
            self.assertNotRegex(outside, r"(?<!\\)<b|(?<!\\)\[a|@team")
            if line.startswith("|"):
                self.assertEqual(line.count("|"), 4, line)
