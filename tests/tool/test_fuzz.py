"""A short seeded run of the fuzzer. QUINCE_FUZZ_SECONDS=1200 makes it a long one."""

import os
import subprocess
import tarfile
import zipfile

from fetch import QUINCE
from support import MAIN, ToolTest, extend
from test_check import PROPERTIES
from test_formats import PROGRAM
from test_loader import STUBS

FUZZER = QUINCE.parent.parent / "tests/tool/fuzz-readers"
SOURCE = PROGRAM + extend("Idle(One)", "-rest") + extend("Idle(Two)", "-rest")
SOURCE += "__attribute__((constructor)) static void start(void) { [Idle class]; }\n"


class Fuzz(ToolTest):
    def make_seeds(self):
        for target in ("arm64-apple-ios15", "x86_64-apple-macos11", "armv7-apple-ios9",
                       "i386-apple-ios9-simulator"):
            self.compile(f"seeds/{target}.o", SOURCE, target=target)
        self.compile("seeds/properties.o", PROPERTIES)
        self.archive("seeds/macho.a", "seeds/properties.o", "seeds/arm64-apple-ios15.o")
        self.output("llvm-lipo-19", "-create", "seeds/arm64-apple-ios15.o",
                    "seeds/armv7-apple-ios9.o", "-output", "seeds/fat.o")
        intel = "x86_64-apple-macos12"
        self.executable("seeds/binds", SOURCE, "-no_fixup_chains", target=intel)
        self.executable("seeds/chains", SOURCE, "-dylib", "-flat_namespace", "-fixup_chains",
                        target=intel)
        self.executable("seeds/merged", SOURCE, "-objc_category_merging",
                        "-objc_relative_method_lists", "-map", "seeds/apple.map")
        for mode in "off", "ld64":
            self.cc("elf", SOURCE + MAIN, f"--merge={mode}", "-fuse-ld=lld", "-s",
                    "-Wl,-Map=seeds/lld.map")
            self.write(f"seeds/elf-{mode}", self.read("elf"))
        self.archive("seeds/elf.a", self.cc("elf.o", SOURCE, "-c"), kind="gnu")
        self.environment = {"QUINCE_CLANG": "clang-19"}
        self.write("seeds/crel.o", self.read(
            self.cc("crel.o", SOURCE, "-c", "-Wa,--crel,--allow-experimental-crel")))
        for version, text in STUBS.items():
            self.write(f"seeds/{version}.tbd", text)
        with tarfile.open(self.folder / "seeds/sdk.tar", "w") as archive:
            archive.add(self.folder / "seeds/properties.o", "Kit.framework/Kit")
        self.plist("Info.plist", {"CFBundleExecutable": "A"})
        self.plist("seeds/Info.plist", {"CFBundleExecutable": "A", "List": [1, {}]}, binary=True)
        with zipfile.ZipFile(self.folder / "seeds/app.ipa", "w") as archive:
            archive.write(self.folder / "Info.plist", "Payload/A.app/Info.plist")
            archive.write(self.folder / "seeds/properties.o", "Payload/A.app/A")

    def test_readers_survive(self):
        self.make_seeds()
        seconds = os.environ.get("QUINCE_FUZZ_SECONDS")
        length = [f"-max_total_time={seconds}"] if seconds else ["-seed=1", "-runs=20000"]
        result = subprocess.run(
            [FUZZER, *length, "-timeout=20", f"-artifact_prefix={FUZZER.parent}/", "seeds"],
            cwd=self.folder, capture_output=True, text=True, errors="replace")
        self.assertEqual(result.returncode, 0, result.stderr[-6000:])
        print(*result.stderr.splitlines()[-2:], sep="\n")
