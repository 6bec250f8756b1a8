"""Holds the tests to the specification: each rule has its case and code, each symbol a use.

usage: coverage.py BUILD
"""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
BUILD = Path(sys.argv.pop(1))
VARIANTS = ["x86_64", "x86_64-asan", "x86_64-tsan", "aarch64"]

# Compiled code names these without leaving a reference: each image has its own empty cache, and
# clang has written null for the vtable since macOS 10.9. Nothing subclasses Protocol.
UNREFERENCED = {"_objc_empty_cache", "_objc_empty_vtable", "OBJC_METACLASS_$_Protocol"}

# Parts of Foundation.h, and wrappers of kernel headers that themselves need others first.
NEVER_ALONE = ("quince/foundation_", "asm/ucontext.h", "linux/sysctl.h")
FOR_OBJC = ("Foundation/", "XCTest/")
FOR_CLANG = ("CoreFoundation/", "CoreGraphics/", "QuartzCore/", "os/log.h")


def interface(architecture):
    entries = [line.split() for line in (HERE / "interface.txt").read_text().splitlines()]
    return {
        entry[0]
        for entry in entries
        if entry and entry[0][0] not in "#+-" and entry[1:] in ([], [architecture])
    }


def symbols(which, *files):
    listing = subprocess.check_output(["nm", "-D", "-j", which, *files], text=True)
    return {name.partition("@")[0] for name in listing.split()}


def rules_in(text):
    return {int(number) for number in re.findall(r"\bR(\d+)\b", text)}


class Coverage(unittest.TestCase):
    def test_every_rule_has_a_case(self):
        specification = (ROOT / "docs/rules.md").read_text()
        rules = [int(number) for number in re.findall(r"^- \*\*R(\d+)\*\*", specification, re.M)]
        self.assertEqual(rules, list(range(1, 86)))
        sources = "".join(path.read_text() for path in HERE.glob("*.[cm]*"))
        named = rules_in(" ".join(re.findall(r'"(R\d+(?: R\d+)*)"', sources)))
        self.assertEqual(named, set(rules))

    def test_every_rule_stands_beside_its_code(self):
        files = [path for path in (ROOT / "src/runtime").rglob("*") if path.is_file()]
        files += (ROOT / "src/abi").glob("*.inc")
        comments = re.findall(r"//.*", "\n".join(path.read_text() for path in files))
        singles = re.sub(r"R\d+-R\d+", "", "\n".join(comments))
        self.assertEqual(rules_in(singles), set(range(1, 86)))

    def test_the_rules_that_differ_are_marked_and_explained(self):
        specification = (ROOT / "docs/rules.md").read_text()
        marked = re.findall(r"^- \*\*(R\d+)\*\*.*\n  - \*\*Differs", specification, re.M)
        differences = (ROOT / "docs/differences.md").read_text()
        explained = re.findall(r"^\| (R[R\d, ]+) \|", differences, re.M)
        self.assertEqual(rules_in(" ".join(marked)), rules_in(" ".join(explained)))

    def test_every_symbol_is_exported(self):
        for variant in VARIANTS:
            exported = symbols("--defined-only", BUILD / f"lib/quince/{variant}/libobjc-quince.so")
            self.assertEqual(interface(variant.partition("-")[0]) - exported, set(), variant)

    def test_every_symbol_is_used_by_a_case(self):
        files = [
            path
            for configuration in ("unmerged", "x86_64", "clang-19")
            for path in (BUILD / "tests/runtime" / configuration).iterdir()
            if path.suffix in ("", ".so")
        ]
        used = symbols("--undefined-only", *files)
        used |= {name.removeprefix("quince_") for name in used}  # A send's second name.
        self.assertEqual(interface("x86_64") - used - UNREFERENCED, set())

    def test_the_runtime_needs_only_libc_and_the_unwinder(self):
        library = BUILD / "lib/quince/x86_64/libobjc-quince.so"
        listing = subprocess.check_output(["readelf", "-d", library], text=True)
        needed = set(re.findall(r"\(NEEDED\).*\[(.*)\]", listing))
        self.assertEqual(needed - {"ld-linux-x86-64.so.2"}, {"libc.so.6", "libgcc_s.so.1"})

    def test_each_header_stands_alone_in_each_language(self):
        quince = [BUILD / "bin/quince", "cc"]
        flags = ["-fsyntax-only", "-Wall", "-Werror", "-Wno-unused", "-I", BUILD / "include/quince"]
        with tempfile.TemporaryDirectory() as folder:
            sources = {}
            for path in sorted((ROOT / "include").rglob("*.h")):
                header = str(path.relative_to(ROOT / "include"))
                if not header.startswith(NEVER_ALONE):
                    sources[header] = Path(folder, header.replace("/", "_") + ".in")
                    sources[header].write_text(f"#include <{header}>\n")
            for command, left_out in [
                ([*quince, "-xobjective-c"], ()),
                ([*quince, "-xobjective-c++", "-fobjc-arc"], ()),
                ([*quince, "-xc", "-std=c99"], FOR_OBJC),
                ([*quince, "-xc++"], FOR_OBJC),
                (["gcc", "-xc"], FOR_OBJC + FOR_CLANG),
            ]:
                files = [file for name, file in sources.items() if not name.startswith(left_out)]
                subprocess.run([*command, *flags, *files], check=True)


unittest.main()
