"""usage: record_ld64.py LD64 COUNT > ld64-generated.jsonl

Links the first COUNT generated programs with Apple's linker, and writes what Apple's runtime would
make of each result, in the form that observer.c prints. The file here was made with ld64-956.6.
"""

import json
import struct
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from programs import SELECTORS, generate

STUB = """--- !tapi-tbd
tbd-version: 4
targets: [ arm64-ios ]
install-name: /usr/lib/lib{}.dylib
exports:
  - targets: [ arm64-ios ]
    symbols: [ _loaded, __objc_empty_cache, dyld_stub_binder ]
    objc-classes: [ NSObject, Far, Away ]
...
"""


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


class Dylib:
    """Linked so that each pointer is simply a file offset."""

    def __init__(self, path):
        self.data = path.read_bytes()
        rows = [line.split(" ", 2) for line in run("llvm-nm", "-U", path).splitlines()]
        self.symbols = {int(address, 16): name for address, _, name in rows}
        rows = [line.split() for line in run("llvm-objdump", "-h", path).splitlines()]
        self.sections = {row[1]: (int(row[3], 16), int(row[2], 16))
                         for row in rows if row and row[0].isdigit()}

    def word(self, address, index=0):
        return struct.unpack_from("<Q", self.data, address + 8 * index)[0]

    def text(self, address):
        return self.data[address:self.data.index(0, address)].decode()

    def section(self, name):
        start, size = self.sections.get(name, (0, 0))
        return [self.word(start, i) for i in range(size // 8)]

    def entries(self, address):
        size, count = struct.unpack_from("<II", self.data, address) if address else (0, 0)
        return [address + 8 + i * size for i in range(count)]

    def methods(self, address):
        """Each selector, with the class or category whose source defined it."""
        for entry in self.entries(address):
            owner = self.symbols[self.word(entry, 2)][2:].split(" ")[0]
            yield self.text(self.word(entry)), owner.rstrip(")").split("(")[-1]

    def observe(self, seen, key, methods, protocols, properties):
        for selector, owner in self.methods(methods):
            if selector in SELECTORS:
                seen[f"{key}:{selector}"].append(owner)
        for i in range(self.word(protocols) if protocols else 0):
            seen[f"{key}:protocols"].append(self.text(self.word(self.word(protocols, i + 1), 1)))
        for entry in self.entries(properties):
            seen[f"{key}:properties"].append(self.text(self.word(entry)))

    def load_of(self, methods):
        return [owner for selector, owner in self.methods(methods) if selector == "load"][:1]


def observe(program, dylib):
    seen, word = defaultdict(list), dylib.word
    parts = {part.name: part for file in program.files for part in file}
    for category in reversed(dylib.section("__objc_catlist")):
        cls = parts[dylib.text(word(category))].cls
        dylib.observe(seen, f"-{cls}", word(category, 2), word(category, 4), word(category, 5))
        dylib.observe(seen, f"+{cls}", word(category, 3), 0, word(category, 6))
    for cls in dylib.section("__objc_classlist"):
        for sign, ro in ("-", word(cls, 4)), ("+", word(word(cls), 4)):
            dylib.observe(seen, sign + dylib.text(word(ro, 3)), *(word(ro, i) for i in (4, 5, 8)))
    for cls in program.external:
        for method in cls.methods:
            seen[f"{method[0]}{cls.name}:{method[1:]}"].append(cls.name)

    scheduled = set()

    def schedule(cls):
        if cls and cls not in scheduled:
            scheduled.add(cls)
            schedule(word(cls, 1))
            seen["load"] += dylib.load_of(word(word(word(cls), 4), 4))

    for cls in dylib.section("__objc_nlclslist"):
        schedule(cls)
    for category in dylib.section("__objc_nlcatlist"):
        seen["load"] += dylib.load_of(word(category, 3))
    return {key: " ".join(names) for key, names in sorted(seen.items()) if names}


def link(ld64, program, folder):
    objects = []
    for i, parts in enumerate(program.files):
        (folder / f"{i}.m").write_text(program.source(parts))
        objects.append(folder / f"{i}.o")
        run("clang-19", "-w", "-target", "arm64-apple-ios15", "-c", folder / f"{i}.m",
            "-o", objects[-1])
    (folder / "libSystem.tbd").write_text(STUB.format("System.B"))
    run(ld64, "-Z", "-arch", "arm64", "-platform_version", "ios", "15.0", "15.0", "-dylib",
        "-no_fixup_chains", "-no_objc_relative_method_lists", f"-L{folder}", "-lSystem", *objects,
        "-o", folder / "out.dylib")
    return Dylib(folder / "out.dylib")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(int(sys.argv[2])):
            generated = generate(seed)
            print(json.dumps(observe(generated, link(sys.argv[1], generated, Path(scratch)))))
