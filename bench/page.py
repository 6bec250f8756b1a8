"""Each script owns the block of docs/performance.md between the two comments that name it."""

import argparse
import os
import re
from pathlib import Path

PAGE = Path(__file__).resolve().parent.parent / "docs/performance.md"


def new_parser(description: str | None) -> argparse.ArgumentParser:
    """With the options that every script has."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--build", type=Path, default=Path("build"), help="Quince's build folder")
    parser.add_argument("--write-docs", action="store_true",
                        help="put the figures in docs/performance.md")
    return parser


def build_folder(arguments: argparse.Namespace) -> Path:
    build: Path = arguments.build.resolve()
    if not (build / "bin/quince").exists():
        raise SystemExit(f"bench: {build} has no bin/quince; run `make` first")
    return build


def write_block(script: str, text: str, rounds: int) -> None:
    begin, end = (f"<!-- {word} bench/{Path(script).name} -->\n" for word in ("begin", "end"))
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    machine = f"{os.cpu_count()} cores ({model[1] if model else os.uname().machine})"
    before, rest = PAGE.read_text().split(begin)
    PAGE.write_text(f"{before}{begin}\n{text}\n\nMeasured in {rounds} rounds on {machine}.\n\n"
                    f"{end}{rest.split(end)[1]}")


def publish(script: str, text: str, arguments: argparse.Namespace) -> None:
    print(text)
    if arguments.write_docs:
        write_block(script, text, max(1, arguments.rounds))
