"""`quince report`: what the page says, against the commands, and how it reads in two browsers."""

import base64
import json
import re
from urllib.parse import quote

from browsers import start_chromium, start_webkit
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from support import MAIN, PERSON, ToolTest, define, extend, names

APP = (PERSON + extend("Person(Chat)", "+load -greet") + extend("Person(Mail)", "-greet -send")
       + define("Zebra", "-a -b -c -d -e -f -g -h"))
SDK = """
void *class_getInstanceMethod(Class, SEL), method_exchangeImplementations(void *, void *);
void *objc_getClass(const char *);
__attribute__((constructor)) void start_sdk(void) { asm(""); }
@interface Spy : NSObject @end
@implementation Spy
+ (void)load {
    Class person = objc_getClass("Person");
    method_exchangeImplementations(class_getInstanceMethod(person, @selector(greet)),
                                   class_getInstanceMethod(person, @selector(send)));
}
@end
""" + extend("NSObject(Spy)", "-name")
SLEEP = "#include <dlfcn.h>\n#include <stdlib.h>\n#include <unistd.h>\n"


def loader(name, body):
    return f"@interface {name} : NSObject @end @implementation {name} +(void)load {{{body}}} @end\n"


def swizzler(name, selectors):
    """A class whose +load replaces these methods of UIView."""
    calls = "".join(f'class_replaceMethod(objc_getClass("UIView"), @selector({each}), other, "");'
                    for each in selectors)
    return ("void *class_replaceMethod(Class, SEL, void *, const char *);\n"
            "void *objc_getClass(const char *);\nstatic void other(void) {}\n"
            + loader(name, calls))


class PageTest(ToolTest):
    start_browser = staticmethod(start_chromium)

    @classmethod
    def setUpClass(cls):
        cls.browser = cls.start_browser(cls.addClassCleanup)
        cls.browser.set_window_size(1200, 900)

    def tearDown(self):
        if self.start_browser is start_chromium:
            self.assertEqual(self.browser.get_log("browser"), [])

    def show(self, *arguments):
        self.quince("report", *arguments, "-o", "report.html")
        self.open()

    def open(self, address=""):
        self.browser.get("about:blank")
        self.browser.get((self.folder / "report.html").as_uri() + address)

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def texts(self, selector):
        """Of those that can be seen."""
        return self.script("return [...document.querySelectorAll(arguments[0])]"
                           ".filter((node) => node.getClientRects().length)"
                           ".map((node) => node.innerText.trim())", selector)

    def expect(self, selector, texts):
        """After a change of address, which the page hears of a moment later."""
        WebDriverWait(self.browser, 30, 0.02).until(lambda _: self.texts(selector) == texts,
                                                    f"{selector} is not {texts}")

    def click(self, selector):
        self.browser.find_element(By.CSS_SELECTOR, selector).click()

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def tab_to(self, text):
        for _ in range(80):
            self.press(Keys.TAB)
            if self.browser.switch_to.active_element.text == text:
                return
        self.fail(f"{text} cannot be reached by keyboard")

    def figures(self):
        return {words: int(value.replace(",", "")) for value, words in
                (text.split(" ", 1) for text in self.texts("#figures a"))}

    def build(self, name="app", source=APP, *arguments):
        self.library("libperson.dylib", define("Person", "+load -greet"))
        return self.executable(name, source, "libperson.dylib", "-rpath", "@loader_path",
                               *arguments)

    def build_with_sdk(self, source=APP):
        self.archive("libsdk.a", self.compile("sdk.o", SDK, "-O1"))
        self.build("app", source, "-ObjC", "libsdk.a", "-undefined", "dynamic_lookup")
        return "app", "libsdk.a"

    def trace(self, *command, status=0):
        self.quince("trace", "--format", "json", "-o", "trace.json", *command, status=status)
        return json.loads(self.read("trace.json"))


class Truth(PageTest):
    def test_the_page_says_what_the_commands_say(self):
        files = self.build_with_sdk()
        self.show(*files)
        loads, findings = self.answer("loads", *files), self.findings(*files)
        steps = sorted(loads["loads"] + loads["initializers"], key=lambda step: step["position"])
        self.assertEqual(self.texts("#verdict p"),
                         ["3 +load methods and 1 initializer run before main.",
                          f"{len(findings)} findings need a look."])
        self.assertEqual(self.texts("#launch .title"), names(steps))
        self.assertEqual(
            sorted(row.split("\t")[:3] for row in self.texts("#owners .item")),
            sorted([owner["name"], str(owner["loads"]), str(owner["initializers"])]
                   for owner in loads["owners"]))
        self.assertEqual(self.texts("#swizzles .title"), names(self.listed("swizzles", *files)))
        self.assertIn("libsdk.a", self.texts("#swizzles h3")[0])
        self.assertEqual(self.texts("#findings .title"), names(findings))
        self.assertEqual(self.texts(".winner .name")[0], findings[0]["winner"])

        defined, figures = names(self.listed("classes", *files)), self.figures()
        self.assertCountEqual(self.texts("#classes .title"), [*defined, "NSObject"])
        self.assertIn(f"{len(defined)} defined here, 1 only extended", self.texts("#figures small"))
        self.assertEqual(figures["classes"], len(self.texts("#classes .item")))
        self.assertEqual(figures["classes realized at launch"],
                         self.texts("#classes td").count("at launch"))
        self.assertEqual(figures["categories"], len(self.categories(*files)))
        self.assertNotRegex(self.read("report.html"), rb"(src|href)=\"[^#]|https?://")

    def test_the_count_of_categories_leaves_out_the_system_and_the_merged(self):
        self.cc("app", "#import <Foundation/Foundation.h>\n" + define("Person") + MAIN
                + extend("Person(Chat)", "-chat") + extend("NSString(Loud)", "-shout")
                + extend("NSArray(Loud)", "-shout"))
        self.show("app")
        self.assertEqual((self.figures()["categories"], len(self.categories("app"))), (2, 2))

    def test_a_predicted_merge_is_counted_and_shown_even_without_methods(self):
        files = [self.compile("person.o", define("Person")),
                 self.compile("more.o", PERSON + extend("Person(Chat)", "-chat")
                              + "@protocol Named @end @interface Person (Named) <Named> @end "
                              "@implementation Person (Named) @end\n"
                              + extend("NSObject(Loud)", "-shout")), "--linker", "ld64"]
        self.show(*files)
        self.assertEqual((self.figures()["category"], len(self.categories(*files))), (1, 1))
        self.open("#class=Person")
        self.assertCountEqual(self.texts("#classes .stack strong"),
                              ["Person(Chat)", "Person(Named)", "Person"])

    def test_a_predicted_link_names_its_files(self):
        self.archive("libchat.a", self.compile("chat.o", PERSON + extend("Person(Chat)", "-chat")))
        self.library("libperson.dylib", define("Person"))
        self.show("libperson.dylib", "libchat.a")
        self.assertEqual(self.texts("#verdict p")[0], "There is no executable, so this predicts "
                         "a link of libperson.dylib and libchat.a.")

    def test_a_method_of_the_system_has_no_empty_box(self):
        self.executable("app", extend("NSObject(Mine)", "-description"))
        self.show("app")
        self.assertEqual(self.texts(".versus h4"), ["Winner"])

    def test_a_swizzle_clash_leads_to_all_who_take_part(self):
        between = [f"other{index}" for index in range(120)]
        self.archive("liba.a", self.compile("a.o", swizzler("Alpha", ["one", "two", *between])))
        self.archive("libb.a", self.compile("b.o", swizzler("Beta", ["one", "two"])))
        self.show("liba.a", "libb.a")
        self.assertEqual(self.texts("#findings summary .quiet"), ["liba.a, libb.a"] * 2)
        for owner in "liba.a", "libb.a":
            self.open(f"#search={owner}")
            self.assertEqual(self.texts("#findings .title"), ["-[UIView one]", "-[UIView two]"])
        self.open("#swizzle=" + quote("-[UIView one]"))
        self.assertEqual(self.texts("#swizzles .count, #swizzles .target .title"),
                         ["2 of 124", "-[UIView one]", "-[UIView one]"])

    def test_each_process_has_its_own_sentence(self):
        self.executable("My.app/My", define("A", "+load") + define("B", "+load"))
        self.executable("My.app/PlugIns/Share.appex/Share", define("A", "+load"))
        self.show("My.app")
        first, second = self.answer("loads", "My.app")["processes"]
        self.assertEqual(self.texts("#verdict p")[:2],
                         [f"In {first}, 2 +load methods run before main.",
                          f"In {second}, 1 +load method runs before main."])

    def test_ignored_and_accepted_findings_are_named(self):
        self.show(self.build(), "--ignore", "method-clash")
        self.assertEqual(self.texts("#verdict p")[1],
                         "No findings are open. Ignored: method-clash (1 finding).")
        self.write("accepted", "method-clash -[Person greet] # Mail is meant to win\n")
        self.show("app", "--accept", "accepted")
        self.assertEqual(self.texts("#verdict p")[1],
                         "No findings are open. 1 finding is accepted.")
        self.assertEqual(self.texts("#accepted .title"), ["-[Person greet]"])
        self.assertIn("Mail is meant to win", self.texts("#accepted")[0])

    def changes(self):
        return list(zip(self.texts("#changes .tag"), self.texts("#changes .title")))

    def test_changes_are_those_of_diff(self):
        self.quince("baseline", self.build("app", define("Gone", "+load")), "-o", "base.json")
        self.show(self.build(), "--baseline", "base.json")
        self.assertEqual(self.changes(), [
            ("added", "+[Person(Chat) load]"), ("removed", "+[Gone load]"),
            ("added", "Person(Chat)"), ("added", "Person(Mail)"), ("changed", "app"),
            ("added", "-[Person greet]")])
        summary = self.answer("diff", "base.json", "app", status=1)["summary"]
        self.assertEqual(self.texts("#verdict p")[-1], f"Since the baseline: {summary}.")

    def test_a_partial_baseline_says_what_was_compared(self):
        self.build("app", PERSON + extend("Person(Chat)", "+load"))
        self.write("loads.json", self.quince("loads", "--format", "json", "app"))
        self.show(self.build(), "--baseline", "loads.json")
        self.assertEqual(self.texts("#changes p"), [
            "Compared: +load methods, initializers. Not compared, since the baseline does not "
            "cover them: swizzles, categories, findings, images.",
            "Nothing changed in the parts that were compared."])
        self.assertIn("Not compared: swizzles, categories", self.texts("#verdict p")[-1])

    def test_a_changed_winner_names_the_old_one(self):
        self.quince("baseline", self.build(), "-o", "base.json")
        self.build("app", PERSON + extend("Person(Chat)", "+load -greet"))
        self.show("app", "--baseline", "base.json")
        self.assertEqual(self.changes()[-1], ("changed", "-[Person greet]"))
        self.assertIn("the winner was Person(Mail) in app, and is now Person(Chat) in app",
                      self.texts("#changes .item")[-1])
        self.show(self.build("app", PERSON + extend("Person(Chat)", "+load")),
                  "--baseline", "base.json")
        self.assertEqual(self.changes()[-1], ("removed", "-[Person greet]"))

    def test_a_plug_in_is_not_launch(self):
        self.cc("plugin.so", SLEEP + loader("Late", "usleep(30000);"), "-shared", "-fPIC")
        self.cc("app", SLEEP + loader("Quick", "") + loader("Slow", "usleep(2000);")
                + "__attribute__((constructor)) void start(void) {}\n"
                + 'int main(void) { return !dlopen("./plugin.so", RTLD_NOW); }')
        trace = self.trace("./app")
        early = sorted((step for step in trace["loads"] + trace["initializers"]
                        if not step["after_main"]), key=lambda step: -step["microseconds"])
        for files in ["app"], ["app", "plugin.so"]:
            self.show(*files, "--trace", "trace.json")
            counts, times = self.texts("#verdict p")[:2]
            self.assertEqual(counts, "2 +load methods and 1 initializer run before main.")
            steps, whole = map(float, re.findall(r"([\d.]+) ms", times))
            self.assertAlmostEqual(steps, sum(step["microseconds"] for step in early) / 1000,
                                   delta=0.006)
            self.assertAlmostEqual(whole, trace["before_main_microseconds"] / 1000, delta=0.006)
            self.assertEqual(self.texts("#slowest .title"), names(early))
            self.assertEqual(self.texts("#later .title, #later .tag"),
                             ["+[Late load]", "after main"])
            self.assertEqual(self.texts("#warnings p"), [])

    def test_an_older_trace_is_divided_at_the_end_of_launch(self):
        self.write("trace.json", json.dumps({"schema": 1, "launch_microseconds": 3000, "loads": [
            {"name": name, "image": image, "start_microseconds": start, "microseconds": time}
            for name, image, start, time in [("+[Person load]", "libperson.dylib", 100, 500),
                                             ("+[Inner load]", "inner.so", 200, 100),
                                             ("+[Person(Chat) load]", "app", 700, 1500.0),
                                             ("+[Late load]", "plugin.so", 4000, 9000)]]}))
        self.show(self.build(), "--trace", "trace.json")
        self.assertEqual(self.texts("#verdict p")[1], "The trace measured 2.00 ms in +load methods "
                         "before main. It has no times for initializers.")
        self.assertEqual(self.texts("#launch .time"), ["500.0 \u00b5s", "1.50 ms"])
        first, second = (bar.rect["width"] for bar in
                         self.browser.find_elements(By.CSS_SELECTOR, "#launch .bar"))
        self.assertAlmostEqual(second, 3 * first, delta=3)
        self.quince("baseline", "app", "-o", "base.json")
        self.assertIn("microseconds", self.refusal("report", "app", "--trace", "base.json"))

    def test_a_crashed_run_says_so_first(self):
        self.cc("app", SLEEP + loader("Bad", "abort();") + loader("Next", "") + MAIN)
        self.trace("./app", status=134)
        self.show("app", "--trace", "trace.json")
        self.assertEqual(self.texts("#warnings p"), [
            "The trace is incomplete, and so are its times. In the traced run, the program was "
            "ended by signal 6 (Aborted) inside +[Bad load]."])
        self.assertEqual(self.texts("#launch .tag"), ["did not finish"])
        self.assertEqual(self.texts("#launch .time")[1], "not in the trace")

    def test_a_trace_must_be_of_this_program(self):
        self.cc("app", loader("Mine", "") + MAIN)
        self.cc("other", loader("Theirs", "") + MAIN)
        self.trace("./other")
        self.assertIn("trace.json: is a trace of other, not of app",
                      self.refusal("report", "app", "--trace", "trace.json"))
        self.trace("./app")
        self.write("renamed", self.read("app"))
        self.quince("report", "renamed", "--trace", "trace.json")
        self.write("app", self.read("other"))
        self.assertIn("another program named app",
                      self.refusal("report", "app", "--trace", "trace.json"))
        self.cc("app", loader("Mine", "") + loader("New", "") + MAIN)
        self.show("app", "--trace", "trace.json")
        self.assertEqual(self.texts("#warnings p"), [
            "The trace seems to be of another build: 1 step is in only one of the two."])

    def test_printing_holds_every_row(self):
        self.executable("app", "".join(define(f"C{index}", "+load") for index in range(250)))
        self.show("app")
        self.write("page.pdf", base64.b64decode(self.browser.print_page()))
        text = self.output("pdftotext", "page.pdf", "-")
        self.assertEqual(len(set(re.findall(r"\+\[C\d+ load\]", text))), 250)
        self.assertEqual(len(set(re.findall(r"(?<!\[)\bC\d+", text))), 250)
        self.assertEqual(len(self.texts("#classes .item")), 100)

    def test_light_and_dark(self):
        def brightness():
            return self.script(
                "return +getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
        self.build()
        for scheme in "dark", "light":
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
                "features": [{"name": "prefers-color-scheme", "value": scheme}]})
            self.show("app")
            self.assertEqual(brightness() > 128, scheme == "light")
            self.tab_to("Dark")
            self.press(Keys.ENTER)
            self.assertEqual(brightness() > 128, scheme == "dark")

    def test_page_stays_small_with_many_classes(self):
        self.executable("app", "".join(define(f"C{index}") for index in range(5000)))
        self.show("app")
        self.assertEqual(self.texts("#classes .count"), ["5,000"])
        self.click(".more")
        self.assertEqual(self.browser.switch_to.active_element.text, "C100")
        self.open("#class=C4999")
        self.assertEqual(self.browser.switch_to.active_element.text, "C4999")
        self.assertLess(len(self.texts("body *")), 2000)


class Reading:
    """What depends on the browser."""

    def test_addresses_survive_reload_and_back(self):
        self.show(*self.build_with_sdk())
        for address, title in [("class=Person", "Person"), ("load=+[Spy load]", "+[Spy load]"),
                               ("initializer=start_sdk", "start_sdk"),
                               ("swizzle=-[Person send]", "-[Person send]"),
                               ("finding=method-clash:-[Person greet]", "-[Person greet]")]:
            self.open("#" + quote(address, safe="=:+[]"))
            self.assertEqual(self.texts(".target .title"), [title])
        self.click(".target .winner a")
        self.expect(".stack strong", ["Person(Mail)", "Person(Chat)", "Person"])
        self.browser.refresh()
        self.assertEqual(self.texts(".stack del"), ["-greet", "-greet"])
        self.press("/", "zeb")
        self.browser.refresh()
        self.assertEqual(self.texts(".item .title"), ["Zebra"])
        self.browser.back()
        self.expect(".target .title", ["Person"])
        self.browser.back()
        self.expect(".target .title", ["-[Person greet]"])
        self.open("#class=Nobody%")
        self.assertEqual(self.texts("#message"), ["This report has no class Nobody%."])

    def test_back_returns_to_the_row_that_was_left(self):
        self.executable("app", "".join(define(f"C{index}", "+load") for index in range(150)))
        self.show("app")
        self.click("#launch .more")
        link = "document.querySelector('#launch [href=\"#class=C120\"]')"
        self.script(f"{link}.scrollIntoView({{block: 'center'}})")
        top = self.script(f"return {link}.getBoundingClientRect().top")
        self.script(f"return {link}").click()
        self.expect(".target .title", ["C120"])
        self.browser.back()
        self.expect(".target .title", [])
        self.assertAlmostEqual(self.script(f"return {link}.getBoundingClientRect().top"), top,
                               delta=2)

    def test_search(self):
        swift = ('__attribute__((objc_runtime_name("_TtC4Shop4Cart"))) ' + define("Cart", "-total")
                 + define("Basket", superclass="Cart") + define("Carton"))
        many = "".join(define(f"AC7x{index}", "-c7") for index in range(20))
        self.show(*self.build_with_sdk(APP + swift + many + define("C7")))
        for query, section, first in [
                ("C7", "classes", "C7"), ("-[NSObject name]", "classes", "NSObject"),
                ("Shop.Cart", "classes", "Shop.Cart"), ("_TtC4Shop4Cart", "classes", "Shop.Cart"),
                ("-[Shop.Cart total]", "classes", "Shop.Cart"), ("Cart", "classes", "Shop.Cart"),
                ("+load", "launch", "+[Person load]"), ("initializer", "launch", "start_sdk"),
                ("libsdk.a", "launch", "+[Spy load]"), ("libperson.dylib", "classes", "Person")]:
            with self.subTest(query):
                self.open("#search=" + quote(query))
                self.assertEqual(self.texts(f"#{section} .title")[0], first)
        self.open("#class=Shop.Cart")
        self.assertIn("Shop.Cart", self.texts("#classes td"))  # As a superclass.
        self.assertNotIn("_Tt", self.texts("body")[0])
        self.open("#search=" + quote("-[Person(Mail) send]"))
        self.assertEqual(self.texts("mark"), ["-send"])
        self.open("#search=" + quote("+[Person send]"))
        self.assertEqual(self.texts("#message"), ["Nothing in this report matches +[Person send]."])
        self.open("#search=Spy")
        self.assertEqual(self.texts(".item .title")[0], "Spy")

    def test_sort_and_stack_by_keyboard(self):
        self.show(self.build())
        self.tab_to("Methods")
        self.press(Keys.ENTER)
        self.assertEqual(self.texts("#classes .title"), ["Zebra", "Person"])
        self.press(Keys.SPACE)
        self.assertEqual(self.texts("#classes .title"), ["Person", "Zebra"])
        self.tab_to("Person")
        self.press(Keys.ENTER)
        self.assertEqual(self.texts(".stack strong"), ["Person(Mail)", "Person(Chat)", "Person"])
        self.assertTrue(self.browser.current_url.endswith("#class=Person"))

    def test_the_header_covers_neither_heading_nor_focus(self):
        def clearance(node):
            return self.script(f"return {node}.getBoundingClientRect().top - "
                               "document.querySelector('header').getBoundingClientRect().bottom")
        self.show(self.build("app", APP + "".join(define(f"C{index}") for index in range(60))))
        for section in "findings", "launch", "classes":
            self.open(f"#{section}")
            self.assertTrue(0 <= clearance(f"document.querySelector('#{section} h2')") < 60)
        self.open("#class=C9")
        for _ in range(12):
            self.assertGreaterEqual(clearance("document.activeElement"), 0)
            ActionChains(self.browser).key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(
                Keys.SHIFT).perform()

    def test_a_phone_can_read_it(self):
        name = "TelemetryUploadSessionManager"
        self.quince("report", *self.build_with_sdk(
            APP + define(name, "+load") + define(name * 4, "+load")), "-o", "report.html")
        self.write("phone.html", '<iframe src="report.html#class=Person" width=390 height=700>')
        self.browser.get((self.folder / "phone.html").as_uri())
        self.browser.switch_to.frame(0)
        self.addCleanup(self.browser.switch_to.default_content)
        self.assertEqual(self.script("const page = document.documentElement;"
                                     "return page.scrollWidth - page.clientWidth"), 0)
        self.assertEqual(self.script(
            "return [...document.querySelectorAll('th, td, h2, h3')]"
            ".filter((node) => node.scrollWidth > node.clientWidth + 1).length"), 0)
        self.assertEqual(self.script(
            "return [...document.querySelectorAll('.title .name')]"
            ".filter((node) => node.textContent.length < 40 &&"
            "        new Set([...node.getClientRects()].map((part) => part.top)).size > 1)"
            ".map((node) => node.textContent)"), [])
        lines = self.script(
            "const name = [...document.querySelectorAll('#launch .title')]"
            "    .find((node) => node.textContent.length > 100);"
            "const walker = document.createTreeWalker(name, NodeFilter.SHOW_TEXT);"
            "const lines = new Map();"
            "for (let text, range = new Range(); (text = walker.nextNode());)"
            "  [...text.data].forEach((letter, index) => {"
            "    range.setStart(text, index), range.setEnd(text, index + 1);"
            "    const top = [...range.getClientRects()].pop()?.top;"
            "    if (letter !== ' ') lines.set(top, (lines.get(top) ?? '') + letter);"
            "  });"
            "return [...lines.values()]")
        self.assertRegex(" ".join(lines), r"^\+\[T\w+( [A-Z]\w+)+ ?load\]$")

    def test_names_stay_text(self):
        name = "</script><!--<script><img src=x onerror=document.title=1>&amp;QUINCE_DATA%#"
        plain = "N" * len(name)
        self.executable("app", define(plain, "+load -greet") + extend(f"{plain}(A)", "-greet"))
        self.write("<b>app", self.read("app").replace(plain.encode(), name.encode()))
        self.show("<b>app")
        self.click("#classes .title")
        self.browser.refresh()
        self.assertEqual(self.texts(".stack strong"), [f"{name}(A)", name])
        self.assertEqual((self.browser.title, self.texts("img, b")), ("<b>app at launch", []))


class Chromium(Reading, PageTest):
    pass


class WebKit(Reading, PageTest):
    start_browser = staticmethod(start_webkit)
