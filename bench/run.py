#!/usr/bin/env python3
"""Measures Quince beside other Objective-C runtimes; docs/performance.md gives the method.

GCC's runtime is always a peer. LIBOBJC2_PREFIX and OBJFW_PREFIX add the other two.
"""

import argparse
import os
import sys
from fnmatch import fnmatchcase

import chart
import page
import tables
from compare import time_ratios
from measure import Bench, Cell, Results
from programs import Programs
from rows import PLAIN_C, PLAIN_C_THREADS, ROWS, Group, Row
from runtimes import is_peer, peer_runtimes, quince_runtimes


def parse_arguments() -> argparse.Namespace:
    parser = page.new_parser(__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW",
                        help="a row, a group or a pattern such as 'send*' (default: all)")
    parser.add_argument("--list", action="store_true", help="list the rows and their groups")
    parser.add_argument("--quince-only", action="store_true", help="leave the peers out")
    parser.add_argument("--rounds", type=int, default=15,
                        help="timed runs of each row; 0 only counts instructions (default: 15)")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)),
                        help="parallel jobs while building and counting")
    arguments = parser.parse_args()
    if arguments.rounds < 0 or arguments.jobs < 1:
        parser.error("--rounds must be 0 or more, and --jobs 1 or more")
    if arguments.write_docs and (arguments.rows or arguments.quince_only or not arguments.rounds):
        parser.error("--write-docs needs a whole run")
    return arguments


def choose_rows(patterns: list[str]) -> list[Row]:
    chosen = set()
    for pattern in patterns or ["*"]:
        matches = [
            row for row in ROWS if pattern == row.name or (
                not row.only_if_named
                and (fnmatchcase(row.name, pattern) or pattern == row.group.value))]
        if not matches:
            raise SystemExit(f"bench: no row matches '{pattern}'; see --list")
        chosen |= {row.name for row in matches}
    if any(name.startswith("separate_") for name in chosen):
        chosen.add(PLAIN_C_THREADS)
    if chosen & {"send", "send_class"}:
        chosen.add(PLAIN_C)
    return [row for row in ROWS if row.name in chosen]


def write_docs(results: Results, rounds: int) -> None:
    ratios = time_ratios(results, Group.OPERATIONS, Group.THREADS, Group.LARGE_APP, Group.STARTUP)
    page.PAGE.with_suffix(".svg").write_text(chart.render(ratios))
    text = (f"{tables.render_summary(results)}\n"
            "![Quince's time over the fastest peer's](performance.svg)\n\n"
            f"<details><summary>Every row</summary>\n\n{tables.render_tables(results)}\n</details>")
    page.write_block(__file__, text, rounds)


def main() -> int:
    arguments = parse_arguments()
    if arguments.list:
        for row in ROWS:
            print(f"{row.group.value:12}{row.name:20}{row.description}")
        return 0
    build = page.build_folder(arguments)
    runtimes = quince_runtimes(build) + ([] if arguments.quince_only else peer_runtimes())
    cells = [Cell(row, runtime) for row in choose_rows(arguments.rows)
             for runtime in runtimes if row.applies_to(runtime)]

    programs = Programs(build / "bench")
    print("bench: building the workloads", file=sys.stderr)
    programs.build(((cell.runtime, name) for cell in cells for name in cell.row.programs),
                   arguments.jobs)
    print("bench: counting instructions", file=sys.stderr)
    results = Bench(programs).measure(cells, arguments.rounds, arguments.jobs)

    print(tables.render_tables(results), tables.render_summary(results), sep="\n", end="")
    if any(cell.failure and not is_peer(cell.runtime.name) for cell in cells):
        return 1
    if arguments.write_docs:
        write_docs(results, arguments.rounds)
    return 0


if __name__ == "__main__":
    sys.exit(main())
