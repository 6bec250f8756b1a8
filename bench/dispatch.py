#!/usr/bin/env python3
"""Measures dispatch beside libdispatch, whose prefix LIBDISPATCH_PREFIX names."""

import os
import statistics
import subprocess
import sys
from pathlib import Path

import page

BENCH = Path(__file__).resolve().parent
SOURCE = BENCH / "workloads/dispatch.c"

# Each workload's description, and how many operations one run has.
WORKLOADS = {
    "sync_serial": ("`dispatch_sync` on a serial queue", 3_000_000),
    "sync_concurrent": ("`dispatch_sync` on a concurrent queue", 3_000_000),
    "sync_contended": ("`dispatch_sync` from two threads", 40_000),
    "async_serial": ("`dispatch_async` to a serial queue, and its run", 300_000),
    "group_enter_leave": ("Entering and leaving a group", 3_000_000),
    "group_async": ("`dispatch_group_async`, with a wait after each 100", 100_000),
    "semaphore_free": ("Waiting for a free semaphore, and signalling it", 5_000_000),
    "semaphore_handoff": ("A semaphore's round trip between two threads", 5_000),
}


def build_programs(build: Path, peer: str) -> list[Path]:
    folder = build / "bench/dispatch"
    folder.mkdir(parents=True, exist_ok=True)
    programs = [folder / "quince"]
    subprocess.run([build / "bin/quince", "cc", "-O2", SOURCE, "-o", programs[0]], check=True)
    if peer:
        programs.append(folder / "libdispatch")
        subprocess.run(["clang", "-O2", "-fblocks", "-fno-plt", f"-I{peer}/include", SOURCE,
                        f"-L{peer}/lib", f"-Wl,-rpath,{peer}/lib", "-ldispatch", "-lBlocksRuntime",
                        "-o", programs[1]], check=True)
    return programs


def row(programs: list[Path], name: str, rounds: int) -> str:
    description, count = WORKLOADS[name]
    # The programs take turns, so that a change in the machine's speed meets both.
    runs = [[float(subprocess.check_output([program, name, str(count)], timeout=120))
             for program in programs] for _ in range(rounds)]
    ours, *peer = (statistics.median(times) for times in zip(*runs))
    if not peer:
        return f"| {description} | {ours:,.1f} | | | not checked |"
    ratio = round(ours / peer[0], 2)
    verdict = "met" if ratio <= 1 else "**missed**"
    return f"| {description} | {ours:,.1f} | {peer[0]:,.1f} | {ratio:.2f} | at most 1: {verdict} |"


def main() -> None:
    parser = page.new_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=31, help="timed runs of each workload")
    arguments = parser.parse_args()
    build = page.build_folder(arguments)
    peer = os.environ.get("LIBDISPATCH_PREFIX", "")
    if not peer:
        print("bench: set LIBDISPATCH_PREFIX to compare dispatch with libdispatch", file=sys.stderr)
    programs = build_programs(build, peer and os.path.abspath(peer))

    text = "\n".join(["| Operation | Quince, ns | libdispatch, ns | Ratio | Target |",
                      "|---|--:|--:|--:|---|",
                      *(row(programs, name, max(1, arguments.rounds)) for name in WORKLOADS)])
    page.publish(__file__, text, arguments)


if __name__ == "__main__":
    main()
