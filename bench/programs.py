"""Builds the workloads, through a generated ninja file so that a second run reuses them."""

import shlex
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import generate
from runtimes import Runtime

WORKLOADS = Path(__file__).resolve().parent / "workloads"
PROBED_CLASSES = 10_000
PLUGIN_CATEGORIES = 1_000

RULES = """\
rule compile
  command = $line -MD -MF $out.d
  depfile = $out.d
  deps = gcc
  description = $out
rule link
  command = $line && strip $out
  description = $out
"""


@dataclass
class Recipe:
    generated: dict[str, str] = field(default_factory=dict)  # Paths within the source folder.
    workloads: tuple[str, ...] = ("root.m",)
    link_flags: tuple[str, ...] = ()
    is_plugin: bool = False
    checksum: int | None = None  # What a whole program prints on every correct runtime.


def _within(folder: str, *groups: dict[str, str]) -> dict[str, str]:
    return {f"{folder}/{name}": text for files in groups for name, text in files.items()}


def recipe(program: str) -> Recipe:
    """Programs that come in sizes are named KIND-SIZE."""
    match program.split("-"):
        case ["repeat"]:
            return Recipe(workloads=("root.m", "operations.m", "repeat.m"))
        case ["probe"]:
            count = PROBED_CLASSES
            files = _within(f"app-{count}", generate.app_classes(count), generate.pings(count))
            return Recipe(files, ("root.m", "probe.m"), link_flags=("-rdynamic",))
        case ["plugin"]:
            return Recipe(_within(program, generate.plugin(PLUGIN_CATEGORIES)), (), is_plugin=True)
        case ["app", size]:
            files = _within(program, generate.app_classes(int(size)), generate.app_main(int(size)))
            return Recipe(files, checksum=generate.app_checksum(int(size)))
        case ["categories", size]:
            return Recipe(_within(program, generate.crowded_class(int(size))), checksum=int(size))
    raise ValueError(program)


def _write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def _escape(path: Path) -> str:
    return str(path).replace("$", "$$").replace(" ", "$ ").replace(":", "$:")


class Programs:
    """The built workloads under one folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.launcher = folder / "launch"
        self.recipes: dict[str, Recipe] = {}
        self._steps: dict[Path, str] = {}
        self._links: dict[Path, list[str]] = {}

    def path(self, runtime: Runtime, program: str) -> Path:
        return self.folder / runtime.folder / program

    def link_command(self, runtime: Runtime, program: str, output: Path) -> list[str]:
        return [*self._links[self.path(runtime, program)], "-o", str(output)]

    def build(self, wanted: Iterable[tuple[Runtime, str]], jobs: int) -> None:
        source = WORKLOADS / "launch.c"
        self._step("compile", self.launcher, [source], ["cc", "-O2", "-D_GNU_SOURCE", str(source)])
        for runtime, program in dict.fromkeys(wanted):
            self._add_program(runtime, program)
        _write_if_changed(self.folder / "build.ninja", RULES + "".join(self._steps.values()))
        ninja = subprocess.run(["ninja", "--quiet", f"-j{jobs}"], cwd=self.folder, stdout=2)
        if ninja.returncode != 0:
            raise SystemExit("bench: the workloads did not build")

    def _step(self, rule: str, output: Path, inputs: list[Path], command: list[str]) -> None:
        line = shlex.join([*command, "-o", str(output)]).replace("$", "$$")
        self._steps[output] = (
            f"build {_escape(output)}: {rule} {' '.join(map(_escape, inputs))}\n"
            f"  line = {line}\n"
        )

    def _compiler_stamp(self, runtime: Runtime, folder: Path) -> Path:
        """A file that changes with the compiler's version and the flags that it really gets."""
        stamp = folder / "compiler.txt"
        command = [*runtime.compiler, "-###", "-S", str(WORKLOADS / "root.m"), "-o", "root.s"]
        _write_if_changed(stamp, subprocess.run(command, capture_output=True, text=True,
                                                cwd=WORKLOADS, check=True).stderr)
        return stamp

    def _add_program(self, runtime: Runtime, program: str) -> None:
        if program not in self.recipes:
            self.recipes[program] = recipe(program)
            for name, text in self.recipes[program].generated.items():
                _write_if_changed(self.folder / "source" / name, text)
        plan = self.recipes[program]
        maker = runtime.objects_of or runtime
        folder = self.folder / maker.folder / "objects"
        stamp = self._compiler_stamp(maker, folder)
        # The root class goes first, or ObjFW misses some +load methods. Generated methods only
        # return a number, and optimizing them all would take minutes.
        sources = [(WORKLOADS, name, "-O2") for name in plan.workloads]
        sources += [(self.folder / "source", name, "-O0") for name in plan.generated]
        objects = []
        for parent, name, level in sources:
            objects.append((folder / name).with_suffix(".o"))
            self._step("compile", objects[-1], [parent / name, stamp], [
                *maker.compiler, level, *maker.compile_flags, f"-I{WORKLOADS}",
                *(["-fPIC"] if plan.is_plugin else []), "-c", str(parent / name)])
        output = self.path(runtime, program)
        self._links[output] = [
            *runtime.compiler, *map(str, objects), *plan.link_flags, *runtime.link_flags,
            *([runtime.plugin_flag] if plan.is_plugin else [])]
        self._step("link", output, [*objects, *runtime.link_inputs], self._links[output])
