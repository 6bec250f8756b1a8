"""No case can be skipped unnoticed."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ["QUINCE_BUILD"])
NO_CLIENT = "micromamba is needed to fetch ld64"


class Skips(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def status(self, test, *command, ci=""):
        return subprocess.run(
            [sys.executable, "-B", HERE / "skips.py", test, *command], cwd=self.folder,
            env={**os.environ, "QUINCE_CI": ci}, capture_output=True).returncode

    def status_of_class(self, body, **options):
        text = f"import unittest\nclass Sample(unittest.TestCase):\n    {body}\n"
        (self.folder / "sample.py").write_text(text)
        return self.status("tool/sample", "--unittest", "sample", **options)

    def test_python_cases(self):
        for body, status in [
            ("def test(self): pass", 0),
            ("def test(self): self.fail()", 1),
            ("pass", 1),
            ("def test(self): self.skipTest('no time')", 1),
            ("def test(self):\n        with self.subTest(row=1): self.skipTest('no time')", 1),
            ("@unittest.expectedFailure\n    def test(self): self.fail()", 1),
            (f"def test(self): self.skipTest('{NO_CLIENT}')", 77),
        ]:
            with self.subTest(body):
                self.assertEqual(self.status_of_class(body), status)

    def test_ci_must_have_the_clients(self):
        body = f"def test(self): self.skipTest('{NO_CLIENT}')"
        self.assertEqual(self.status_of_class(body, ci="1"), 1)

    def test_c_cases(self):
        (self.folder / "sample.c").write_text(
            '#include "harness.h"\nCASE(sample, "") { SKIP("this user cannot change group"); }\n')
        harness = BUILD / "tests/harness"
        subprocess.run(["clang", "sample.c", "-I", HERE, harness / "libharness-x86_64.so",
                        f"-Wl,-rpath,{harness}"], cwd=self.folder, check=True)
        self.assertEqual(self.status("runtime/x86_64/set_id", "./a.out", ci="1"), 77)
        self.assertEqual(self.status("runtime/x86_64/memory", "./a.out"), 1)

    def test_ctest_has_no_other_way_to_skip(self):
        listing = subprocess.check_output(["ctest", "--show-only=json-v1"], cwd=BUILD)
        modules = set()
        for test in json.loads(listing)["tests"]:
            properties = {each["name"]: each["value"] for each in test.get("properties", [])}
            command = test.get("command", [])
            for way in "DISABLED", "SKIP_REGULAR_EXPRESSION":
                self.assertNotIn(way, properties, test["name"])
            if "SKIP_RETURN_CODE" in properties:
                self.assertIn(str(HERE / "skips.py"), command, test["name"])
            if "--unittest" in command:
                modules.add(Path(properties["WORKING_DIRECTORY"], command[-1] + ".py").resolve())
        self.assertEqual(set(HERE.parent.glob("*/test_*.py")) - modules, set(), "these never run")
