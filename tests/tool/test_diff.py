"""`quince diff` and baselines."""

import json
import os

from fetch import HERE, QUINCE
from support import ToolTest, define, extend, names

OLD = define("Person", "-greet") + extend("Person(Chat)", "+load -greet") + define("Gone", "+load")
NEW = (define("Person", "-greet -wave") + extend("Person(Chat)", "+load -greet")
       + extend("Person(Mail)", "+load -wave"))


def summary(document):
    return {kind: {part: names(entries) for part, entries in document[kind].items() if entries}
            for kind in ("added", "removed")}


class Diff(ToolTest):
    CHANGES = {"added": {"loads": ["+[Person(Mail) load]"], "categories": ["Mail"],
                         "findings": ["-[Person wave]"]},
               "removed": {"loads": ["+[Gone load]"]}}
    NONE = {"added": {}, "removed": {}}

    def diff(self, *arguments, status):
        return summary(self.answer("diff", *arguments, status=status))

    def test_two_builds_and_a_baseline_agree(self):
        self.executable("old", OLD)
        self.executable("new", NEW)
        self.quince("baseline", "old", "-o", "base.json")
        for old in "old", "base.json":
            self.assertEqual(self.diff(old, "new", status=1), self.CHANGES)
            self.assertEqual(self.diff(old, "old", status=0), self.NONE)
        self.assertEqual(self.quince("diff", "old", "new", status=1).splitlines()[-1],
                         "+load methods: 1 added, 1 removed; categories: 1 added, 0 removed; "
                         "findings: 1 added, 0 removed")

    def test_a_baseline_of_the_first_release_still_opens(self):
        self.executable("new", NEW)
        self.assertEqual(self.diff(HERE / "baseline-schema-1.json", "new", status=1), self.CHANGES)

    def test_baselines_as_editors_and_shells_save_them(self):
        self.executable("new", NEW)
        text = (HERE / "baseline-schema-1.json").read_text().replace("\n", "\r\n")
        for encoding in "utf-8", "utf-8-sig", "utf-16":
            self.write("saved", text.encode(encoding))
            self.assertEqual(self.diff("saved", "new", status=1), self.CHANGES)

    def test_a_baseline_from_a_pipe(self):
        self.executable("new", NEW)
        script = '"$0" diff --format json <(sleep 0.1; cat "$1") new'
        printed = self.output("bash", "-c", script, QUINCE, HERE / "baseline-schema-1.json",
                              status=1)
        self.assertEqual(summary(json.loads(printed)), self.CHANGES)
        os.mkfifo(self.folder / "unfed")
        self.assertIn("unfed: the baseline is empty", self.refusal("diff", "unfed", "new"))

    def test_a_baseline_in_the_place_of_the_build(self):
        line = self.refusal("diff", self.executable("new", NEW), HERE / "baseline-schema-1.json")
        self.assertIn("a baseline comes first", line)

    def test_one_command_s_output_is_a_baseline_for_its_part(self):
        self.executable("old", OLD)
        self.executable("new", NEW)
        for command, part, status in ("loads", "loads", 1), ("check", "findings", 1), (
                "categories", "categories", 0):
            self.quince(command, "--format=json", "old", "-o", "part.json",
                        status=command == "check")
            document = self.answer("diff", "part.json", "new", status=status)
            self.assertEqual(document["compared"], [part] + ["initializers"] * (part == "loads"))
            self.assertEqual(summary(document)["added"], {part: self.CHANGES["added"][part]})

    def test_removals_and_harmless_categories_pass(self):
        self.executable("old", OLD)
        self.executable("new", define("Person", "-greet") + extend("Person(Quiet)", "-quiet"))
        self.assertEqual(self.diff("old", "new", status=0)["added"], {"categories": ["Quiet"]})

    def test_a_load_moved_by_merging_is_not_new(self):
        self.executable("apart", OLD)
        self.executable("merged", OLD, linker="ld64")
        for merged in "merged", self.stripped("merged"):
            for pair in ("apart", merged), (merged, "apart"):
                document = self.answer("diff", *pair)
                self.assertEqual(summary(document), self.NONE)
                self.assertEqual(len(document["moved"]), 1)

    def test_a_second_load_that_undoes_merging_is_new(self):
        self.executable("old", OLD, linker="ld64")
        self.executable("new", OLD.replace("@implementation Person\n",
                                           "@implementation Person\n+ (void)load {}\n"),
                        linker="ld64")
        self.assertEqual(self.diff("old", "new", status=1)["added"], {"loads": ["+[Person load]"]})
        self.assertEqual(len(self.diff(self.stripped("old"), "new", status=1)["added"]["loads"]), 1)

    def test_an_accepted_clash_is_new_when_it_gets_worse(self):
        first, second = extend("Person(A)", "-greet"), extend("Person(B)", "-greet")
        person = define("Person", "-greet")
        self.executable("one", person + first)
        self.executable("two", person + first + second)
        self.executable("swapped", person + second + first)
        for pair, reason in (("one", "two"), "now has 3"), (("two", "swapped"), "was Person(B)"):
            (finding,) = self.answer("diff", *pair, status=1)["added"]["findings"]
            self.assertIn(reason, finding["reason"])

    def test_bad_baselines(self):
        self.executable("app", OLD)
        for contents, cause in [
            (json.dumps({"schema": 2, "loads": []}), "newer quince"),
            (json.dumps({"loads": []}), "lacks \"schema\""),
            (json.dumps({"schema": 1}), "holds no loads"),
            (json.dumps({"schema": 1, "loads": {}}), "not a list"),
            (json.dumps({"schema": 1, "loads": [7]}), "lacks \"name\""),
            (json.dumps({"schema": 1, "loads": [{"name": "x"}]}), "not the name of a +load"),
            (json.dumps({"schema": 1, "findings": [{"rule": "x", "name": "y"}]}), "is unknown"),
            ('{"schema": 1,\n<<<<<<< HEAD', ":2: not valid JSON"),
            ('{"a":' + "[" * 100000, "not valid JSON"),
            ("", "empty"),
        ]:
            line = self.refusal("diff", self.write("base.json", contents), "app")
            self.assertIn("base.json", line)
            self.assertIn(cause, line)
