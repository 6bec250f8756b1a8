#!/usr/bin/env python3
"""Measures the launch of a program on Foundation, beside the same source on Debian's GNUstep."""

import json
import re
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import page

BENCH = Path(__file__).resolve().parent
WORKLOAD = BENCH / "workloads/dictionary.m"
ANSWER = "100 squares, and that of 12 is 144\n"
WITHOUT_FOUNDATION = "#import <objc/NSObject.h>\nint main(void) { return ![NSObject new]; }\n"
MAX_INSTRUCTIONS, MAX_MEBIBYTES, MAX_SHARE = 4e6, 4.0, 0.1


class Cost(NamedTuple):
    instructions: int
    mebibytes: float
    milliseconds: float


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    if done.returncode != 0:
        raise SystemExit(f"bench: {command[0]} gave status {done.returncode}: {done.stderr[-300:]}")
    return done


def build_on_gnustep(program: Path) -> None:
    flags = [run("gnustep-config", part).stdout.split() for part in ("--objc-flags", "--base-libs")]
    run("gcc", *flags[0], "-std=gnu11", "-O2", WORKLOAD, "-o", program, *flags[1])


def count_instructions(program: Path) -> int:
    profile = program.with_suffix(".callgrind")
    run("valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={profile}", program)
    return int(re.findall(r"^totals: (\d+)", profile.read_text(), re.MULTILINE)[0])


def measure(programs: list[Path], launcher: Path, rounds: int) -> list[Cost]:
    """The programs take turns, so that a busy spell slows them alike."""
    runs = [[json.loads(run(launcher, program).stdout) for program in programs]
            for _ in range(rounds)]
    return [Cost(count_instructions(program), max(each["peak_bytes"] for each in own) / 2**20,
                 statistics.median(each["ns"] for each in own) / 1e6)
            for program, own in zip(programs, zip(*runs))]


def frameworks_of(program: Path) -> list[str]:
    libraries = re.findall(r"^\s*lib(\w+)-quince", run("ldd", program).stdout, re.MULTILINE)
    return [name for name in libraries if name != "objc"]


def table(ours: Cost, peer: Cost, bare: Cost, bare_frameworks: list[str]) -> str:
    def row(title: str, cost: Cost, target: str, is_met: bool = True) -> str:
        verdict = f"{target}: {'met' if is_met else 'missed'}" if target else ""
        return (f"| {title} | {cost.instructions / 1e6:.2f} | {cost.mebibytes:.2f} | "
                f"{cost.milliseconds:.2f} | {cost.milliseconds / peer.milliseconds:.3f} | "
                f"{verdict} |")

    is_met = (ours.instructions <= MAX_INSTRUCTIONS and ours.mebibytes <= MAX_MEBIBYTES
              and ours.milliseconds <= MAX_SHARE * peer.milliseconds)
    target = f"{MAX_INSTRUCTIONS / 1e6:.0f} M, {MAX_MEBIBYTES:.0f} MiB and {MAX_SHARE}"
    return "\n".join([
        "| Program | M instructions | Peak MiB | ms | Share of GNUstep's time | Target |",
        "|---|--:|--:|--:|--:|---|",
        row("Fills a dictionary and logs a line, on Quince", ours, target, is_met),
        row("The same on Debian's GNUstep", peer, ""),
        row("Uses no Foundation, on Quince", bare, "Loads no framework", not bare_frameworks)])


def main() -> None:
    parser = page.new_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=41, help="timed runs of each program")
    arguments = parser.parse_args()
    quince = page.build_folder(arguments) / "bin/quince"

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        ours, peer, bare, launcher = (folder / name for name in ("ours", "peer", "bare", "launch"))
        bare.with_suffix(".m").write_text(WITHOUT_FOUNDATION)
        run("clang", "-O2", "-D_GNU_SOURCE", BENCH / "workloads/launch.c", "-o", launcher)
        run(quince, "cc", "-O2", WORKLOAD, "-o", ours)
        run(quince, "cc", "-O2", bare.with_suffix(".m"), "-o", bare)
        build_on_gnustep(peer)
        for program in ours, peer:
            if not run(program).stderr.endswith(ANSWER):
                raise SystemExit(f"bench: the workload logs a wrong answer ({program.name})")
        costs = measure([ours, peer, bare], launcher, max(1, arguments.rounds))
        text = table(costs[0], costs[1], costs[2], frameworks_of(bare))
    page.publish(__file__, text, arguments)


if __name__ == "__main__":
    main()
