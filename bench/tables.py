"""Lays results out as Markdown tables, which also read well in a terminal."""

from dataclasses import dataclass

from compare import Ratio, operations_mean, ratio_to_best_peer, targets
from measure import Cell, Results
from rows import PLAIN_C, PLAIN_C_THREADS, ROWS, Group, Row
from runtimes import QUINCE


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


@dataclass(frozen=True)
class Headline:
    what: str
    row: str
    quantity: str
    unit: float
    symbol: str


HEADLINES = [
    Headline("A C call through a pointer, for scale", PLAIN_C, "ns", 1, "ns"),
    Headline("A message", "send", "ns", 1, "ns"),
    Headline("Making and freeing an object", "alloc", "ns", 1, "ns"),
    Headline("Retain and release, with one thread", "retain", "ns", 1, "ns"),
    Headline("The same, with two threads", "separate_retain", "ns", 1, "ns"),
    Headline("Launching an app of 10,000 classes", "startup_10k", "ns", 1e6, "ms"),
    Headline("That app's peak memory", "startup_10k", "peak_bytes", 2**20, "MiB"),
    Headline("Linking that app", "link_10k", "ns", 1e9, "s"),
]

CONTROLS = (PLAIN_C, PLAIN_C_THREADS)  # They involve no runtime.


def number(value: float) -> str:
    """Three significant digits, or all the digits of a whole number."""
    return f"{value:,.0f}" if value >= 99.95 else f"{value:.3g}"


def _is_loss(ratio: Ratio) -> bool:
    return round(ratio.median, 2) > 1


def _ratio_text(ratio: Ratio | None) -> str:
    if not ratio:
        return "–"
    low, median, high = (
        f"{value:.2f}" if value >= 0.01 else f"{value:.4f}"
        for value in (ratio.low, ratio.median, ratio.high))
    text = median if ratio.low == ratio.high else f"{median} ({low}–{high})"
    return f"**{text}**" if _is_loss(ratio) else text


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


def _against_best(cells: dict[str, Cell], quantity: str, unit: float, symbol: str) -> list[str]:
    """Quince's figure, the best peer's, and their ratio."""
    def figure(runtime: str) -> str:
        return f"{number((cells[runtime].median(quantity) or 0) / unit)} {symbol}".rstrip()

    found = ratio_to_best_peer(cells, quantity)
    if not found:
        return [figure(QUINCE), "–", "–"]
    return [figure(QUINCE), f"{figure(found.against)} ({found.against})", _ratio_text(found)]


def _headlines(results: Results) -> str:
    lines = [["", "Quince", "Best peer", "Quince ÷ best peer"]]
    for each in HEADLINES:
        cells = results.get(each.row, {})
        if QUINCE in cells and cells[QUINCE].median(each.quantity):
            figures = _against_best(cells, each.quantity, each.unit, each.symbol)
            if each.row in CONTROLS:
                figures[1:] = ["", ""]
            lines.append([each.what, *figures])
    if mean := operations_mean(results):
        lines.append(["All 14 operations, with one thread: geometric mean", "", "", f"{mean:.2f}"])
    return _markdown("In brief", lines, 1) if len(lines) > 1 else ""


def _losses(results: Results) -> str:
    """Every figure of every table in which a peer does better."""
    lines = [["Row", "Table", "Quince", "Best peer", "Quince ÷ best peer"]]
    has_peers = False
    for table in TABLES:
        for row in _measured_rows(table, results):
            cells = results[row.name]
            found = ratio_to_best_peer(cells, table.quantity) if table.has_ratio else None
            has_peers |= found is not None
            if found and _is_loss(found) and row.name not in CONTROLS:
                lines.append([row.name, table.title,
                              *_against_best(cells, table.quantity, table.unit, "")])
    if len(lines) == 1:
        return "### No peer does better in any row\n" if has_peers else ""
    return _markdown("Every figure in which a peer does better", lines, 2)


def render_summary(results: Results) -> str:
    """The few figures that most users want, then all the bad news."""
    parts = [_headlines(results), _losses(results), _targets_summary(results)]
    return "\n".join(part for part in parts if part)


def render_tables(results: Results) -> str:
    parts = []
    described: set[Group] = set()
    for table in TABLES:
        if rows := _measured_rows(table, results):
            parts.append(_results_table(table, rows, results, table.group not in described))
            described.add(table.group)
    return "\n".join(parts)
