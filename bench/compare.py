"""Turns measurements into ratios, and holds them against the project's targets."""

import statistics
from collections.abc import Iterator
from dataclasses import dataclass

from measure import Cell, Results
from rows import PLAIN_C, PLAIN_C_THREADS, ROWS, Group
from runtimes import PLAIN_LINK, QUINCE, UNMERGED, is_peer

INSTRUCTION_TARGETS = {
    "send": 18, "send_wide": 18, "send_super": 24, "send_class": 18, "alloc": 110, "retain": 32,
    "pool": 70, "weak": 130, "assoc_set": 140, "assoc_get": 60, "assoc_new": 700, "sync": 110,
    "swizzle": 600, "throw": 10_600, "startup_10k": 2.8e6, "first_message": 3000,
    "get_class_first": 1000,
}

# Quince's time over the fastest peer's. Every other timed row must be no slower than that peer.
TIME_TARGETS = {
    "send": 0.65, "send_super": 0.65, "send_class": 0.65, "separate_send": 0.65,
    "shared_send": 0.65, "send_wide": 0.9,
}
# The peers do this row's work before main. It is listed among the losses, and has no time target.
PAID_AT_LAUNCH_BY_PEERS = "get_class_first"


@dataclass(frozen=True)
class Ratio:
    """The median and quartiles of the rounds' own ratios."""

    low: float
    median: float
    high: float
    against: str


def ratio(ours: Cell | None, theirs: Cell | None, quantity: str) -> Ratio | None:
    if not (ours and theirs and ours.median(quantity) and theirs.median(quantity)):
        return None
    ratios = [a / b for a, b in zip(ours.samples[quantity], theirs.samples[quantity])]
    low, median, high = (
        statistics.quantiles(ratios, method="inclusive") if len(ratios) > 1 else ratios * 3)
    return Ratio(low, median, high, theirs.runtime.name)


def ratio_to_best_peer(cells: dict[str, Cell], quantity: str) -> Ratio | None:
    peers = [cell for name, cell in cells.items() if is_peer(name) and cell.median(quantity)]
    best = min(peers, key=lambda cell: cell.median(quantity) or 0, default=None)
    return ratio(cells.get(QUINCE), best, quantity)


def time_ratios(results: Results, *groups: Group) -> dict[str, Ratio]:
    """Quince's time over the fastest peer's, for each row that measures a runtime."""
    return {
        row.name: found for row in ROWS
        if row.group in groups and row.name not in (PLAIN_C, PLAIN_C_THREADS)
        and (found := ratio_to_best_peer(results.get(row.name, {}), "ns"))
    }


def operations_mean(results: Results) -> float | None:
    """The geometric mean of the operations' ratios, if all of them were timed."""
    ratios = time_ratios(results, Group.OPERATIONS)
    if len(ratios) < sum(row.group == Group.OPERATIONS and row.name != PLAIN_C for row in ROWS):
        return None
    return statistics.geometric_mean(found.median for found in ratios.values())


@dataclass(frozen=True)
class Target:
    what: str
    value: float | None  # None where this run did not measure it.
    limit: float
    is_floor: bool = False

    @property
    def met(self) -> bool:
        assert self.value is not None
        return self.value >= self.limit if self.is_floor else self.value <= self.limit


def _all_targets(results: Results) -> Iterator[Target]:
    def value(row: str, quantity: str, runtime: str = QUINCE, unit: float = 1) -> float | None:
        cell = results.get(row, {}).get(runtime)
        median = cell.median(quantity) if cell else None
        return median / unit if median else None

    def over(top: tuple[str, str], bottom: tuple[str, str], quantity: str) -> float | None:
        a, b = (results.get(row, {}).get(runtime) for row, runtime in (top, bottom))
        found = ratio(a, b, quantity)
        return found.median if found else None

    for row, limit in INSTRUCTION_TARGETS.items():
        count = value(row, "instructions")
        yield Target(f"{row}: instructions", count and round(count), limit)
    for row, found in time_ratios(results, Group.OPERATIONS, Group.THREADS,
                                  Group.LARGE_APP).items():
        if row != PAID_AT_LAUNCH_BY_PEERS:
            yield Target(f"{row}: time over the fastest peer's", found.median,
                         TIME_TARGETS.get(row, 1))
    for row in "send", "send_class":
        yield Target(f"{row}: time over a C call's",
                     over((row, QUINCE), (PLAIN_C, QUINCE), "ns"), 1.5)
    yield Target("operations: geometric mean of time over the fastest peer's",
                 operations_mean(results), 0.42)
    for row in results:
        if row != PLAIN_C_THREADS:
            yield Target(f"{row}: scaling over plain C's",
                         over((row, QUINCE), (PLAIN_C_THREADS, QUINCE), "scaling"), 0.9, True)
    yield Target("startup_10k: time over ObjFW's",
                 over(("startup_10k", QUINCE), ("startup_10k", "ObjFW"), "ns"), 0.06)
    yield Target("startup_10k: page faults", value("startup_10k", "faults"), 480)
    yield Target("startup_10k: peak MiB", value("startup_10k", "peak_bytes", unit=2**20), 16)
    yield Target("startup_10k: instructions over startup_1k's",
                 over(("startup_10k", QUINCE), ("startup_1k", QUINCE), "instructions"), 10)
    yield Target("categories_4k: instructions over categories_1k's, unmerged",
                 over(("categories_4k", UNMERGED), ("categories_1k", UNMERGED), "instructions"), 4)
    yield Target("link_10k: stripped MB", value("link_10k", "file_bytes", unit=1e6), 15)
    yield Target("trace_event: nanoseconds", value("trace_event", "ns"), 2000)
    for row in "link_1k", "link_10k", "link_100k":
        yield Target(f"{row}: time over plain clang's",
                     over((row, QUINCE), (row, PLAIN_LINK), "ns"), 1)


def targets(results: Results) -> list[Target]:
    """The targets that this run measured."""
    return [target for target in _all_targets(results) if target.value is not None]
