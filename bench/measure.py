"""Runs the workloads: counted once under callgrind, then timed in interleaved rounds."""

import json
import re
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from programs import Programs
from rows import Group, Row
from runtimes import Runtime

# The operations work in batches of 64 or 100, so their counts are multiples of both.
BATCH = 6_400
RUN_NANOSECONDS = 20e6
TIMEOUT_SECONDS = 300
COUNTED = (Group.OPERATIONS, Group.LARGE_APP, Group.STARTUP)
# The share of --rounds for the groups whose runs are long, or do not vary.
ROUND_SHARE = {Group.LARGE_APP: 0.4, Group.LINK: 0.2, Group.MEMORY: 0.0}


class WorkloadFailed(Exception):
    pass


@dataclass
class Cell:
    """The measurements of one row on one runtime: for each quantity, a value for each round."""

    row: Row
    runtime: Runtime
    samples: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    failure: str = ""
    count: int = BATCH

    def median(self, quantity: str) -> float | None:
        values = self.samples.get(quantity)
        return statistics.median(values) if values and not self.failure else None


Results = dict[str, dict[str, Cell]]  # By row name, then runtime name.


class Bench:
    def __init__(self, programs: Programs) -> None:
        self.programs = programs

    def measure(self, cells: list[Cell], rounds: int, jobs: int) -> Results:
        with ThreadPoolExecutor(jobs) as pool:
            list(pool.map(lambda cell: self._attempt(cell, counted=True), cells))
        for group in Group:
            members = [cell for cell in cells if cell.row.group == group]
            if members and rounds:
                print(f"bench: measuring {group.value}", file=sys.stderr)
                self._time_group(members, max(1, round(rounds * ROUND_SHARE.get(group, 1.0))))
        results: Results = defaultdict(dict)
        for cell in cells:
            results[cell.row.name][cell.runtime.name] = cell
        return dict(results)

    def _time_group(self, cells: list[Cell], rounds: int) -> None:
        # A row's runtimes run back to back, so that a busy spell slows them alike, and every
        # second round goes backwards, so that none always follows another.
        for number in range(rounds):
            for cell in reversed(cells) if number % 2 else cells:
                self._attempt(cell, counted=False)

    def _attempt(self, cell: Cell, counted: bool) -> None:
        if cell.failure:
            return
        try:
            for quantity, value in (self._count(cell) if counted else self._time(cell)).items():
                cell.samples[quantity].append(value)
        except WorkloadFailed as error:
            cell.failure = str(error)
            print(f"bench: {cell.row.name} on {cell.runtime.name}: {error}", file=sys.stderr)

    def _run(self, cell: Cell, command: list[str]) -> str:
        try:
            done = subprocess.run(command, cwd=self.programs.folder / cell.runtime.folder,
                                  capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired as error:
            raise WorkloadFailed(f"still running after {TIMEOUT_SECONDS} s") from error
        if done.returncode != 0:
            raise WorkloadFailed(f"exit status {done.returncode} {done.stderr[-300:]}".strip())
        return done.stdout

    def _run_for_each(self, cell: Cell, command: list[str]) -> dict[str, float]:
        totals = json.loads(self._run(cell, command))
        count = totals.pop("count")
        return {quantity: total / count for quantity, total in totals.items()}

    def _command(self, cell: Cell) -> list[str]:
        program, arguments = cell.row.programs[0], list(cell.row.arguments)
        if program == "repeat":
            arguments.insert(1, str(cell.count))
        command = [str(self.programs.path(cell.runtime, program)), *arguments]
        if cell.row.group == Group.TRACE:
            return [cell.runtime.compiler[0], "trace", "-o", "/dev/null", "--", *command]
        return command

    def _count(self, cell: Cell) -> dict[str, float]:
        """Takes the figures that repeat exactly, and checks a whole program's answer."""
        command = self._command(cell)
        if cell.row.group == Group.LINK:
            return {"file_bytes": Path(command[0]).stat().st_size}
        if cell.row.group not in COUNTED:
            return {}
        checksum = self.programs.recipes[cell.row.programs[0]].checksum
        with tempfile.NamedTemporaryFile("r") as profile:
            output = self._run(cell, [
                "valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={profile.name}",
                f"--instr-atstart={'no' if checksum is None else 'yes'}", *command])
            instructions = int(re.findall(r"^totals: (\d+)", profile.read(), re.MULTILINE)[0])
        if checksum is None:
            return {"instructions": instructions / json.loads(output)["count"]}
        if output != f"{checksum}\n":
            raise WorkloadFailed(f"printed {output!r} instead of {checksum}")
        return {"instructions": instructions}

    def _calibrate(self, cell: Cell) -> None:
        """Picks a count that makes one run last RUN_NANOSECONDS on this runtime."""
        for _ in range(2):
            each = self._run_for_each(cell, self._command(cell))["ns"]
            cell.count = BATCH * max(1, round(RUN_NANOSECONDS / each / BATCH))

    def _time(self, cell: Cell) -> dict[str, float]:
        row, launcher = cell.row, str(self.programs.launcher)
        if row.group == Group.LINK:
            with tempfile.TemporaryDirectory(dir=self.programs.folder) as folder:
                link = self.programs.link_command(cell.runtime, row.programs[0], Path(folder, "a"))
                return self._run_for_each(cell, [launcher, *link])
        if row.group == Group.STARTUP:
            return self._run_for_each(cell, [launcher, *self._command(cell)])
        if row.programs[0] == "repeat" and "ns" not in cell.samples:
            self._calibrate(cell)
        command = self._command(cell)
        sample = self._run_for_each(cell, command)
        if command[-1] == "separate":
            alone = self._run_for_each(cell, [*command[:-1], "one"])
            sample["scaling"] = 2 * alone["ns"] / sample["ns"]
        return sample
