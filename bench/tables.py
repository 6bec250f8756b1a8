"""Lays results out as Markdown tables, which also read well in a terminal."""

from dataclasses import dataclass

from compare import Ratio, ratio_to_best_peer, targets
from measure import Cell, Results
from rows import ROWS, Group, Row


@dataclass(frozen=True)
class Table:
    title: str
    group: Group
    quantity: str
    unit: float = 1
    has_ratio: bool = True


TABLES = [
    Table("Operations: instructions", Group.OPERATIONS, "instructions"),
    Table("Operations: nanoseconds", Group.OPERATIONS, "ns"),
    Table("Two threads: nanoseconds for one operation on each", Group.THREADS, "ns"),
    Table("Two threads: work done, over one thread's", Group.THREADS, "scaling", has_ratio=False),
    Table("Among 10,000 classes: instructions", Group.LARGE_APP, "instructions"),
    Table("Among 10,000 classes: nanoseconds", Group.LARGE_APP, "ns"),
    Table("Memory: bytes", Group.MEMORY, "bytes"),
    Table("Start-up: milliseconds", Group.STARTUP, "ns", 1e6),
    Table("Start-up: millions of instructions", Group.STARTUP, "instructions", 1e6),
    Table("Start-up: page faults", Group.STARTUP, "faults"),
    Table("Start-up: peak MiB", Group.STARTUP, "peak_bytes", 2**20),
    Table("Link: seconds", Group.LINK, "ns", 1e9),
    Table("Link: MB of the stripped program", Group.LINK, "file_bytes", 1e6),
    Table("Tracing: nanoseconds", Group.TRACE, "ns"),
]


def number(value: float) -> str:
    """Three significant digits, or all the digits of a whole number."""
    return f"{value:,.0f}" if value >= 99.95 else f"{value:.3g}"


def _ratio_text(ratio: Ratio | None) -> str:
    if not ratio:
        return "–"
    low, median, high = (
        f"{value:.2f}" if value >= 0.01 else f"{value:.4f}"
        for value in (ratio.low, ratio.median, ratio.high))
    text = median if ratio.low == ratio.high else f"{median} ({low}–{high})"
    return f"**{text}**" if float(median) > 1 else text


def _cell_text(cell: Cell | None, table: Table) -> str:
    if cell and cell.failure:
        return "fails"
    value = cell.median(table.quantity) if cell else None
    return "–" if value is None else number(value / table.unit)


def _markdown(title: str, lines: list[list[str]], text_columns: int) -> str:
    widths = [max(3, *map(len, column)) for column in zip(*lines)]
    rule = ["-" * (width - 1) + ("-" if i < text_columns else ":")
            for i, width in enumerate(widths)]
    return f"### {title}\n\n" + "".join(
        "| " + " | ".join(text.ljust(width) if i < text_columns else text.rjust(width)
                          for i, (text, width) in enumerate(zip(line, widths))) + " |\n"
        for line in [lines[0], rule, *lines[1:]])


def _measured_rows(table: Table, results: Results) -> list[Row]:
    return [row for row in ROWS if row.group == table.group and any(
        table.quantity in cell.samples for cell in results.get(row.name, {}).values())]


def _results_table(table: Table, rows: list[Row], results: Results, described: bool) -> str:
    runtimes = list(dict.fromkeys(name for row in rows for name in results[row.name]))
    ratios = [ratio_to_best_peer(results[row.name], table.quantity) for row in rows]
    columns = [["Row", *(row.name for row in rows)]]
    if described:
        columns.append(["What", *(row.description for row in rows)])
    for name in runtimes:
        columns.append([name, *(_cell_text(results[row.name].get(name), table) for row in rows)])
    if table.has_ratio and any(ratios):
        columns.append(["Quince ÷ best peer", *map(_ratio_text, ratios)])
    return _markdown(table.title, [list(line) for line in zip(*columns)], 1 + described)


def _targets_summary(results: Results) -> str:
    measured = targets(results)
    missed = [
        [target.what, number(target.value or 0),
         f"{'at least' if target.is_floor else 'at most'} {number(target.limit)}"]
        for target in measured if not target.met]
    title = f"Targets: {len(measured) - len(missed)} of {len(measured)} met"
    if not missed:
        return f"### {title}\n"
    return _markdown(title, [["Missed", "Measured", "Target"], *missed], 1)


def render(results: Results) -> str:
    parts = []
    described: set[Group] = set()
    for table in TABLES:
        if rows := _measured_rows(table, results):
            parts.append(_results_table(table, rows, results, table.group not in described))
            described.add(table.group)
    return "\n".join([*parts, _targets_summary(results)])
