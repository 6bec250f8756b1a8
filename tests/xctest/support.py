"""What the tests of XCTest and `quince test` share. $QUINCE is the program under test."""

import os
import re
import subprocess
import tempfile
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

HERE = Path(__file__).resolve().parent
QUINCE = os.path.abspath(os.environ.get("QUINCE", HERE / "../../build/bin/quince"))


def case(name, body, extension=""):
    """The source of a class of tests."""
    return (f"#import <XCTest/XCTest.h>\n@interface {name} : XCTestCase {extension}\n@end\n"
            f"@implementation {name}\n{body}\n@end\n")


class Run:
    """What a command printed, and the verdicts and failures in it by "Class/method"."""

    def __init__(self, result):
        self.status, self.out, self.err = result.returncode, result.stdout, result.stderr
        self.verdicts = {f"{cls}/{method}": verdict for cls, method, verdict in re.findall(
            r"^Test Case '-\[(\w+) (\S+)\]' (passed|failed|skipped) \(\d+\.\d{3} seconds\)\.$",
            self.out, re.M)}
        self.failures = [(file, int(line), f"{cls}/{method}", message)
                         for file, line, cls, method, message in re.findall(
                             r"^(.+?):(\d+): error: -\[(\w+) (\S+)\] : (.*)$", self.out, re.M)]
        self.compiled = sorted(re.findall(r"^Compiling (\S+)$", self.err, re.M))

    def messages(self, test):
        return [message for _, _, name, message in self.failures if name == test]

    def having(self, verdict):
        return sorted(name for name, found in self.verdicts.items() if found == verdict)


class SuiteTest(unittest.TestCase):
    """Gives each test a folder of its own."""

    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return name

    def execute(self, *command, status=0, **env):
        result = subprocess.run(
            [str(word) for word in command], cwd=self.folder, env={**os.environ, **env},
            capture_output=True, text=True, errors="replace", timeout=600)
        self.assertEqual(result.returncode, status, result.stdout[-3000:] + result.stderr[:3000])
        return Run(result)

    def quince_test(self, *arguments, **options):
        return self.execute(QUINCE, "test", *arguments, **options)

    def junit(self, name="results.xml"):
        return ElementTree.parse(self.folder / name).getroot()

    def assert_marked_failures(self, run, name):
        """Each line that ends in "//! MESSAGE" fails with a message that holds it, and no other."""
        lines = (self.folder / name).read_text().splitlines()
        marked = {number: line.split("//! ")[1]
                  for number, line in enumerate(lines, 1) if "//! " in line}
        found = [(line, message) for file, line, _, message in run.failures]
        self.assertEqual({file for file, *_ in run.failures}, {name}, run.out)
        self.assertEqual(sorted(line for line, _ in found), sorted(marked), run.out)
        for line, message in found:
            self.assertIn(marked[line], message)
