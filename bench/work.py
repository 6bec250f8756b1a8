#!/usr/bin/env python3
"""Measures real work on Foundation, beside the same source on GNUstep.

GNUSTEP_LIBOBJC2_PREFIX may name a prefix with GNUstep Base built over libobjc2, as a second peer.
"""

import os
import statistics
import subprocess
from pathlib import Path

import page

BENCH = Path(__file__).resolve().parent
SOURCE = BENCH / "workloads/work.m"
ROUNDS_IN_A_RUN = 200
MOST_IN_ALL, MOST_FOR_EACH = 0.6, 1.0

WORKLOADS = {
    "json": "Parse JSON into 100 model objects",
    "numbers": "Box, sort and look up 500 numbers",
    "strings": "Split, join and collect 300 words",
    "formatting": "Format 100 strings",
    "coding": "400 uses of key-value coding",
    "observing": "100 observed changes",
    "forwarding": "100 forwarded messages",
    "notifications": "100 notifications",
}


def build_on_gnustep(compiler: str, config: str, program: Path, *more: str) -> Path:
    flags = [subprocess.check_output([config, part], text=True).split()
             for part in ("--objc-flags", "--base-libs")]
    subprocess.run([compiler, *flags[0], "-std=gnu11", "-O2", "-w", SOURCE, "-o", program,
                    *flags[1], *more], check=True)
    return program


def build_programs(build: Path) -> dict[str, Path]:
    folder = build / "bench/work"
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run([build / "bin/quince", "cc", "-O2", SOURCE, "-o", folder / "quince"], check=True)
    programs = {"Quince": folder / "quince",
                "Debian's GNUstep": build_on_gnustep("gcc", "gnustep-config", folder / "debian")}
    if prefix := os.environ.get("GNUSTEP_LIBOBJC2_PREFIX"):
        programs["GNUstep on libobjc2"] = build_on_gnustep(
            "clang-19", f"{prefix}/bin/gnustep-config", folder / "libobjc2",
            f"-Wl,-rpath,{prefix}/lib")
    return programs


def measure(programs: list[Path], name: str, runs: int) -> list[float]:
    """The programs take turns, and must all compute the same."""
    results = [[subprocess.check_output([program, name, str(ROUNDS_IN_A_RUN)], timeout=120).split()
                for program in programs] for _ in range(runs)]
    if len({answer for turn in results for _, answer in turn}) != 1:
        raise SystemExit(f"bench: the programs give different answers for {name}")
    return [statistics.median(float(time) for time, _ in own) for own in zip(*results)]


def verdict(ratio: float, most: float) -> str:
    return f"{ratio:.2f} | at most {most:g}: {'met' if ratio <= most else '**missed**'} |"


def table(programs: dict[str, Path], runs: int) -> str:
    rows = [f"| Work | {' | '.join(f'{name}, µs' for name in programs)} | Ratio | Target |",
            f"|---|{'--:|' * len(programs)}--:|---|"]
    ratios = []
    for name, description in WORKLOADS.items():
        times = measure(list(programs.values()), name, runs)
        ratios.append(times[0] / min(times[1:]))
        cells = " | ".join(f"{time:,.1f}" for time in times)
        rows.append(f"| {description} | {cells} | {verdict(ratios[-1], MOST_FOR_EACH)}")
    rows.append(f"| Geometric mean |{' |' * len(programs)} "
                f"{verdict(statistics.geometric_mean(ratios), MOST_IN_ALL)}")
    return "\n".join(rows)


def main() -> None:
    parser = page.new_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=9, help="timed runs of each workload")
    arguments = parser.parse_args()
    build = page.build_folder(arguments)
    text = table(build_programs(build), max(1, arguments.rounds))
    page.publish(__file__, text, arguments)


if __name__ == "__main__":
    main()
