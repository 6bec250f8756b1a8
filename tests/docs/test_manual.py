"""Runs the commands that the manual shows, and follows its links."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["QUINCE_BUILD"])
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]

# Commands that would install into this machine, take minutes or start this test again are run in
# a lighter form: (pattern, replacement, the folder to run it in).
LIGHTER = [
    (r"^(?:\w+=\S+ )*(?:sudo )?make\b(?! CC=)", "make --dry-run", ROOT),
    (r"^(python3 bench/\S+).*", r"\1 --help", ROOT),
    (r"^scripts/lint ", "ls scripts/lint ", ROOT),
    (r"^scripts/test-case ", r"\g<0>", ROOT),
    (r"^ctest --test-dir build (-R \S+).*",
     rf"ctest --test-dir {BUILD} -N \1 | grep -q 'Test  *#'", None),
    (r"STRESS_ROUNDS=\d+", "STRESS_ROUNDS=100", None),
]

# These need what only another test sets up: (pattern, that test).
RUN_ELSEWHERE = [
    (r"^quince .*MyApp", "tests/tool/test_cli.py"),
    (r"^cmake .*(QUINCE_READER_ONLY|--build|--install)", "tests/tool/test_cli.py"),
    (r"^sudo apt install", "tests/package/test_deb.py"),
]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def anchors(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)
    return {re.sub(r"[^\w -]", "", heading).strip().lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose, re.MULTILINE)}


class Manual(unittest.TestCase):
    def setUp(self):
        """A folder with the files that the manual's commands name."""
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name in "examples", "tests":
            (self.folder / name).symlink_to(ROOT / name)
        (self.folder / "build").mkdir()
        (self.folder / "build/tests").symlink_to(BUILD / "tests")
        for name in "hello.m", "main.m":
            shutil.copy(ROOT / "examples/load_order.m", self.folder / name)
        (self.folder / "Person.m").write_text(
            "#import <objc/NSObject.h>\n"
            "@interface Person : NSObject @end\n@implementation Person @end\n")
        (self.folder / "Makefile").write_text("made: main.m\n\t$(CC) $^ -o $@\n\t./$@\n")
        (self.folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.25)\nproject(Hello OBJC)\n"
            "add_executable(hello hello.m)\n")

    def shell(self, command, folder=None):
        environment = os.environ | {"PATH": f"{BUILD / 'bin'}:{os.environ['PATH']}"}
        done = subprocess.run(["bash", "-c", command], cwd=folder or self.folder, env=environment,
                              capture_output=True, text=True, timeout=300)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def run_shown(self, command):
        for pattern, test in RUN_ELSEWHERE:
            if re.search(pattern, command):
                self.assertTrue((ROOT / test).exists())
                return
        for pattern, replacement, folder in LIGHTER:
            if re.search(pattern, command):
                self.shell(re.sub(pattern, replacement, command), folder)
                return
        self.shell(command)

    def test_commands_run(self):
        commands = [(page.name, line) for page in PAGES for block in blocks(page, "sh")
                    for line in block.splitlines()]
        self.assertGreater(len(commands), 30)
        for page, command in commands:
            with self.subTest(page=page, command=command):
                self.run_shown(command)

    def test_sessions_print_what_is_shown(self):
        steps = [step.partition("\n") for page in PAGES for block in blocks(page, "console")
                 for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]
        self.assertTrue(steps)
        for command, _, output in steps:
            self.assertEqual(self.shell(command), output, command)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"]({page.relative_to(ROOT)})", PAGES[0].read_text())
