"""What the packaging tests share."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["QUINCE_BUILD"])

HELLO = """
#import <Foundation/Foundation.h>
#include <stdio.h>
@interface Hello : NSObject @end
@implementation Hello
+ (void)load {
    dispatch_sync(dispatch_get_global_queue(0, 0), ^{
        puts([@{@1 : NSStringFromClass(self)}[@1] UTF8String]);
    });
}
@end
int main(void) {}
"""


def run(*command, cwd=None, **environment):
    done = subprocess.run([str(word) for word in command], cwd=cwd, env=os.environ | environment,
                          capture_output=True, text=True, timeout=500)
    if done.returncode != 0:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


class ScratchTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory())).resolve()

    @classmethod
    def install_and_move(cls, name):
        """Stages an installation for one prefix, then moves it to another."""
        run("cmake", "--install", BUILD, "--prefix", "/opt/quince", DESTDIR=cls.scratch / "stage")
        return (cls.scratch / "stage/opt/quince").rename(cls.scratch / name)

    def check_prefix_stands_alone(self, prefix):
        quince, hello = prefix / "bin/quince", self.scratch / "hello"
        hello.with_suffix(".m").write_text(HELLO)
        self.assertEqual(run(quince, "run", "hello.m", cwd=self.scratch), "Hello\n")

        headers = run(quince, "cc", "-M", "hello.m", cwd=self.scratch)
        run(quince, "cc", "hello.m", "-o", hello, cwd=self.scratch)
        libraries = run("ldd", hello)
        self.assertIn(f"{prefix}/lib/quince/x86_64/libobjc-quince.so.1", libraries)
        for checkout in SOURCE, BUILD:
            self.assertNotIn(f"{checkout}/", headers + libraries)
        for path in prefix.rglob("*"):
            self.assertTrue(path.resolve().is_relative_to(prefix), path)
        for library in prefix.glob("lib/quince/*/*.so"):
            self.assertNotIn(str(BUILD), run("readelf", "--dynamic", library))

        log = run(quince, "test", SOURCE / "examples/cart", cwd=self.scratch)
        self.assertIn("Executed 3 tests, with 0 failures", log)

        notices = {path.name for path in prefix.glob("share/doc/quince/gnustep-base/*")}
        self.assertLessEqual({"NOTICE", "COPYING.LIB", "gnustep-base_1.31.1.orig.tar.gz"}, notices)

        loads = json.loads(run(quince, "loads", "--format", "json", hello))["loads"]
        self.assertEqual(["+[Hello load]"], [load["name"] for load in loads])
