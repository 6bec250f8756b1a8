"""However objects reach the linker, `safe` and `off` give what plain objects in that order give.

Each seed draws a program, a linker, a form for each file, a way to package the files, and libraries
that have categories on the program's classes. QUINCE_SHAPES=N tries N seeds.
"""

import os
import random

from programs import Part, generate
from support import LINKERS
from test_merge import MergeTest

FORMS = {
    "native": [], "full": ["-flto"], "thin": ["-flto=thin"], "arc": ["-flto", "-fobjc-arc"],
    "fat": ["-flto", "-ffat-lto-objects"], "fat thin": ["-flto=thin", "-ffat-lto-objects"],
    "embedded": ["-fembed-bitcode"], "crel": ["-Wa,--crel,--allow-experimental-crel"],
}
PACKAGINGS = ["objects", "archive", "thin archive", "two archives", "script", "partial", "lazy"]
LIBRARIES = ["none", "no soname", "link", "equal names", "indirect", "by variable", "in a script"]
FILES = 5


class Shapes(MergeTest):
    def sources(self, program):
        """Each file calls the one before, so a linker needs them in the opposite order."""
        parts = [part for file in program.files for part in file]
        # Two files have a category of one class and name, with different methods.
        twins = [program.source([Part("Twin", "Z", methods=[f"-{name}", "-who"])])
                 .replace('"Twin"', f'"Twin{name}"') for name in ("what", "when")]
        return [program.source(parts[n::FILES]) + f"void file{n - 1 if n else 0}(void);\n"
                + f"void file{n}(void) {{ {f'file{n - 1}();' * bool(n)} }}\n"
                + (twins[n // 2][twins[n // 2].index("@interface Z (Twin)"):] if n % 2 else "")
                for n in range(FILES)]

    def named(self, folder, name, original):
        path = self.folder / folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(original.read_bytes())
        return path

    def package(self, way, place, objects, unneeded, flags):
        """The arguments that link the objects. Members all have one name."""
        members = [self.named(f"{place}/{n}", "util.o", each)
                   for n, each in enumerate([*objects[:2], unneeded, *objects[2:]])]

        def archive(name, files, how="qcs"):
            self.output("llvm-ar-19", how, self.folder / place / name, *files)
            return f"{place}/{name}"

        needed = f"-Wl,-u,file{FILES - 1}"
        if way == "objects":
            return objects
        if way == "two archives":
            return [needed, "-Wl,--start-group", archive("one.a", members[:4]),
                    archive("two.a", members[4:]), "-Wl,--end-group"]
        if way == "lazy":
            return [needed, "-Wl,--start-lib", *members, "-Wl,--end-lib"]
        whole = archive("all.a", members, "qcsT" if way == "thin archive" else "qcs")
        if way == "script":
            return [needed, self.write(f"{place}/libs.so", f"/* A script. */ GROUP ( {whole} )")]
        if way == "partial":
            flags = [flag.replace("mold", "bfd") for flag in flags]  # mold's -r loses bitcode.
            self.cc("-r", *flags, needed, whole, "-o", f"{place}/part.o")
            return [f"{place}/part.o"]
        return [needed, whole]

    def libraries(self, way, place, program):
        """The arguments that link libraries with a category on each of three classes."""
        def library(name, classes, *more):
            parts = [Part(f"Lib{cls}", cls) for cls in classes]
            path = self.folder / place / name
            path.parent.mkdir(parents=True, exist_ok=True)
            compiled = self.build_once(program.source(parts), ".m", "-c")
            self.cc("-shared", compiled, *more, "-o", path)
            return path

        classes = ["Z", "a", "A9"]
        if way == "none":
            return []
        if way == "equal names":
            return [library("a/libx.so", classes[:1]), library("b/libx.so", classes[1:])]
        if way == "link":
            real = library("real/libx.so.1.0", classes, "-Wl,-soname,libx.so.1")
            for name in "libx.so", "libx.so.1":
                (real.parent / name).symlink_to(real.name)
            return [f"-L{real.parent}", "-lx", f"-Wl,-rpath,{real.parent}"]
        deep = library("deep/libx.so", classes)
        if way == "no soname":
            return [deep]
        if way == "in a script":
            return [self.write(f"{place}/liby.so", f"INPUT(AS_NEEDED({deep}))")]
        if way == "by variable":
            self.env["LD_LIBRARY_PATH"] = str(deep.parent)
        found = ["-Wl,-rpath,$ORIGIN/deep"] * (way == "indirect")
        return [library("libnear.so", [], f"-L{deep.parent}", "-lx", *found)]

    def try_seed(self, seed):
        draw = random.Random(seed)
        linker = LINKERS[seed % len(LINKERS)]
        packaging = PACKAGINGS[seed % len(PACKAGINGS)]
        if packaging == "lazy" and linker == "-fuse-ld=bfd":
            linker = "-fuse-ld=lld"  # bfd has no --start-lib.
        libraries = LIBRARIES[(seed + seed // len(PACKAGINGS)) % len(LIBRARIES)]
        forms = draw.sample(list(FORMS), draw.choice([1, 2, 3]))
        forms = [draw.choice(forms) for _ in range(FILES + 1)]
        flags = [linker]
        if any("-flto" in "".join(FORMS[form]) or form == "embedded" for form in forms):
            flags += ["-flto", "-ffat-lto-objects"]

        with self.subTest(seed=seed, flags=flags, forms=forms, way=(packaging, libraries)):
            program, place = generate(seed % 3), f"seed{seed}"
            texts = [*self.sources(program), program.source([Part("Unneeded", "Z")])]
            plain = [self.build_once(text, ".m", "-c") for text in texts[:-1]]
            *objects, unneeded = (self.build_once(text, ".m", "-c", *FORMS[form])
                                  for text, form in zip(texts, forms))
            shared = self.libraries(libraries, place, program)
            expected = self.observe(program, "off", objects=[*plain, *shared])
            self.assertEqual("LibZ" in expected["-Z:who"], bool(shared))
            inputs = [*self.package(packaging, place, objects, unneeded, flags), *shared]
            unmerged = self.observe(program, "off", *flags, objects=inputs), self.catlist()
            merged = self.observe(program, "safe", *flags, objects=inputs), self.catlist()
            self.assertEqual(unmerged[0], expected)
            self.assertEqual(merged[0], expected)
            self.assertLess(merged[1], unmerged[1], "nothing was merged")

    def catlist(self):
        return self.list_length("objc_catlist")

    def test_generated_links(self):
        self.env["QUINCE_CLANG"] = "clang-19"
        # Those beyond the first few once failed.
        for seed in {*range(int(os.environ.get("QUINCE_SHAPES", 8))), 17, 40}:
            self.try_seed(seed)
            self.env.pop("LD_LIBRARY_PATH", None)
