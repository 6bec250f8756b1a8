"""What the tests of the reading commands share. $QUINCE is the program under test."""

import hashlib
import json
import os
import plistlib
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from fetch import HERE, QUINCE, ld64

SDK = HERE / "sdk"
IOS = "arm64-apple-ios15"
MAIN = "int main(void) { return 0; }\n"
PERSON = "@interface Person : NSObject @end\n"

compiled = {}  # Objects' contents, by a digest of the source and the flags.


def methods(names):
    """Defines methods from their names, such as "-greet +load". No two are identical code."""
    return "".join(f"{name[0]} (void){name[1:]} {{ asm(\"\" :: \"r\"(__func__)); }}\n"
                   for name in names.split())


def define(name, members="", superclass="NSObject"):
    return f"@interface {name} : {superclass} @end\n" + extend(name, members)


def extend(owner, members):
    """Implements "Person(Chat)", or "Person", whose class is declared before it."""
    return f"@implementation {owner}\n{methods(members)}@end\n"


def names(entries):
    return [entry["name"] for entry in entries]


class ToolTest(unittest.TestCase):
    """Gives each test a folder of its own to build in."""

    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        self.environment = {}  # For every command.

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def attempt(self, *command, **env):
        return subprocess.run([os.fsencode(word) for word in command], cwd=self.folder,
                              env={**os.environ, **self.environment, **env}, capture_output=True,
                              encoding="utf-8", timeout=300)

    def output(self, *command, status=0):
        result = self.attempt(*command)
        self.assertEqual(result.returncode, status, f"{command}\n{result.stdout}{result.stderr}")
        return result.stdout

    def quince(self, *arguments, status=0):
        return self.output(QUINCE, *arguments, status=status)

    def answer(self, command, *arguments, status=0):
        document = json.loads(self.quince(command, "--format", "json", *arguments, status=status))
        self.assertEqual(document["schema"], 1)
        return document

    def listed(self, command, *arguments):
        return self.answer(command, *arguments)[command]

    def loads(self, *arguments):
        return names(self.listed("loads", *arguments))

    def categories(self, *arguments):
        return [f"{entry['class']}({entry['name']})"
                for entry in self.listed("categories", *arguments)]

    def findings(self, *arguments, rule=None):
        result = self.attempt(QUINCE, "check", "--format", "json", *arguments)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        findings = json.loads(result.stdout)["findings"]
        self.assertEqual(result.returncode, bool(findings))
        for finding in findings:
            self.assertTrue(finding["reason"] and finding["advice"], finding)
        return [finding for finding in findings if rule in (None, finding["rule"])]

    def clashes(self, *arguments):
        """For each method that clashes, its definitions, the winner first."""
        return {finding["name"]: [finding["winner"], *finding["shadowed"]]
                for finding in self.findings(*arguments, rule="method-clash")}

    def refusal(self, *arguments):
        """The one line with which quince refuses."""
        result = self.attempt(QUINCE, *arguments)
        self.assertEqual((result.returncode, result.stdout), (2, ""), result.stderr)
        self.assertRegex(result.stderr, r"\Aquince: [^\n]+\n\Z")
        return result.stderr

    def compile(self, name, source, *flags, target=IOS, language="objective-c"):
        """Makes a Mach-O object."""
        key = hashlib.sha256(repr((source, flags, target, language)).encode()).digest()
        if key not in compiled:
            prelude = "#import <objc/NSObject.h>\n" if language == "objective-c" else ""
            self.output("clang-19", "-w", "-target", target, f"-I{SDK}", *flags, "-c", "-x",
                        language, self.write("source", prelude + source), "-o", "object")
            compiled[key] = self.read("object")
        return self.write(name, compiled[key])

    def link(self, name, *arguments, target=IOS, linker="lld"):
        arch, system, version, simulator = re.fullmatch(
            r"(\w+)-apple-([a-z]+)([\d.]+)(-simulator)?", target).groups("")
        version += "" if "." in version else ".0"
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        self.output(ld64() if linker == "ld64" else "ld64.lld-19", "-Z", "-arch", arch,
                    "-platform_version", system + simulator, version, version, f"-L{SDK}",
                    *arguments, "-lobjc", "-lSystem", "-o", name)
        return name

    def executable(self, name, source, *arguments, target=IOS, linker="lld"):
        main = self.compile("main.o", source + MAIN, target=target)
        return self.link(name, main, *arguments, target=target, linker=linker)

    def library(self, name, source, *arguments, install_name=None, target=IOS):
        return self.link(name, "-dylib", "-install_name", install_name or f"@rpath/{name}",
                         self.compile("library.o", source, target=target), *arguments,
                         target=target)

    def archive(self, name, *members, kind="darwin"):
        self.output("llvm-ar-19", f"--format={kind}", "qcs", name, *members)
        return name

    def stripped(self, name):
        (self.folder / "stripped").mkdir(exist_ok=True)
        copy = f"stripped/{Path(name).name}"
        shutil.copy(self.folder / name, self.folder / copy)
        self.output("llvm-strip-19", copy)
        return copy

    def plist(self, name, contents, binary=False):
        self.write(name, plistlib.dumps(
            contents, fmt=plistlib.FMT_BINARY if binary else plistlib.FMT_XML))

    def cc(self, name, source, *arguments):
        """Builds for Quince's own runtime."""
        prelude = "#import <objc/NSObject.h>\n#import <objc/runtime.h>\n#include <stdio.h>\n"
        self.quince("cc", "-w", self.write(f"{name}.m", prelude + source), *arguments, "-o", name)
        return name
