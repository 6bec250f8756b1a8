#!/usr/bin/env python3
"""Measures the reading commands beside llvm-objdump; docs/performance.md gives the method."""

import json
import os
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import generate
import page

BENCH = Path(__file__).resolve().parent
SDK = BENCH.parent / "tests/tool/sdk"
CLASSES = 20_000
# Chained fixups are left off, since llvm-objdump would then skip the methods.
LINK = ["ld64.lld-19", "-arch", "arm64", "-platform_version", "ios", "15.0", "15.0", "-dylib",
        "-no_fixup_chains", f"-L{SDK}", "-lobjc", "-lSystem", "-U", "_total"]
OBJDUMP = ["llvm-objdump-19", "--macho", "--objc-meta-data"]


class Cost(NamedTuple):
    milliseconds: float
    mebibytes: float


class Workshop:
    """Builds the inputs, and keeps them in the build folder for the next run."""

    def __init__(self, build: Path, rounds: int) -> None:
        self.quince = str(build / "bin/quince")
        self.folder = build / "bench/tool"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.rounds = rounds
        self.launcher = str(self.folder / "launch")
        subprocess.run(["clang", "-O2", "-D_GNU_SOURCE", BENCH / "workloads/launch.c",
                        "-o", self.launcher], check=True)

    def _compile(self, name: str, source: str) -> Path:
        path = self.folder / name
        if not path.exists() or path.read_text() != source:
            subprocess.run(["clang-19", "-target", "arm64-apple-ios15", f"-I{SDK}",
                            f"-I{BENCH / 'workloads'}", "-c", "-x", "objective-c", "-",
                            "-o", path.with_suffix(".o")], input=source, text=True, check=True)
            path.write_text(source)
        return path.with_suffix(".o")

    def library(self, classes: int) -> Path:
        print(f"bench: building a Mach-O library of {classes:,} classes", file=sys.stderr)
        sources = generate.app_classes(classes)
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            objects = list(pool.map(self._compile, sources.keys(), sources.values()))
        path = self.folder / f"app{classes}.dylib"
        subprocess.run([*LINK, *objects, "-o", path], check=True)
        answer = subprocess.check_output([self.quince, "loads", "--format=json", path])
        if len(json.loads(answer)["loads"]) != "".join(sources.values()).count("+ (void)load"):
            raise SystemExit(f"bench: quince loads miscounts {path}")
        return path

    def measure(self, commands: list[list[str]]) -> list[Cost]:
        """The commands take turns, so that a busy spell slows them alike."""
        runs = [[json.loads(subprocess.check_output([self.launcher, *command]))
                 for command in commands] for _ in range(self.rounds)]
        return [Cost(statistics.median(run["ns"] for run in own) / 1e6,
                     max(run["peak_bytes"] for run in own) / 2**20) for own in zip(*runs)]


def compare(shop: Workshop, title: str, path: Path, targets: dict[str, float]) -> list[str]:
    peer, *costs = shop.measure([[*OBJDUMP, "--arch=arm64", str(path)]] + [
        [shop.quince, command, "--arch=arm64", str(path)] for command in targets])
    rows = [f"| {title} | `llvm-objdump` | {peer.milliseconds:.1f} | {peer.mebibytes:.1f} | | |"]
    for (command, target), cost in zip(targets.items(), costs):
        share = cost.milliseconds / peer.milliseconds
        is_met = share <= target and cost.mebibytes <= peer.mebibytes
        rows.append(f"| | `quince {command}` | {cost.milliseconds:.1f} | {cost.mebibytes:.1f} | "
                    f"{share:.3f} | {target}, {'met' if is_met else 'missed'} |")
    return rows


def scaling(shop: Workshop, sizes: list[int]) -> list[str]:
    commands = ["loads", "check"]
    rows = ["| Classes | " + " | ".join(f"`{command}` ms | µs a class" for command in commands)
            + " | `check` MiB |", "|--:|--:|--:|--:|--:|--:|"]
    for size in sizes:
        path = shop.library(size)
        costs = shop.measure([[shop.quince, command, str(path)] for command in commands])
        cells = [f"{cost.milliseconds:.1f} | {1000 * cost.milliseconds / size:.2f}"
                 for cost in costs]
        rows.append(f"| {size:,} | {' | '.join(cells)} | {costs[-1].mebibytes:.0f} |")
    return rows


def main() -> None:
    parser = page.new_parser(__doc__)
    parser.add_argument("--corpus", type=Path,
                        help="a folder of Mach-O files, of which the largest is measured too "
                             "(default: those that the tests fetched, if they did)")
    parser.add_argument("--rounds", type=int, default=9, help="timed runs of each command")
    parser.add_argument("--largest", type=int, default=200_000, metavar="CLASSES",
                        help="the size at which the scaling table ends")
    arguments = parser.parse_args()
    build = page.build_folder(arguments)
    shop = Workshop(build, max(1, arguments.rounds))

    rows = ["| File | Command | ms | Peak MiB | Share of llvm-objdump's time | Target |",
            "|---|---|--:|--:|--:|---|"]
    rows += compare(shop, f"{CLASSES:,} generated classes", shop.library(CLASSES),
                    {"check": 0.15, "loads": 0.1})
    corpus: Path = arguments.corpus or build / "fetched/corpus"
    shipped = list(corpus.glob("*"))
    if shipped:
        path = max(shipped, key=os.path.getsize)
        rows += compare(shop, f"{path.name}, {path.stat().st_size / 1e6:.0f} MB", path,
                        {"check": 0.5})
    else:
        print("bench: no shipped files to measure; see --corpus", file=sys.stderr)
    sizes = [size for size in (2_000, CLASSES) if size < arguments.largest] + [arguments.largest]
    text = "\n".join([*rows, "", *scaling(shop, sizes)])
    page.publish(__file__, text, arguments)


if __name__ == "__main__":
    main()
