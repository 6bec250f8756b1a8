"""Each library exports what it has promised, under the same version, and nothing else.

A line of the lists is a promise to programs already linked: add lines, never remove one. A name
without @VERSION has the library's first version. Foundation also exports all that GNUstep Base
and Apple's headers name, which the tarball's checksum holds still.
"""

import re
import unittest

from support import BUILD, SOURCE, run

LIBRARIES = {
    "libobjc-quince": ("QUINCE_1", "runtime/interface.txt", "package/runtime.symbols"),
    "libfoundation-quince": ("QUINCE_FOUNDATION_1", "package/foundation.symbols"),
}

FOUNDATION_NAME = re.compile(r"(OBJC_(CLASS|METACLASS|IVAR)_\$)?_*(NS|GS)")


def promised(library, architecture):
    version, *lists = LIBRARIES[library]
    text = "".join((SOURCE / "tests" / name).read_text() for name in lists)
    lines = [line.split() for line in text.splitlines() if line and line[0] not in "#+-"]
    return {name if "@" in name else f"{name}@{version}"
            for name, *only_on in lines if only_on in ([], [architecture])}


def exported(path):
    lines = [line.split() for line in run("nm", "--dynamic", "--defined-only", path).splitlines()]
    # Each version is also listed as a symbol.
    return {name.replace("@@", "@") for _, _, name in lines if not name.startswith("QUINCE_")}


class Symbols(unittest.TestCase):
    def test_exports(self):
        for library in LIBRARIES:
            for variant in "x86_64", "x86_64-asan", "x86_64-tsan", "aarch64":
                with self.subTest(library=library, variant=variant):
                    want = promised(library, variant.split("-")[0])
                    have = exported(BUILD / f"lib/quince/{variant}/{library}.so")
                    self.assertEqual(sorted(want - have), [], "these have disappeared")
                    if library == "libfoundation-quince":
                        have = {name for name in have if not FOUNDATION_NAME.match(name)}
                    self.assertEqual(sorted(have - want), [], "these are not listed")

    def test_sonames(self):
        for library in LIBRARIES:
            dynamic = run("readelf", "--dynamic", BUILD / f"lib/quince/x86_64/{library}.so")
            self.assertIn(f"soname: [{library}.so.1]", dynamic)
