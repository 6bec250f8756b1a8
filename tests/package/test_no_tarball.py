"""A build with no usable GNUstep tarball: the rest works, and one line says what to do."""

import os
import subprocess

from support import HELLO, SOURCE, ScratchTest, run

ADVICE = "QUINCE_GNUSTEP_TARBALL=/path/to/gnustep-base_1.31.1.orig.tar.gz"


def attempt(*command, **environment):
    return subprocess.run([str(word) for word in command], env=os.environ | environment,
                          capture_output=True, text=True, timeout=300)


class Fetch(ScratchTest):
    def fetch(self, **environment):
        """With an apt-get that finds nothing, so that no test downloads."""
        (self.scratch / "bin").mkdir(exist_ok=True)
        (self.scratch / "bin/apt-get").write_text("#!/bin/sh\nexit 100\n")
        (self.scratch / "bin/apt-get").chmod(0o755)
        environment = {"QUINCE_GNUSTEP_TARBALL": "", "QUINCE_CACHE": str(self.scratch / "cache"),
                       "PATH": f"{self.scratch}/bin:{os.environ['PATH']}"} | environment
        return attempt(SOURCE / "scripts/fetch", "gnustep", **environment)

    def assert_refused(self, done, cause):
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        (line,) = done.stderr.splitlines()
        self.assertIn(cause, line)
        self.assertIn(ADVICE, line)

    def test_a_damaged_tarball_in_the_cache_is_not_used(self):
        (self.scratch / "cache").mkdir(exist_ok=True)
        (self.scratch / "cache/gnustep-base_1.31.1.orig.tar.gz").write_text("cut short")
        self.assert_refused(self.fetch(), "could not be downloaded")

    def test_a_named_file_must_exist(self):
        self.assert_refused(self.fetch(QUINCE_GNUSTEP_TARBALL="absent.tgz"), "absent.tgz is not")


class WrongChecksum(ScratchTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.build = cls.scratch / "build"
        (cls.scratch / "other.tar.gz").write_text("something else")
        cls.configured = attempt("cmake", "-S", SOURCE, "-B", cls.build, "-G", "Ninja",
                                 "--log-level=NOTICE", "-DQUINCE_TESTS=ON", CC="clang",
                                 QUINCE_GNUSTEP_TARBALL=str(cls.scratch / "other.tar.gz"))

    def line(self):
        self.assertEqual(self.configured.returncode, 0, self.configured.stderr)
        (line,) = self.configured.stderr.splitlines()
        return line

    def test_one_line_gives_the_file_the_cause_and_the_remedy(self):
        for part in "other.tar.gz has the wrong SHA-256 checksum", ADVICE:
            self.assertIn(part, self.line())
        self.assertFalse((self.build / "gnustep").exists())

    def test_all_that_is_left_can_be_built(self):
        targets = run("ninja", "-C", self.build, "-t", "inputs", "all")
        self.assertIn("libobjc-quince.so", targets)
        self.assertNotIn("libfoundation-quince.so", targets)

    def test_a_program_that_needs_foundation_gets_that_line(self):
        (self.scratch / "hello.m").write_text(HELLO)
        for warnings in "-Wall", "-w":
            done = attempt("clang", "-fsyntax-only", warnings, "-isystem",
                           self.build / "include/quince", self.scratch / "hello.m")
            (error,) = [line for line in done.stderr.splitlines() if "error:" in line]
            self.assertIn(self.line(), error)
        absent = self.build / "lib/quince/x86_64/libfoundation-quince.absent"
        self.assertEqual(absent.read_text(), self.line() + "\n")

    def test_the_suite_fails(self):
        done = attempt("ctest", "--test-dir", self.build, "-R", "^foundation/",
                       "--output-on-failure")
        self.assertNotEqual(done.returncode, 0)
        self.assertIn(self.line(), done.stdout)
