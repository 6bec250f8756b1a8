"""Files that the first release made still open, link and run. released/make.sh made them."""

import json
import shutil

from fetch import HERE, QUINCE
from support import ToolTest, names

RUNTIME = str(QUINCE.parent.parent / "lib/quince/x86_64")
OUTPUT = "Person\nPerson(Chat)\nprepare\nPerson(Ads); Hello, Zoë (7); 1\nat 3\n"
LOADS = ["+[Person load]", "+[Person(Chat) load]"]


class Released(ToolTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(HERE / "released", self.folder, dirs_exist_ok=True)
        self.environment = {"LD_LIBRARY_PATH": RUNTIME}  # It was installed somewhere else.

    def assert_whole(self, app):
        self.assertEqual(self.output(app), OUTPUT)
        self.assertEqual(self.loads(app), LOADS)
        self.assertEqual(names(self.listed("classes", app)), ["Person", "Guest"])
        self.assertEqual(self.answer("why", app, "-[Guest who]")["answers"][0]["winner"],
                         "Person(Ads)")
        self.assertEqual(self.answer("why", app, "-[Guest greeting]")["answers"][0]["winner"],
                         "Guest(Manners)")

    def test_linked_files_with_notes_1_and_2(self):
        for version, mode in (1, "off"), (2, "safe"):
            for image in "app", "libkit.so":
                self.assertRegex(self.output("readelf", "-n", f"{mode}/{image}"),
                                 rf"Quince.*\n +description data: 0{version} 00 00 00")
            self.assert_whole(f"{mode}/app")

    def test_objects_link_with_libraries_of_either_release(self):
        self.assertEqual(self.loads("kit.o", "main.o", "libchat.a"), LOADS)
        for mode in "off", "safe":
            self.quince("cc", f"--merge={mode}", "main.o", "-ObjC", "libchat.a", f"-L{mode}",
                        "-lkit", f"-Wl,-rpath,$ORIGIN/{mode}", "-o", "app")
            self.assert_whole("./app")
            self.quince("cc", f"--merge={mode}", "-shared", "kit.o", "-o", f"{mode}/libkit.so")
            self.assert_whole(f"{mode}/app")

    def test_baselines_pass_on_their_own_build(self):
        for saved in "baseline.json", "loads.json":
            changes = self.answer("diff", saved, "safe/app")
            self.assertEqual((changes["added"]["loads"], changes["removed"]["loads"]), ([], []))

    def test_json_keeps_every_field(self):
        def assert_within(old, new, where):
            if isinstance(old, dict):
                for key in old.keys() - {"notes"}:
                    assert_within(old[key], new[key], f"{where}.{key}")
            elif isinstance(old, list):
                self.assertEqual(len(old), len(new), where)
                for index, (was, now) in enumerate(zip(old, new)):
                    assert_within(was, now, f"{where}[{index}]")
            else:
                self.assertEqual(old, new, where)
        assert_within(json.loads(self.read("loads.json")), self.answer("loads", "safe/app"), "")

    def test_a_trace_goes_into_a_report(self):
        self.quince("report", "safe/app", "--trace", "trace.json", "--baseline", "baseline.json",
                    "-o", "report.html")
        page = self.read("report.html").decode()
        self.quince("report", "safe/app", "--baseline", "baseline.json", "-o", "plain.html")
        self.assertIn("+[Person(Chat) load]", page)
        self.assertGreater(len(page), len(self.read("plain.html").decode()))
