"""`quince report`, in headless Chromium."""

import json
import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from support import PERSON, ToolTest, define, extend

BROWSER_FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                 "--disable-sync", "--disable-background-networking", "--disable-component-update",
                 "--disable-dev-shm-usage", "--window-size=1200,900"]
APP = (PERSON + extend("Person(Chat)", "+load -greet") + extend("Person(Mail)", "-greet -send")
       + define("Zebra", "-a -b -c -d -e -f -g -h"))


class Report(ToolTest):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in BROWSER_FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(options=options,
                                       service=Service(shutil.which("chromedriver")))
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def show(self, *arguments):
        self.quince("report", *arguments, "-o", "report.html")
        self.browser.get((self.folder / "report.html").as_uri())

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((node) => node.innerText)",
            selector)

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def tab_to(self, text):
        for _ in range(30):
            self.press(Keys.TAB)
            if self.browser.switch_to.active_element.text == text:
                return
        self.fail(f"{text} cannot be reached by keyboard")

    def build(self, name="app", source=APP):
        self.library("libperson.dylib", define("Person", "+load -greet"))
        return self.executable(name, source, "libperson.dylib", "-rpath", "@loader_path")

    def test_summary_order_and_findings(self):
        self.show(self.build())
        self.assertEqual(self.texts("#verdict"),
                         ["2 +load methods run before main. 1 finding needs a look."])
        self.assertEqual(self.texts("#launch h3 .name"), ["libperson.dylib", "app"])
        self.assertEqual(self.texts(".step .name"), self.loads("app"))
        self.assertEqual(self.texts(".winner .name"), ["Person(Mail)"])
        self.assertEqual(self.texts(".shadowed .name"), ["Person(Chat)", "Person"])
        winner, shadowed = (self.browser.find_element(By.CLASS_NAME, name).rect
                            for name in ("winner", "shadowed"))
        self.assertEqual(winner["y"], shadowed["y"])
        self.assertLess(winner["x"] + winner["width"], shadowed["x"])
        self.assertNotRegex(self.read("report.html"), rb"(src|href)=\"[^#]|https?://")

    def test_search_sort_and_stack_by_keyboard(self):
        self.show(self.build())
        self.tab_to("Methods")
        self.press(Keys.ENTER)
        self.assertEqual(self.texts("tbody button"), ["Zebra", "Person"])
        self.press(Keys.SPACE)
        self.assertEqual(self.texts("tbody button"), ["Person", "Zebra"])
        self.tab_to("Person")
        self.press(Keys.ENTER)
        self.assertEqual(self.texts(".stack strong"), ["Person(Mail)", "Person(Chat)", "Person"])
        self.assertEqual(self.texts(".stack del"), ["-greet", "-greet"])
        self.press("/", "zeb")
        self.assertEqual((self.texts("tbody button"), self.texts(".step")), (["Zebra"], []))

    def test_timeline_and_changes(self):
        self.quince("baseline", self.build("old", define("Gone", "+load")), "-o", "base.json")
        self.write("trace.json", json.dumps({"schema": 1, "loads": [
            {"name": "+[Person load]", "image": "libperson.dylib", "microseconds": 500},
            {"name": "+[Person(Chat) load]", "image": "app", "microseconds": 1500.0}]}))
        self.show(self.build(), "--trace", "trace.json", "--baseline", "base.json")
        self.assertEqual(self.texts(".time"), ["500.0 \u00b5s", "1.50 ms"])
        first, second = (bar.rect for bar in self.browser.find_elements(By.CLASS_NAME, "bar"))
        self.assertAlmostEqual(second["x"], first["x"] + first["width"], delta=1.5)
        self.assertAlmostEqual(second["width"], 3 * first["width"], delta=3)
        self.assertEqual(list(zip(self.texts("#changes .tag"), self.texts("#changes .name"))), [
            ("added", "+[Person(Chat) load]"), ("added", "-[Person greet]"),
            ("added", "Person(Chat)"), ("added", "Person(Mail)"), ("removed", "+[Gone load]")])
        self.assertIn("microseconds", self.refusal("report", "app", "--trace", "base.json"))

    def test_a_trace_that_ended_early_says_so(self):
        note = "the program was ended by signal 6 (Aborted) inside +[Person load]"
        self.write("trace.json", json.dumps({"schema": 1, "loads": [], "notes": [note]}))
        self.show(self.build(), "--trace", "trace.json")
        self.browser.find_element(By.TAG_NAME, "summary").click()
        self.assertIn(f"In the traced run, {note}.", self.texts("body")[0])

    def test_light_and_dark(self):
        def brightness():
            return self.browser.execute_script(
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

    def test_names_stay_text(self):
        name = "</script><!--<script><img src=x onerror=document.title=1>&amp;QUINCE_DATA"
        plain = "N" * len(name)
        self.executable("app", define(plain, "+load -greet") + extend(f"{plain}(A)", "-greet"))
        self.write("<b>app", self.read("app").replace(plain.encode(), name.encode()))
        self.show("<b>app")
        self.browser.find_element(By.CSS_SELECTOR, "tbody button").click()
        self.assertEqual(self.texts(".stack strong"), [f"{name}(A)", name])
        self.assertEqual((self.browser.title, self.texts("img, b")), ("<b>app at launch", []))

    def test_page_stays_small_with_many_classes(self):
        self.executable("app", "".join(define(f"C{index}") for index in range(20000)))
        self.show("app")
        self.assertEqual(self.texts("#classes .count"), ["20,000"])
        self.assertLess(len(self.texts("body *")), 2000)
        self.browser.find_element(By.CLASS_NAME, "more").click()
        self.assertEqual(self.browser.switch_to.active_element.text, "C100")
        self.press("/", "c19999")
        self.assertEqual(self.texts("tbody button"), ["C19999"])
