"""What the tests of `quince cc` share. $QUINCE is the program under test."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
QUINCE = os.path.abspath(os.environ.get("QUINCE", HERE / "../../build/bin/quince"))
PREFIX = Path(QUINCE).resolve().parent.parent
LINKERS = ["-fuse-ld=bfd", "-fuse-ld=gold", "-fuse-ld=lld", "-fuse-ld=mold"]
AARCH64 = "--target=aarch64-linux-gnu"
QEMU = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]

PRELUDE = """
#import <objc/NSObject.h>
#import <objc/runtime.h>
#include <dlfcn.h>
#include <stdio.h>
"""


class LinkTest(unittest.TestCase):
    """Gives each test a folder of its own to build in."""

    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.scratch = self.folder / "scratch"
        self.scratch.mkdir()
        self.env = {**os.environ, "TMPDIR": str(self.scratch), "LC_ALL": "C"}

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(PRELUDE + text if path.suffix in (".m", ".mm") else text)
        return name

    def attempt(self, *command, stdin=None, **env):
        return subprocess.run(
            [str(word) for word in command], cwd=self.folder, env={**self.env, **env},
            input=stdin, capture_output=True, text=True, timeout=300)

    def output(self, *command, **options):
        """What a command prints. It must succeed, and say nothing on standard error."""
        result = self.attempt(*command, **options)
        self.assertEqual((result.returncode, result.stderr), (0, ""), command)
        return result.stdout

    def cc(self, *arguments, **options):
        return self.output(QUINCE, "cc", *arguments, **options)

    def cc_error(self, *arguments, **options):
        result = self.attempt(QUINCE, "cc", *arguments, **options)
        self.assertEqual(result.returncode, 1, result.stderr)
        return result.stderr

    def cc_report(self, *arguments, **options):
        """What the link step says under -v."""
        result = self.attempt(QUINCE, "cc", "-v", *arguments, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return "\n".join(line for line in result.stderr.splitlines()
                         if line.startswith("quince:") and " ms  " not in line)

    def build_and_run(self, *arguments, **options):
        self.cc(*arguments, "-o", "program", **options)
        return self.run_built(arguments)

    def run_built(self, flags, *arguments):
        return self.output(*(QEMU if AARCH64 in flags else []), "./program", *arguments)

    def compile(self, name, text, *flags):
        """Returns the name of the object file."""
        self.cc("-c", self.write(f"{name}.m", text), "-o", f"{name}.o", *flags)
        return f"{name}.o"

    def archive(self, name, *members, flags="rcs"):
        self.output("llvm-ar", flags, name, *members)
        return name
