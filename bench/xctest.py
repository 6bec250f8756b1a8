#!/usr/bin/env python3
"""Measures what `quince test` costs for each test; docs/performance.md gives the method."""

import statistics
import subprocess
import time
from pathlib import Path

import page

TARGET_TESTS, TARGET_SECONDS = 10_000, 1.0
# Classes, and tests in each.
SHAPES = [(10, 100), (100, 100), (1, 10_000), (400, 100)]


def write_suite(folder: Path, classes: int, tests: int) -> None:
    """Leaves an earlier copy alone, so that it is not compiled again."""
    methods = "".join(f"- (void)test{number} {{}}\n" for number in range(tests))
    text = "#import <XCTest/XCTest.h>\n" + "".join(
        f"@interface Tests{number} : XCTestCase\n@end\n"
        f"@implementation Tests{number}\n{methods}@end\n"
        for number in range(classes))
    path = folder / "Tests.m"
    if not path.exists() or path.read_text() != text:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def run_suite(quince: Path, folder: Path, count: int) -> float:
    """The seconds that the whole command takes, with its log going to a pipe."""
    started = time.perf_counter()
    result = subprocess.run([str(quince), "test", "Tests.m"], cwd=folder, capture_output=True,
                            check=False)
    seconds = time.perf_counter() - started
    if result.returncode != 0 or result.stdout.count(b"]' passed (") != count:
        raise SystemExit(f"bench: not all {count:,} tests passed\n{result.stderr.decode()}")
    return seconds


def main() -> None:
    parser = page.new_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="timed runs of each suite")
    arguments = parser.parse_args()
    build = page.build_folder(arguments)
    quince = build / "bin/quince"

    rows = ["| Empty tests | Classes | Seconds | µs a test | Target |", "|--:|--:|--:|--:|---|"]
    for classes, tests in SHAPES:
        folder, count = build / f"bench/xctest/{classes}x{tests}", classes * tests
        write_suite(folder, classes, tests)
        run_suite(quince, folder, count)
        seconds = statistics.median(run_suite(quince, folder, count)
                                    for _ in range(max(1, arguments.rounds)))
        target = ""
        if count == TARGET_TESTS:
            target = f"{TARGET_SECONDS:g} s, {'met' if seconds < TARGET_SECONDS else 'missed'}"
        rows.append(f"| {count:,} | {classes} | {seconds:.3f} | {1e6 * seconds / count:.0f} | "
                    f"{target} |")
    text = "\n".join(rows)
    page.publish(__file__, text, arguments)


if __name__ == "__main__":
    main()
